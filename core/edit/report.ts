import type { Change } from "../text/document.ts";
import { formatRanges, lengthOf, mergeRanges, type Range } from "../text/ranges.ts";
import { clip, count } from "../text/words.ts";

const MAX_HUNKS = 6;
const MAX_NOTES = 3;
const LINE_CHARACTERS = 160;
/** The longest run of new lines that is compared with the kept lines beside it. */
const MAX_REPEAT = 8;

/** What the model is shown of one file's change. */
export interface Report {
  readonly rows: readonly string[];
  /** The lines that the rows show whole. */
  readonly shown: readonly Range[];
}

export function report(change: Change): Report {
  const { before, after } = change;
  const hunks = change.ranges();
  const rows: string[] = [];
  const shown: Range[] = [];
  const numbered = (line: number): string => {
    if (after.line(line).length <= LINE_CHARACTERS) shown.push([line, line]);
    return `${line}:${clip(after.line(line), LINE_CHARACTERS)}`;
  };
  let shownUpTo = 0;
  const showContext = (line: number): void => {
    if (line <= shownUpTo || line > after.lineCount) return;
    rows.push(numbered(line));
    shownUpTo = line;
  };

  hunks.slice(0, MAX_HUNKS).forEach(({ removed, added }, index) => {
    const [first, last] = added;
    rows.push(`@@ ${first <= last ? formatRanges([added]) : `after ${last}`}`);
    showContext(first - 1);
    rows.push(
      ...edges(
        removed,
        (line) => `-${clip(before.line(line), LINE_CHARACTERS)}`,
        (hidden) => `-… ${hidden} more`,
      ),
    );
    rows.push(...edges(added, numbered, () => "…"));
    shownUpTo = last;
    if (hunks[index + 1]?.added[0] !== last + 1) showContext(last + 1);
  });
  if (hunks.length > MAX_HUNKS)
    rows.push(`… ${count(hunks.length - MAX_HUNKS, "more change")}; now ${count(after.lineCount, "line")}`);
  return { rows, shown: mergeRanges(shown) };
}

/** The model wrote these lines or has read them, so the two ends of a run are enough to check its place. */
function edges([first, last]: Range, row: (line: number) => string, gap: (hidden: number) => string): string[] {
  if (last - first > 2) return [row(first), gap(last - first - 1), row(last)];
  return Array.from({ length: last - first + 1 }, (_, index) => row(first + index));
}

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
