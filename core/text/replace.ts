import type { Replacement, Splice } from "./change.ts";
import { sharedEdges } from "./edges.ts";

interface Lines {
  readonly text: string;
  readonly lineCount: number;
  readonly finalNewline: boolean;
  line(number: number): string;
  lineAt(offset: number): number;
  offsetOf(line: number): number;
}

/** Restates replacements of characters as splices of the lines that they really change. */
export function toSplices(
  document: Lines,
  replacements: readonly Replacement[],
): { splices: Splice[]; finalNewline: boolean } {
  const { text } = document;
  const pending = replacements.toSorted((a, b) => a.from - b.from);
  const splices: Splice[] = [];
  let finalNewline = document.finalNewline;

  for (let index = 0; index < pending.length; ) {
    const startLine = document.lineAt(pending[index]!.from);
    let position = document.offsetOf(startLine);
    let written = "";
    let lineEnd: number;
    // Take in every replacement that begins on a line this one reaches.
    do {
      const next = pending[index++]!;
      if (next.from < position || next.to < next.from || next.to > text.length) {
        throw new RangeError("Replacements must lie in the document and not overlap");
      }
      written += text.slice(position, next.from) + next.text.replaceAll("\r\n", "\n");
      position = next.to;
      lineEnd = document.offsetOf(document.lineAt(position) + 1);
    } while (index < pending.length && (pending[index]!.from < lineEnd || lineEnd === text.length));

    const endsOnBoundary =
      position === document.offsetOf(document.lineAt(position)) && /(^|\n)$/.test(written.slice(-1));
    const end = endsOnBoundary ? position : lineEnd;
    written += text.slice(position, end);
    const newLines = written.split("\n");
    const terminated = newLines.at(-1) === "";
    if (terminated) newLines.pop();
    if (end === text.length) finalNewline = terminated;
    const endLine = end === text.length ? document.lineCount + 1 : document.lineAt(end);
    splices.push(withoutKeptEdges(document, { startLine, deleteCount: endLine - startLine, newLines }));
  }
  return { splices, finalNewline };
}

/** Lines that were only context keep their identity and their own endings. */
function withoutKeptEdges(document: Lines, { startLine, deleteCount, newLines }: Splice): Splice {
  const [head, tail] = sharedEdges(
    [deleteCount, newLines.length],
    (old, now) => document.line(startLine + old) === newLines[now],
  );
  return {
    startLine: startLine + head,
    deleteCount: deleteCount - head - tail,
    newLines: newLines.slice(head, newLines.length - tail),
  };
}
