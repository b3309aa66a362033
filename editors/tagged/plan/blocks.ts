import type { Range } from "../../../core/api.ts";

/** Whole lines put in place of others. For an insertion, `lines` is the empty range at its boundary. */
export interface Block {
  /** The edit that it comes from, for messages. */
  readonly label: string;
  readonly lines: Range;
  readonly newLines: readonly string[];
  /** Where the new lines come from, if the model did not type them. */
  readonly origin?: "moved" | "copied" | "indented";
  readonly reindented?: boolean;
  /** It may not touch another block if either is an insertion, since the order of their lines would be a guess. */
  readonly isSplice?: boolean;
  /** The model has not seen the new lines. */
  readonly unseen?: boolean;
  /** It removes a declaration by name, so the blank lines around that close up. */
  readonly closesUp?: boolean;
  /** It brings a declaration by name, which this many blank lines part from a neighbour. */
  readonly spacing?: number;
}

export const boundary = (before: number): Range => [before, before - 1];

/** In the order of the file. Insertions at one boundary keep the order of the call, and come before a span there. */
export function inOrder(blocks: readonly Block[]): Block[] {
  return blocks.toSorted((a, b) => a.lines[0] - b.lines[0] || a.lines[1] - b.lines[1]);
}
