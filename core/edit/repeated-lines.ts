import { clip } from "../messages/words.ts";
import type { Change } from "../text/document.ts";
import { lengthOf, type Range } from "../text/ranges.ts";

const MAX_NOTES = 3;
/** The longest run of new lines that is compared with the kept lines beside it. */
const MAX_REPEAT = 8;

/** New edge lines that repeat their kept neighbours are the usual sign of a range that is one line off. */
export function repeatNotes(change: Change): string[] {
  const notes = change.ranges().flatMap((hunk, index, hunks) => {
    const keptAbove = hunk.added[0] - 1 - (hunks[index - 1]?.added[1] ?? 0);
    const keptBelow = (hunks[index + 1]?.added[0] ?? change.after.lineCount + 1) - 1 - hunk.added[1];
    return [repeatAt(change, hunk, "above", keptAbove), repeatAt(change, hunk, "below", keptBelow)];
  });
  return notes.filter((note) => note !== undefined).slice(0, MAX_NOTES);
}

function repeatAt(
  { before, after }: Change,
  { removed, added }: { removed: Range; added: Range },
  side: "above" | "below",
  kept: number,
): string | undefined {
  for (let length = 1; length <= Math.min(lengthOf(added), kept, MAX_REPEAT); length++) {
    const run = (start: number, document = after): string => document.lines([start, start + length - 1]).join("\n");
    const edgeOf = ([first, last]: Range): number => (side === "above" ? first : last + 1 - length);
    const start = edgeOf(added);
    const text = run(start);
    if (text.trim() === "" || text !== run(side === "above" ? start - length : start + length)) continue;
    if (lengthOf(removed) >= length && text === run(edgeOf(removed), before)) return undefined;
    const lines =
      length === 1 ? `line ${start} repeats the line` : `lines ${start}-${start + length - 1} repeat the lines`;
    return `new ${lines} ${side}, which stayed: ${JSON.stringify(clip(text.trim(), 40))}`;
  }
  return undefined;
}
