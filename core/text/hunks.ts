import { mergeRanges, type Range } from "./ranges.ts";
import { countBefore } from "./sorted.ts";

/**
 * `removed` lines from old line `start` became `added` lines. A list of hunks is sorted and disjoint. Nothing here
 * depends on the unit, so characters can be mapped too.
 */
export interface Hunk {
  readonly start: number;
  readonly removed: number;
  readonly added: number;
}

const shifts = new WeakMap<readonly Hunk[], number[]>();

/** How far the lines above each hunk have moved, and last those below them all. */
function shiftsOf(hunks: readonly Hunk[]): number[] {
  let shift = 0;
  if (!shifts.has(hunks)) shifts.set(hunks, [0, ...hunks.map(({ removed, added }) => (shift += added - removed))]);
  return shifts.get(hunks)!;
}

/** The same change seen from the other side, so each `start` is a new line number. */
export function invertHunks(hunks: readonly Hunk[]): Hunk[] {
  const shift = shiftsOf(hunks);
  return hunks.map(({ start, removed, added }, at) => ({ start: start + shift[at]!, removed: added, added: removed }));
}

/** One list that does what `first` and then `second` do. Hunks that meet become one. */
export function composeHunks(first: readonly Hunk[], second: readonly Hunk[]): Hunk[] {
  // Both lists as spans of the version between them, each with the lines that it gains on its far side.
  const spans = [
    ...invertHunks(first).map((hunk) => ({ ...hunk, before: hunk.added - hunk.removed, after: 0 })),
    ...second.map((hunk) => ({ ...hunk, before: 0, after: hunk.added - hunk.removed })),
  ].sort((a, b) => a.start - b.start);
  const composed: Hunk[] = [];
  let shift = 0;
  for (let index = 0; index < spans.length; ) {
    const from = spans[index]!.start;
    let [to, before, after] = [from, 0, 0];
    for (; index < spans.length && spans[index]!.start <= to; index++) {
      const span = spans[index]!;
      to = Math.max(to, span.start + span.removed);
      before += span.before;
      after += span.after;
    }
    composed.push({ start: from + shift, removed: to - from + before, added: to - from + after });
    shift += before;
  }
  return composed.filter((hunk) => hunk.removed + hunk.added > 0);
}

/**
 * The new place of `length` old lines from `start`, or undefined if a hunk touched them, other than one that `passes`.
 * A length of zero is the boundary before `start`, which any hunk that reaches it touches.
 */
export function mapSpan(
  hunks: readonly Hunk[],
  start: number,
  length: number,
  passes?: (hunk: Hunk) => boolean,
): number | undefined {
  const reach = length === 0 ? 1 : 0;
  const above = hunksAbove(hunks, start - reach);
  for (let at = above; at < hunks.length && hunks[at]!.start < start + length + reach; at++)
    if (!passes?.(hunks[at]!)) return undefined;
  return start + shiftsOf(hunks)[above]!;
}

/** The new places of those lines of the merged `ranges` that survive. */
export function mapRanges(hunks: readonly Hunk[], ranges: readonly Range[]): Range[] {
  return mergeRanges(ranges.flatMap((range) => keptRuns(hunks, range).map(({ lines }) => lines)));
}

/** The stretches of a range that lie between hunks: where each was, and its new lines. */
export function keptRuns(hunks: readonly Hunk[], [first, last]: Range): { was: number; lines: Range }[] {
  const shift = shiftsOf(hunks);
  const runs: { was: number; lines: Range }[] = [];
  for (let at = hunksAbove(hunks, first); first <= last && at <= hunks.length; at++) {
    const { start = Infinity, removed = 0 } = hunks[at] ?? {};
    if (first < start) runs.push({ was: first, lines: [first + shift[at]!, Math.min(last, start - 1) + shift[at]!] });
    first = start + removed;
  }
  return runs;
}

function hunksAbove(hunks: readonly Hunk[], line: number): number {
  return countBefore(hunks, ({ start, removed }) => start + removed > line);
}
