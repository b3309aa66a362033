import type { Document } from "./document.ts";
import { composeHunks, type Hunk } from "./hunks.ts";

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

/** What every editor returns: two versions of a document, and the lines in which they differ. */
export class Change {
  readonly before: Document;
  readonly after: Document;
  readonly hunks: readonly Hunk[];

  constructor(before: Document, after: Document, hunks: readonly Hunk[]) {
    this.before = before;
    this.after = after;
    this.hunks = hunks;
  }

  /** This change followed by `next`, which was made on `after`. */
  compose(next: Change): Change {
    if (next.before !== this.after) throw new RangeError("A change composes only with one made on its result");
    return new Change(this.before, next.after, composeHunks(this.hunks, next.hunks));
  }
}
