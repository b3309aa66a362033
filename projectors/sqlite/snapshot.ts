import { statSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { sep } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout } from "node:timers/promises";
import { formatBytes, type Input } from "../../core/api.ts";
import type { SqliteBounds } from "./bounds.ts";
import { limitOf } from "./sql.ts";

type View<Result> = (database: DatabaseSync) => Result;

const CODES = { busy: 5, readOnly: 8, corrupt: 11, cannotOpen: 14, protocol: 15, notADatabase: 26, hotJournal: 776 };
/** What a reader meets while a writer starts, stops or resets its log. */
const PASSING = [CODES.readOnly, CODES.cannotOpen, CODES.protocol];
const RETRY_MS = 10;

class Changed extends Error {
  override message = "it changed while it was read. Read it again.";
}

export function isWalMode({ head }: Input): boolean {
  return head[19] === 2;
}

/** Runs `view` on one committed state of the database, without writing to any file of the user's or adding one. */
export async function withSnapshot<Result>(input: Input<SqliteBounds>, view: View<Result>): Promise<Result> {
  const deadline = Date.now() + input.bounds.busyMs;
  for (;;) {
    try {
      return await attempt(input, view);
    } catch (error) {
      const { errcode = 0 } = error as { errcode?: number };
      const passing = error instanceof Changed || (errcode !== CODES.hotJournal && PASSING.includes(errcode & 0xff));
      if (!passing || Date.now() >= deadline) throw explain(error as Error, errcode, input);
      await setTimeout(RETRY_MS);
    }
  }
}

/** Plain `mode=ro` would do only for a rollback journal: under WAL it writes to -shm and leaves both sidecars behind. */
async function attempt<Result>(input: Input<SqliteBounds>, view: View<Result>): Promise<Result> {
  const { localPath: path, bounds } = input;
  const query = (file: string, parameters: string): Result => transact(file, parameters, limitOf(bounds.busyMs), view);
  if (!path) return query(await input.file(), "immutable=1");

  const before = stampOf(path);
  const wal = statSync(`${path}-wal`, { throwIfNoEntry: false });
  const shm = statSync(`${path}-shm`, { throwIfNoEntry: false });
  if (wal ? shm : !isWalMode(input)) return query(path, "mode=ro&readonly_shm=1");

  // No lock covers the other two ways, so the outcome of each, a failure too, stands only if nothing changed meanwhile.
  const read = async (): Promise<Result> =>
    wal?.size ? query(await copyWithLog(input, path, wal.size), "mode=ro") : query(path, "immutable=1");
  return read().finally(() => {
    if (stampOf(path) !== before) throw new Changed();
  });
}

/** A backup, or a database held in exclusive mode, has a log with no -shm. SQLite has to create one to read the log. */
async function copyWithLog(input: Input<SqliteBounds>, path: string, logBytes: number): Promise<string> {
  const { copyBytes } = input.bounds;
  if (input.size + logBytes > copyBytes) {
    throw new Error(
      `it has a -wal file and no -shm, so it must be read from a copy, and is over ${formatBytes(copyBytes)} (copyBytes).`,
    );
  }
  // Core's copy stops at the size that the file had when the read began.
  if (statSync(path).size !== input.size) throw new Changed();
  const copy = await input.file();
  await copyFile(`${path}-wal`, `${copy}-wal`);
  return copy;
}

function stampOf(path: string): string {
  const stats = [path, `${path}-wal`].map((file) => statSync(file, { bigint: true, throwIfNoEntry: false }));
  return stats.map((stat) => stat && [stat.ino, stat.size, stat.mtimeNs]).join(" ");
}

/** SQLite refuses a URI with a host, so a Windows share is spelt `file:////server/share`, unlike in `pathToFileURL`. */
export function uriOf(file: string, separator: string = sep): string {
  const path = file.replaceAll(separator, "/").replace(/[%?#]/g, encodeURIComponent);
  return `file://${path.startsWith("/") ? "" : "/"}${path}`;
}

function transact<Result>(file: string, parameters: string, timeout: number, view: View<Result>): Result {
  const database = new DatabaseSync(`${uriOf(file)}?${parameters}`, { readOnly: true, timeout });
  try {
    database.exec("PRAGMA trusted_schema = OFF; BEGIN");
    return view(database);
  } finally {
    database.close();
  }
}

function explain(error: Error, code: number, { head, size, name }: Input): Error {
  // Rolling back a copy is no way out: a journal can name another file, which SQLite then deletes.
  if (code === CODES.hotJournal) {
    return new Error(
      `a write was interrupted, and ${name}-journal must be rolled back first. Opening it for writing, as sqlite3 does, will do that.`,
    );
  }
  if ((code & 0xff) === CODES.busy) return new Error("another program holds it locked (busyMs). Read it again later.");
  if (![CODES.corrupt, CODES.notADatabase].includes(code & 0xff)) return error;
  const header = Buffer.from(head);
  const cutShort = size < 100 || size < header.readUInt16BE(16) * header.readUInt32BE(28);
  return new Error(cutShort ? "it is cut short: its end is missing." : `it is damaged (${error.message}).`);
}
