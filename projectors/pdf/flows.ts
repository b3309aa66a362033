import type { Span } from "./glyphs.ts";
import { cutAtGutter } from "./gutters.ts";
import { quantile, type Row, rowsOf } from "./rows.ts";

/** A column of text is at least this many font sizes wide. */
const COLUMN_WIDTH = 12;
/** The spans looked at on each side of a jump, which keeps a page of scattered labels from taking quadratic time. */
const SAMPLE = 600;

/** Splits a page into the parts that are read one after another. */
export function flowsOf(spans: readonly Span[]): Span[][] {
  return cutAtGutter(spans)?.flatMap(flowsOf) ?? cutAtJumps(spans);
}

/**
 * Columns that are not prose, such as an index or a listing, look like a table. Only the order of drawing tells them
 * apart: a new one starts with a jump up the page. Tables and filled-in forms jump too, and those must stay together.
 */
function cutAtJumps(spans: readonly Span[]): Span[][] {
  const flows: Span[][] = [[]];
  for (const [index, span] of spans.entries()) {
    const flow = flows.at(-1)!;
    const bottom = flow.at(-1)?.y ?? -Infinity;
    if (bottom - span.y > 2 * span.size) {
      const passed = takeWhile(flow.slice(-SAMPLE).reverse(), ({ y }) => y > span.y - span.size);
      const coming = takeWhile(spans.slice(index, index + SAMPLE), ({ y }) => y < bottom + span.size);
      if (areColumns(passed, coming)) flows.push([]);
    }
    flows.at(-1)!.push(span);
  }
  return flows;
}

function takeWhile(spans: Span[], holds: (span: Span) => boolean): Span[] {
  const end = spans.findIndex((span) => !holds(span));
  return end < 0 ? spans : spans.slice(0, end);
}

function areColumns(first: readonly Span[], second: readonly Span[]): boolean {
  if (!liesLeftOf(first, second) && !liesLeftOf(second, first)) return false;
  const [one, other] = [rowsOf(first), rowsOf(second)];
  if (!isWide(one) || !isWide(other)) return false;
  const pairsUp = one.length === other.length && one.every((row, index) => Math.abs(row.y - other[index]!.y) < 1);
  return !pairsUp || (isFilled(one) && isFilled(other));
}

/** Allows for a few strays, such as a page number, numbers in a margin, or a line that runs over. */
function liesLeftOf(one: readonly Span[], other: readonly Span[]): boolean {
  const lefts = other.map((span) => span.left);
  const gutter = quantile(lefts, 0.1);
  const inkOf = (spans: readonly Span[]): number => spans.reduce((sum, span) => sum + span.right - span.left, 0);
  return inkOf(one.filter((span) => span.right > gutter)) < 0.1 * inkOf(one);
}

function widthOf({ cells }: Row): number {
  return cells.reduce((widest, cell) => Math.max(widest, cell.right - cell.left), 0);
}

function isWide(rows: readonly Row[]): boolean {
  return rows.some((row) => widthOf(row) >= COLUMN_WIDTH * row.size);
}

/** Most lines of prose reach the margin; most cells of a table do not. */
function isFilled(rows: readonly Row[]): boolean {
  const widths = rows.map(widthOf);
  return quantile(widths, 0.4) >= 0.8 * quantile(widths, 1);
}
