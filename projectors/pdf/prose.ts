// Tells two columns of prose from two columns of a table, by how their lines wrap.
import type { Span } from "./glyphs.ts";
import { type Cell, quantile, rowsOf, splitWhere } from "./rows.ts";

// In font sizes: the narrowest column, the widest spacing of a paragraph's lines, and the least length of the lines
// that run on in two columns together.
const COLUMN_WIDTH = 9;
export const WIDEST_LEADING = 2.6;
const LEAST_PROSE = 80;

const LETTER = /\p{L}/u;
const SENTENCE_END = /\p{Sentence_Terminal}(\s|$)|。/u;
/** The start of a line in the middle of a sentence. A table's cell or a list's item seldom starts so. */
const UNCAPITALISED = /^[\p{Ll}\p{Lo}]/u;

/** The top and bottom of two columns that stand side by side. */
export interface Band {
  readonly top: number;
  readonly bottom: number;
}

/** What a row on one side of the gutter has next to it. */
interface Line extends Cell {
  readonly y: number;
  readonly size: number;
  readonly isLeft: boolean;
  /** Its row goes on into a column further off. */
  readonly hasNeighbour: boolean;
  /** It is full, and the next line follows closely. */
  readonly wraps: boolean;
  /** It is words, and wraps in the middle of a sentence. */
  readonly runsOn: boolean;
}

type Sides = [left: Line[], right: Line[]];

/** Where there is prose on both sides of `x`, which no span crosses. */
export function proseBandsOf(spans: readonly Span[], x: number): Band[] {
  const sides = [spans.filter(({ left }) => left < x), spans.filter(({ left }) => left >= x)];
  if (lengthOf(spans) < LEAST_PROSE || !sides.every((side) => hasWordsNear(side, x))) return [];
  const lines = sides.flatMap((side) => linesOf(side, x)).sort((one, other) => one.y - other.y);
  const leading = quantile(bySide(lines).flatMap(stepsOf), 0.5);
  // A gap across both sides sets off what belongs to neither: a running head, a footer or a wide table.
  const slabs = splitWhere(lines, (above, line) => line.y - above.y > 1.6 * leading);
  const blocks = splitWhere(slabs, (above, slab) => hasProse(above) || hasProse(slab)).map((block) => block.flat());
  return splitWhere(blocks, (above, block) => isTable(above) || isTable(block))
    .map((group) => group.slice(group.findIndex(hasProse), group.findLastIndex(hasProse) + 1).flat())
    .filter(areColumns)
    .map((band) => ({ top: band[0]!.y - 0.6 * band[0]!.size, bottom: band.at(-1)!.y + 0.5 * band.at(-1)!.size }));
}

/** A quick test that spares most tables the rest. */
function hasWordsNear(side: readonly Span[], x: number): boolean {
  const words = side.filter((span) => distanceOf(span, x) < COLUMN_WIDTH * span.size && LETTER.test(span.text));
  return lengthOf(words) >= COLUMN_WIDTH;
}

function linesOf(side: readonly Span[], x: number): Line[] {
  const isLeft = side[0]!.left < x;
  const rows = rowsOf(side).map(({ y, size, cells }) => ({ y, size, cells, cell: cells.at(isLeft ? -1 : 0)! }));
  const widths = rows.map(({ cell }) => widthOf(cell));
  const width = quantile(widths, 0.95);
  const isNear = (cell: Cell): boolean => distanceOf(cell, x) < width;
  const near = rows.filter(({ cell }) => isNear(cell));
  return near.map(({ y, size, cells, cell }, index) => {
    const next = near[index + 1];
    const room = width - widthOf(cell);
    const wraps = width >= COLUMN_WIDTH * size && room < 0.3 * width && !!next && next.y - y < WIDEST_LEADING * size;
    const runsOn = wraps && continues(cell, next.cell, room - 2 * size);
    const hasNeighbour = cells.some((other) => !isNear(other) && LETTER.test(other.text));
    return { text: cell.text, left: cell.left, right: cell.right, y, size, isLeft, hasNeighbour, wraps, runsOn };
  });
}

/** Whether a line of words goes on in the next, whose first word had no room in it. */
function continues({ text }: Cell, next: Cell, room: number): boolean {
  const firstWord = (widthOf(next) * `${next.text} `.indexOf(" ")) / next.text.length;
  const nonLetters = text.replace(/[\p{L}\p{M} ]+/gu, "").length;
  return UNCAPITALISED.test(next.text) && room < firstWord && nonLetters < 0.2 * text.length;
}

/** One line that runs on among many may be a table's wrapped cell. */
function hasProse(lines: readonly Line[]): boolean {
  return lines.filter(({ runsOn }) => runsOn).length >= (lines.length > 4 ? 2 : 1);
}

function isTable(block: readonly Line[]): boolean {
  return !hasProse(block) && bySide(block).every(({ length }) => length > 2);
}

function areColumns(band: readonly Line[]): boolean {
  const sides = bySide(band);
  const [left, right] = bySide(band.filter(({ runsOn }) => runsOn));
  if (!left[0] || !right[0] || lengthOf(left) + lengthOf(right) < LEAST_PROSE) return false;
  if (!band.some(({ text }) => SENTENCE_END.test(text))) return false;
  if (!isWidestGap(sides, [left, right]) || startTogether(sides)) return false;

  const shares = [left.length / sides[0].length, right.length / sides[1].length];
  // One of a page's two columns may hold mostly a figure or a list.
  const mayDiffer = areTwins(left, right) && !band.some(({ hasNeighbour }) => hasNeighbour);
  return mayDiffer ? Math.max(...shares) > 0.4 : Math.min(...shares) > 0.5;
}

/** Labels or numbers may stand between the columns' margins. They belong to the nearer column. */
function isWidestGap([left, right]: Sides, running: Sides): boolean {
  const endOf = (lines: readonly Line[]): number => Math.max(...lines.map((line) => line.right));
  const startOf = (lines: readonly Line[]): number => Math.min(...lines.map((line) => line.left));
  const [end, start] = [endOf(running[0]), startOf(running[1])];
  const gap = startOf(right) - endOf(left);
  return left.every((line) => line.left - end < gap) && right.every((line) => start - line.right < gap);
}

/** Whether two sets of lines are equally wide, and stand side by side. */
function areTwins(one: readonly Line[], other: readonly Line[]): boolean {
  const widths = [one, other].map((lines) => Math.max(...lines.map(widthOf)));
  const overlap = Math.min(one.at(-1)!.y, other.at(-1)!.y) - Math.max(one[0]!.y, other[0]!.y);
  return Math.min(...widths) > 0.85 * Math.max(...widths) && overlap > -one[0]!.size;
}

/** The cells of a table's row start level, and the shorter waits for the longer. Paragraphs do so only by chance. */
function startTogether(sides: Sides): boolean {
  const [left, right] = [breaksOf(sides[0]), breaksOf(sides[1])];
  const isLevel = (one: Line, other: Line): boolean => Math.abs(one.y - other.y) < 0.3 * one.size;
  const level = left.flatMap(([end, start]) => {
    const beside = right.find(([, other]) => isLevel(start, other));
    return beside ? { waits: !isLevel(end, beside[0]) } : [];
  });
  return (level.length > 1 || level[0]?.waits === true) && 4 * level.length > left.length + right.length;
}

/** The last line of each paragraph or cell, with the first of the next. */
function breaksOf(side: readonly Line[]): [end: Line, start: Line][] {
  const steps = stepsOf(side);
  return steps.flatMap((step, index) => {
    const isSpaced = step > 1.15 * Math.min(steps[index - 1] ?? step, steps[index + 1] ?? step);
    return isSpaced || !side[index]!.wraps ? [[side[index]!, side[index + 1]!]] : [];
  });
}

function bySide(lines: readonly Line[]): Sides {
  return [lines.filter(({ isLeft }) => isLeft), lines.filter(({ isLeft }) => !isLeft)];
}

function stepsOf(side: readonly Line[]): number[] {
  return side.slice(1).map(({ y }, index) => y - side[index]!.y);
}

function widthOf({ left, right }: Cell): number {
  return right - left;
}

/** In font sizes, end to end. */
function lengthOf(lines: readonly (Cell & { readonly size: number })[]): number {
  return lines.reduce((sum, line) => sum + widthOf(line) / line.size, 0);
}

function distanceOf({ left, right }: Cell, x: number): number {
  return Math.max(left - x, x - right);
}
