import type { Document } from "../../../core/api.ts";
import { countBelow } from "./occurrences.ts";

/** The largest table, in cells, that one stretch between two anchors may take. A larger one stays unaligned. */
const MAX_CELLS = 1 << 20;

/** A version as numbers, equal for equal lines. Index 0 and the last index stand for the file's two ends. */
type Side = readonly number[];

/**
 * Which lines of two versions are surely the same line. An anchor, a line that each holds once, is. Between two
 * anchors, so is a pair of lines that every shortest diff keeps.
 */
export class Alignment {
  readonly old: Side;
  readonly now: Side;
  /** For each id, how often it is in each version, and its last place in the new one. */
  private readonly counts: readonly [Uint32Array, Uint32Array];
  private readonly lastPlace: Uint32Array;
  /** The old lines that are anchors, in order. */
  private readonly anchors: number[] = [];
  /** The new place of each old line: 0 until its stretch is aligned, and -1 if it has none for sure. */
  private readonly places: Int32Array;

  constructor(old: Document, now: Document) {
    const ids = new Map<string, number>();
    const sideOf = (document: Document): Side => {
      const side = [0];
      for (let line = 1; line <= document.lineCount; line++) {
        const text = document.line(line);
        side.push(ids.get(text) ?? ids.set(text, ids.size + 2).size + 1);
      }
      return [...side, 1];
    };
    this.old = sideOf(old);
    this.now = sideOf(now);
    this.counts = [new Uint32Array(ids.size + 2), new Uint32Array(ids.size + 2)];
    this.lastPlace = new Uint32Array(ids.size + 2);
    this.places = new Int32Array(this.old.length);
    for (const id of this.old) this.counts[0][id]!++;
    for (const [line, id] of this.now.entries()) {
      this.counts[1][id]!++;
      this.lastPlace[id] = line;
    }
    for (const [line, id] of this.old.entries()) if (this.isAnchor(id)) this.anchors.push(line);
  }

  isAnchor(id: number): boolean {
    return this.counts[0][id] === 1 && this.counts[1][id] === 1;
  }

  /** The nearest anchor to an old line, going up or down from the line itself. The file's ends are anchors. */
  anchorFrom(line: number, step: 1 | -1): number {
    const { anchors } = this;
    return anchors[step > 0 ? countBelow(anchors, line) : countBelow(anchors, line + 1) - 1]!;
  }

  placeOf(line: number): number | undefined {
    if (this.isAnchor(this.old[line]!)) return this.lastPlace[this.old[line]!];
    if (this.places[line] === 0) this.align(this.anchorFrom(line, -1), this.anchorFrom(line, 1));
    return this.places[line]! > 0 ? this.places[line] : undefined;
  }

  private align(top: number, bottom: number): void {
    this.places.fill(-1, top + 1, bottom);
    const [newTop, newBottom] = [this.placeOf(top)!, this.placeOf(bottom)!];
    // If anchors were moved, the lines between them could have gone with either.
    for (let line = newTop + 1; line !== newBottom; line++) {
      if (line > newBottom || this.isAnchor(this.now[line]!)) return;
    }
    const shared = (side: Side, from: number, to: number): number[] =>
      Array.from({ length: to - from - 1 }, (_, index) => from + 1 + index).filter((line) =>
        this.counts.every((counts) => counts[side[line]!]),
      );
    const [oldLines, newLines] = [shared(this.old, top, bottom), shared(this.now, newTop, newBottom)];
    const pairs = certainPairs(
      oldLines.map((line) => this.old[line]!),
      newLines.map((line) => this.now[line]!),
    );
    for (const [from, to] of pairs) this.places[oldLines[from]!] = newLines[to]!;
  }
}

/** The pairs of indexes that lie on every longest common subsequence. */
function certainPairs(a: Side, b: Side): (readonly [number, number])[] {
  if (a.length === b.length && a.every((id, index) => id === b[index])) return a.map((_, index) => [index, index]);
  if (a.length * b.length > MAX_CELLS) return [];
  const [ahead, behind] = [commonLengths(a, b), commonLengths(a.toReversed(), b.toReversed())];
  const longest = ahead(a.length, b.length);
  // Each longest subsequence has one pair of each rank, so the only pair of its rank is on all of them.
  const ranks: (readonly [number, number] | null)[] = [];
  for (let i = 0; i < a.length; i++) {
    for (let j = 0; j < b.length; j++) {
      const rank = ahead(i, j);
      if (a[i] === b[j] && rank + 1 + behind(a.length - 1 - i, b.length - 1 - j) === longest)
        ranks[rank] = ranks[rank] === undefined ? [i, j] : null;
    }
  }
  return ranks.filter((pair) => pair !== null);
}

/** The length of the longest common subsequence of the first `i` of `a` and the first `j` of `b`. */
function commonLengths(a: Side, b: Side): (i: number, j: number) => number {
  const width = b.length + 1;
  const table = new Uint16Array((a.length + 1) * width);
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1, cell = i * width + 1; j <= b.length; j++, cell++) {
      table[cell] =
        a[i - 1] === b[j - 1] ? table[cell - width - 1]! + 1 : Math.max(table[cell - width]!, table[cell - 1]!);
    }
  }
  return (i, j) => table[i * width + j]!;
}
