import type { Change } from "./change.ts";
import type { Document } from "./document.ts";
import { composeHunks, type Hunk, invertHunks, mapSpan } from "./hunks.ts";

// Both diffs come straight from the hunks. A general diff takes many seconds on a large change.

const CONTEXT = 3;

interface Row {
  readonly sign: " " | "-" | "+";
  /** In the new document for an added row, and otherwise in the old one. */
  readonly line: number;
}

interface Block {
  readonly oldStart: number;
  readonly newStart: number;
  readonly rows: Row[];
}

/** The format that Pi's `renderDiff` and HTML export take. */
export function displayDiff(change: Change): string {
  const { before, after } = change;
  const width = String(Math.max(before.lineCount, after.lineCount)).length;
  const format = ({ sign, line }: Row): string =>
    `${sign}${String(line).padStart(width)} ${(sign === "+" ? after : before).line(line)}`;
  return blocksOf(change)
    .map((block) => block.rows.map(format).join("\n"))
    .join(`\n ${" ".repeat(width)} ...\n`);
}

/** A patch that turns the old text into the new one exactly, with its endings and BOM. */
export function unifiedPatch(path: string, change: Change): string {
  const format = ({ sign, line }: Row): string => {
    const text = exactLine(sign === "+" ? change.after : change.before, line);
    return text.endsWith("\n") ? sign + text : `${sign}${text}\n\\ No newline at end of file\n`;
  };
  const span = (start: number, length: number): string => `${length ? start : start - 1},${length}`;
  const blocks = blocksOf(change).map(({ oldStart, newStart, rows }) => {
    const without = (sign: string): number => rows.filter((row) => row.sign !== sign).length;
    return `@@ -${span(oldStart, without("+"))} +${span(newStart, without("-"))} @@\n${rows.map(format).join("")}`;
  });
  return `--- ${path}\n+++ ${path}\n${blocks.join("")}`;
}

function exactLine(document: Document, line: number): string {
  return (line === 1 && document.bom ? "\uFEFF" : "") + document.line(line) + document.ending(line);
}

/** The hunks, and each kept line that gained or lost the BOM or the final newline. */
function byteHunks({ before, after, hunks }: Change): readonly Hunk[] {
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
  const add = (sign: Row["sign"], from: number, to: number): void => {
    for (let line = from; line < to; line++) blocks.at(-1)!.rows.push({ sign, line });
  };
  let shownUpTo = -Infinity;
  hunks.forEach(({ start, removed, added }, index) => {
    const from = Math.max(1, start - CONTEXT, shownUpTo);
    const newStart = placed[index]!.start;
    if (from > shownUpTo) blocks.push({ oldStart: from, newStart: newStart - (start - from), rows: [] });
    add(" ", from, start);
    add("-", start, start + removed);
    add("+", newStart, newStart + added);
    shownUpTo = Math.min(start + removed + CONTEXT, hunks[index + 1]?.start ?? change.before.lineCount + 1);
    add(" ", start + removed, shownUpTo);
  });
  return blocks;
}
