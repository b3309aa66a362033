import { hash } from "node:crypto";
import type { Piece, Range, Shown } from "../../../core/api.ts";
import type { Hunk } from "../../../core/editing.ts";

export const tagOf = (digest: string): string => digest.slice(0, 16);

export const VERSION = 3;

/**
 * What is stored in Pi's conversation file each time the model sees lines or numbers of a file. Each version only adds
 * optional keys, so all read the same way.
 */
export interface TagRecord {
  readonly version: 1 | 2 | 3;
  /** The real path. */
  readonly path: string;
  readonly digest: string;
  readonly lineCount: number;
  /** The lines shown or written. After a write, those that survive it are added on reading. */
  readonly seen: readonly Range[];
  /** Lines seen before an outside change, whose new numbers the model can tell. */
  readonly carried?: readonly Range[];
  /** Numbers that were given without their whole lines. */
  readonly cited?: readonly Range[];
  /** Those of `seen` that the model wrote. */
  readonly wrote?: readonly Range[];
  /** The numbers that came with the lines, if not all of `seen`. */
  readonly listed?: readonly Range[];
  /** These three are as in `Shown`. */
  readonly numberedEvery?: number;
  readonly suggested?: readonly Range[];
  readonly misnumbered?: Shown["misnumbered"];
  /** Places that a refusal offered. Each counts as a name does. */
  readonly offered?: readonly Range[];
  /** A refusal told the model to number its edits anew, by these lines. */
  readonly renumbers?: boolean;
  /**
   * Otherwise a read showed them or, with `write`, a result. Another tool's `rows` come with no tag, and its `mention`
   * with no lines either.
   */
  readonly by?: "rows" | "mention" | "refusal";
  readonly write?: Write;
  /** The real path that the file had before this write. All that was seen of it there comes along. */
  readonly renamedFrom?: string;
  /** A fingerprint of each piece shown or written, by its name. */
  readonly pieces?: Readonly<Record<string, string>>;
  /** The same for pieces whose names were given without their whole text. */
  readonly citedPieces?: Readonly<Record<string, string>>;
}

export interface Write {
  readonly from: string;
  readonly hunks: readonly Hunk[];
  /** Old lines that changed only in their indentation. */
  readonly indented?: readonly Range[];
  /** Old lines that went elsewhere in the file. */
  readonly moved?: readonly Range[];
  /** Old lines that gave way to as many new ones, though not each to the one at its own number. */
  readonly shuffled?: readonly Range[];
  /** The full names of the declarations that an edit by name took away. */
  readonly gone?: readonly string[];
  /** Its result told the model how to spare itself a long `oldText`. */
  readonly taught?: boolean;
  /** No piece came, went or moved. */
  readonly keepsPieces?: boolean;
  /** The new fingerprint of each piece that changed, or `REMOVED`, by its old one. */
  readonly renewed?: Readonly<Record<string, string>>;
}

export const REMOVED = "";

/** Tells pieces apart without storing their text. */
export function fingerprint(text: string): string {
  return hash("sha256", text, "base64").slice(0, 12);
}

export function fingerprints(pieces: readonly Piece[]): Record<string, string> {
  return Object.fromEntries(pieces.map(({ name, text }) => [name, fingerprint(text)]));
}
