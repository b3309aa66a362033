// Reports what the model cannot know of a change, and nothing that it typed.
import type { Typed } from "../contract/writing.ts";
import type { Change } from "../text/document.ts";
import { covers, lengthOf, type Range, subtractRanges, touching } from "../text/ranges.ts";
import { differsInIndentationAlone, firstDifference, type HunkLines, moreChanges, Report } from "./report.ts";

/** The hunks of one call whose lines are shown. The others get their numbers alone. */
export const SHOWN_HUNKS = 10;
/** The exact matches in one file that get even their numbers. */
const NAMED_MATCHES = 20;
/** How many blank lines are shown on the way to a line with text. */
const BLANK_LINES = 3;

/** `budget` is the hunks that the call may still show. */
export function reportUntyped(change: Change, typed: Typed, budget: { hunks: number }): Report {
  const report = new Report(change);
  const hunks = change.ranges();
  const named: HunkLines[] = [];
  let [matches, shownUpTo] = [0, 0];
  for (const [index, hunk] of hunks.entries()) {
    if (isExact(hunk, typed)) {
      if (++matches <= NAMED_MATCHES) named.push(hunk);
    } else if (budget.hunks-- <= 0) named.push(hunk);
    else {
      report.name(named.splice(0));
      const above = Math.max(shownUpTo, hunks[index - 1]?.added[1] ?? 0);
      const below = hunks[index + 1]?.added[0] ?? change.after.lineCount + 1;
      shownUpTo = showSeams(report, hunk, typed, [above + 1, below - 1]);
    }
  }
  report.name(named);
  if (matches > NAMED_MATCHES) report.rows.push(moreChanges(matches - NAMED_MATCHES, change.after));
  return report;
}

export function isExact({ removed: [first, last] }: HunkLines, { quoted }: Typed): boolean {
  return first <= last ? covers(quoted, first, last) : touching(quoted, [last, first]).length > 0;
}

/** Shows a hunk and its neighbours, as far as they lie in `free`. Gives the last line shown. */
function showSeams(report: Report, hunk: HunkLines, typed: Typed, free: Range): number {
  const { change } = report;
  const [first, last] = hunk.added;
  const column = firstDifference(change, hunk);
  const show = (from: number, to: number): void => {
    for (let line = from; line <= to; line++) report.showNew(line, line === first ? column : 0);
  };
  /** The nearest line with text, going one way. A model that is not shown the blank lines at a seam reads again. */
  const textFrom = (start: number, step: 1 | -1, limit: number): number => {
    let line = start;
    while ((limit - line) * step > 0 && Math.abs(line - start) < BLANK_LINES && change.after.line(line).trim() === "")
      line += step;
    return step > 0 ? Math.min(line, limit) : Math.max(line, limit);
  };

  report.name([hunk]);
  show(textFrom(first - 1, -1, free[0]), first - 1);
  if (!differsInIndentationAlone(change, hunk)) report.showRemoved(hunk, column);
  for (const [from, to] of lengthOf(hunk.added) > 0
    ? subtractRanges([hunk.added], touching(typed.lines, hunk.added))
    : []) {
    const [top, bottom] = [textFrom(from, 1, to), textFrom(to, -1, from)];
    const hasGap = bottom - top > 2;
    show(from, hasGap ? top : to);
    if (hasGap) report.rows.push("…");
    if (hasGap) show(bottom, to);
  }
  const end = textFrom(last + 1, 1, free[1]);
  show(last + 1, end);
  return end;
}
