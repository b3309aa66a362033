import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { messageOf } from "../text/words.ts";

/** A file that a call names. */
export interface FilePath {
  readonly path: string;
  readonly absolutePath: string;
  readonly realPath: string;
  /** It need not exist yet. */
  readonly creatable?: boolean;
}

/** The absolute path that a model means. It accepts the spellings that Pi's own tools do; Pi exports no helper. */
export function resolvePath(path: string, cwd: string): string {
  const written = expand(path.replace(/^@/, ""), cwd);
  if (existsSync(written)) {
    if (!/^@./.test(path) || !existsSync(resolve(cwd, path))) return written;
    throw new Error(`it exists with and without the @. Send "./${path}" or "${path.slice(1)}".`);
  }
  const spaced = written.replace(/[\u00A0\u2000-\u200A\u202F\u205F\u3000]/g, " ");
  // macOS decomposes accents, and names screenshots with a narrow space and a curly apostrophe.
  const variants = [spaced, spaced.replace(/ ([AP]M\.)/gi, "\u202F$1")]
    .flatMap((name) => [name, name.normalize("NFD"), name.normalize("NFC")])
    .flatMap((name) => [name, name.replaceAll("'", "\u2019")]);
  return [...new Set([resolve(cwd, path), ...variants])].find((name) => existsSync(name)) ?? written;
}

/** Models paste a result's header as the path. Unless a file has that very name, a plugin's label comes off it. */
export function withoutLabel(path: string, labels: readonly RegExp[], cwd: string): string {
  const at = labels.map((label) => path.search(new RegExp(`(?:${label.source})$`, label.flags))).find((at) => at > 0);
  const exists = (name: string): boolean => existsSync(resolvePath(name, cwd));
  return at !== undefined && !exists(path) && exists(path.slice(0, at)) ? path.slice(0, at) : path;
}

function expand(path: string, cwd: string): string {
  if (path === "~" || path.startsWith("~/") || path.startsWith("~\\")) return join(homedir(), path.slice(2));
  if (!path.startsWith("file://")) return resolve(cwd, path);
  try {
    return fileURLToPath(path);
  } catch {
    throw new Error("not a valid file URL. Send a plain path.");
  }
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

export function errorCode(error: unknown): string {
  return (error as NodeJS.ErrnoException | undefined)?.code ?? "";
}

/** A file system error in plain words, without the system call and the absolute path. */
export function causeOf(error: unknown): string {
  return CAUSES[errorCode(error)] ?? messageOf(error);
}
