// Every call here is synchronous, so that nothing else in this process, an exit included, comes between two steps.
import fs from "node:fs";
import { dirname } from "node:path";
import { errorCode } from "../messages/words.ts";

const { O_RDONLY, O_RDWR, O_NOFOLLOW, O_NONBLOCK, S_IFLNK, S_IFMT } = fs.constants;
const FOLDER_STAYS = ["ENOENT", "ENOTEMPTY", "EEXIST", "ENOTDIR", "EACCES", "EPERM", "EBUSY", "EROFS"];
const NOT_OURS = ["EPERM", "EINVAL", "ENOTSUP"];
const SET_ID = 0o6000;
const BLOCK = 4096;
const NOTHING = Buffer.alloc(0);

/** One file's step from old bytes to new. A side is absent where there is no file. */
export interface Rewrite {
  readonly realPath: string;
  readonly before?: Buffer;
  readonly after?: Buffer;
  /** If it is that of a symbolic link, the bytes are the link's text. */
  readonly mode?: number;
  readonly owner?: readonly [uid: number, gid: number];
  /** The folders that come and go with the file, deepest first. */
  readonly folders: readonly string[];
  /** The name that the file had before, and the folders that go when it leaves. */
  readonly from?: { readonly realPath: string; readonly absolutePath: string; readonly folders: readonly string[] };
}

/** What is at a path. */
export interface OnDisk {
  readonly stats: fs.Stats;
  /** Absent for anything but a regular file within the limit. */
  readonly bytes?: Buffer;
}

export const isLink = (mode = 0): boolean => (mode & S_IFMT) === S_IFLNK;

/** What is at a path now, if anything. A link is not followed. With `asLink`, it alone has bytes: its own text. */
export function statAndRead(realPath: string, limit: number, asLink = false): OnDisk | undefined {
  const stats = ignoring(["ENOTDIR"], () => fs.lstatSync(realPath, { throwIfNoEntry: false }));
  if (asLink && stats?.isSymbolicLink()) return { stats, bytes: fs.readlinkSync(realPath, "buffer") };
  if (asLink || !stats?.isFile() || stats.size > limit) return stats && { stats };
  return { stats, bytes: using(realPath, O_RDONLY | O_NOFOLLOW | O_NONBLOCK, (fd) => fs.readFileSync(fd)) };
}

export function missingFolders(realPath: string): string[] {
  const folder = dirname(realPath);
  return fs.existsSync(folder) || folder === realPath ? [] : [folder, ...missingFolders(folder)];
}

export const CHANGED = "something else changed it during this call. Read it again.";

/** `seen` is the file as last checked. Until `onOpen` is called, no file has changed. */
export function apply(file: Rewrite, seen?: OnDisk, onOpen?: () => void): void {
  const { realPath, before, after, mode, owner, folders } = file;
  if (!after) {
    if (before) fs.unlinkSync(realPath);
    onOpen?.();
    removeFolders(folders);
    return;
  }
  if (!before) fs.mkdirSync(dirname(realPath), { recursive: true });
  if (isLink(mode)) {
    fs.symlinkSync(after, realPath);
    onOpen?.();
    return;
  }
  const write = (fd: number): void => {
    // Only the bytes that differ are written, which would garble a file that took this one's place.
    const now = fs.fstatSync(fd);
    if (seen && (now.ino !== seen.stats.ino || now.size !== seen.stats.size)) throw new Error(CHANGED);
    onOpen?.();
    // Only the owner can set a mode, and only root can give a file away.
    const setMode = (): unknown => mode && ignoring(NOT_OURS, () => fs.fchmodSync(fd, mode & 0o7777));
    // The umask narrows a file that comes back, and a write clears the set-id bits.
    if (!before && owner) ignoring(NOT_OURS, () => fs.fchownSync(fd, ...owner));
    if (!before) setMode();
    overwrite(fd, before ?? NOTHING, after);
    if ((mode ?? 0) & SET_ID) setMode();
  };
  using(realPath, before ? O_RDWR | O_NOFOLLOW | O_NONBLOCK : "wx", write, mode);
}

/** Gives a file that holds `found` its old bytes again. */
export function putBack(file: Rewrite, found: OnDisk | undefined): void {
  // A mode that the user has changed since is theirs.
  const mode = found && (found.stats.mode ^ (file.mode ?? 0)) & ~SET_ID ? found.stats.mode : file.mode;
  apply({ ...file, mode, before: found?.bytes, after: file.before }, found);
}

/** A folder that has gained another file, or is no longer ours to remove, stays. */
export function removeFolders(folders: readonly string[]): void {
  for (const folder of folders) ignoring(FOLDER_STAYS, () => fs.rmdirSync(folder));
}

/** Grows first, so that a full disk stops the write before an old byte is lost. `isTorn` relies on this order. */
function overwrite(fd: number, before: Buffer, after: Buffer): void {
  const shared = Math.min(before.length, after.length);
  const start = commonPrefix(before, after);
  const end = shared - commonSuffix(before.subarray(start, shared), after.subarray(start, shared));
  writeRange(fd, after, shared, after.length);
  writeRange(fd, after, start, end);
  if (after.length < before.length) fs.ftruncateSync(fd, after.length);
}

/** Whether a write from `before` to `after` can stop at `found`. If it was `reverting`, so can the way back. */
export function isTorn(found: Buffer, { before = NOTHING, after = NOTHING }: Rewrite, reverting: boolean): boolean {
  const shared = Math.min(before.length, after.length);
  const longer = before.length > shared ? before : after;
  if (found.length < shared || !found.subarray(shared).equals(longer.subarray(shared, found.length))) return false;
  if (found.length < longer.length && !reverting) return longer === after && commonPrefix(found, before) === shared;
  let at = 0;
  for (const run of reverting ? [before, after, before] : [after, before])
    at += commonPrefix(found.subarray(at, shared), run.subarray(at));
  return at === shared;
}

export function commonPrefix(a: Buffer, b: Buffer): number {
  const most = Math.min(a.length, b.length);
  let at = 0;
  while (at + BLOCK <= most && a.compare(b, at, at + BLOCK, at, at + BLOCK) === 0) at += BLOCK;
  while (at < most && a[at] === b[at]) at++;
  return at;
}

export function commonSuffix(a: Buffer, b: Buffer): number {
  let [i, j] = [a.length, b.length];
  while (Math.min(i, j) >= BLOCK && a.compare(b, j - BLOCK, j, i - BLOCK, i) === 0) [i, j] = [i - BLOCK, j - BLOCK];
  for (; i > 0 && j > 0 && a[i - 1] === b[j - 1]; j--) i--;
  return a.length - i;
}

function writeRange(fd: number, bytes: Buffer, start: number, end: number): void {
  for (let at = start; at < end; ) at += fs.writeSync(fd, bytes, at, end - at, at);
}

/** A network file system may report a failed write only at the close, so that may throw too. */
function using<Result>(path: string, flags: fs.OpenMode, task: (fd: number) => Result, mode?: number): Result {
  const fd = fs.openSync(path, flags, mode);
  try {
    return task(fd);
  } finally {
    fs.closeSync(fd);
  }
}

function ignoring<Result>(codes: readonly string[], task: () => Result): Result | undefined {
  try {
    return task();
  } catch (error) {
    if (!codes.includes(errorCode(error))) throw error;
    return undefined;
  }
}
