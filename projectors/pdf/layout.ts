import { flowsOf } from "./flows.ts";
import type { Span } from "./glyphs.ts";
import { type Cell, quantile, type Row, rowsOf, splitWhere } from "./rows.ts";

type Extent = Pick<Cell, "left" | "right">;

/** No listing is wider, whatever a font claims about its pitch. */
const CODE_COLUMNS = 200;

/** Text in reading order. A tab parts the cells of a table, and code keeps its spaces. */
export function layOut(spans: readonly Span[]): string {
  return flowsOf(spans)
    .map((flow) => layOutFlow(rowsOf(flow)))
    .join("\n\n");
}

function layOutFlow(rows: readonly Row[]): string {
  const steps = rows.slice(1).map((row, index) => row.y - rows[index]!.y);
  const leading = quantile(steps, 0.3);
  const isApart = (index: number): boolean => steps[index - 1]! > Math.min(1.3 * leading, 2.5 * rows[index]!.size);
  return blocksOf(rows)
    .flatMap((block) => (block.every((row) => row.pitch) ? codeLines(block) : tableLines(block)))
    .map((line, index) => (isApart(index) ? `\n${line}` : line))
    .join("\n");
}

/** Runs of rows that are laid out together: a table with its wrapped cells, a listing, or a line of prose. */
function blocksOf(rows: readonly Row[]): Row[][] {
  let lastSplit: Row | undefined;
  return splitWhere(rows, (before, row) => {
    if (before.cells.length > 1 && (lastSplit || !before.pitch)) lastSplit = before;
    const parts = lastSplit ? !continuesTable(lastSplit, before, row) : !(before.pitch && row.pitch);
    if (parts) lastSplit = undefined;
    return parts;
  });
}

function continuesTable({ cells }: Row, before: Row, row: Row): boolean {
  if (row.y - before.y > 4 * row.size) return false;
  return row.cells.length > 1 || cells.filter((cell) => overlap(cell, row.cells[0]!)).length < 2;
}

function codeLines(rows: readonly Row[]): string[] {
  const margin = rows.reduce((least, row) => Math.min(least, row.cells[0]!.left), Infinity);
  return rows.map(({ cells, pitch }) =>
    cells.reduce((line, { left, text }) => {
      const column = Math.min(CODE_COLUMNS, Math.round((left - margin) / pitch!));
      return (line && `${line} `).padEnd(column) + text;
    }, ""),
  );
}

function tableLines(rows: readonly Row[]): string[] {
  const split = rows.filter((row) => row.cells.length > 1);
  const columns = split.length > 1 ? columnsOf(split) : [];
  return rows.map(({ cells, size }) => {
    const slots: string[] = [];
    for (const [index, cell] of cells.entries()) {
      const column = columns.findIndex(({ right }) => right > cell.left);
      // Where nothing lines up with it, a modest gap is only a stretched space.
      const stretched = column < slots.length && index > 0 && cell.left - cells[index - 1]!.right < 1.5 * size;
      if (stretched) slots.push(`${slots.pop()} ${cell.text}`);
      else slots[Math.max(column, slots.length)] = cell.text;
    }
    return slots.join("\t");
  });
}

/** The fullest rows go first, so that a heading over several columns cannot fuse them. Empty if nothing lines up. */
function columnsOf(rows: readonly Row[]): Extent[] {
  const fullestFirst = rows.toSorted((one, other) => other.cells.length - one.cells.length);
  const columns: { left: number; right: number }[] = [];
  for (const cell of fullestFirst.flatMap((row) => row.cells)) {
    const [column, another] = columns.filter((extent) => overlap(extent, cell));
    if (!column) columns.push({ ...cell });
    else if (!another) {
      column.left = Math.min(column.left, cell.left);
      column.right = Math.max(column.right, cell.right);
    }
    if (columns.length > 3 * fullestFirst[0]!.cells.length) return [];
  }
  columns.sort((one, other) => one.left - other.left);
  return columns.filter((column, index) => !headsNext(column, columns[index + 1], rows));
}

/** A heading set to the left may miss its numbers, set to the right. Nothing is under it then, and nothing over them. */
function headsNext(column: Extent, next: Extent | undefined, [head, ...body]: readonly Row[]): boolean {
  const fills = (extent: Extent, { cells }: Row): boolean => cells.some((cell) => overlap(extent, cell));
  return next !== undefined && !fills(next, head!) && !body.some((row) => fills(column, row));
}

function overlap(one: Extent, other: Extent): boolean {
  return one.left < other.right && other.left < one.right;
}
