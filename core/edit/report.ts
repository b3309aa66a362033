import { clip, count } from "../messages/words.ts";
import type { Change, Document } from "../text/document.ts";
import { sharedStart } from "../text/edges.ts";
import { formatRanges, lengthOf, type Range } from "../text/ranges.ts";

/** A call with more changes is reported briefly: with no context, and without the old text of a single replaced line. */
const FULL_HUNKS = 6;
const BRIEF_HUNKS = 20;
const LINE_CHARACTERS = 160;
/** How much of a long line is shown ahead of its first change. */
const LEAD_CHARACTERS = 40;

export type HunkLines = ReturnType<Change["ranges"]>[number];

/** What the model is shown of one change. */
export class Report {
  readonly rows: string[] = [];
  /** The new lines that the rows show whole, and the new numbers that they give. */
  readonly shown: Range[] = [];
  readonly listed: Range[] = [];
  /** The lines of each version that the rows quote, if only in part. */
  readonly quoted: Record<"before" | "after", Range[]> = { before: [], after: [] };
  readonly change: Change;

  constructor(change: Change) {
    this.change = change;
  }

  /** Gives the new numbers of some hunks. */
  name(hunks: readonly HunkLines[]): void {
    const names = hunks.map(({ added }) => (lengthOf(added) > 0 ? formatRanges([added]) : `after ${added[1]}`));
    if (names.length > 0) this.rows.push(`@@ ${names.join(",")}`);
    for (const { added } of hunks)
      if (lengthOf(added) > 0) this.listed.push([added[0], added[0]], [added[1], added[1]]);
  }

  showNew(line: number, column = 0): void {
    const text = this.change.after.line(line);
    if (text.length <= LINE_CHARACTERS) this.shown.push([line, line]);
    this.listed.push([line, line]);
    this.quoted.after.push([line, line]);
    this.rows.push(`${line}:${excerpt(text, column)}`);
  }

  showRemoved({ removed }: HunkLines, column = 0): void {
    const { before } = this.change;
    this.edges(withoutBlankEdges(before, removed), `-… ${lengthOf(removed)} lines in all`, (line) => {
      this.quoted.before.push([line, line]);
      this.rows.push(`-${excerpt(before.line(line), line === removed[0] ? column : 0)}`);
    });
  }

  /** The two ends of a run are enough to check its place. */
  edges([first, last]: Range, gap: string, show: (line: number) => void): void {
    for (let line = first; line <= last; line++) {
      if (line > first && line < last && last - first > 2) {
        this.rows.push(gap);
        line = last;
      }
      show(line);
    }
  }
}

/** Reports the old and new lines of a call's changes, within a budget that they share. */
export function reportInFull(changes: readonly Change[]): Report[] {
  const many = changes.reduce((sum, { hunks }) => sum + hunks.length, 0) > FULL_HUNKS;
  const share = Math.max(1, Math.floor(BRIEF_HUNKS / changes.length));
  return changes.map((change, index) => reportOne(change, many, index < BRIEF_HUNKS ? (many ? share : FULL_HUNKS) : 0));
}

function reportOne(change: Change, many: boolean, limit: number): Report {
  const { after } = change;
  const hunks = change.ranges();
  const report = new Report(change);
  let shownUpTo = 0;
  const showContext = (line: number): void => {
    if (line <= shownUpTo || line > after.lineCount) return;
    report.showNew(line);
    shownUpTo = line;
  };

  hunks.slice(0, limit).forEach((hunk, index) => {
    const { removed, added } = hunk;
    const [first, last] = added;
    const paired = lengthOf(removed) === lengthOf(added);
    const column = firstDifference(change, hunk);
    const bare = many && paired && first === last;
    const indented = differsInIndentationAlone(change, hunk);
    const framed = !many && !(paired && !indented && showsItsPlace(change, removed));
    if (!bare) report.name([hunk]);
    if (framed) showContext(first - 1);
    if (!bare && !indented) report.showRemoved(hunk, column);
    report.edges(withoutBlankEdges(after, added), "…", (line) => report.showNew(line, line === first ? column : 0));
    shownUpTo = last;
    if (framed && hunks[index + 1]?.added[0] !== last + 1) showContext(last + 1);
  });
  if (hunks.length > limit) report.rows.push(moreChanges(hunks.length - limit, after));
  return report;
}

export const moreChanges = (amount: number, after: Document): string =>
  `… ${count(amount, "more change")}; now ${count(after.lineCount, "line")}`;

/** A long run is shown by its two ends, and blank lines there would not identify it. */
function withoutBlankEdges(document: Document, [first, last]: Range): Range {
  while (last - first > 3 && document.line(first).trim() === "") first++;
  while (last - first > 3 && document.line(last).trim() === "") last--;
  return [first, last];
}

/** A replacement of equal length shifts nothing, so if it is shown in full and has a word in it, it needs no context. */
function showsItsPlace({ before }: Change, removed: Range): boolean {
  return lengthOf(removed) <= 3 && /\p{L}/u.test(before.slice(removed));
}

export function differsInIndentationAlone({ before, after }: Change, { removed, added }: HunkLines): boolean {
  if (lengthOf(removed) !== lengthOf(added)) return false;
  for (let line = removed[0]; line <= removed[1]; line++)
    if (before.line(line).trimStart() !== after.line(line - removed[0] + added[0]).trimStart()) return false;
  return true;
}

/** The column at which a hunk's first line changes. */
export function firstDifference({ before, after }: Change, { removed, added }: HunkLines): number {
  if (lengthOf(removed) === 0 || lengthOf(added) === 0) return 0;
  return sharedStart(before.line(removed[0]), after.line(added[0]));
}

/** A line, or as much of it as fits around a column. */
function excerpt(text: string, column: number): string {
  if (text.length <= LINE_CHARACTERS || column < LINE_CHARACTERS - LEAD_CHARACTERS) return clip(text, LINE_CHARACTERS);
  return `…${clip(text.slice(column - LEAD_CHARACTERS).replace(/^[\uDC00-\uDFFF]/, ""), LINE_CHARACTERS)}`;
}
