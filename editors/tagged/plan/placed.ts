import type { LocatedLines, LocatedPiece, LocatedSpan } from "../../../core/api.ts";
import type { Use } from "../seen/numbered-place.ts";

export interface PlacedLines extends LocatedLines {
  /** For an insertion this may be the other side of another line, which is the same boundary. */
  readonly use: Use;
  readonly by: "number" | "name" | "text" | "run" | "end";
  /** The first number that was sent, and whether the file has changed from outside since its tag. */
  readonly sent?: { readonly line: number; readonly outside: boolean };
  /** The text that a run gave for its first and last lines. */
  readonly ends?: readonly [first: string, last: string];
  /** Only this much of the lines is meant. */
  readonly part?: LocatedSpan;
  /** The lines are only the heading of the section that was named. */
  readonly isRenamed?: boolean;
  /** Another rule has settled whether it must have been seen. */
  readonly isChecked?: boolean;
}

export type Placed = PlacedLines | LocatedPiece;
