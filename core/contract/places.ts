import type { Change } from "../text/document.ts";
import type { Range } from "../text/ranges.ts";

/** A place that is whole lines of the file, such as a declaration with its comments. */
export interface LocatedLines {
  readonly lines: Range;
  /**
   * Repairs what the format needs where lines came or went, such as the commas between JSON members. It gets the
   * whole planned change of a file in which this place was used, and returns it, or it composed with the repairs.
   */
  mend?(change: Change): Change | Promise<Change>;
}

/** One of the texts that a file holds in a wrapping of its own, as a notebook holds its cells. */
export interface Piece {
  /** The place that names it by its position, such as `cell=2`. */
  readonly name: string;
  readonly text: string;
}

/** A piece of the file as it is to be. */
export interface NewPiece {
  readonly text: string;
  /** The piece that it was, in this file or another of its format. Absent for a new one. */
  readonly was?: Piece;
  /** `was` stays where it is too. */
  readonly copied?: boolean;
}

/** A place that is one piece of the file. */
export interface LocatedPiece {
  readonly pieces: readonly Piece[];
  /** For the place `end`, this is `pieces.length`. */
  readonly index: number;
  /** Writes the file with these pieces in place of its own. Every other byte stays. */
  rebuild(pieces: readonly NewPiece[]): { readonly change: Change; readonly notes?: readonly string[] };
}

export type Located = LocatedLines | LocatedPiece;
