import { count, type Document, type Range } from "../../../core/api.ts";
import { followLines } from "../history/follow.ts";
import type { Version } from "../history/history.ts";
import type { Memory } from "../history/memory.ts";

/** What an edit does with a place. To `take` is to delete, move or indent it, which needs no new text. */
export type Use = "replace" | "take" | "search" | "copy" | "before" | "after";

/** A place given as line numbers, made ready to look for in any version. */
export interface Spot {
  /** As the model spelt it, for messages. */
  readonly label: string;
  /** For an insertion, the one line that it goes beside. */
  readonly lines: Range;
  readonly use: Use;
  /** Whether the edit's `oldText` is in these lines of a version. */
  fits?(lines: Range, document: Document): boolean;
}

export const isInsertion = (use: Use): boolean => use === "before" || use === "after";

/** The spot in a version of `lineCount` lines. Throws if it lies outside. */
export function spotOf(label: string, [first, last]: Range, use: Use, lineCount: number): Spot {
  const end = last === Infinity ? Math.max(first, lineCount) : last;
  if (end < first) throw new Error(`${label} ends before it starts. To insert, send before or after.`);
  if (use === "after" && end === 0) return { label, lines: [1, 1], use: "before" };
  if (first < 1) throw new Error(`${label}: lines count from 1.`);
  return { label, use, lines: use === "before" ? [first, first] : use === "after" ? [end, end] : [first, end] };
}

/** One past the last line names no line, but has a line to go after. */
export function anchored(spot: Spot, { lineCount }: Version): Spot {
  const isAtEnd = spot.use === "before" && spot.lines[0] === lineCount + 1 && lineCount > 0;
  return isAtEnd ? { ...spot, lines: [lineCount, lineCount], use: "after" } : spot;
}

/** Where the spot is now, if its numbers are those of `version`. */
export function follow(spot: Spot, version: Version, memory: Memory): Range | undefined {
  const { lines, use } = anchored(spot, version);
  // An empty file has no line to go beside, but has a start.
  if (version.lineCount === 0 && use === "before" && lines[0] === 1) return version === memory.live ? lines : undefined;
  const now = followLines(lines, version, memory, use === "search" ? "ends" : isInsertion(use) ? "lines" : "text");
  return now && use !== spot.use ? [now[0] + 1, now[0] + 1] : now;
}

export function pastTheEnd({ label }: Spot, { lineCount }: Version, isTagged: boolean): string {
  return `${label} is past the end: ${isTagged ? "that tag" : "it"} has ${count(lineCount, "line")}. To append, send after: "end".`;
}
