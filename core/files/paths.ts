import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, posix, relative, resolve, sep, win32 } from "node:path";
import { fileURLToPath } from "node:url";
import { errorCode, messageOf } from "../messages/words.ts";
import { lookAlikes, spell } from "./look-alikes.ts";

/** A file that a call names. */
export interface FilePath {
  readonly path: string;
  readonly absolutePath: string;
  readonly realPath: string;
  /** It need not exist yet. */
  readonly creatable?: boolean;
  /** The name itself comes or goes. So it may be a link, which `realPath` does not follow, or a file that is not text. */
  readonly isEntry?: boolean;
}

/** The absolute path that a model means. If that is missing and exactly one name looks like it, that name is used. */
export function resolvePath(path: string, cwd: string): string {
  const written = expandPath(path, cwd);
  if (existsSync(written)) return written;
  if (isMention(path, cwd)) return expandPath(path.slice(1), cwd);
  const found = lookAlikes(written, cwd);
  if (found.length === 1) return found[0]!;
  throw new Error(`several names look like it. Send ${found.map((name) => spell(nameIn(cwd, name))).join(" or ")}.`);
}

/** An `@` is part of a name. But a user mentions a file as `@file`, so it may also stand before the path of one. */
export function isMention(path: string, cwd: string): boolean {
  const [first] = path.split(/[\\/]/);
  return /^@./.test(path) && !existsSync(resolve(cwd, first!)) && existsSync(expandPath(path.slice(1), cwd));
}

/** Reads a path as Pi's own tools do, without touching the disk. Pi exports no helper. */
export function expandPath(path: string, cwd: string, windows = process.platform === "win32"): string {
  const paths = windows ? win32 : posix;
  if (/^~($|[\\/])/.test(path)) return paths.join(homedir(), path.slice(2));
  // The names that Git Bash, WSL and Cygwin give a drive.
  const [, drive, rest = ""] = (windows && /^\/(?:mnt\/|cygdrive\/)?([a-z])(?:\/([^\\]*))?$/i.exec(path)) || [];
  if (drive) return paths.resolve(`${drive.toUpperCase()}:\\`, `./${rest}`);
  if (!path.startsWith("file://")) return paths.resolve(cwd, path);
  try {
    return fileURLToPath(path, { windows });
  } catch {
    throw new Error("not a valid file URL. Send a plain path.");
  }
}

/** A file's path from a folder that holds it, or else its absolute one. It reads back as that file in any Pi. */
export function nameIn(folder: string, file: string): string {
  const name = relative(folder, file);
  return name.startsWith(`..${sep}`) || isAbsolute(name) ? file : name.replace(/^[@~]|^$/, "./$&");
}

/** For a result. The working folder at the start of a path would be paid for on every later request. */
export function shortPath(path: string, cwd: string): string {
  const rest = path.startsWith(cwd + sep) ? path.slice(cwd.length + 1) : "";
  return /^[\p{L}\p{N}_.][^:#]*$/u.test(rest) ? rest : path;
}

/**
 * The name by which hooks must judge a path: that of the file that is really used. Before Pi 1.11 they take a leading
 * `@` off, so they never get one.
 */
export function nameForHooks(path: string, cwd: string, absolutePath = resolvePath(path, cwd)): string {
  return expandPath(path, cwd) === absolutePath && !path.startsWith("@") ? path : nameIn(cwd, absolutePath);
}

/** Tells of a write that goes to a look-alike of the path that was sent. */
export function spellingNotes({ path, absolutePath }: FilePath, cwd: string): string[] {
  const isAsSent = expandPath(path, cwd) === absolutePath;
  return isAsSent ? [] : [`written to ${spell(nameIn(cwd, absolutePath))}, as a look-alike of that name exists.`];
}

/** Models paste a result's header as the path. Unless a file has that very name, a plugin's label comes off it. */
export function withoutLabel(path: string, labels: readonly RegExp[], cwd: string): string {
  const at = labels.map((label) => path.search(new RegExp(`(?:${label.source})$`, label.flags))).find((at) => at > 0);
  const exists = (name: string): boolean => existsSync(resolvePath(name, cwd));
  return at !== undefined && !exists(path) && exists(path.slice(0, at)) ? path.slice(0, at) : path;
}

const CAUSES: Record<string, string> = {
  ENOENT: "no such file",
  ENOTDIR: "no such file",
  EACCES: "permission denied",
  EPERM: "permission denied",
  EROFS: "the file system is read-only",
  EISDIR: "it is a folder",
  ELOOP: "its symbolic links form a loop",
  ENAMETOOLONG: "the name is too long",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file would pass the system's size limit",
  ERR_INVALID_ARG_VALUE: "not a valid path",
};

/** A file system error in plain words, without the system call and the absolute path. */
export function causeOf(error: unknown): string {
  return CAUSES[errorCode(error)] ?? messageOf(error);
}

/** A path that cannot be resolved stays as it is. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}
