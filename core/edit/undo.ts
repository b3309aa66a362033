import { relative } from "node:path";
import { decode } from "../files/encoding.ts";
import type { LoggedFile } from "../files/log/entry.ts";
import { judge } from "../files/log/recovery.ts";
import type { FilePath } from "../files/paths.ts";
import type { Registry } from "../plugins/registry.ts";
import { ChangeOf } from "../text/change.ts";
import { Document } from "../text/document.ts";
import { invertHunks } from "../text/hunks.ts";
import { announce } from "./announce.ts";
import { isUntouched } from "./commit.ts";
import { detailsOf } from "./details.ts";
import { type EditResult, write } from "./edit.ts";
import { assertWritable, load } from "./load.ts";
import { type Outcome, prepareOutcome } from "./outcome.ts";
import { about } from "./refusal.ts";

const NAME = "undo";

export interface UndoResult extends EditResult {
  /** The files that the call had created. */
  readonly removed: readonly string[];
}

/** Takes back this conversation's last call. It is locked, guarded, logged and announced like any other write. */
export async function undo(registry: Registry, signal: AbortSignal): Promise<UndoResult> {
  const { cwd, log } = registry.host;
  await log.recover();
  const { name, files } = log.latest();
  const places = files.map(({ absolutePath, realPath }) => {
    return { path: relative(cwd, absolutePath).replace(/^[@~]/, "./$&"), absolutePath, realPath };
  });
  return write(registry, signal, {
    editor: NAME,
    undoes: name,
    places: async () => places,
    async plan() {
      const outcomes: Outcome[] = [];
      for (const [index, file] of files.entries()) outcomes.push(await reverse(file, places[index]!, registry, signal));
      return { outcomes };
    },
    async report({ outcomes }) {
      const removed = outcomes.flatMap(({ removes, file }) => (removes ? file.path : []));
      const restored = outcomes.filter(({ removes }) => !removes);
      // The model may never have seen the text that came back.
      const text = await announce(restored, [], registry, false);
      const rows = [text, ...removed.map((path) => `[${path}: removed]`)];
      return { text: rows.filter(Boolean).join("\n"), details: detailsOf(outcomes), removed };
    },
  });
}

async function reverse(logged: LoggedFile, place: FilePath, registry: Registry, signal: AbortSignal): Promise<Outcome> {
  // The config may name another encoding by now, which would give the old text other bytes.
  const loading = about(place.path, () => load(place, logged.after!.length, registry, logged.encoding));
  const loaded = await loading.catch((error) => {
    if (judge(logged, false).state === "new") throw error;
  });
  if (!loaded || loaded.file.digest !== logged.digests[1] || !isUntouched(loaded))
    throw new Error(`${place.path} has changed since that edit.`);
  return about(place.path, async () => {
    await assertWritable(loaded);
    const { file } = loaded;
    const { text } = await decode(logged.before ?? Buffer.alloc(0), logged.encoding);
    const change = new ChangeOf(file.document, Document.parse(text), invertHunks(logged.hunks));
    const notes = await registry.check({ origin: NAME, editor: NAME, file, change }, signal);
    const outcome = await prepareOutcome(
      { file, change },
      loaded,
      notes.map(({ note }) => note),
      registry.setup.bounds,
    );
    return logged.before ? outcome : { ...outcome, removes: logged.folders };
  });
}
