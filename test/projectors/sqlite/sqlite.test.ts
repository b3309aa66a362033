import { DatabaseSync } from "node:sqlite";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { sqlite } from "../../../projectors/sqlite/index.ts";
import { schemaOf, showSchema } from "../../../projectors/sqlite/schema.ts";
import { uriOf } from "../../../projectors/sqlite/snapshot.ts";
import { readCallsIn, refusalOf, startPi } from "../../support/project.ts";
import { bodyOf, database, upTo, viewOf } from "./support.ts";

const USERS = `CREATE TABLE users (
  id INTEGER PRIMARY KEY, -- never reused
  name TEXT DEFAULT 'a  -- b'
); INSERT INTO users VALUES (1, 'ann'), (5, 'bo');`;

test("lists tables with their schema, and never runs a view or a virtual table", async () => {
  const { read } = database(`${USERS}
    CREATE INDEX by_name ON users(name);
    CREATE VIEW endless AS WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT count(*) FROM r`);
  const text = await read("a.db");
  expect(text).toMatch(/^\[a.db: sqlite schema, read-only\]\nCREATE VIEW endless AS/);
  expect(bodyOf(text).slice(1)).toEqual([
    "CREATE TABLE users ( id INTEGER PRIMARY KEY, /* never reused */ name TEXT DEFAULT 'a  -- b' ) -- 2 rows",
    "CREATE INDEX by_name ON users(name)",
  ]);
  expect(await read(readCallsIn(text)[0])).toBe("[a.db: sqlite, 1-2 of 2 rows, read-only]\nid\tname\n1\tann\n5\tbo");
  expect(await refusalOf(read("a.db:endless"))).toContain("is a view, which is never run");

  const search = database("CREATE VIRTUAL TABLE notes USING fts5(body)");
  expect(bodyOf(await search.read("a.db"))).toContain("CREATE VIRTUAL TABLE notes USING fts5(body)");
  expect(await refusalOf(search.read("a.db:notes"))).toContain("is a virtual table");
});

test("waits for a writer without limit if told to", async () => {
  expect(await database(USERS, { busyMs: Infinity }).read("a.db:users:5")).toContain("name: bo");
});

test("a long schema is listed by name, with the call for a definition", async () => {
  const { read } = database(USERS, { schemaBytes: 20 });
  const text = await read("a.db");
  expect(bodyOf(text)).toEqual(["1: table users(id, name) -- 2 rows"]);
  expect(await read(readCallsIn(text)[0])).toContain("-- never reused");
});

test.each(["UTF-8", "UTF-16be"])("every value is exact, and none passes for another, in %s", async (encoding) => {
  const values = {
    "9007199254740993": "9007199254740993",
    "-9223372036854775808": "-9223372036854775808",
    "2.0": "2.0",
    "0.1": "0.1",
    NULL: "NULL",
    "'NULL'": '"NULL"',
    "''": '""',
    "'007'": '"007"',
    "'año 日本'": "año 日本",
    "'a' || char(9, 10, 0, 27) || 'b'": '"a\\t\\n\\u0000\\u001bb"',
    "zeroblob(2048)": "<blob, 2 KiB>",
  };
  const rows = Object.keys(values).map((value) => `(${value})`);
  const { read } = database(`PRAGMA encoding = '${encoding}'; CREATE TABLE t (v); INSERT INTO t VALUES ${rows}`);
  const shown = bodyOf(await read("a.db:t")).map((line) => line.split("\t")[1]);
  expect(shown).toEqual(["v", ...Object.values(values)]);
});

test("a rowid picks one row, even past 2^53 or behind a column called rowid", async () => {
  const { read } = database(`CREATE TABLE t (rowid, v);
    INSERT INTO t (_rowid_, rowid, v) VALUES (9007199254740992, 1, 'no'), (9007199254740993, 2, 'yes'), (-1, 3, 'low')`);
  expect(bodyOf(await read("a.db:t:9007199254740993"))).toEqual(["_rowid_: 9007199254740993", "rowid: 2", "v: yes"]);
  expect(bodyOf(await read("a.db:T:-1:3-3"))).toEqual(["v: low"]);
  expect(await refusalOf(read("a.db:t:2"))).toContain("no such row");
});

test.each(["", "WITHOUT ROWID"])("long text is clipped, with the call that shows it whole %s", async (kind) => {
  const long = "日".repeat(100);
  const { read } = database(
    `CREATE TABLE t (k TEXT PRIMARY KEY, v) ${kind}; INSERT INTO t VALUES ('a', 1), ('b', '${long}')`,
  );
  const text = await read("a.db:t");
  expect(text).toContain(`b\t${"日".repeat(66)}…\n`);
  expect(bodyOf(await read(readCallsIn(text)[0]))).toContain(`v: ${long}`);
});

async function pageThrough(read, selector) {
  const keys = [];
  let text = "";
  for (let call = { path: "a.db", selector }; call; call = readCallsIn(text).at(-1)) {
    text = await read(call);
    keys.push(...[...text.matchAll(/key (\d+)/g)].map((match) => Number(match[1])));
  }
  return { keys, last: text };
}
const range = (length) => Array.from({ length }, (_, index) => index + 1);

test("paging gives each row once, in rowid order, past the offset bound too", async () => {
  const sql = `CREATE TABLE t (v); CREATE INDEX i ON t(v DESC); INSERT INTO t (rowid, v) SELECT 3 * n, 'key ' || n FROM ${upTo(35)}`;
  const { read } = database(sql, { offset: 10, maxRows: 10 }, { bounds: { pageLines: 8 } });
  expect((await pageThrough(read, "t?limit=99")).keys).toEqual(range(35));
  expect(await read("a.db")).toContain("over 10 rows, last rowid 105");
  expect(await refusalOf(read("a.db:t?offset=11"))).toContain("t?after=ROWID");
});

test("a table without rowids pages up to the offset bound, and then says so", async () => {
  const sql = `CREATE TABLE t (k PRIMARY KEY, v) WITHOUT ROWID; INSERT INTO t SELECT n, 'key ' || n FROM ${upTo(50)}`;
  const { read } = database(sql, { offset: 20 });
  const { keys, last } = await pageThrough(read, "t");
  expect(keys).toEqual(range(40));
  expect(last).toContain("[Left out: later rows");
  expect(await refusalOf(read("a.db:t:1"))).toContain("no rowid");
});

const ODD_NAMES = [
  "order items",
  'say "hi"',
  "t:1",
  "t:1-2",
  "2024",
  "source",
  "raw",
  "why?",
  "t; DROP TABLE t--",
  "表",
];

test.each(ODD_NAMES)("a table can be called %s", async (name) => {
  const quoted = `"${name.replaceAll('"', '""')}"`;
  const { read } = database(`CREATE TABLE ${quoted} ("a ""b"); INSERT INTO ${quoted} VALUES ('key 1'), ('key 2')`, {
    rows: 1,
  });
  const [{ selector }] = readCallsIn(await read("a.db"));
  expect((await pageThrough(read, selector)).keys).toEqual([1, 2]);
});

test("a table named like a row of another wins, and quotes reach the row", async () => {
  const { read } = database(`CREATE TABLE t AS SELECT 'row' v; CREATE TABLE "t:1" AS SELECT 'table' v`);
  expect(await read("a.db:t:1")).toContain("1\ttable");
  expect(await read('a.db:"t":1')).toContain("v: row");
});

test("a selector is never SQL, and a wrong one says what is right", async () => {
  const { read } = database(USERS);
  expect(await refusalOf(read("a.db:SELECT * FROM users"))).toContain("Tables: users.");
  expect(await refusalOf(read("a.db:users?where=id>1"))).toContain("no SQL is run");
  expect(await refusalOf(read("a.db:users?limit=0"))).toContain("limit=N (from 1)");
  expect(await refusalOf(read("a.db:users?offset=2"))).toContain("no such row in 2 rows");
  expect(await refusalOf(read("a.db:users:99999999999999999999"))).toContain("64 bits");
});

test("goes by content as well as by name, nested too", async () => {
  const { read, put, bytes } = database(`PRAGMA journal_mode = WAL; ${USERS}`);
  put("odd ?#%41 name", bytes("a.db"));
  put("a.db.gz", gzipSync(bytes("a.db")));
  put("notes.db", "just text\n");
  expect(await read("odd ?#%41 name:users")).toContain("5\tbo");
  expect(await read("a.db.gz:users")).toMatch(/5\tbo\n\[Left out: any changes still in a -wal file/);
  expect(await read("notes.db")).toContain("1:just text");
});

test("only a copy has a size limit", async () => {
  const { read, put, bytes } = database(USERS, { copyBytes: 1024 });
  put("a.db.gz", gzipSync(bytes("a.db")));
  expect(await read("a.db")).toContain("2 rows");
  expect(await refusalOf(read("a.db.gz"))).toContain("over the limit of 1 KiB (copyBytes)");
});

test("encrypted, cut short, damaged and empty databases each get their own message", async () => {
  const { read, put, bytes } = database(`${USERS} CREATE TABLE whole (v)`);
  put("encrypted.db", gzipSync(bytes("a.db")).subarray(4));
  put("cut.db", bytes("a.db").subarray(0, 6000));
  put("damaged.db", bytes("a.db").fill(0xff, 4096, 8192));
  expect(await refusalOf(read("encrypted.db"))).toContain("encrypted");
  expect(await refusalOf(read("cut.db"))).toContain("cut short");
  expect(await refusalOf(read("damaged.db:users"))).toContain("it is damaged");
  expect(await read("damaged.db")).toMatch(/-- unreadable.*\nCREATE TABLE whole \(v\) -- 0 rows/);
  expect(await database("VACUUM").read("a.db")).toContain("No tables.");
});

test("works in Pi, with nothing on stderr", async () => {
  const pi = await startPi(database(USERS).cwd);
  expect((await pi.call("read", { path: "a.db", selector: "users:5" })).text).toContain("id: 5\nname: bo");
  expect(pi.stderr).toBe("");
});

test("a column's value picks rows, spelt as rows show it, and is never SQL", () => {
  const view = viewOf(`CREATE TABLE t (id INTEGER PRIMARY KEY, name TEXT, any, "limit", "a=b" COLLATE NOCASE);
    INSERT INTO t VALUES (1, '007', 7, 1, 'X'), (2, '7', '7', 2, 'y'), (3, 'NULL', 1.5, 2, ''), (4, NULL, 9007199254740993, 0, 0),
      (5, 'R&D?', 9007199254740992, 0, 0), (6, 'it''s 10:30', 0, 0, 0)`);
  const picks = {
    "name=007": [1],
    "NAME=7": [2],
    "any=7": [1, 2],
    'any="7"': [2],
    "any=1.50": [3],
    "any=9007199254740993": [4],
    "name=NULL": [4],
    'name="NULL"': [3],
    'name="R&D?"': [5],
    "name=R%26D?": [5],
    "name=it's 10:30": [6],
    "name='it''s 10:30'": [6],
    '"limit"=2&any=7': [2],
    '"a=b"=x': [1],
    '"a=b"=': [3],
    "rowid=1&id=3": [1, 3],
    "name=x' OR '1'='1": [],
  };
  const idsOf = (query) => [...view(`t?${query}`).text.matchAll(/^\d+/gm)].map(Number);
  expect(Object.fromEntries(Object.keys(picks).map((query) => [query, idsOf(query)]))).toEqual(picks);
  expect(view("t?any=7").kind).toBe("sqlite, 1-2 of 2 matching rows");
  expect(() => view("t?id>=2")).toThrow('no column "id>". Send COLUMN=VALUE; no SQL is run. Columns: id, name,');
  expect(() => view("t?name=R&D")).toThrow("in double quotes");
});

test.each(["", "WITHOUT ROWID"])("the calls for more keep to the picked rows %s", async (kind) => {
  const { read } = database(
    `CREATE TABLE t (k PRIMARY KEY, at, v) ${kind}; INSERT INTO t SELECT n, (n % 3) || ':00+02', 'key ' || n FROM ${upTo(9)}`,
    { rows: 2 },
  );
  const { keys, last } = await pageThrough(read, "t?at=1:00+02");
  expect(keys).toEqual([1, 4, 7]);
  expect(last).toContain("3-3 of 3 matching rows");
});

test("an application's own collations and functions are read around, or named", () => {
  const view = viewOf(
    `CREATE TABLE t (tag COLLATE nocase UNIQUE, loud AS (upper(tag)), n); INSERT INTO t VALUES ('red', 1), ('Red ', 2);
     CREATE TABLE keyed (tag PRIMARY KEY COLLATE nocase) WITHOUT ROWID`,
    (file) => file.replaceAll("nocase", "custom").replace("upper", "shout"),
  );
  expect(view("t?tag=red")).toMatchObject({
    text: "rowid\ttag\tn\n1\tred\t1",
    omissions: [
      { what: "column loud (unknown function: shout())" },
      { what: "rows whose tag matches only by its application's collation" },
    ],
  });
  expect(() => view("keyed")).toThrow("the collation custom");
});

test("an infinite value is picked as it is shown", () => {
  const view = viewOf("CREATE TABLE t (v); INSERT INTO t VALUES (9e999), (-9e999)");
  expect(view("t?v=-Infinity").text).toBe("rowid\tv\n2\t-Infinity");
});

test("the schema's example is no table that SQLite keeps for a virtual one", () => {
  const database = new DatabaseSync(":memory:");
  database.exec("CREATE TABLE 'a_data' (v); CREATE TABLE notes (v)");
  expect(showSchema(database, schemaOf(database), sqlite().bounds).omissions[0].part).toBe("notes");
});

test("text that does not decode is marked, with its bytes", () => {
  const view = viewOf(`CREATE TABLE t (v);
    INSERT INTO t VALUES (CAST(x'c3b1207072e9' AS TEXT)), (char(65533)), ('<not UTF-8: "a">')`);
  expect(view("t").text.split("\n").slice(1)).toEqual([
    '1\t<not UTF-8: "ñ pr\\xe9">',
    "2\t\uFFFD",
    '3\t"<not UTF-8: \\"a\\">"',
  ]);
});

test.each([
  ["\\\\server\\share\\a b.db", "\\", "file:////server/share/a b.db"],
  ["\\\\localhost\\c$\\a.db", "\\", "file:////localhost/c$/a.db"],
  ["C:\\data\\100%.db", "\\", "file:///C:/data/100%25.db"],
  ["/data/a\\b?#é.db", "/", "file:///data/a\\b%3F%23é.db"],
])("%s is opened by a URI with no host", (file, separator, uri) => expect(uriOf(file, separator)).toBe(uri));
