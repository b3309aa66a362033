// The files that a call names, and which of them it renames or removes.
import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { labelPatternsOf } from "../config/setup.ts";
import type { Editor, Rename } from "../contract/writing.ts";
import { expandPath, type FilePath } from "../files/paths.ts";
import { isTaken } from "../files/rewrites.ts";
import type { Registry } from "../plugins/registry.ts";
import { assertWithin } from "./bounds.ts";
import { futureRealPath, resolveFile, type Target } from "./load.ts";
import { about } from "./refusal.ts";

/** Each file by the names that the call uses. A renamed one is its source, under the new name too. */
export async function resolveTargets(
  editor: Editor,
  args: unknown,
  { setup, host }: Registry,
): Promise<Map<string, Target>> {
  const { cwd } = host;
  const [renames, removals] = [editor.renames?.(args) ?? [], editor.removes?.(args) ?? []];
  const names = new Set([...editor.paths(args), ...renames.map(({ to }) => to), ...removals]);
  assertWithin(editor.bounds, "files", names.size);
  const [labels, creatable] = [labelPatternsOf(setup), editor.creates?.(args) ?? []];
  const entryOf = (name: string, mayBeNew = false): FilePath => resolveFile(name, cwd, labels, mayBeNew, ownRealPath);

  // These come first, so that any other name of such a file shares what is loaded for it.
  const targets = new Map<string, Target>();
  const taken = new Set<string>();
  const add = (name: string, target: Target): void => {
    for (const { realPath } of placesOf([target])) {
      if (taken.has(realPath))
        throw new Error("a call can rename or remove a file only once, and only one file can take a name.");
      taken.add(realPath);
    }
    targets.set(name, { ...target, isEntry: true });
  };
  for (const name of removals) await about(name, async () => add(name, { ...entryOf(name), isRemoved: true }));
  for (const rename of renames) {
    const source = await sourceOf(rename, entryOf);
    if (source) await about(rename.to, async () => add(rename.to, source));
  }

  const renamed = new Map([...targets.values()].map((target) => [target.to?.absolutePath, target]));
  const ifMissing = host.offers("write") ? ", or create the file with write" : "";
  for (const name of names) {
    const resolve = async (): Promise<Target> =>
      renamed.get(expandPath(name, cwd)) ?? resolveFile(name, cwd, labels, creatable.includes(name));
    if (!targets.has(name)) targets.set(name, await about(name, resolve, { ifMissing }));
  }
  return targets;
}

/** All that must be locked for these. */
export function placesOf(targets: Iterable<Target>): FilePath[] {
  return [...targets].flatMap((target) => (target.to ? [target, target.to] : target));
}

/** Undefined if the rename is optional, and does not apply. */
async function sourceOf(
  { from, to, optional }: Rename,
  entryOf: (name: string, mayBeNew?: boolean) => FilePath,
): Promise<Target | undefined> {
  const source = await about(from, async () => entryOf(from)).catch((error) => {
    if (!optional) throw error;
  });
  if (!source) return undefined;
  return about(to, async () => {
    const found = entryOf(to, true);
    // A new name that looks like the old one resolves to the old file. Use it as it was spelt instead.
    const asSpelt = (path: string): string => join(dirname(path), basename(found.path));
    const destination =
      found.realPath === source.realPath
        ? { ...found, absolutePath: asSpelt(found.absolutePath), realPath: asSpelt(found.realPath) }
        : found;
    if (isTaken(destination.realPath, source.realPath)) {
      if (optional) return undefined;
      throw new Error("it exists, and a rename replaces no file.");
    }
    const text = lstatSync(source.realPath).isSymbolicLink() && readlinkSync(source.realPath);
    if (text && !isAbsolute(text) && dirname(source.realPath) !== dirname(destination.realPath))
      throw new Error(`${from} is a relative link, which would lead elsewhere from there. Use a shell tool.`);
    return { ...source, to: { ...destination, isEntry: true } };
  });
}

/** The real path of a name itself. A link is not followed, and a new name keeps its own case. */
function ownRealPath(path: string, mayBeNew: boolean): string {
  if (!mayBeNew && !lstatSync(path).isSymbolicLink()) return realpathSync.native(path);
  return join(futureRealPath(dirname(path)), basename(path));
}
