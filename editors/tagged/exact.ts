import type { Document, Plan, Replacement, TextFile } from "../../core/api.ts";
import { closeLines, quoteLine } from "../../core/editing.ts";
import type { TextEdit } from "./arguments.ts";

/** The shape of Pi's own `edit`: each `oldText` is in the file exactly once. Nothing inexact is ever applied. */
export function planExact(edits: readonly TextEdit[], file: TextFile): Plan {
  const found = edits.map((edit, index) => ({ index, ...locate(edit, `edits[${index}].oldText`, file.document) }));
  found.sort((a, b) => a.from - b.from);
  found.slice(1).forEach((next, at) => {
    if (next.from < found[at]!.to)
      throw new Error(`edits[${found[at]!.index}] and edits[${next.index}] overlap. Merge them into one.`);
  });
  return { file, change: file.document.replace(found) };
}

function locate({ oldText, newText }: TextEdit, name: string, document: Document): Replacement {
  const text = oldText.replaceAll("\r\n", "\n");
  if (text === "") throw new Error(`${name} is empty. Send text that is in the file once.`);
  const from = document.text.indexOf(text);
  if (from < 0) {
    const lines = text.split("\n");
    const suspect = lines.slice(0, 100).find((line) => !document.text.includes(line)) ?? text.trim().split("\n")[0]!;
    const close = closeLines(document, suspect).map((line) => `\n${quoteLine(document, line)}`);
    throw new Error(
      `${name} is not in the file. Copy it exactly.${close.length ? ` Close lines:${close.join("")}` : ""}`,
    );
  }
  const again = document.text.indexOf(text, from + 1);
  if (again >= 0)
    throw new Error(
      `${name} is on line ${document.lineAt(from)} and again on line ${document.lineAt(again)}. Send more of its context.`,
    );
  return { from, to: from + text.length, text: newText };
}
