import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import picomatch from "picomatch";
import { IgnoreRules } from "./ignored.ts";
import { expandPath, nameIn, realPathOf } from "./paths.ts";
import { rulesFor, type Skipped, walk } from "./walk.ts";

export interface Expansion {
  /** From `cwd`, or absolute if they lie outside it. Binary files are among them. */
  readonly files: readonly string[];
  /** Links and special files that match, and folders that could not be listed or that git ignores by name. */
  readonly skipped: readonly Skipped[];
}

/** Whether a path is meant as a glob: it looks like one, and no file has that very name. */
export function isGlob(path: string, cwd: string): boolean {
  return /[*?]|\[.+\]|\{.*,.*\}/.test(path) && !existsSync(expandPath(path, cwd));
}

/** Brackets as in `(admin)` are part of a name, unless they make an extended glob such as `@(a|b)`. */
export function globMatcher(pattern: string, options?: { nocase: boolean }): (name: string) => boolean {
  return picomatch(pattern.replace(/(?<![!@?*+])\(([^()]*)\)/g, "\\($1\\)"), { dot: true, nonegate: true, ...options });
}

/** The files that a glob matches, dotfiles too, without what git ignores. */
export async function expandGlob(glob: string, cwd: string, signal: AbortSignal): Promise<Expansion> {
  const whole = expandPath(glob, cwd);
  // Folders that exist are taken as they are spelt, even `[id]`.
  let base = dirname(whole);
  while (!existsSync(base) && base !== dirname(base)) base = dirname(base);
  const spelt = (name: string): string => nameIn(cwd, join(base, name)).replaceAll(sep, "/");
  const [realBase, realCwd] = [realPathOf(base), realPathOf(cwd)];
  if (!isAbsolute(nameIn(realCwd, join(realBase, "x"))) && !IgnoreRules.at(realBase, realCwd))
    return { files: [], skipped: [{ name: spelt(""), why: "ignored by git" }] };

  const pattern = relative(base, whole).replaceAll(sep, "/");
  const matches = globMatcher(pattern);
  const depth = pattern.includes("**") ? Infinity : pattern.split("/").length;
  const [files, skipped]: [string[], Skipped[]] = [[], []];
  for await (const folder of walk(rulesFor(base, cwd), signal)) {
    const { prefix } = folder;
    for (const name of folder.files) if (matches(prefix + name)) files.push(spelt(prefix + name));
    for (const { name, why } of folder.skipped)
      if (!name || matches(prefix + name)) skipped.push({ name: spelt(prefix + name), why });
    if (prefix.split("/").length >= depth) folder.folders.length = 0;
  }
  return { files, skipped };
}
