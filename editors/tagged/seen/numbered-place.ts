import { type Document, type Range, Refusal } from "../../../core/api.ts";
import { followLines } from "./follow.ts";
import type { KnownFile } from "./known-file.ts";
import type { Version } from "./timeline.ts";

/** What an edit does with a place. To `carry` is to move or indent it, which loses nothing. */
export type Use = "replace" | "delete" | "carry" | "search" | "copy" | "before" | "after";

/** A place given as line numbers, made ready to look for in any version. */
export interface NumberedPlace {
  /** As the model spelt it, for messages. */
  readonly label: string;
  /** For an insertion, the one line that it goes beside. */
  readonly lines: Range;
  readonly use: Use;
  readonly isSplice?: boolean;
  /** It was sent with no last line, as in `12-`. */
  readonly isOpen?: boolean;
  /** Whether the edit's `oldText` is in these lines of a version. */
  fits?(lines: Range, document: Document): boolean;
}

export const isInsertion = (use: Use): boolean => use === "before" || use === "after";

/** The place in a version of `lineCount` lines. Throws if it lies outside. */
export function numberedPlace(label: string, [first, last]: Range, use: Use, lineCount: number): NumberedPlace {
  const end = last === Infinity ? Math.max(first, lineCount) : last;
  if (end < first) throw new Refusal("place", `${label} ends before it starts. To insert, send before or after.`);
  if (use === "after" && end === 0) return { label, lines: [1, 1], use: "before" };
  if (first < 1) throw new Refusal("place", `${label}: lines count from 1.`);
  return {
    label,
    use,
    isOpen: last === Infinity,
    lines: use === "before" ? [first, first] : use === "after" ? [end, end] : [first, end],
  };
}

/** One past the last line names no line, but has a line to go after. */
export function anchored(place: NumberedPlace, { lineCount }: Version): NumberedPlace {
  const isAtEnd = place.use === "before" && place.lines[0] === lineCount + 1 && lineCount > 0;
  return isAtEnd ? { ...place, lines: [lineCount, lineCount], use: "after" } : place;
}

/** Where the place is now, if its numbers are those of `version`. */
export function follow(place: NumberedPlace, version: Version, known: KnownFile): Range | undefined {
  if (place.isSplice && place.use === "before") {
    const [gap] = followLines([place.lines[0], place.lines[0] - 1], version, known, "text") ?? [];
    return gap === undefined ? undefined : [gap, gap];
  }
  const { lines, use } = anchored(place, version);
  // An empty file has no line to go beside, but has a start.
  if (version.lineCount === 0 && use === "before" && lines[0] === 1) return version === known.live ? lines : undefined;
  const now = followLines(lines, version, known, use === "search" ? "ends" : isInsertion(use) ? "lines" : "text");
  return now && use !== place.use ? [now[0] + 1, now[0] + 1] : now;
}
