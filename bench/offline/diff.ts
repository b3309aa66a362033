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

/** Every way of working asks the same things about a change. */
export function remembered<Result, Key extends object = FileChange>(
  compute: (key: Key) => Result,
): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => results.get(key) ?? results.set(key, compute(key)).get(key)!;
}

export const hunksOf = remembered(({ before, after }): readonly Splice[] => diff(linesOf(before), linesOf(after)));

/** Puts one item in the place of two neighbours wherever `join` offers one. */
export function joined<Item>(items: readonly Item[], join: (first: Item, second: Item) => Item | undefined): Item[] {
  const kept: Item[] = [];
  for (let item of items) {
    while (kept.length > 0) {
      const both = join(kept.at(-1)!, item);
      if (!both) break;
      kept.pop();
      item = both;
    }
    kept.push(item);
  }
  return kept;
}
