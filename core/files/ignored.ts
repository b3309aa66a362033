import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import ignore, { type Ignore } from "ignore";

/** The patterns of one `.gitignore`, and the path from its folder to the folder in hand. */
interface Level {
  readonly patterns: Ignore;
  readonly prefix: string;
}

/** What `git init` chooses on each system. */
const OPTIONS = { ignorecase: process.platform !== "linux", allowRelativePaths: true };

/** What git ignores in one folder of a work tree. A walk starts with `at`, and takes `enter` to each subfolder. */
export class IgnoreRules {
  readonly folder: string;
  /** The innermost comes first, as it has the last word. */
  private readonly levels: readonly Level[];

  /** Nothing for a folder that is in no work tree, or that is itself ignored. */
  static at(folder: string): IgnoreRules | undefined {
    if (isRoot(folder)) return new IgnoreRules(folder, []);
    const outer = dirname(folder) === folder ? undefined : IgnoreRules.at(dirname(folder));
    return outer?.ignores(basename(folder), true) === false ? outer.enter(basename(folder)) : undefined;
  }

  private constructor(folder: string, outer: readonly Level[]) {
    this.folder = folder;
    const startsTree = isRoot(folder);
    const files = [join(folder, ".gitignore"), ...(startsTree ? [excludeFileOf(folder)] : [])];
    const own = files.map(textOf).filter(Boolean);
    this.levels = [
      ...own.map((text) => ({ patterns: ignore(OPTIONS).add(text), prefix: "" })),
      ...(startsTree ? [] : outer),
    ];
  }

  /** Whether git ignores the entry of this folder that has this name. */
  ignores(name: string, isFolder = false): boolean {
    if (name === ".git") return true;
    for (const { patterns, prefix } of this.levels) {
      const { ignored, unignored } = patterns.test(prefix + name + (isFolder ? "/" : ""));
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  /** The rules in a subfolder that is not ignored. */
  enter(name: string): IgnoreRules {
    const levels = this.levels.map(({ patterns, prefix: outer }) => {
      const prefix = `${outer}${name}/`;
      // An inner file let this folder back in. The library would still hold all of its content to be ignored.
      const exception = patterns.ignores(prefix) && `!/${prefix.replace(/[\\*?[]/g, "\\$&")}`;
      return { prefix, patterns: exception ? ignore(OPTIONS).add(patterns).add(exception) : patterns };
    });
    return new IgnoreRules(join(this.folder, name), levels);
  }
}

/** Whether a file is a project's own: in a git work tree, and not ignored. */
export function isProjectFile(realPath: string): boolean {
  return IgnoreRules.at(dirname(realPath))?.ignores(basename(realPath)) === false;
}

function isRoot(folder: string): boolean {
  return existsSync(join(folder, ".git"));
}

/** In a submodule or a linked work tree, `.git` is a file that names the real folder. */
function excludeFileOf(root: string): string {
  const git = resolve(root, /^gitdir: (.+)/.exec(textOf(join(root, ".git")))?.[1] ?? ".git");
  return resolve(git, textOf(join(git, "commondir")).trim(), "info/exclude");
}

/** As for git, a file of rules that is missing or unreadable holds none. */
function textOf(file: string): string {
  try {
    return statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, "utf8") : "";
  } catch {
    return "";
  }
}
