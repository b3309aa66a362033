import { hash } from "node:crypto";
import type { Piece, Range } from "../../../core/api.ts";
import type { Hunk } from "../../../core/editing.ts";

export const tagOf = (digest: string): string => digest.slice(0, 16);

/**
 * What is stored in Pi's conversation file each time the model sees lines of a file. Version 1 has no optional key but
 * `write`, and reads the same as version 2.
 */
export interface TagRecord {
  readonly version: 1 | 2;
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
  /** Those of `seen` that a result gave with their numbers. */
  readonly listed?: readonly Range[];
  /** Otherwise a read showed them or, with `write`, a result. Another tool's `rows` come with no tag. */
  readonly by?: "rows" | "refusal";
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
  /** Old lines that gave way to as many new ones, though not each to the one at its own number. */
  readonly shuffled?: readonly Range[];
  /** The full names of the declarations that an edit by name took away. */
  readonly gone?: readonly string[];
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
