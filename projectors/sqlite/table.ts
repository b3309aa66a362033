import type { DatabaseSync } from "node:sqlite";
import { count } from "../../core/api.ts";
import { limitOf, quote, select } from "./sql.ts";

export interface Table {
  readonly name: string;
  /** The rowid is among them. */
  readonly columns: readonly string[];
  /** What its rowid is called: an INTEGER PRIMARY KEY column, or one of SQLite's own names. Absent WITHOUT ROWID. */
  readonly rowid?: string;
}

export function describeTable(database: DatabaseSync, name: string): Table {
  const namesOf = (what: string): string[] =>
    database
      .prepare(`SELECT ${what} FROM ${quote(name)}`)
      .columns()
      .map((column) => column.name);
  const columns = namesOf("*");
  const free = ["rowid", "_rowid_", "oid"].find((alias) => !columns.some((column) => column.toLowerCase() === alias));
  const withoutRowid = select(database, "SELECT 1 FROM pragma_index_info(?)", name).length > 0;
  if (!free || withoutRowid) return { name, columns };
  // SQLite names this result after the INTEGER PRIMARY KEY if there is one, and `rowid` if not.
  const [key] = namesOf(free);
  return key === "rowid" ? { name, columns: [free, ...columns], rowid: free } : { name, columns, rowid: key };
}

/** Counts only up to `most`, since a full count reads the whole table. */
export function sizeOf(database: DatabaseSync, { name, rowid }: Table, most: number): string {
  const numberFrom = (sql: string): bigint => select<[bigint]>(database, sql)[0]![0];
  const rows = Number(numberFrom(`SELECT count(*) FROM (SELECT 1 FROM ${quote(name)} LIMIT ${limitOf(most + 1)})`));
  if (rows <= most) return count(rows, "row");
  const last = rowid ? `, last rowid ${numberFrom(`SELECT max(${quote(rowid)}) FROM ${quote(name)}`)}` : "";
  return `over ${count(most, "row")}${last}`;
}
