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

export function formatRanges(ranges: readonly Range[]): string {
  return ranges
    .map(([first, last]) => (first === last ? first : `${first}-${last === Infinity ? "" : last}`))
    .join(",");
}

export function lengthOf([first, last]: Range): number {
  return last - first + 1;
}
