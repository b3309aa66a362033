import { inReadingOrder } from "./bidi.ts";
import type { Span } from "./glyphs.ts";
import { joinSpans, WORD_GAP } from "./scripts.ts";

/** A wider gap, in font sizes, parts two cells. */
const CELL_GAP = 0.8;
/** A spreadsheet's columns of numbers come closer than that. A space in code is wider than this. */
const NUMBER_GAP = 0.5;

export interface Cell {
  readonly text: string;
  readonly left: number;
  readonly right: number;
}

/** One line of the page, from left to right. */
export interface Row {
  readonly y: number;
  readonly size: number;
  readonly cells: readonly Cell[];
  /** The width of a character, if the line is code. */
  readonly pitch?: number;
}

/** Gathers spans into lines, from the top down. */
export function rowsOf(spans: readonly Span[]): Row[] {
  const lines: { main: Span; spans: Span[] }[] = [];
  for (const span of spans.toSorted((one, other) => lineOf(one) - lineOf(other))) {
    const line = lines.at(-1);
    if (line && sharesLine(line.main, span)) {
      line.spans.push(span);
      if (span.size > line.main.size) line.main = span;
    } else lines.push({ main: span, spans: [span] });
  }
  return lines.map(({ main: { y, size }, spans }) => {
    const ordered = spans.sort((one, other) => one.left - other.left);
    const pitch = ordered.every((span) => span.monospace) ? pitchOf(ordered[0]!) : undefined;
    const groups = splitWhere(ordered, (before, span) => standApart(before, span, size) || runsInto(before, span));
    return { y, size, pitch, cells: groups.map(cellOf) };
  });
}

export function splitWhere<Item>(items: readonly Item[], parts: (before: Item, item: Item) => boolean): Item[][] {
  const groups: Item[][] = [];
  for (const [index, item] of items.entries()) {
    if (index === 0 || parts(items[index - 1]!, item)) groups.push([]);
    groups.at(-1)!.push(item);
  }
  return groups;
}

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((one, other) => one - other)[Math.round(share * (values.length - 1))] ?? 0;
}

function lineOf({ line, y }: Span): number {
  return line ?? y;
}

/** Near enough for a superscript, yet not for the small lines beside a large initial. */
function sharesLine(one: Span, other: Span): boolean {
  const [small, large] = [Math.min(one.size, other.size), Math.max(one.size, other.size)];
  return Math.abs(lineOf(one) - lineOf(other)) < Math.min(0.5 * large, 0.9 * small);
}

function standApart(before: Span, span: Span, size: number): boolean {
  const areNumbers = !span.monospace && /\d$/.test(before.text) && /^[-−]?\d/.test(span.text);
  return span.left - before.right > (areNumbers ? NUMBER_GAP : CELL_GAP) * size;
}

/** A cell too long for its column is drawn over the next one. */
function runsInto(before: Span, span: Span): boolean {
  const isLevel = Math.abs(before.y - span.y) < 0.1 * span.size;
  return isLevel && before.text.length > 3 && before.right - span.left > 2 * WORD_GAP * span.size;
}

function pitchOf({ left, right, text }: Span): number {
  return (right - left) / text.length;
}

function cellOf(spans: readonly Span[]): Cell {
  return {
    text: joinSpans(inReadingOrder(spans)),
    left: spans[0]!.left,
    right: spans.reduce((right, span) => Math.max(right, span.right), -Infinity),
  };
}
