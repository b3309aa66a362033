import { countBefore } from "./sorted.ts";

/** Lines `first` to `last`, both included, counted from 1. `last` may be `Infinity`. */
export type Range = readonly [first: number, last: number];

/** Sorts ranges, joins those that overlap or touch, and drops empty ones. */
export function mergeRanges(ranges: readonly Range[]): Range[] {
  const merged: [number, number][] = [];
  for (const [first, last] of ranges.toSorted((a, b) => a[0] - b[0])) {
    if (first > last) continue;
    const previous = merged.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else merged.push([first, last]);
  }
  return merged;
}

/** The lines of `wanted` that are not in `held`. Both must be merged. */
export function subtractRanges(wanted: readonly Range[], held: readonly Range[]): Range[] {
  const missing: Range[] = [];
  let index = 0;
  for (let [first, last] of wanted) {
    for (; index < held.length && held[index]![0] <= last; index++) {
      const [from, to] = held[index]!;
      if (from > first) missing.push([first, from - 1]);
      first = Math.max(first, to + 1);
      if (to > last) break;
    }
    if (first <= last) missing.push([first, last]);
  }
  return missing;
}

/** The lines that are in both. Both must be merged. */
export function intersectRanges(some: readonly Range[], others: readonly Range[]): Range[] {
  return some.flatMap(([first, last]) =>
    touching(others, [first, last]).map(([from, to]): Range => [Math.max(first, from), Math.min(last, to)]),
  );
}

/** Those of some merged ranges that hold any of these lines. */
export function touching(ranges: readonly Range[], [first, last]: Range): readonly Range[] {
  return ranges.slice(
    countBefore(ranges, ([, to]) => to >= first),
    countBefore(ranges, ([from]) => from > last),
  );
}

/** Whether one of some merged ranges holds all these lines. */
export function covers(ranges: readonly Range[], first: number, last = first): boolean {
  const holder = ranges[countBefore(ranges, ([, to]) => to >= first)];
  return holder !== undefined && holder[0] <= first && last <= holder[1];
}

export function formatRanges(ranges: readonly Range[]): string {
  return ranges
    .map(([first, last]) => (first === last ? first : `${first}-${last === Infinity ? "" : last}`))
    .join(",");
}

export function lengthOf([first, last]: Range): number {
  return last - first + 1;
}
