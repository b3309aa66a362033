import type { Document, Plan, Replacement, TextFile } from "../../core/api.ts";
import { closeLines, quoteLine, refuseCopiedNumbers } from "../../core/editing.ts";
import type { TextEdit } from "./arguments.ts";

/** The shape of Pi's own `edit`: each `oldText` is in the file exactly once. Nothing inexact is ever applied. */
export function planExact(edits: readonly TextEdit[], file: TextFile): Plan {
  const found = edits.map((edit, index) => ({ index, ...locate(edit, `edits[${index}].oldText`, file.document) }));
  found.sort((a, b) => a.from - b.from);
  found.slice(1).forEach((next, at) => {
    if (next.from < found[at]!.to)
      throw new Error(`edits[${found[at]!.index}] and edits[${next.index}] overlap. Merge them into one.`);
  });
  const change = file.document.replace(found);
  for (const {
    removed: [first, last],
    added,
  } of change.ranges())
    refuseCopiedNumbers({ startLine: first, deleteCount: last - first + 1, newLines: change.after.lines(added) });
  return { file, change };
}

function locate({ oldText, newText }: TextEdit, name: string, document: Document): Replacement {
  const text = oldText.replaceAll("\r\n", "\n");
  if (text === "") throw new Error(`${name} is empty. Send text that is in the file once.`);
  const [from, again] = document.find(text);
  if (from === undefined) {
    const close = hintsFor(text, document).map((line) => `\n${quoteLine(document, line)}`);
    throw new Error(
      `${name} is not in the file. Copy it exactly.${close.length ? ` Close lines:${close.join("")}` : ""}`,
    );
  }
  if (again !== undefined)
    throw new Error(
      `${name} is on line ${document.lineAt(from)} and again on line ${document.lineAt(again)}. Send more of its context.`,
    );
  return { from, to: from + text.length, text: newText };
}

/** For the text's first line that the file lacks: the line that stands in its place, and those most like it. */
function hintsFor(text: string, document: Document): number[] {
  const lines = text.split("\n", 100);
  const index = lines.findIndex((line) => !document.text.includes(line.slice(0, 200)));
  const [before] = index > 0 ? document.find(`${lines.slice(0, index).join("\n")}\n`) : [];
  const inPlace = before === undefined ? [] : [document.lineAt(before) + index];
  const close = closeLines(document, lines[index] ?? text.trim().split("\n", 1)[0]!, inPlace[0]);
  return [...new Set([...inPlace, ...close])].filter((line) => line <= document.lineCount);
}
