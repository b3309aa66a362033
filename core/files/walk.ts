import { type Dirent, readdirSync } from "node:fs";
import { createPacer } from "../async/pace.ts";
import { IgnoreRules } from "./ignored.ts";
import { causeOf, realPathOf } from "./paths.ts";

/** Something that a walk left out, and why in a word or two. */
export interface Skipped {
  readonly name: string;
  readonly why: string;
}

/** One folder of a walk. Names are those of its entries, in order, without what git ignores. */
export interface Folder {
  readonly realPath: string;
  /** The way from the start of the walk: "" or, say, "src/app/". */
  readonly prefix: string;
  readonly files: readonly string[];
  /** The walk enters those that are still here when it goes on. */
  readonly folders: string[];
  /** A folder that cannot be listed has itself here, under the name "". */
  readonly skipped: readonly Skipped[];
}

/** The rules for a folder that was asked for by name. If git ignores it, only those inside it count. */
export function rulesFor(folder: string, cwd: string): IgnoreRules {
  const real = realPathOf(folder);
  return IgnoreRules.at(real, realPathOf(cwd)) ?? IgnoreRules.at(real, real)!;
}

/**
 * Gives each folder before its subfolders. As in git, links are not followed, so a walk can neither loop nor leave.
 * It holds only the folders on the way to the current one.
 */
export async function* walk(start: IgnoreRules, signal: AbortSignal): AsyncIterable<Folder> {
  const pace = createPacer(signal);
  const pending = [{ prefix: "", enter: () => start }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    await pace();
    const rules = next.enter();
    const folder = await list(rules, next.prefix, pace);
    yield folder;
    for (const name of folder.folders.toReversed())
      pending.push({ prefix: `${folder.prefix}${name}/`, enter: () => rules.enter(name) });
  }
}

async function list(rules: IgnoreRules, prefix: string, pace: () => Promise<void>): Promise<Folder> {
  const [files, folders, skipped]: [string[], string[], Skipped[]] = [[], [], []];
  let entries: Dirent[] = [];
  try {
    entries = readdirSync(rules.folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    skipped.push({ name: "", why: causeOf(error) });
  }
  for (const [index, entry] of entries.entries()) {
    if (index % 1000 === 999) await pace();
    const { name } = entry;
    if (rules.ignores(name, entry.isDirectory())) continue;
    if (entry.isFile()) files.push(name);
    else if (entry.isDirectory()) folders.push(name);
    else skipped.push({ name, why: entry.isSymbolicLink() ? "links" : "special files" });
  }
  return { realPath: rules.folder, prefix, files, folders, skipped };
}
