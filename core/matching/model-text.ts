// Habits in the text that models send.
import type { Splice } from "../text/change.ts";

const ESCAPE = /\\[nt"'`$\\]/g;

/** Undoes one level of the escaping that models add by mistake. */
export function unescapeOnce(text: string): string {
  return text.replace(ESCAPE, (found) => ({ "\\n": "\n", "\\t": "\t" })[found] ?? found[1]!);
}

/** Whether `text` holds an escape that `escaped` turned out to hold by mistake, so that it may be one here too. */
export function usesEscapesOf(escaped: string, text: string): boolean {
  const mistaken = new Set(escaped.match(ESCAPE));
  return text.match(ESCAPE)?.some((found) => mistaken.has(found)) ?? false;
}

/** Splits items that hold line breaks. An item that ends in CR would get a second line ending, and is refused. */
export function splitLines(items: readonly string[]): string[] {
  const lines = items.flatMap((item) => item.split(/\r?\n/));
  if (lines.some((line) => line.endsWith("\r")))
    throw new Error("a new line ends in CR. Send it without; the file's endings are kept.");
  return lines;
}

/** Refuses new lines that are `read`'s numbered rows for the place where they would go. */
export function refuseCopiedNumbers({ startLine, deleteCount, newLines }: Splice): void {
  const rows = newLines.filter((line) => line.trim() !== "");
  const numbers = rows.map((line) => Number(/^ {0,15}(\d{1,15}):/.exec(line)?.[1]));
  if (numbers.length < 2 || numbers.some(Number.isNaN)) return;
  // A model that drops or adds a row often leaves the numbers of the others as they were.
  const inPlace = (number: number, index: number): boolean =>
    number === startLine + index || (number >= (numbers[index - 1] ?? startLine) && number < startLine + deleteCount);
  if (numbers.every(inPlace)) {
    throw new Error(
      `the new lines start with read's numbers ("${numbers[0]}:"). Send them without, or one line a call if they are meant.`,
    );
  }
}
