import { lazy } from "../async/lazy.ts";
import { asRefusal } from "../contract/refusal.ts";
import type { EditContext, Editor, Glob, Plan } from "../contract/writing.ts";
import { CHANGED } from "../files/in-place.ts";
import { spellingNotes } from "../files/paths.ts";
import type { GuardNote } from "../plugins/guards.ts";
import { callToRead } from "../plugins/read-call.ts";
import type { Registry } from "../plugins/registry.ts";
import { runChecks } from "../plugins/runner.ts";
import { assertSound, assertWithinBounds } from "./bounds.ts";
import { assertWritable, type Loaded, load, type Target } from "./load.ts";
import { type Outcome, planOfEntry, prepareOutcome, writesOf } from "./outcome.ts";
import { about } from "./refusal.ts";
import { repeatNotes } from "./repeated-lines.ts";
import { resolveTargets } from "./targets.ts";
/** A call, and each file that it names, by the name that it uses. */
export interface EditRequest {
  readonly editor: Editor;
  readonly args: unknown;
  readonly paths: ReadonlyMap<string, Target>;
}

/** All that a call would write. Making one needs no lock, and changes no file. */
export interface PlannedEdit {
  /** The call with its globs expanded. */
  readonly args: unknown;
  readonly loaded: ReadonlyMap<string, Loaded>;
  readonly outcomes: readonly Outcome[];
  /** The files that the call asks to be as they already are. */
  readonly unchanged: readonly string[];
}

const loadGlobs = lazy(() => import("./globs.ts"));

export async function resolveRequest(
  editor: Editor,
  sent: unknown,
  registry: Registry,
  signal: AbortSignal,
): Promise<EditRequest> {
  const glob: Glob = async (...args) => (await loadGlobs()).globFor(editor, registry, signal)(...args);
  const args = editor.expand ? await editor.expand(sent, glob) : sent;
  return { editor, args, paths: await resolveTargets(editor, args, registry) };
}

/**
 * Decodes, plans once, asks the guards and renders. An `earlier` plan of the same call stands if no file has changed
 * since. Otherwise the new one must remove and add the same text, which is what was approved.
 */
export async function planEdit(
  request: EditRequest,
  registry: Registry,
  signal: AbortSignal,
  earlier?: PlannedEdit,
): Promise<PlannedEdit> {
  signal.throwIfAborted();
  const loaded = await loadAll(request, registry);
  const isAsBefore = (name: string, { file }: Loaded): boolean => {
    const before = earlier?.loaded.get(name)?.file;
    return (["digest", "realPath", "missing", "renamedTo"] as const).every((key) => before?.[key] === file[key]);
  };
  const changed = [...loaded].find(([name, now]) => !isAsBefore(name, now))?.[1];
  if (earlier && !changed) {
    const fresh = new Map([...loaded.values()].map((now) => [now.file.realPath, now]));
    const outcomes = earlier.outcomes.map((outcome) => ({
      ...outcome,
      loaded: fresh.get(outcome.loaded.file.realPath)!,
    }));
    for (const { loaded } of outcomes) await about(loaded.file.path, () => assertWritable(loaded));
    return { ...earlier, loaded, outcomes };
  }
  const planned = await planLoaded(request, loaded, registry, signal);
  if (earlier && textOf(planned) !== textOf(earlier)) throw new Error(`${changed!.file.path}: ${CHANGED}`);
  return planned;
}

async function planLoaded(
  { editor, args }: EditRequest,
  loaded: PlannedEdit["loaded"],
  registry: Registry,
  signal: AbortSignal,
): Promise<PlannedEdit> {
  const { bounds } = editor;
  const { host, setup } = registry;
  const files = editor.paths(args).map((name) => loaded.get(name)!.file);
  const context: EditContext = {
    bounds,
    signal,
    journal: host.journal(editor.name),
    offers: host.offers,
    locate: (place, file) => registry.locate(place, file, signal),
    outline: (file) => registry.outline(file, signal),
    conventions: (file, lines) => registry.conventions(file, lines, signal),
    readCall: (file, lines) => callToRead(file, lines, setup),
  };
  const planned = await (async () => editor.plan(args, files, context))().catch((error) => {
    throw asRefusal(
      error,
      editor.name,
      files.filter(({ missing }) => !missing),
    );
  });
  assertSound(planned, files);
  const byFile = new Map([...loaded.values()].map((one) => [one.file, one]));
  const edited = planned.filter((plan) => changesBytes(plan) && !byFile.get(plan.file)!.place.isRemoved);
  const entries = [...byFile.values()].filter(
    ({ place, file }) => place.isEntry && !edited.some((plan) => plan.file === file),
  );
  const plans = [...entries.map(planOfEntry), ...edited];
  if (plans.length === 0) throw new Error("This call changes nothing. If the text is already as you want it, go on.");
  assertWithinBounds(plans, bounds);

  const outcomes: Outcome[] = [];
  for (const plan of plans) {
    const { file } = plan;
    const own = byFile.get(file)!;
    await about(file.path, () => assertWritable(own));
    const verdicts: GuardNote[] = [];
    for (const write of writesOf(plan, own)) {
      const check = () => registry.check({ ...write, origin: "edit", editor: editor.name }, signal);
      verdicts.push(...(await about(write.file.path, check, { quotes: file.missing ? [] : [file] })));
    }
    refuseIfSuspect(plan, verdicts);
    const notes = [...spellingNotes(own.place.to ?? own.place, host.cwd), ...verdicts.map(({ note }) => note)];
    const outcome = await about(file.path, () => prepareOutcome(plan, own, notes, setup.bounds));
    outcomes.push({ ...outcome, editor: editor.name, verdicts });
  }
  const unchanged = planned.filter(({ file }) => !plans.some((plan) => plan.file === file));
  return { args, loaded, outcomes, unchanged: unchanged.map(({ file }) => file.path) };
}

function refuseIfSuspect(plan: Plan, verdicts: readonly GuardNote[]): void {
  if (!plan.ifSuspect) return;
  const isBroken = verdicts.some(({ broken }) => broken);
  if (!isBroken && repeatNotes(plan.change).length === 0) return;
  const refusal = plan.ifSuspect(isBroken ? "break the syntax" : "repeat a line beside it");
  if (refusal) throw refusal;
}

function changesBytes({ file, change: { before, after } }: Plan): boolean {
  return file.missing || before.text !== after.text || before.toString() !== after.toString();
}

function textOf({ outcomes }: PlannedEdit): string {
  return JSON.stringify(
    outcomes.map(({ plan: { file, change } }) => [
      file.realPath,
      file.renamedTo,
      change.ranges().map(({ removed, added }) => [change.before.slice(removed), change.after.slice(added)]),
    ]),
  );
}

/** Maps each name to its file. Names that lead to one real path share one. */
async function loadAll({ editor, paths }: EditRequest, registry: Registry): Promise<Map<string, Loaded>> {
  const byName = new Map<string, Loaded>();
  for (const [name, path] of paths) {
    const earlier = [...byName.values()];
    const loadChecked = async (): Promise<Loaded> => {
      const loaded = await load(path, editor.bounds.fileBytes, registry);
      const { ino, dev, nlink = 1 } = loaded.stats ?? {};
      const twin = nlink > 1 && earlier.find(({ stats }) => stats?.ino === ino && stats?.dev === dev);
      if (twin) throw new Error(`it is a hard link to ${twin.place.path}. Send all its changes under one name.`);
      await runChecks(editor, loaded.file);
      return loaded;
    };
    const same = earlier.find((other) => other.place.realPath === path.realPath);
    byName.set(name, same ?? (await about(path.path, loadChecked)));
  }
  return byName;
}
