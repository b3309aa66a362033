// One file's part of a call: to do it, to tell how far it got, and to take it back. A rename comes before the new text.
import fs from "node:fs";
import { basename, dirname } from "node:path";
import { errorCode } from "../messages/words.ts";
import {
  apply,
  CHANGED,
  isLink,
  isTorn,
  type OnDisk,
  putBack,
  type Rewrite,
  removeFolders,
  statAndRead,
} from "./in-place.ts";

export type State = "old" | "new" | "torn" | "changed";

/** How a hard link fails where the file system has none, or where only a file's owner may make one. */
const NO_LINKS = ["EPERM", "ENOTSUP", "ENOSYS", "EMLINK", "EISDIR", "EINVAL"];

/** `seen` is the file as last checked. Until `onStart` is called, no file has changed. */
export function perform(file: Rewrite, seen: OnDisk | undefined, onStart: () => void): void {
  const { realPath, from } = file;
  if (!from) {
    apply(file, seen, onStart);
    return;
  }
  move(file, from.realPath, realPath, onStart);
  if (!file.before!.equals(file.after!)) {
    const moved = contentAt(file, realPath);
    if (!holds(moved, file.before)) throw new Error(CHANGED);
    apply(file, moved);
  }
  removeFolders(from.folders);
}

/** Whether the file is as before the call, as after it, or in a state that we can leave on the way. */
export function judge(file: Rewrite, reverting: boolean): { state: State; found?: OnDisk } {
  const { before, after, from } = file;
  const found = contentAt(file, file.realPath);
  const source = from && contentAt(file, from.realPath);
  if (source) {
    if (!found) return { state: holds(source, before) ? "old" : "changed", found: source };
    // The file has both names, or one is a copy that is still growing.
    const isBetween = (whole: OnDisk, part: OnDisk): boolean =>
      holds(whole, before) && holds(part, before!.subarray(0, part.stats.size));
    return { state: isBetween(source, found) || (reverting && isBetween(found, source)) ? "torn" : "changed", found };
  }
  if (!from && holds(found, before)) return { state: "old", found };
  if (holds(found, after)) return { state: "new", found };
  const isOnTheWay = found?.bytes && (holds(found, before) || isTorn(found.bytes, file, reverting));
  return { state: isOnTheWay ? "torn" : "changed", found };
}

/** Takes back a file that was judged new or torn. */
export function revert(file: Rewrite, found: OnDisk | undefined): void {
  const { realPath, before, from } = file;
  const source = from && contentAt(file, from.realPath);
  if (source && holds(source, before)) {
    fs.unlinkSync(realPath);
    return;
  }
  if (source) fs.unlinkSync(from.realPath);
  if (!holds(found, before)) putBack(file, found);
  if (from) move(file, realPath, from.realPath);
}

/** Removes the folders that a file needed only in the state that it is not in. */
export function dropFolders({ before, after, from, folders }: Rewrite, state: "old" | "new"): void {
  if (state === "old") removeFolders(from || !before ? folders : []);
  else removeFolders(from?.folders ?? (after ? [] : folders));
}

/** The names that a rewrite changes. */
export function pathsOf({ realPath, from }: Pick<Rewrite, "realPath" | "from">): string[] {
  return from ? [from.realPath, realPath] : [realPath];
}

/**
 * Whether something has this name. Where a file system ignores case, a name that differs from `other` in case alone
 * leads to that file too, so only the folder's listing can tell.
 */
export function isTaken(path: string, other: string): boolean {
  const fold = (text: string): string => text.normalize().toLowerCase();
  if (!statAndRead(path, -1)) return false;
  return fold(path) !== fold(other) || fs.readdirSync(dirname(path)).includes(basename(path));
}

function contentAt(file: Rewrite, path: string): OnDisk | undefined {
  const other = pathsOf(file).find((name) => name !== path);
  if (other && !isTaken(path, other)) return undefined;
  return statAndRead(path, Math.max(file.before?.length ?? 0, file.after?.length ?? 0), isLink(file.mode));
}

const holds = (found: OnDisk | undefined, bytes: Buffer | undefined): boolean =>
  bytes ? Boolean(found?.bytes?.equals(bytes)) : !found;

/** A plain rename would replace a file that has just appeared. A new link fails instead, and so does a new file. */
function move(file: Rewrite, from: string, to: string, onStart = (): void => {}): void {
  const copy = (): void => apply({ ...file, realPath: to, before: undefined, after: file.before }, undefined, onStart);
  fs.mkdirSync(dirname(to), { recursive: true });
  try {
    // On macOS, a hard link to a symbolic one would lead to its target.
    if (isLink(file.mode)) copy();
    else fs.linkSync(from, to);
  } catch (error) {
    const code = errorCode(error);
    if (code === "EXDEV") copy();
    else if (code !== "EEXIST" && !NO_LINKS.includes(code)) throw error;
    else if (isTaken(to, from)) throw new Error(CHANGED);
    else {
      onStart();
      fs.renameSync(from, to);
      return;
    }
  }
  onStart();
  fs.unlinkSync(from);
}
