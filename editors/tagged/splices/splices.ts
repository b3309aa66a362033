import { count, type Range, type Splice } from "../../../core/api.ts";
import { mergeRanges, refuseCopiedNumbers, subtractRanges } from "../../../core/editing.ts";
import type { Version } from "../history/history.ts";
import type { FileEdits } from "./entries.ts";

/** A splice, with the name that the model knows it by. */
export interface Named extends Splice {
  readonly name: string;
}

/** One entry's splices in the numbers of its tag, each checked on its own. */
export function splicesOf({ edits = [], appendLines = [] }: FileEdits, { lineCount }: Version): Named[] {
  const splices: Named[] = edits.map(({ startLine, deleteCount, newLines = [] }, index) => ({
    name: `edits[${index}]`,
    startLine,
    deleteCount,
    newLines,
  }));
  if (appendLines.length)
    splices.push({ name: "appendLines", startLine: lineCount + 1, deleteCount: 0, newLines: appendLines });
  for (const splice of splices) {
    try {
      check(splice, lineCount);
    } catch (error) {
      throw new Error(`${splice.name}: ${(error as Error).message}`);
    }
  }
  refuseCollisions(splices, true);
  return splices;
}

function check(splice: Splice, lineCount: number): void {
  const { startLine, deleteCount, newLines } = splice;
  if (startLine < 1 || deleteCount < 0) throw new Error("send startLine from 1 and deleteCount from 0.");
  if (startLine + deleteCount - 1 > lineCount) {
    throw new Error(
      `it runs past the end: this tag has ${count(lineCount, "line")}. To add at the end, send appendLines.`,
    );
  }
  if (deleteCount + newLines.length === 0) throw new Error("it changes nothing. Send deleteCount or newLines.");
  const broken = newLines.findIndex((line) => /[\r\n]/.test(line));
  if (broken >= 0) throw new Error(`item ${broken} holds a CR or LF. Send one line an item.`);
  refuseCopiedNumbers(splice);
}

/** Where an insertion meets another splice, the order of their lines would be a guess. */
export function refuseCollisions(splices: readonly Named[], suggestNumbers: boolean): void {
  const sorted = splices.toSorted((a, b) => a.startLine - b.startLine || a.deleteCount - b.deleteCount);
  sorted.slice(1).forEach((next, index) => {
    const previous = sorted[index]!;
    const end = previous.startLine + previous.deleteCount;
    const inserts = previous.deleteCount === 0 || next.deleteCount === 0;
    if (next.startLine > end || (next.startLine === end && !inserts)) return;
    const deleteCount = Math.max(end, next.startLine + next.deleteCount) - previous.startLine;
    const how = next.startLine < end ? "overlap" : "touch";
    const advice = suggestNumbers
      ? `Merge them into one edit with startLine: ${previous.startLine}, deleteCount: ${deleteCount}`
      : "Read the file, and send them as one edit";
    throw new Error(`${previous.name} and ${next.name} ${how}. ${advice}.`);
  });
}

/** The lines that these splices need the model to have seen, and that it has not. */
export function unseenLines(splices: readonly Splice[], { seen, lineCount }: Version): Range[] {
  const isSeen = (line: number): boolean => seen.some(([first, last]) => first <= line && line <= last);
  const needed = splices.flatMap(({ startLine, deleteCount }): Range[] => {
    if (deleteCount > 0) return [[startLine, startLine + deleteCount - 1]];
    const neighbours = [startLine - 1, startLine].filter((line) => line >= 1 && line <= lineCount);
    return neighbours.length === 0 || neighbours.some(isSeen) ? [] : [[neighbours[0]!, neighbours[0]!]];
  });
  return subtractRanges(mergeRanges(needed), seen);
}
