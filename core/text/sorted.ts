/** How many items of a sorted list come before the first that `isPast`. A binary search. */
export function countBefore<Item>(items: ArrayLike<Item>, isPast: (item: Item, index: number) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isPast(items[middle]!, middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
