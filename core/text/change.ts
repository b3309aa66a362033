import { composeHunks, type Hunk, invertHunks } from "./hunks.ts";
import type { Range } from "./ranges.ts";

/** Puts `newLines` in place of `deleteCount` lines from `startLine`. With none deleted, they go before that line. */
export interface Splice {
  readonly startLine: number;
  readonly deleteCount: number;
  readonly newLines: readonly string[];
}

/** Puts `text` in place of the characters `from` up to `to` of `Document.text`. */
export interface Replacement {
  readonly from: number;
  readonly to: number;
  readonly text: string;
}

/** Two versions of a text, and the lines in which they differ. */
export class ChangeOf<Version> {
  readonly before: Version;
  readonly after: Version;
  readonly hunks: readonly Hunk[];

  constructor(before: Version, after: Version, hunks: readonly Hunk[]) {
    this.before = before;
    this.after = after;
    this.hunks = hunks;
  }

  /** This change followed by `next`, which was made on `after`. */
  compose(next: ChangeOf<Version>): ChangeOf<Version> {
    if (next.before !== this.after) throw new RangeError("A change composes only with one made on its result");
    return new ChangeOf(this.before, next.after, composeHunks(this.hunks, next.hunks));
  }

  invert(): ChangeOf<Version> {
    return new ChangeOf(this.after, this.before, invertHunks(this.hunks));
  }

  /** In order, the lines of `before` that went and those of `after` that came. An empty range ends before it starts. */
  ranges(): { readonly removed: Range; readonly added: Range }[] {
    const span = ({ start, removed }: Hunk): Range => [start, start + removed - 1];
    return invertHunks(this.hunks).map((hunk, index) => ({ removed: span(this.hunks[index]!), added: span(hunk) }));
  }
}
