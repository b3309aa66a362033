// Refuses edits that have a place, and are surely not what the model meant.
import { type Document, type Range, Refusal, type TextFile } from "../../../core/api.ts";
import { refuseCopiedNumbers } from "../../../core/editing.ts";
import { endOfBlock } from "./closers.ts";
import { depthOf, isBlank } from "./indent.ts";

/** A model that names a block by its first line may mean to insert after all of it. */
export function refuseOutsideBlock(label: string, line: number, newLines: readonly string[], document: Document): void {
  const first = newLines.find((text) => !isBlank(text));
  const last = endOfBlock(document, line);
  if (!last || first === undefined || depthOf(first) > depthOf(document.line(line))) return;
  throw new Refusal(
    "place",
    `${label}: line ${line} opens a block, and the new text is not indented into it. Indent it, or send after: "${last}" for the block's end.`,
    {
      offers: [[last, last]],
    },
  );
}

/** Rows copied from a read, numbers and all. */
export function refuseRows(
  label: string,
  [first, last]: Range,
  newLines: readonly string[],
  { document }: TextFile,
): void {
  refuseCopiedNumbers({ startLine: first, deleteCount: last - first + 1, newLines });
  const prefix = `${first}:`;
  if (first <= last && newLines[0]?.startsWith(prefix) && !/^\d+:/.test(document.line(first)))
    throw new Error(
      `${label}.newText starts with read's number ("${prefix}"). Send it without, or with oldText if it is meant.`,
    );
}
