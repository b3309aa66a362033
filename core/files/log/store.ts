import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { errorCode } from "../../messages/words.ts";

/** Calls in flight and their locks, finished calls, and old content that recovery could not put back. */
export type Shelf = "active" | "done" | "kept";

/** Where the write log lies. A name is `shelf/file`. What is not there lists as nothing and reads as undefined. */
export interface Store {
  readonly root: string;
  list(shelf: Shelf): string[];
  has(name: string): boolean;
  read(name: string): Buffer | undefined;
  write(name: string, parts: readonly Buffer[]): void;
  /** Resolves once the bytes would outlast a power cut. */
  writeDurably(name: string, parts: readonly Buffer[]): Promise<void>;
  move(from: string, to: string): void;
  remove(name: string): void;
  /** Whether removing entries would make room for this file. */
  sharesDiskWith(path: string): boolean;
}

/** Ends the name of a finished call that needs no more work. */
export const SHRUNK = ".shrunk";

const FOLDER = "pi-splice-log";

/** The log in Pi's agent directory or, if that is read-only, in a temporary folder of this user's. */
export function openStore(agentDir: string): Store {
  const own = join(agentDir, FOLDER);
  if (isWritable(own)) return folderStore(own);
  const root = join(tmpdir(), `${FOLDER}-${process.getuid?.() ?? "user"}`);
  return folderStore(root, () => assertPrivate(root));
}

function isWritable(path: string): boolean {
  try {
    fs.accessSync(path, fs.constants.W_OK);
    return true;
  } catch (error) {
    return errorCode(error) === "ENOENT" && dirname(path) !== path && isWritable(dirname(path));
  }
}

/** Recovery writes what the log says, so nobody else may be able to add to it. */
function assertPrivate(root: string): void {
  const stats = fs.lstatSync(root);
  if (!stats.isDirectory() || (process.getuid && (stats.uid !== process.getuid() || stats.mode & 0o077)))
    throw new Error("it is not this user's private folder");
}

function folderStore(root: string, check = (): void => {}): Store {
  const at = (name: string): string => {
    check();
    return join(root, name);
  };
  /** The user may clear the log at any time. */
  const placing = <Result>(name: string, task: (path: string) => Result): Result => {
    const first = unlessMissing(() => [task(at(name))]);
    if (first) return first[0]!;
    fs.mkdirSync(dirname(join(root, name)), { recursive: true, mode: 0o700 });
    return task(at(name));
  };
  const create = (name: string): number => placing(name, (path) => fs.openSync(path, "w", 0o600));
  return {
    root,
    list: (shelf) => (unlessMissing(() => fs.readdirSync(at(shelf))) ?? []).map((file) => `${shelf}/${file}`),
    has: (name) => fs.existsSync(at(name)),
    read: (name) => unlessMissing(() => fs.readFileSync(at(name))),
    write(name, parts) {
      const fd = create(name);
      try {
        for (const part of parts) fs.writeFileSync(fd, part);
      } finally {
        fs.closeSync(fd);
      }
    },
    async writeDurably(name, parts) {
      const fd = create(name);
      try {
        for (const part of parts) fs.writeFileSync(fd, part);
        await sync(fd);
      } finally {
        fs.closeSync(fd);
      }
    },
    move: (from, to) => placing(to, (path) => fs.renameSync(at(from), path)),
    remove: (name) => unlessMissing(() => fs.unlinkSync(at(name))),
    sharesDiskWith: (path) => deviceOf(path) === deviceOf(root),
  };
}

export function sync(fd: number): Promise<void> {
  return new Promise((resolve, reject) => fs.fsync(fd, (error) => (error ? reject(error) : resolve())));
}

function deviceOf(path: string): number {
  return unlessMissing(() => fs.statSync(path).dev) ?? deviceOf(dirname(path));
}

function unlessMissing<Result>(task: () => Result): Result | undefined {
  try {
    return task();
  } catch (error) {
    if (errorCode(error) !== "ENOENT") throw error;
    return undefined;
  }
}

/** A write to `path` found no room, and left every file as it was. */
export class DiskFull extends Error {
  readonly path: string;

  constructor(path: string, message: string) {
    super(message);
    this.path = path;
  }
}

export function failureAt(path: string, message: string, cause: unknown): Error {
  return ["ENOSPC", "EDQUOT"].includes(errorCode(cause)) ? new DiskFull(path, message) : new Error(message);
}

/** For housekeeping, whose failure must not hide how a call ended. What it leaves is found again later. */
export function quietly(task: () => void): void {
  try {
    task();
  } catch {}
}
