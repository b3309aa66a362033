// The call with which each of our editors makes a change.
import type { Splice } from "../../core/text/change.ts";
import { mergeRanges, type Range } from "../../core/text/ranges.ts";
import type { FileChange } from "../history.ts";
import { diff, hunksOf, joined, linesOf, withEndings } from "./diff.ts";
import type { Call } from "./rig.ts";
import { tokensOf } from "./tokens.ts";

/** Restating more kept lines than this is never cheaper than starting another splice. */
const MAX_BRIDGE = 6;

const endOf = ({ startLine, deleteCount }: Splice): number => startLine + deleteCount;

const changesEnding = ({ before, after }: FileChange): boolean => before.endsWith("\n") !== after.endsWith("\n");

/** The change's hunks, with near ones joined where that takes fewer tokens. */
export function splicesOf(change: FileChange): Splice[] {
  const lines = linesOf(change.before);
  return joined(hunksOf(change), (first, second) => {
    if (second.startLine - endOf(first) > MAX_BRIDGE) return undefined;
    const newLines = [...first.newLines, ...lines.slice(endOf(first) - 1, second.startLine - 1), ...second.newLines];
    const both = { startLine: first.startLine, deleteCount: endOf(second) - first.startLine, newLines };
    return tokensOf([both]) < tokensOf([first, second]) ? both : undefined;
  });
}

/** The lines that each splice removes, or the one above an insertion. A new file ending needs the last line. */
export function spansOf(change: FileChange): Range[] {
  const last = linesOf(change.before).length;
  const spans = splicesOf(change).map(({ startLine, deleteCount }): Range => {
    const above = Math.max(1, startLine - 1);
    return deleteCount ? [startLine, startLine + deleteCount - 1] : [above, above];
  });
  return changesEnding(change) ? [...spans, [last, last]] : spans;
}

/** Those lines and `margin` more on each side. */
export function windowsAround(spans: readonly Range[], margin: number, lineCount: number): Range[] {
  return mergeRanges(spans.map(([first, last]) => [Math.max(1, first - margin), Math.min(lineCount, last + margin)]));
}

export function taggedCall(change: FileChange, tag: string | undefined): Call {
  const edits = splicesOf(change).map(({ newLines, ...span }) => (newLines.length ? { ...span, newLines } : span));
  const finalNewline = change.after.endsWith("\n") ? "present" : "absent";
  const file = { path: change.path, tag, edits, ...(changesEnding(change) && { finalNewline }) };
  return { tool: "edit", args: { files: [file] } };
}

/** There is none for a change that takes away the final newline, which line edits always keep. */
export function lineCall(change: FileChange): Call | undefined {
  if (changesEnding(change) && !change.after.endsWith("\n")) return undefined;
  const lines = linesOf(change.before);
  const edits = hunksOf(change).map(({ startLine: start, deleteCount, newLines }) => {
    if (start > lines.length) return { start: "eof", lines: newLines };
    const expectedStartLine = lines[start - 1]!;
    if (deleteCount === 0) return { start, expectedStartLine, lines: [...newLines, expectedStartLine] };
    const end = start + deleteCount - 1;
    return { start, expectedStartLine, ...(end > start && { end, expectedEndLine: lines[end - 1] }), lines: newLines };
  });
  // An empty last line gives a file its final newline.
  if (changesEnding(change)) edits.push({ start: "eof", lines: [""] });
  return { tool: "quick_edit", args: { path: change.path, edits } };
}

export function targetCall({ path, before, after }: FileChange): Call {
  const lines = withEndings(before);
  let shift = 0;
  const ops = diff(lines, withEndings(after)).map(({ startLine, deleteCount, newLines }) => {
    const line = startLine + shift;
    shift += newLines.length - deleteCount;
    const replacement = newLines.join("");
    if (deleteCount > 0) {
      const target = lines.slice(startLine - 1, startLine - 1 + deleteCount).join("");
      const range = { startLine: line, endLine: line + deleteCount - 1 };
      return replacement ? { type: "replace", target, replacement, range } : { type: "delete", target, range };
    }
    const [above, below] = [lines[startLine - 2], lines[startLine - 1]];
    if (below) return { type: "insert_before", target: below, line, lines: linesOf(replacement) };
    return replacement.endsWith("\n")
      ? { type: "insert_after", target: above, line: line - 1, lines: linesOf(replacement) }
      : { type: "replace", target: above, line: line - 1, replacement: above + replacement };
  });
  return { tool: "target_edit", args: { path, ops } };
}
