import type { Editor } from "../contract/writing.ts";
import { withLocks } from "../files/locks.ts";
import type { FilePath } from "../files/paths.ts";
import { callToRead } from "../plugins/read-call.ts";
import type { Registry } from "../plugins/registry.ts";
import { runChecks } from "../plugins/runner.ts";
import { messageOf } from "../text/words.ts";
import { assertSound, assertWithinBounds } from "./bounds.ts";
import { commit, PartialWrite } from "./commit.ts";
import { type Loaded, load, locate } from "./load.ts";
import { announce, detailsOf, type EditDetails, type Outcome, prepareOutcome } from "./outcome.ts";
import { about, refusal } from "./refusal.ts";

export interface EditCall {
  readonly signal: AbortSignal;
  /** Asks the host's own hooks about each file, before any lock is taken. Throws to refuse. */
  approve?(places: readonly FilePath[]): Promise<void>;
  /** The new text is an earlier version's, which the model may never have seen. */
  readonly restores?: boolean;
  /** Called once the files are written, while they are still locked. */
  onWritten?(outcomes: readonly Outcome[]): void;
}

export interface EditResult {
  readonly text: string;
  readonly details: EditDetails;
}

/** The one write path: resolve, lock in order, decode, plan once, check, render, verify, commit. */
export async function edit(editor: Editor, args: unknown, registry: Registry, call: EditCall): Promise<EditResult> {
  const { bounds } = editor;
  const { host, setup } = registry;
  const { signal } = call;
  let written = false;
  try {
    const paths = editor.paths(args);
    const names = [...new Set(paths)];
    if (names.length > bounds.files)
      throw new Error(`${names.length} files are over the limit of ${bounds.files}. Split the call.`);
    const places = await Promise.all(names.map((path) => about(path, () => locate(path, host.cwd))));
    await call.approve?.(places);

    return await withLocks(host.lock, places, async () => {
      signal.throwIfAborted();
      const loaded = await loadAll(places, editor, registry);
      const files = paths.map((path) => loaded.get(path)!.file);
      const planned = await editor.plan(args, files, {
        bounds,
        signal,
        journal: host.journal(editor.name),
        readCall: (file, lines) => callToRead(file, lines, setup),
      });
      assertSound(planned, files);
      const plans = planned.filter(
        ({ change: { before, after } }) => before.text !== after.text || before.toString() !== after.toString(),
      );
      if (plans.length === 0)
        throw new Error("This call changes nothing. If the text is already as you want it, go on.");
      assertWithinBounds(plans, bounds);

      const outcomes: Outcome[] = [];
      for (const plan of plans) {
        const { file, change } = plan;
        const notes = await about(file.path, () => registry.check([], { editor: editor.name, file, change }, signal));
        outcomes.push(await about(file.path, () => prepareOutcome(plan, loaded.get(file.path)!, notes, setup.bounds)));
      }
      await commit(outcomes, signal);
      written = true;
      call.onWritten?.(outcomes);

      const texts: string[] = [];
      for (const outcome of outcomes) texts.push(await announce(outcome, registry, !call.restores));
      for (const plan of planned) if (!plans.includes(plan)) texts.push(`[${plan.file.path}: unchanged]`);
      return { text: texts.join("\n"), details: detailsOf(outcomes) };
    });
  } catch (error) {
    if (error instanceof PartialWrite) throw error;
    if (written) throw new Error(`Written, but then: ${messageOf(error)}. Read before going on.`, { cause: error });
    throw refusal(signal.aborted ? new Error("Operation aborted") : error, editor.name);
  }
}

/** Maps each name to its file. Names that lead to one real path share one. */
async function loadAll(places: readonly FilePath[], editor: Editor, registry: Registry): Promise<Map<string, Loaded>> {
  const byName = new Map<string, Loaded>();
  for (const place of places) {
    const earlier = [...byName.values()];
    const loadChecked = async (): Promise<Loaded> => {
      const loaded = await load(place, editor.bounds.fileBytes, registry);
      const { ino, dev, nlink } = loaded.stats;
      const twin = nlink > 1 && earlier.find(({ stats }) => stats.ino === ino && stats.dev === dev);
      if (twin) throw new Error(`it is a hard link to ${twin.place.path}. Send all its changes under one name.`);
      await runChecks(editor, loaded.file);
      return loaded;
    };
    byName.set(
      place.path,
      earlier.find((other) => other.place.realPath === place.realPath) ?? (await about(place.path, loadChecked)),
    );
  }
  return byName;
}
