/** How many items two lists share at their start, and how many of the rest at their end. */
export function sharedEdges(
  lengths: readonly [number, number],
  isSame: (inFirst: number, inSecond: number) => boolean,
): [head: number, tail: number] {
  const shorter = Math.min(...lengths);
  let [head, tail] = [0, 0];
  while (head < shorter && isSame(head, head)) head++;
  while (head + tail < shorter && isSame(lengths[0] - 1 - tail, lengths[1] - 1 - tail)) tail++;
  return [head, tail];
}

/** The length of the start that two texts share. */
export function sharedStart(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at;
}
