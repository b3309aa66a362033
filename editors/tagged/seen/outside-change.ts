import type { Document, Kept, Range } from "../../../core/api.ts";
import { Alignment } from "./alignment.ts";
import { Occurrences } from "./occurrences.ts";

const MAX_NEIGHBOURS = 8;
/** How many lines a formatter may make of one. */
const MAX_WRAPPED = 30;
const SIDES = ["old", "now"] as const;

type Side = (typeof SIDES)[number];

/**
 * Follows lines across a change that we did not make, by their text alone. It does so only if all of this holds:
 * 1. They are still together, and every shortest diff puts them in the same place.
 * 2. With some unchanged or rewrapped neighbours, they are in each version once.
 * 3. The nearest anchors are on the same sides, with no new copy of these lines or their neighbours in between.
 * 4. Neither end, with enough neighbours to tell it from all other lines, has gained a copy.
 */
export class OutsideChange {
  private readonly old: Document;
  private readonly now: Document;
  private readonly alignment: Alignment;
  private readonly occurrences: Partial<Record<Side, Occurrences>> = {};

  constructor(old: Document, now: Document) {
    this.old = old;
    this.now = now;
    this.alignment = new Alignment(old, now);
  }

  /** The new place of `length` lines from `start`, or of the boundary before it. */
  follow(start: number, length: number): number | undefined {
    // A boundary is its two neighbours, so it is lost if anything came between them.
    const [first, size] = length === 0 ? [start - 1, 2] : [start, length];
    const at = this.alignment.placeOf(first) ?? Number.NaN;
    let together = true;
    for (let offset = 0; together && offset < size; offset++)
      together = this.alignment.placeOf(first + offset) === at + offset;

    const isSure = together && this.isUnique(first, size, at, length > 0) && !this.isCopy(first, size, at);
    return isSure && !this.wasCopied(first) && !this.wasCopied(first + size - 1) ? at + start - first : undefined;
  }

  /** The stretches of some old lines that are still together. */
  keptRuns([first, last]: Range): Kept[] {
    const runs: { was: number; lines: [number, number] }[] = [];
    for (let line = first; line <= last; line++) {
      const [place, run] = [this.alignment.placeOf(line), runs.at(-1)];
      if (place === undefined) continue;
      if (run && place === run.lines[1] + 1 && place - run.lines[0] === line - run.was) run.lines[1] = place;
      else runs.push({ was: line, lines: [place, place] });
    }
    return runs;
  }

  /** Whether lines are where they were, or were rewritten between two neighbours that are. */
  isInPlace(first: number, last: number): boolean {
    if (last > this.old.lineCount) return false;
    if (this.follow(first, last - first + 1) === first) return true;
    for (let line = first - 1; line <= last + 1; line++) {
      const place = this.alignment.placeOf(line);
      const rewritten = place === undefined && line >= first && line <= last && this.copiesOf("now", line, 1) === 0;
      if (place !== line && !rewritten) return false;
    }
    return !this.isCopy(first, last - first + 1, first);
  }

  /** Whether the lines, with some of the neighbours that they kept, are in each version once. */
  private isUnique(first: number, size: number, at: number, needsNeighbour: boolean): boolean {
    const { old, now } = this.alignment;
    const kept = (from: number, step: number): number => {
      let length = 0;
      const same = (line: number): boolean => old[line] !== undefined && old[line] === now[line + at - first];
      while (length < MAX_NEIGHBOURS && same(from + step * length)) length++;
      return length;
    };
    const [above, below] = [kept(first - 1, -1), kept(first + size, 1)];
    if (needsNeighbour && above + below === 0 && !this.hasRewrappedNeighbour(first, size, at)) return false;
    if (old.slice(first - above, first + size + below).some((id) => this.alignment.isAnchor(id))) return true;
    const neighbours = Math.min(MAX_NEIGHBOURS, above + below);
    for (let up = Math.max(0, neighbours - below); up <= Math.min(above, neighbours); up++) {
      if (SIDES.every((side) => this.copiesOf(side, first - up, size + neighbours) === 1)) return true;
    }
    return false;
  }

  /**
   * Whether a line, with just enough neighbours on one side to tell it from all others, is now there twice. The
   * copy may then have more of the old surroundings than the original has, so those prove nothing.
   */
  private wasCopied(line: number): boolean {
    return [0, 1].some((upward) => {
      for (let more = 0; more <= MAX_NEIGHBOURS; more++) {
        const [start, length] = [line - upward * more, 1 + more];
        if (this.copiesOf("now", start, length) < 2) return false;
        if (this.copiesOf("old", start, length) === 1) return true;
      }
      return false;
    });
  }

  /** A formatter may wrap or join the lines on both sides, but it keeps their words. */
  private hasRewrappedNeighbour(first: number, size: number, at: number): boolean {
    const [above, below] = [first - 1, first + size].map((line) => this.wordsIn("old", line, line));
    return Boolean(
      (above && this.wordsIn("now", at - MAX_WRAPPED, at - 1).endsWith(above)) ||
        (below && this.wordsIn("now", at + size, at + size + MAX_WRAPPED).startsWith(below)),
    );
  }

  private wordsIn(side: Side, from: number, to: number): string {
    const lines: Range = [Math.max(1, from), Math.min(to, this[side].lineCount)];
    return lines[0] > lines[1] ? "" : this[side].slice(lines).replace(/[^\p{L}\p{N}]+/gu, "");
  }

  /** How often old lines are in a version: never, once, or 2 for more. */
  private copiesOf(side: Side, first: number, size: number): number {
    const numbers = Array.from({ length: size }, (_, offset) => first + offset);
    const lines = numbers.filter((line) => line >= 1 && line <= this.old.lineCount);
    const counted = this.occurrencesIn(side).copiesOf(lines.map((line) => this.alignment.old[line]!));
    if (counted !== undefined) return counted;
    const [once, again] = this[side].findLines(lines.map((line) => this.old.line(line)));
    return once === undefined ? 0 : again === undefined ? 1 : 2;
  }

  private occurrencesIn(side: Side): Occurrences {
    this.occurrences[side] ??= new Occurrences(this.alignment[side]);
    return this.occurrences[side];
  }

  /**
   * The shortest diff takes a fresh copy of some lines for their original, if that was changed. So look each way to the
   * nearest anchor. It must still lie that way, and the lines in between must not have gained any of these lines or of
   * their two neighbours, which is what a changed original would leave there.
   */
  private isCopy(first: number, size: number, at: number): boolean {
    const { alignment } = this;
    const remains = new Set(alignment.old.slice(Math.max(0, first - 1), first + size + 1));
    const countBetween = (side: Side, a: number, b: number): number =>
      this.occurrencesIn(side).countBetween(remains, a, b);
    const wordsBetween = (side: Side, a: number, b: number): string =>
      this.wordsIn(side, Math.min(a, b) + 1, Math.max(a, b) - 1);

    return ([-1, 1] as const).some((step) => {
      const edge = step < 0 ? first : first + size - 1;
      if (alignment.old[edge + step] === undefined) return false;
      const anchor = alignment.anchorFrom(edge + step, step);
      const [moved, newEdge] = [alignment.placeOf(anchor)!, edge + at - first];
      if ((moved - newEdge) * step <= 0) return true;
      if (moved - newEdge === anchor - edge) return false;
      if (countBetween("now", moved, newEdge) <= countBetween("old", anchor, edge)) return false;
      // Wrapping makes such lines too, as `);`, but it adds no words.
      const words = wordsBetween("old", anchor, edge);
      return words === "" || words !== wordsBetween("now", moved, newEdge);
    });
  }
}
