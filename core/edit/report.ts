import type { Change } from "../text/change.ts";
import { type Hunk, invertHunks } from "../text/hunks.ts";
import { formatRanges, mergeRanges, type Range } from "../text/ranges.ts";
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

export function report({ before, after, hunks }: Change): Report {
  const placed = invertHunks(hunks);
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

  hunks.slice(0, MAX_HUNKS).forEach(({ start, removed, added }, index) => {
    const first = placed[index]!.start;
    const last = first + added - 1;
    rows.push(`@@ ${added ? formatRanges([[first, last]]) : `after ${last}`}`);
    showContext(first - 1);
    rows.push(
      ...edges(
        start,
        removed,
        (line) => `-${clip(before.line(line), LINE_CHARACTERS)}`,
        (hidden) => `-… ${hidden} more`,
      ),
    );
    rows.push(...edges(first, added, numbered, () => "…"));
    shownUpTo = last;
    if (placed[index + 1]?.start !== last + 1) showContext(last + 1);
  });
  if (hunks.length > MAX_HUNKS)
    rows.push(`… ${count(hunks.length - MAX_HUNKS, "more change")}; now ${count(after.lineCount, "line")}`);
  return { rows, shown: mergeRanges(shown) };
}

/** The model wrote these lines or has read them, so the two ends of a run are enough to check its place. */
function edges(
  first: number,
  length: number,
  row: (line: number) => string,
  gap: (hidden: number) => string,
): string[] {
  if (length > 3) return [row(first), gap(length - 2), row(first + length - 1)];
  return Array.from({ length }, (_, index) => row(first + index));
}

/** New edge lines that repeat their kept neighbours are the usual sign of a range that is one line off. */
export function repeatNotes(change: Change): string[] {
  const placed = invertHunks(change.hunks);
  const notes = change.hunks.flatMap((hunk, index) => {
    const [previous, next] = [placed[index - 1], placed[index + 1]];
    const first = placed[index]!.start;
    const keptAbove = first - (previous ? previous.start + previous.removed : 1);
    const keptBelow = (next?.start ?? change.after.lineCount + 1) - first - hunk.added;
    return [repeatAt(change, hunk, first, "above", keptAbove), repeatAt(change, hunk, first, "below", keptBelow)];
  });
  return notes.filter((note) => note !== undefined).slice(0, MAX_NOTES);
}

function repeatAt(
  { before, after }: Change,
  hunk: Hunk,
  first: number,
  side: "above" | "below",
  kept: number,
): string | undefined {
  for (let length = 1; length <= Math.min(hunk.added, kept, MAX_REPEAT); length++) {
    const run = (start: number, document = after): string =>
      Array.from({ length }, (_, index) => document.line(start + index)).join("\n");
    const start = side === "above" ? first : first + hunk.added - length;
    const text = run(start);
    if (text.trim() === "" || text !== run(side === "above" ? start - length : start + length)) continue;
    const wasSo =
      hunk.removed >= length &&
      text === run(side === "above" ? hunk.start : hunk.start + hunk.removed - length, before);
    if (wasSo) return undefined;
    const lines =
      length === 1 ? `line ${start} repeats the line` : `lines ${start}-${start + length - 1} repeat the lines`;
    return `new ${lines} ${side}, which stayed: ${JSON.stringify(clip(text.trim(), 40))}`;
  }
  return undefined;
}
