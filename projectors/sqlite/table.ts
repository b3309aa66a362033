import type { DatabaseSync } from "node:sqlite";
import { count } from "../../core/api.ts";
import { type Condition, failureOf, limitOf, quote, select } from "./sql.ts";

export interface Table {
  readonly name: string;
  /** The rowid is among them. */
  readonly columns: readonly string[];
  /** The columns that are not among them, each with the reason. */
  readonly unreadable: ReadonlyMap<string, string>;
  /** What its rowid is called: an INTEGER PRIMARY KEY column, or one of SQLite's own names. Absent WITHOUT ROWID. */
  readonly rowid?: string;
}

export function describeTable(database: DatabaseSync, name: string): Table {
  const from = `FROM ${quote(name)}`;
  const all = select<[string]>(database, "SELECT name FROM pragma_table_xinfo(?)", name).flat();
  const unreadable = failureOf(database, `SELECT * ${from}`) ? unreadableColumns(database, name, all) : new Map();
  const columns = all.filter((column) => !unreadable.has(column));
  const free = ["rowid", "_rowid_", "oid"].find((alias) => !all.some((column) => column.toLowerCase() === alias));
  const withoutRowid = select(database, "SELECT 1 FROM pragma_index_info(?)", name).length > 0;
  if (!free || withoutRowid) return { name, columns, unreadable };
  // SQLite names this result after the INTEGER PRIMARY KEY if there is one, and `rowid` if not.
  const key = database.prepare(`SELECT ${free} ${from}`).columns()[0]!.name;
  if (key !== "rowid") return { name, columns, unreadable, rowid: key };
  return { name, columns: [free, ...columns], unreadable, rowid: free };
}

/** An application can give SQLite functions and collations of its own, which the file does not hold. */
function unreadableColumns(database: DatabaseSync, name: string, columns: readonly string[]): Map<string, string> {
  const failure = failureOf(database, `SELECT 1 FROM ${quote(name)}`);
  if (failure) {
    const sql = "SELECT coll FROM pragma_index_xinfo(?) WHERE upper(coll) NOT IN ('BINARY', 'NOCASE', 'RTRIM')";
    const collation = select<[string]>(database, sql, name)[0]?.[0];
    throw new Error(
      collation ? `its rows are kept by the collation ${collation}, which only its own application has.` : failure,
    );
  }
  const failures = columns.map((column) => [
    column,
    failureOf(database, `SELECT ${quote(column)} FROM ${quote(name)}`),
  ]);
  return new Map(failures.filter((pair): pair is [string, string] => pair[1] !== undefined));
}

/** Counts only up to `most`, since a full count reads the whole table. */
export function sizeOf(database: DatabaseSync, { name, rowid }: Table, most: number, only?: Condition): string {
  const numberFrom = (sql: string): bigint => select<[bigint]>(database, sql, ...(only?.values ?? []))[0]![0];
  const from = `FROM ${quote(name)}${only ? ` WHERE ${only.sql}` : ""}`;
  const noun = only ? "matching row" : "row";
  const rows = Number(numberFrom(`SELECT count(*) FROM (SELECT 1 ${from} LIMIT ${limitOf(most + 1)})`));
  if (rows <= most) return count(rows, noun);
  const last = rowid && !only ? `, last rowid ${numberFrom(`SELECT max(${quote(rowid)}) ${from}`)}` : "";
  return `over ${count(most, noun)}${last}`;
}
