import { mergeRanges, type Range, subtractRanges } from "./ranges.ts";

/** `removed` lines from old line `start` became `added` lines. A list of hunks is sorted and disjoint. */
export interface Hunk {
  readonly start: number;
  readonly removed: number;
  readonly added: number;
}

/** The same change seen from the other side, so each `start` is a new line number. */
export function invertHunks(hunks: readonly Hunk[]): Hunk[] {
  let shift = 0;
  return hunks.map(({ start, removed, added }) => {
    const inverse = { start: start + shift, removed: added, added: removed };
    shift += added - removed;
    return inverse;
  });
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
 * The new place of `length` old lines from `start`, or undefined if a hunk touched them.
 * A length of zero is the boundary before `start`, which any hunk that reaches it touches.
 */
export function mapSpan(hunks: readonly Hunk[], start: number, length: number): number | undefined {
  let shift = 0;
  for (const hunk of hunks) {
    const end = hunk.start + hunk.removed;
    if (length === 0 ? hunk.start > start : hunk.start >= start + length) break;
    if (length === 0 ? end >= start : end > start) return undefined;
    shift += hunk.added - hunk.removed;
  }
  return start + shift;
}

/** The new places of those lines of the merged `ranges` that survive. */
export function mapRanges(hunks: readonly Hunk[], ranges: readonly Range[]): Range[] {
  const removed = mergeRanges(hunks.map((hunk) => [hunk.start, hunk.start + hunk.removed - 1]));
  const mapped: Range[] = [];
  let [index, shift] = [0, 0];
  for (let [first, last] of subtractRanges(ranges, removed)) {
    for (; index < hunks.length && hunks[index]!.start <= last; index++) {
      const hunk = hunks[index]!;
      if (hunk.start > first) mapped.push([first + shift, hunk.start - 1 + shift]);
      first = Math.max(first, hunk.start);
      shift += hunk.added - hunk.removed;
    }
    mapped.push([first + shift, last + shift]);
  }
  return mergeRanges(mapped);
}
