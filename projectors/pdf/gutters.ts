// Finds columns of prose by the blank strip between them, in whatever order they are drawn.
import { RIGHT_TO_LEFT } from "./bidi.ts";
import type { Span } from "./glyphs.ts";
import { type Band, proseBandsOf, WIDEST_LEADING } from "./prose.ts";
import { splitWhere } from "./rows.ts";

/** Half of the narrowest gutter, in font sizes. */
const CLEARANCE = 0.3;
/** A gutter is crossed by this many lines fewer than a place on each side of it. */
const DEPTH = 2;
/** The gutters tried, which keeps a wide table from taking quadratic time. */
const MOST_GUTTERS = 12;

/** Cuts a page in two: what is read up to the foot of a column, and what is read from the head of the next. */
export function cutAtGutter(spans: readonly Span[]): [Span[], Span[]] | undefined {
  const gutters = guttersOf(spans);
  const downwards = gutters.length > 0 ? spans.toSorted((one, other) => one.y - other.y) : [];
  for (const x of gutters) {
    const [band] = stretchesOf(downwards, x).flatMap((stretch) => proseBandsOf(stretch, x));
    if (band) return cut(spans, band, x);
  }
  return undefined;
}

/** The places across the page that the fewest lines cover, from the left. */
function guttersOf(spans: readonly Span[]): number[] {
  const starts = Float64Array.from(spans, ({ left, size }) => left - CLEARANCE * size).sort();
  const ends = Float64Array.from(spans, ({ right, size }) => right + CLEARANCE * size).sort();
  const gutters: { x: number; covering: number }[] = [];
  let [peak, low, lowAt, lowWidth, ended] = [0, 0, 0, 0, 0];
  for (const [index, x] of starts.entries()) {
    while (ends[ended]! <= x) ended++;
    const [covering, width] = [index - ended, x - ends[ended - 1]!];
    if (covering < low || (covering === low && width > lowWidth)) [low, lowAt, lowWidth] = [covering, x, width];
    const isValley = peak - low >= DEPTH && covering + 1 - low >= DEPTH;
    if (isValley) gutters.push({ x: lowAt - 0.01, covering: low });
    if (isValley || covering >= peak) peak = low = covering + 1;
  }
  const clearest = gutters.sort((one, other) => one.covering - other.covering).slice(0, MOST_GUTTERS);
  return clearest.map(({ x }) => x).sort((one, other) => one - other);
}

/** The parts of the page between the lines that cross `x`. */
function stretchesOf(downwards: readonly Span[], x: number): Span[][] {
  const stretches: Span[][] = [[]];
  let crossing: Span | undefined;
  const isLevel = (span?: Span): boolean =>
    Boolean(span && crossing && Math.abs(span.y - crossing.y) < 0.8 * crossing.size);
  for (const span of downwards) {
    const stretch = stretches.at(-1)!;
    if (span.left - CLEARANCE * span.size < x && x < span.right + CLEARANCE * span.size) {
      crossing = span;
      while (isLevel(stretch.at(-1))) stretch.pop();
      if (stretch.length > 0) stretches.push([]);
    } else if (!isLevel(span)) stretch.push(span);
  }
  return stretches;
}

function cut(spans: readonly Span[], { top, bottom }: Band, x: number): [Span[], Span[]] {
  const band = spans.filter(({ y }) => top <= y && y <= bottom);
  const isRightToLeft = band.filter(({ text }) => RIGHT_TO_LEFT.test(text)).length > band.length / 2;
  const sideOf = ({ left }: Span): number => Number(isRightToLeft ? left < x : left >= x);
  const sides = new Map(band.map((span) => [span, sideOf(span)]));

  // A line that runs over ends a band early. What is drawn between two columns is the rest of them.
  const [earlier, later, interleaved] = splitWhere(band, (before, span) => sideOf(before) !== sideOf(span));
  if (!interleaved) {
    const between = spans.slice(spans.indexOf(earlier!.at(-1)!) + 1, spans.indexOf(later![0]!));
    const [earlierSide, laterSide] = [sideOf(earlier![0]!), sideOf(later![0]!)];
    const hasTitle = between.some((span) => span.y < top && sideOf(span) !== laterSide);
    for (const span of between) {
      if (span.y > bottom) sides.set(span, earlierSide);
      else if (!hasTitle) sides.set(span, laterSide);
    }
  }
  // A column further off may start higher, beside a figure. Its lines are drawn one after another.
  for (let index = spans.length - 2; index >= 0; index--) {
    const [span, next] = [spans[index]!, spans[index + 1]!];
    const leadsOn = sides.get(next) === 1 && Math.abs(next.y - span.y) < WIDEST_LEADING * span.size;
    if (leadsOn && span.y < top && sideOf(span) === 1) sides.set(span, 1);
  }
  const halves: [Span[], Span[]] = [[], []];
  for (const span of spans) halves[sides.get(span) ?? (span.y < top ? 0 : 1)]!.push(span);
  return halves;
}
