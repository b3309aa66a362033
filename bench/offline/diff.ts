import { diffArrays } from "diff";
import type { FileChange } from "../history.ts";

export interface Splice {
  readonly startLine: number;
  readonly deleteCount: number;
  readonly newLines: readonly string[];
}

/** Past this many differences, a diff takes long and the text was in effect rewritten. */
const MAX_DIFFERENCES = 3_000;

export const withEndings = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

export const linesOf = (text: string): string[] => withEndings(text).map((line) => line.replace(/\n$/, ""));

/** The splices that turn one list into another. They never touch each other. */
export function diff(before: string[], after: string[]): Splice[] {
  const runs = diffArrays(before, after, { maxEditLength: MAX_DIFFERENCES });
  if (!runs) return [{ startLine: 1, deleteCount: before.length, newLines: after }];
  const splices: Splice[] = [];
  let line = 1;
  for (const [index, { added, removed, value }] of runs.entries()) {
    if (added || removed) {
      const continues = runs[index - 1]?.added || runs[index - 1]?.removed;
      const open = continues ? splices.pop()! : { startLine: line, deleteCount: 0, newLines: [] };
      splices.push(added ? { ...open, newLines: value } : { ...open, deleteCount: value.length });
    }
    if (!added) line += value.length;
  }
  return splices;
}

export const hunksOf = ({ before, after }: FileChange): Splice[] => diff(linesOf(before), linesOf(after));
