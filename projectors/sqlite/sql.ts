import type { DatabaseSync, SQLInputValue } from "node:sqlite";

/** Names are the only text of the user's that goes into a statement, and only through here. */
export function quote(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/** Rows as arrays, with every integer a `bigint`, since a `number` holds only 53 bits. */
export function select<Row extends unknown[]>(database: DatabaseSync, sql: string, ...values: SQLInputValue[]): Row[] {
  const statement = database.prepare(sql);
  statement.setReadBigInts(true);
  statement.setReturnArrays(true);
  return statement.all(...values) as unknown as Row[];
}

/** A bound as an integer that SQLite takes anywhere, which `Infinity` is not. */
export function limitOf(bound: number): number {
  return Math.min(Math.floor(bound), 2 ** 30);
}
