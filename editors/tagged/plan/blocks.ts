import type { Range } from "../../../core/api.ts";
import { splitLines } from "../../../core/editing.ts";
import type { Use } from "../seen/numbered-place.ts";

/** Whole lines put in place of others. For an insertion, `lines` is the empty range at its boundary. */
export interface Block {
  /** The edit that it comes from, for messages. */
  readonly label: string;
  readonly lines: Range;
  readonly newLines: readonly string[];
  /** Where the new lines come from, if the model did not type them. */
  readonly origin?: "moved" | "copied" | "indented";
  /** The new lines as they were at their source, if they are indented anew. */
  readonly unshifted?: readonly string[];
  /** It may not touch another block if either is an insertion, since the order of their lines would be a guess. */
  readonly isSplice?: boolean;
  /** The model typed the old lines, to say where they are. */
  readonly isQuoted?: boolean;
  /** The model has not seen the new lines. */
  readonly unseen?: boolean;
  /** It takes lines away that go elsewhere in the same file. */
  readonly staysInFile?: boolean;
  /** It removes a declaration by name, so the blank lines around that close up. */
  readonly closesUp?: boolean;
  /** It brings a declaration by name, which this many blank lines part from a neighbour. */
  readonly spacing?: number;
}

export const boundary = (before: number): Range => [before, before - 1];

/** The last newline of text for a place is optional. */
export const linesIn = (text: string): string[] => (text === "" ? [] : splitLines([text.replace(/\r?\n$/, "")]));

export function spanOf({ lines, use }: { lines: Range; use: Use }): Range {
  return use === "before" ? boundary(lines[0]) : use === "after" ? boundary(lines[1] + 1) : lines;
}

/** In the order of the file. Insertions at one boundary keep the order of the call, and come before a span there. */
export function inOrder(blocks: readonly Block[]): Block[] {
  return blocks.toSorted((a, b) => a.lines[0] - b.lines[0] || a.lines[1] - b.lines[1]);
}
