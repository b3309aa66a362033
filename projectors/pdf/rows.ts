import type { Span } from "./spans.ts";

/** Gaps, in font sizes. A narrower one than the first is kerning, and a wider one than the second parts two cells. */
const WORD_GAP = 0.12;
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
  for (const span of spans.toSorted((one, other) => one.y - other.y)) {
    const line = lines.at(-1);
    if (line && sharesLine(line.main, span)) {
      line.spans.push(span);
      if (span.size > line.main.size) line.main = span;
    } else lines.push({ main: span, spans: [span] });
  }
  return lines.map(({ main: { y, size }, spans }) => {
    const ordered = spans.sort((one, other) => one.left - other.left).filter(isNoOverprint);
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

/** Near enough for a superscript, yet not for the small lines beside a large initial. */
function sharesLine(one: Span, other: Span): boolean {
  const [small, large] = [Math.min(one.size, other.size), Math.max(one.size, other.size)];
  return Math.abs(one.y - other.y) < Math.min(0.5 * large, 0.9 * small);
}

function standApart(before: Span, span: Span, size: number): boolean {
  const areNumbers = !span.monospace && /\d$/.test(before.text) && /^[-−]?\d/.test(span.text);
  return span.left - before.right > (areNumbers ? NUMBER_GAP : CELL_GAP) * size;
}

/** A cell too long for its column is drawn over the next one. An accent overlaps too, but belongs to its word. */
function runsInto(before: Span, span: Span): boolean {
  const isLevel = Math.abs(before.y - span.y) < 0.1 * span.size;
  const isAccent = /[\p{Sk}\p{Lm}\p{M}]/u.test(before.text.slice(-1) + span.text[0]);
  return isLevel && !isAccent && before.text.length > 3 && before.right - span.left > 2 * WORD_GAP * span.size;
}

/** Bold and shadows are often made by drawing the same text twice. */
function isNoOverprint(span: Span, index: number, line: readonly Span[]): boolean {
  const before = line[index - 1];
  return before?.text !== span.text || span.left - before.left > 0.4 * pitchOf(span);
}

function pitchOf({ left, right, text }: Span): number {
  return (right - left) / text.length;
}

function cellOf(spans: readonly Span[]): Cell {
  const backwards = spans.filter((span) => span.rightToLeft).length * 2 > spans.length;
  // Within right-to-left text, a run of Latin words or digits still reads from the left.
  const ordered = backwards
    ? splitWhere(spans, (before, span) => Boolean(before.rightToLeft || span.rightToLeft))
        .reverse()
        .flat()
    : spans;
  return {
    text: ordered.map((span, index) => (index > 0 ? joint(ordered[index - 1]!, span) : "") + span.text).join(""),
    left: spans[0]!.left,
    right: spans.reduce((right, span) => Math.max(right, span.right), -Infinity),
  };
}

function joint(before: Span, span: Span): string {
  const gap = Math.max(span.left - before.right, before.left - span.right);
  if (gap > WORD_GAP * Math.max(before.size, span.size)) return " ";
  // Run together, the digits of a fraction would read as one number.
  if (gap < 0 && Math.abs(before.y - span.y) > 0.7 * span.size) return " ";
  if (span.size >= 0.9 * before.size) return "";
  // Unmarked, ten cubed would read as 103, and 11 in base two as 112.
  if (before.y - span.y > 0.25 * before.size) return "^";
  return span.y > before.y && /\d$/.test(before.text) && /^\d/.test(span.text) ? "_" : "";
}
