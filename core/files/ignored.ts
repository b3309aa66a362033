import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import ignore, { type Ignore } from "ignore";

/** The patterns of one `.gitignore`, and the path from its folder to the folder in hand. */
interface Level {
  readonly patterns: Ignore;
  readonly prefix: string;
}

/** What `git init` chooses on each system. */
const OPTIONS = { ignorecase: process.platform !== "linux", allowRelativePaths: true };
const EXCLUDES_FILE = /^[ \t]*excludesfile[ \t]*=[ \t]*(?:"(.*?)"|([^#;\n]*))/gim;

/** What git ignores in one folder of a work tree. A walk starts with `at`, and takes `enter` to each subfolder. */
export class IgnoreRules {
  readonly folder: string;
  /** The innermost comes first, as it has the last word. */
  private readonly levels: readonly Level[];

  /** Nothing for a folder that is in no work tree, or that is itself ignored. If `top` is such a one, rules start there. */
  static at(folder: string, top?: string): IgnoreRules | undefined {
    if (isRoot(folder)) return new IgnoreRules(folder, []);
    const outer = dirname(folder) === folder ? undefined : IgnoreRules.at(dirname(folder), top);
    if (outer?.ignores(basename(folder), true) === false) return outer.enter(basename(folder));
    return folder === top ? new IgnoreRules(folder, []) : undefined;
  }

  private constructor(folder: string, outer: readonly Level[]) {
    this.folder = folder;
    const startsTree = isRoot(folder);
    const files = [join(folder, ".gitignore"), ...(startsTree ? excludeFilesOf(folder) : [])];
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
      // Always a copy, as the library remembers every path that it is asked about.
      return { prefix, patterns: ignore(OPTIONS).add([patterns, exception || ""]) };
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

/** The repository's own list, then the user's. */
function excludeFilesOf(root: string): string[] {
  // In a submodule or a linked work tree, `.git` is a file that names the real folder.
  const own = resolve(root, /^gitdir: (.+)/.exec(textOf(join(root, ".git")))?.[1] ?? ".git");
  const git = resolve(own, textOf(join(own, "commondir")).trim());
  const { XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL } = process.env;
  const user = join(XDG_CONFIG_HOME || join(homedir(), ".config"), "git");
  const configs = GIT_CONFIG_GLOBAL ? [GIT_CONFIG_GLOBAL] : [join(user, "config"), join(homedir(), ".gitconfig")];
  const settings = [...configs, join(git, "config")].map(textOf).join("\n");
  const [, quoted, bare] = [...settings.matchAll(EXCLUDES_FILE)].at(-1) ?? [];
  const named = (quoted ?? bare)
    ?.trim()
    .replaceAll("\\\\", "\\")
    .replace(/^~(?=\/)/, homedir);
  return [join(git, "info/exclude"), resolve(root, named ?? join(user, "ignore"))];
}

/** As for git, a file of rules that is missing or unreadable holds none. */
function textOf(file: string): string {
  try {
    return statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, "utf8") : "";
  } catch {
    return "";
  }
}
