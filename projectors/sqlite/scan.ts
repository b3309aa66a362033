import type { DatabaseSync } from "node:sqlite";
import type { Input, Scan, Section } from "../../core/api.ts";
import type { SqliteBounds } from "./bounds.ts";
import { Cells, type Value } from "./cells.ts";
import { conditionOf } from "./filter.ts";
import { schemaOf } from "./schema.ts";
import { parseSelector, type Selector, spell } from "./selector.ts";
import { isWalMode, withSnapshot } from "./snapshot.ts";
import { quote, select } from "./sql.ts";
import { describeTable } from "./table.ts";

/** What one transaction reads, so that memory stays flat and no writer is kept waiting. */
const BATCH = { rows: 50_000, characters: 8 << 20 };

/** Where a table's next batch starts: after so many rows, and, if it has rowids and one is known, after that one. */
interface Cursor {
  readonly offset: number;
  readonly after?: bigint;
}

interface Batch {
  readonly rows: { part: string; text: string }[];
  /** The columns of which something was not searched, with the reason. */
  readonly unsearched: Map<string, string>;
  readonly next?: Cursor;
}

/** Runs isolated. A section for each row of each table, and for each statement of the schema. */
export default async function* scan(given: Input<SqliteBounds> & Scan): AsyncIterable<Section> {
  let copy: Promise<string> | undefined;
  const input = given.localPath ? given : { ...given, file: () => (copy ??= given.file()) };
  const { part, from, bounds } = input;
  const schema = await withSnapshot(input, schemaOf);
  const selectors = part
    ? [parseSelector(part, schema)]
    : schema.flatMap(({ type, name }): Selector[] => (type === "table" ? [{ table: name, filters: [] }] : []));
  if (selectors[0]?.rowid !== undefined) return;

  let index = 1;
  if (!input.localPath && isWalMode(input)) yield { index, skipped: "any changes still in a -wal file" };
  for (const { type, name, rowid, sql } of part ? [] : schema) {
    yield { index, part: `sqlite_schema:${rowid}`, text: sql };
    if (type === "virtual table") yield { index, part: name, skipped: "a virtual table" };
  }
  for (const selector of selectors) {
    const unsearched = new Map<string, string>();
    try {
      const wanted = from - index - 1;
      const offset =
        wanted > 0 ? Math.min(wanted, await withSnapshot(input, (database) => countOf(database, selector))) : 0;
      index += offset;
      for (let cursor: Cursor | undefined = { offset }; cursor; ) {
        const batch: Batch = await withSnapshot(input, (database) => readBatch(database, selector, cursor!, bounds));
        for (const row of batch.rows) yield { index: ++index, ...row };
        for (const [column, why] of batch.unsearched) unsearched.set(`${selector.table}.${column}`, why);
        cursor = batch.next;
      }
    } catch (error) {
      // One table that is damaged, or needs its application's own functions, must not hide the others.
      if (part) throw error;
      unsearched.set(spell(selector.table), (error as Error).message);
    }
    for (const [part, skipped] of unsearched) yield { index, part, skipped };
  }
}

function countOf(database: DatabaseSync, { table, filters }: Selector): number {
  const only = filters.length ? conditionOf(database, describeTable(database, table), filters) : undefined;
  const sql = `SELECT count(*) FROM ${quote(table)}${only ? ` WHERE ${only.sql}` : ""}`;
  return Number(select<[bigint]>(database, sql, ...(only?.values ?? []))[0]![0]);
}

function readBatch(database: DatabaseSync, selector: Selector, { offset, after }: Cursor, bounds: SqliteBounds): Batch {
  const table = describeTable(database, selector.table);
  const { columns, rowid } = table;
  const only = selector.filters.length ? conditionOf(database, table, selector.filters) : undefined;
  const cells = new Cells(database, bounds.outputBytes);
  const decoder = new TextDecoder(select<[string]>(database, "PRAGMA encoding")[0]![0]);
  // A read quotes and escapes some text, which a phrase would not match.
  const show = (value: Value): string => (value instanceof Uint8Array ? decoder.decode(value) : cells.show(value));
  const statement = database.prepare(
    `SELECT ${columns.map((column) => cells.expression(column)).join(", ")} FROM ${quote(table.name)}
     ${rowid || only ? "" : "NOT INDEXED"} WHERE (${only?.sql ?? 1}) ${after === undefined ? "" : `AND ${quote(rowid!)} > ${after}`}
     ${rowid ? `ORDER BY ${quote(rowid)}` : ""} LIMIT -1 OFFSET ${after === undefined ? offset : 0}`,
  );
  statement.setReadBigInts(true);
  statement.setReturnArrays(true);

  const name = spell(table.name);
  const keys = rowid ? [rowid] : select<[string]>(database, "SELECT name FROM pragma_index_info(?)", table.name).flat();
  const partOf = (values: Value[], place: number): string => {
    const key = keys.map((column) => values[columns.indexOf(column)]!);
    if (rowid) return `${name}:${key[0]}`;
    const pairs = key.map((value, at) => {
      const column = /^(?!(limit|offset|after)$)\w+$/.test(keys[at]!) ? keys[at] : quote(keys[at]!);
      return `${column}=${value instanceof Uint8Array ? `'${show(value).replaceAll("'", "''")}'` : value}`;
    });
    const hasBlob = key.some((value) => typeof value === "string");
    const byPlace = [...selector.filters.map(({ text }) => text), "limit=1", `offset=${place}`];
    return `${name}?${(hasBlob ? byPlace : [...pairs, "limit=1"]).join("&")}`;
  };

  const rows: Batch["rows"] = [];
  const unsearched = new Map(table.unreadable);
  let characters = 0;
  for (const values of statement.iterate(...(only?.values ?? [])) as Iterable<unknown> as Iterable<Value[]>) {
    for (const [at, value] of values.entries()) if (typeof value === "string") unsearched.set(columns[at]!, "blobs");
    const text = values.map(show).join("\t");
    rows.push({ part: partOf(values, offset + rows.length), text });
    characters += text.length;
    if (rows.length < BATCH.rows && characters < BATCH.characters) continue;
    const last = rowid ? (values[columns.indexOf(rowid)] as bigint) : undefined;
    return { rows, unsearched, next: { offset: offset + rows.length, after: last } };
  }
  return { rows, unsearched };
}
