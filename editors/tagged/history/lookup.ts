// Questions that a call asks of a long, sorted list once for each of its edits.
import type { Range } from "../../../core/api.ts";

/** How many items come before the first that `isPast`. */
export function countBefore<Item>(items: readonly Item[], isPast: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isPast(items[middle]!)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Those of some sorted, disjoint ranges that hold any of these lines. */
export function touching(ranges: readonly Range[], [first, last]: Range): readonly Range[] {
  return ranges.slice(
    countBefore(ranges, ([, to]) => to >= first),
    countBefore(ranges, ([from]) => from > last),
  );
}

/** Whether one of some sorted, disjoint ranges holds all these lines. */
export function covers(ranges: readonly Range[], first: number, last = first): boolean {
  const holder = ranges[countBefore(ranges, ([, to]) => to >= first)];
  return holder !== undefined && holder[0] <= first && last <= holder[1];
}
