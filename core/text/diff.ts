import type { Change, Document } from "./document.ts";
import { composeHunks, type Hunk, invertHunks, mapSpan } from "./hunks.ts";

// Both diffs come straight from the hunks. A general diff takes many seconds on a large change.

const CONTEXT = 3;
const BATCH = 4096;

/** Lines `from` up to `to`: of the new document for added ones, and otherwise of the old one. */
interface Run {
  readonly sign: " " | "-" | "+";
  readonly from: number;
  readonly to: number;
}

interface Block {
  readonly oldStart: number;
  readonly newStart: number;
  readonly runs: Run[];
}

/** The format that Pi's `renderDiff` and HTML export take. */
export function displayDiff(change: Change): string {
  const { before, after } = change;
  const width = String(Math.max(before.lineCount, after.lineCount)).length;
  const format = (run: Run): string => {
    const document = run.sign === "+" ? after : before;
    return rowsOf(run, (line) => `${run.sign}${String(line).padStart(width)} ${document.line(line)}\n`);
  };
  return blocksOf(change)
    .map((block) => block.runs.map(format).join(""))
    .join(` ${" ".repeat(width)} ...\n`)
    .slice(0, -1);
}

/** A patch that turns the old text into the new one exactly, with its endings and BOM. It has LF for a CR alone. */
export function unifiedPatch(path: string, change: Change): string {
  const format = (run: Run): string =>
    rowsOf(run, (line) => {
      const document = run.sign === "+" ? change.after : change.before;
      const exact = exactLine(document, line);
      const text = document.ending(line) === "\r" ? `${exact.slice(0, -1)}\n` : exact;
      return run.sign + (text.endsWith("\n") ? text : `${text}\n\\ No newline at end of file\n`);
    });
  const span = (start: number, length: number): string => `${length ? start : start - 1},${length}`;
  const blocks = (wholeFile(change) ?? blocksOf(change)).map(({ oldStart, newStart, runs }) => {
    const without = (sign: string): number =>
      runs.reduce((sum, run) => sum + (run.sign === sign ? 0 : run.to - run.from), 0);
    return `@@ -${span(oldStart, without("+"))} +${span(newStart, without("-"))} @@\n${runs.map(format).join("")}`;
  });
  return `--- ${path}\n+++ ${path}\n${blocks.join("")}`;
}

/** Joined in batches, since a string for each of millions of short lines takes many times the memory of their text. */
function rowsOf({ from, to }: Run, row: (line: number) => string): string {
  let text = "";
  for (let first = from; first < to; first += BATCH) {
    text += Array.from({ length: Math.min(BATCH, to - first) }, (_, index) => row(first + index)).join("");
  }
  return text;
}

/** A BOM alone is no line to us, but it is one to a patch program. */
function wholeFile({ before, after }: Change): Block[] | undefined {
  if (![before, after].some(({ bom, lineCount }) => bom && lineCount === 0)) return undefined;
  const all = (sign: Run["sign"], { bom, lineCount }: Document): Run => ({
    sign,
    from: 1,
    to: 1 + (lineCount || +bom),
  });
  return [{ oldStart: 1, newStart: 1, runs: [all("-", before), all("+", after)] }];
}

/** A line with its ending, and the first with any BOM. */
export function exactLine(document: Document, line: number): string {
  const bom = line === 1 && document.bom ? "\uFEFF" : "";
  return line > document.lineCount ? bom : bom + document.line(line) + document.ending(line);
}

/** The hunks, and each kept line that gained or lost the BOM or the final newline. */
export function byteHunks({ before, after, hunks }: Change): readonly Hunk[] {
  const inverse = invertHunks(hunks);
  const edges = [
    ...[1, before.lineCount].map((line) => [line, mapSpan(hunks, line, 1)]),
    ...[1, after.lineCount].map((line) => [mapSpan(inverse, line, 1), line]),
  ];
  const differing = edges.flatMap(([old, now]) =>
    old && now && old <= before.lineCount && now <= after.lineCount && exactLine(before, old) !== exactLine(after, now)
      ? [now]
      : [],
  );
  return composeHunks(
    hunks,
    [...new Set(differing)].sort((a, b) => a - b).map((start) => ({ start, removed: 1, added: 1 })),
  );
}

function blocksOf(change: Change): Block[] {
  const hunks = byteHunks(change);
  const placed = invertHunks(hunks);
  const blocks: Block[] = [];
  const add = (sign: Run["sign"], from: number, to: number): void => {
    if (from < to) blocks.at(-1)!.runs.push({ sign, from, to });
  };
  let shownUpTo = -Infinity;
  hunks.forEach(({ start, removed, added }, index) => {
    const from = Math.max(1, start - CONTEXT, shownUpTo);
    const newStart = placed[index]!.start;
    if (from > shownUpTo) blocks.push({ oldStart: from, newStart: newStart - (start - from), runs: [] });
    add(" ", from, start);
    add("-", start, start + removed);
    add("+", newStart, newStart + added);
    shownUpTo = Math.min(start + removed + CONTEXT, hunks[index + 1]?.start ?? change.before.lineCount + 1);
    add(" ", start + removed, shownUpTo);
  });
  return blocks;
}
