// Quotes, dashes and spaces that a model types as their ASCII look-alikes, or the other way round.

import { sharedEdges } from "../text/edges.ts";

/** The largest table, in cells, for telling which characters a replacement keeps. */
const MAX_CELLS = 1 << 22;

/** One character for one, so offsets stay as they are. */
export function foldLookAlikes(text: string): string {
  return text
    .replace(/[\u2018-\u201B]/g, "'")
    .replace(/[\u201C-\u201F]/g, '"')
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replace(/[\u00A0\u2000-\u200A\u202F\u205F\u3000]/g, " ");
}

const tokensOf = (text: string): string[] => text.match(/[\p{L}\p{N}_]+|./gsu) ?? [];

/**
 * The replacement, with the file's own character wherever it keeps one of the target's. `actual` is what the target
 * matched. Undefined if the two are too long to compare.
 */
export function keepLookAlikes(target: string, actual: string, replacement: string): string | undefined {
  const [sent, own, next] = [tokensOf(target), tokensOf(actual), tokensOf(replacement)];
  const [head, tail] = sharedEdges([sent.length, next.length], (i, j) => sent[i] === next[j]);
  const [old, now] = [sent.slice(head, sent.length - tail), next.slice(head, next.length - tail)];
  const width = now.length + 1;
  if (old.length * width > MAX_CELLS) return undefined;

  // The length of the longest common subsequence of what follows each pair of places.
  const common = new Uint16Array((old.length + 1) * width);
  for (let i = old.length - 1; i >= 0; i--)
    for (let j = now.length - 1, cell = i * width + j; j >= 0; j--, cell--)
      common[cell] =
        old[i] === now[j] ? common[cell + width + 1]! + 1 : Math.max(common[cell + width]!, common[cell + 1]!);
  const kept = [...now];
  for (let [i, j] = [0, 0]; i < old.length && j < now.length; ) {
    if (old[i] === now[j]) {
      // A lone quote amid new text is the model's own, though the old text had one too.
      const hasNeighbour = (i > 0 && old[i - 1] === now[j - 1]) || (i + 1 < old.length && old[i + 1] === now[j + 1]);
      if (hasNeighbour) kept[j] = own[head + i]!;
      [i, j] = [i + 1, j + 1];
    } else if (common[(i + 1) * width + j]! >= common[i * width + j + 1]!) i++;
    else j++;
  }
  return [...own.slice(0, head), ...kept, ...own.slice(own.length - tail)].join("");
}
