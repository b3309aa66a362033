import { clip, count } from "../messages/words.ts";
import type { Change, Document } from "../text/document.ts";
import { formatRanges, lengthOf, mergeRanges, type Range } from "../text/ranges.ts";

/** A call with more changes is reported briefly: with no context, and with no line that only gave way to another. */
const FULL_HUNKS = 6;
const BRIEF_HUNKS = 20;
const LINE_CHARACTERS = 160;
/** How much of a long line is shown ahead of its first change. */
const LEAD_CHARACTERS = 40;

/** What the model is shown of one change. */
export interface Report {
  readonly rows: readonly string[];
  /** The lines that the rows show whole. */
  readonly shown: readonly Range[];
}

/** Reports the changes of one call, within a budget that they share. */
export function report(changes: readonly Change[]): Report[] {
  const brief = changes.reduce((sum, { hunks }) => sum + hunks.length, 0) > FULL_HUNKS;
  const share = Math.max(1, Math.floor(BRIEF_HUNKS / changes.length));
  return changes.map((change, index) =>
    reportOne(change, brief, index < BRIEF_HUNKS ? (brief ? share : FULL_HUNKS) : 0),
  );
}

function reportOne(change: Change, brief: boolean, limit: number): Report {
  const { before, after } = change;
  const hunks = change.ranges();
  const rows: string[] = [];
  const shown: Range[] = [];
  let shownUpTo = 0;
  const numbered = (line: number, column = 0): string => {
    const text = after.line(line);
    if (text.length <= LINE_CHARACTERS) shown.push([line, line]);
    return `${line}:${excerpt(text, column)}`;
  };
  const showContext = (line: number): void => {
    if (line <= shownUpTo || line > after.lineCount) return;
    rows.push(numbered(line));
    shownUpTo = line;
  };

  hunks.slice(0, limit).forEach(({ removed, added }, index) => {
    const [first, last] = added;
    const paired = lengthOf(removed) === lengthOf(added);
    const column =
      first <= last && removed[0] <= removed[1] ? firstDifference(before.line(removed[0]), after.line(first)) : 0;
    const bare = brief && paired && first === last;
    const indented = paired && differsInIndentationAlone(change, removed, first);
    const framed = !brief && !(paired && !indented && showsItsPlace(change, removed));
    if (!bare) rows.push(`@@ ${first <= last ? formatRanges([added]) : `after ${last}`}`);
    if (framed) showContext(first - 1);
    if (!bare && !indented) {
      const row = (line: number): string => `-${excerpt(before.line(line), line === removed[0] ? column : 0)}`;
      rows.push(...edges(withoutBlankEdges(before, removed), row, `-… ${lengthOf(removed)} lines in all`));
    }
    rows.push(...edges(withoutBlankEdges(after, added), (line) => numbered(line, line === first ? column : 0), "…"));
    shownUpTo = last;
    if (framed && hunks[index + 1]?.added[0] !== last + 1) showContext(last + 1);
  });
  if (hunks.length > limit)
    rows.push(`… ${count(hunks.length - limit, "more change")}; now ${count(after.lineCount, "line")}`);
  return { rows, shown: mergeRanges(shown) };
}

/** The two ends of a run are enough to check its place. */
function edges([first, last]: Range, row: (line: number) => string, gap: string): string[] {
  if (last - first > 2) return [row(first), gap, row(last)];
  return Array.from({ length: last - first + 1 }, (_, index) => row(first + index));
}

/** A long run is known by its text, which a blank line does not show. */
function withoutBlankEdges(document: Document, [first, last]: Range): Range {
  while (last - first > 3 && document.line(first).trim() === "") first++;
  while (last - first > 3 && document.line(last).trim() === "") last--;
  return [first, last];
}

/** Lines that gave way one for one make no new seam. Shown in full and with a word in them, they need no context. */
function showsItsPlace({ before }: Change, removed: Range): boolean {
  return lengthOf(removed) <= 3 && /\p{L}/u.test(before.slice(removed));
}

function differsInIndentationAlone({ before, after }: Change, [first, last]: Range, now: number): boolean {
  for (let line = first; line <= last; line++)
    if (before.line(line).trimStart() !== after.line(line - first + now).trimStart()) return false;
  return true;
}

function firstDifference(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at;
}

/** A line, or as much of it as fits around a column. */
function excerpt(text: string, column: number): string {
  if (text.length <= LINE_CHARACTERS || column < LINE_CHARACTERS - LEAD_CHARACTERS) return clip(text, LINE_CHARACTERS);
  return `…${clip(text.slice(column - LEAD_CHARACTERS).replace(/^[\uDC00-\uDFFF]/, ""), LINE_CHARACTERS)}`;
}
