import type { DatabaseSync, SQLInputValue } from "node:sqlite";
import { clip, type Omission } from "../../core/api.ts";
import { showText } from "./cells.ts";
import type { Filter } from "./selector.ts";
import { type Condition, failureOf, quote } from "./sql.ts";
import type { Table } from "./table.ts";

const NUMBER = /^-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** Every column must match, and one that is given twice may match either value. Values are always bound. */
export function conditionOf(database: DatabaseSync, table: Table, filters: readonly Filter[]): Condition {
  const groups = [...Map.groupBy(filters, ({ column }) => columnOf(table, column))].map(([column, group]) => {
    const operand = `${quote(column)}${lacksCollation(database, table, column) ? " COLLATE BINARY" : ""}`;
    return join(
      group.flatMap((filter) => alternatives(operand, filter)),
      "OR",
    );
  });
  return join(groups, "AND");
}

/** Bytes are compared where a column's collation is its application's own, so a filter may miss rows. */
export function missedBy(database: DatabaseSync, table: Table, filters: readonly Filter[]): Omission[] {
  return [...new Set(filters.map(({ column }) => columnOf(table, column)))]
    .filter((column) => lacksCollation(database, table, column))
    .map((column) => ({ what: `rows whose ${showText(column)} matches only by its application's collation` }));
}

function lacksCollation(database: DatabaseSync, table: Table, column: string): boolean {
  return failureOf(database, `SELECT ${quote(column)} = '' FROM ${quote(table.name)}`) !== undefined;
}

function columnOf({ columns, rowid }: Table, name: string): string {
  const column = columns.find((one) => one === name) ?? columns.find((one) => one.toLowerCase() === name.toLowerCase());
  if (column !== undefined) return column;
  if (rowid && name.toLowerCase() === "rowid") return rowid;
  throw new Error(
    `no column ${JSON.stringify(clip(name, 80))}. Send COLUMN=VALUE; no SQL is run. Columns: ${clip(columns.map(showText).join(", "), 1000)}.`,
  );
}

/** A value means what it does in a row that is shown: bare, it may be NULL or a number too. */
function alternatives(operand: string, { value, quoted }: Filter): Condition[] {
  const equals = (one: SQLInputValue): Condition => ({ sql: `${operand} = ?`, values: [one] });
  if (quoted) return [equals(value)];
  if (value === "NULL") return [{ sql: `${operand} IS NULL`, values: [] }];
  if (/^-?Infinity$/.test(value)) return [value, Number(value)].map(equals);
  if (!NUMBER.test(value)) return [...new Set([value, percentDecoded(value)])].map(equals);
  // Without the test of type, a text column would take 007 for "7".
  return [equals(value), { sql: `${operand} = ? + 0 AND typeof(${operand}) != 'text'`, values: [value] }];
}

/** The selector looks like a URL's query, so it is often written as one. */
function percentDecoded(value: string): string {
  try {
    return decodeURIComponent(value);
  } catch {
    return value;
  }
}

function join(conditions: readonly Condition[], operator: string): Condition {
  return {
    sql: conditions.map(({ sql }) => `(${sql})`).join(` ${operator} `) || "1",
    values: conditions.flatMap(({ values }) => values),
  };
}
