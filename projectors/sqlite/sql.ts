import type { DatabaseSync, SQLInputValue } from "node:sqlite";

const SQLITE_ERROR = 1;

/** What follows WHERE, and the values for its parameters. */
export interface Condition {
  readonly sql: string;
  readonly values: readonly SQLInputValue[];
}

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

/** Why a statement does not compile, if it needs something that this SQLite lacks. Damage and locks are thrown. */
export function failureOf(database: DatabaseSync, sql: string): string | undefined {
  try {
    database.prepare(sql);
    return undefined;
  } catch (error) {
    const { errcode = 0, message } = error as Error & { errcode?: number };
    if ((errcode & 0xff) !== SQLITE_ERROR) throw error;
    return message;
  }
}

/** A bound as an integer that SQLite takes anywhere, which `Infinity` is not. */
export function limitOf(bound: number): number {
  return Math.min(Math.floor(bound), 2 ** 30);
}
