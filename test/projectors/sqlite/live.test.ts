import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync, symlinkSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { refusalOf } from "../../support/project.ts";
import { bodyOf, database, filesIn, upTo } from "./support.ts";

const WAL = "PRAGMA journal_mode = WAL;";
const TABLE = "CREATE TABLE t (v); INSERT INTO t VALUES ('old');";
const UPDATE = "UPDATE t SET v = 'new';";

/** Another process, which runs `sql`, keeps its connection, and then runs `repeated` over and over. */
async function startWriter(file, sql, repeated = "") {
  const script = `
    const [file, sql, repeated] = process.argv.slice(1);
    const database = new (require("node:sqlite").DatabaseSync)(file, { timeout: 10000 });
    database.exec(sql);
    setInterval(() => database.exec(repeated), 1);
    console.log("ready");`;
  const child = spawn(process.execPath, ["-e", script, file, sql, repeated], { stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(child, "exit");
  const kill = async () => {
    child.kill("SIGKILL");
    await exited;
  };
  onTestFinished(kill);
  await once(child.stdout, "data");
  return kill;
}

/** Reads the table, and checks that no file was changed, added or removed. */
async function readUntouched({ read, cwd }) {
  const before = filesIn(cwd);
  const text = await read("a.db:t").catch((error) => error.message);
  expect(filesIn(cwd)).toEqual(before);
  return text;
}

test.each(["DELETE", "PERSIST", "WAL"])("a closed database in %s mode is left as it was", async (mode) => {
  expect(await readUntouched(database(`PRAGMA journal_mode = ${mode}; ${TABLE}`))).toContain("1\told");
});

test("an open WAL database shows what is committed, and nothing else, through a link too", async () => {
  const place = database(WAL + TABLE);
  await startWriter(place.path("a.db"), `${UPDATE} BEGIN; UPDATE t SET v = 'uncommitted'`);
  expect(await readUntouched(place)).toContain("1\tnew");
  symlinkSync("a.db", place.path("link.db"));
  expect(await place.read("link.db:t")).toContain("1\tnew");
});

test("the log of a writer that died is read, with or without its -shm", async () => {
  const place = database(WAL + TABLE);
  await (await startWriter(place.path("a.db"), UPDATE))();
  expect(await readUntouched(place)).toContain("1\tnew");
  rmSync(place.path("a.db-shm"));
  expect(await readUntouched(place)).toContain("1\tnew");
});

test("a WAL database held in exclusive mode is read from a copy, up to its bound", async () => {
  const [small, large] = [database(WAL + TABLE), database(WAL + TABLE, { copyBytes: 1024 })];
  for (const { path } of [small, large]) await startWriter(path("a.db"), `PRAGMA locking_mode = EXCLUSIVE; ${UPDATE}`);
  expect(await readUntouched(small)).toContain("1\tnew");
  expect(await readUntouched(large)).toContain("a -wal file and no -shm");
});

test("a write in progress is waited for, and its hot journal is refused, not rolled back", async () => {
  const place = database(TABLE, { busyMs: 50 });
  const spill = `PRAGMA cache_size = 1; BEGIN; ${UPDATE} INSERT INTO t SELECT zeroblob(4000) FROM ${upTo(100)}`;
  const kill = await startWriter(place.path("a.db"), spill);
  expect(await readUntouched(place)).toContain("another program holds it locked");
  await kill();
  expect(await readUntouched(place)).toContain("a.db-journal must be rolled back");
  expect(await refusalOf(place.read("a.db"))).toContain("a write was interrupted");
});

test.each(["WAL", "DELETE"])("in %s mode, a running writer never tears a read", async (mode) => {
  // A row a page, and every transaction changes them all.
  const sql = `PRAGMA journal_mode = ${mode}; CREATE TABLE t AS SELECT 0 turn, zeroblob(3000) pad FROM ${upTo(100)}`;
  const { path, read } = database(sql, { busyMs: 20_000 });
  await startWriter(
    path("a.db"),
    "PRAGMA synchronous = OFF; PRAGMA wal_autocheckpoint = 250",
    "UPDATE t SET turn = turn + 1",
  );
  const turns = new Set();
  for (let round = 0; round < 4; round++) {
    const rows = bodyOf(await read("a.db:t?limit=100")).slice(1);
    const seen = rows.map((row) => row.split("\t")[1]);
    expect(seen).toEqual(Array(100).fill(seen[0]));
    turns.add(seen[0]);
  }
  expect(turns.size).toBeGreaterThan(1);
});
