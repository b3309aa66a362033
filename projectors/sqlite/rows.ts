import type { DatabaseSync } from "node:sqlite";
import { count, formatBytes, type Omission, type TextProjection } from "../../core/api.ts";
import type { SqliteBounds } from "./bounds.ts";
import { Cells, showText, type Value } from "./cells.ts";
import { conditionOf, missedBy } from "./filter.ts";
import { type Selector, spell } from "./selector.ts";
import { type Condition, limitOf, quote, select } from "./sql.ts";
import { describeTable, sizeOf, type Table } from "./table.ts";

/** A page of rows with a tab between values, or a single row with each value whole on a line of its own. */
export function showRows(database: DatabaseSync, selector: Selector, bounds: SqliteBounds): TextProjection {
  const table = describeTable(database, selector.table);
  assertReachable(table, selector, bounds);
  const name = spell(table.name);
  const only = selector.filters.length ? conditionOf(database, table, selector.filters) : undefined;
  const query = `${name}?${selector.filters.map(({ text }) => `${text}&`).join("")}`;
  const offset = Number(selector.offset ?? 0);
  const limit = Math.min(Number(selector.limit ?? bounds.rows), bounds.maxRows);
  const single = selector.rowid !== undefined || limit === 1;
  const cells = new Cells(database, single ? bounds.outputBytes : bounds.cellBytes);

  // One row more than is shown tells whether any follow.
  const found = fetchRows(database, table, cells, selector, only, limit + 1);
  const rows = found.slice(0, limit);
  // A filter may read the whole table, which is not done twice for a count that is known.
  const isAll = only && found.length <= limit && !offset && selector.after === undefined;
  const size = isAll ? count(rows.length, "matching row") : sizeOf(database, table, bounds.offset, only);
  if (rows.length === 0 && (selector.rowid !== undefined || offset > 0)) throw new Error(`no such row in ${size}.`);
  const rowidAt = (index: number): Value | undefined => rows[index]![table.columns.indexOf(table.rowid!)];

  const omissions: Omission[] = [...table.unreadable].map(([column, why]) => ({
    what: `column ${showText(column)} (${why})`,
  }));
  omissions.push(...missedBy(database, table, selector.filters));
  const clipped = single ? -1 : rows.findIndex((row) => row.some((value) => cells.isClipped(value)));
  if (clipped >= 0) {
    const byOffset = offset + clipped <= bounds.offset ? `${query}limit=1&offset=${offset + clipped}` : undefined;
    omissions.push({
      what: `text past ${formatBytes(bounds.cellBytes)}, marked …, which each single row shows`,
      part: table.rowid ? `${name}:${rowidAt(clipped)}` : byOffset,
    });
  }

  let next: TextProjection["next"];
  if (found.length > limit) {
    const page = `${query}${selector.limit ? `limit=${limit}&` : ""}`;
    const byOffset = selector.after === undefined && offset + limit <= bounds.offset;
    if (byOffset) next = { what: "more rows", part: `${page}offset=${offset + limit}` };
    else if (table.rowid) next = { what: "more rows", part: `${page}after=${rowidAt(limit - 1)}` };
    else omissions.push({ what: `later rows, as the table has no rowid and an offset stops at ${bounds.offset}` });
  }

  const values = rows.map((row) => row.map((value) => cells.show(value)));
  const isCounted = rows.length > 0 && selector.after === undefined && selector.rowid === undefined;
  const shown = isCounted ? `${offset + 1}-${offset + rows.length}` : rows.length;
  return { kind: `sqlite, ${shown} of ${size}`, text: layOut(table, values, single), omissions, next };
}

function assertReachable({ name, rowid }: Table, selector: Selector, bounds: SqliteBounds): void {
  if (!rowid && (selector.rowid ?? selector.after) !== undefined) {
    throw new Error(`the table has no rowid. Send the selector ${spell(name)}?limit=1&offset=N.`);
  }
  if ((selector.offset ?? 0) > bounds.offset) {
    const instead = rowid ? ` Send the selector ${spell(name)}?after=ROWID.` : "";
    throw new Error(`an offset stops at ${bounds.offset} (offset).${instead}`);
  }
}

function fetchRows(
  database: DatabaseSync,
  table: Table,
  cells: Cells,
  selector: Selector,
  only: Condition | undefined,
  limit: number,
): Value[][] {
  const key = table.rowid && quote(table.rowid);
  const from = selector.rowid ?? selector.after;
  const clauses = [
    `SELECT ${table.columns.map((column) => cells.expression(column)).join(", ")} FROM ${quote(table.name)}`,
    // Left to itself, SQLite may walk an index that covers the table, in that index's order.
    key || only ? "" : "NOT INDEXED",
    `WHERE (${only?.sql ?? 1})`,
    from === undefined ? "" : `AND ${key} ${selector.rowid === undefined ? ">" : "="} ${from}`,
    key ? `ORDER BY ${key}` : "",
    `LIMIT ${limitOf(limit)} OFFSET ${selector.offset ?? 0}`,
  ];
  return select(database, clauses.join(" "), ...(only?.values ?? []));
}

function layOut({ columns }: Table, rows: readonly string[][], single: boolean): string {
  const names = columns.map(showText);
  if (single && rows[0]) return rows[0].map((value, index) => `${names[index]}: ${value}`).join("\n");
  return [names, ...rows].map((row) => row.join("\t")).join("\n");
}
