import type { Node } from "jsonc-parser";
import { clip, type Replacement } from "../../core/api.ts";
import { editList, type Item, keysOf, type Layout, replacing, textAt, valueAt } from "./json.ts";

const KINDS = ["code", "markdown", "raw"];

export function assertKind(kind: string): void {
  if (KINDS.includes(kind)) return;
  throw new Error(`no cell_type ${JSON.stringify(clip(String(kind), 40))}. Send "code", "markdown" or "raw".`);
}

/** Gives a cell another kind. A code cell must have outputs and a count, and only the others may have attachments. */
export function retype(json: string, cell: Node, kind: string, layout: Layout): Replacement[] {
  const isCode = kind === "code";
  if (isCode && valueAt(cell, "attachments")?.children?.length) {
    throw new Error("that cell has attachments, which a code cell cannot hold. Add a new cell instead.");
  }
  const dropped = ["execution_count", "outputs", ...(isCode ? ["attachments"] : [])];
  const added = (key: string, value: string): Item[] => (isCode ? [{ json: `"${key}"${layout.colon}${value}` }] : []);
  const items = keysOf(cell).flatMap((key, index): Item[] => {
    const own = dropped.includes(key) ? [] : [{ json: textAt(json, cell.children![index]!), index }];
    if (key === "cell_type") return [...own, ...added("execution_count", "null")];
    return key === "source" ? [...added("outputs", "[]"), ...own] : own;
  });
  return [replacing(valueAt(cell, "cell_type")!, JSON.stringify(kind)), ...editList(json, cell, items, layout)];
}

/** `kinds` has the kind of each cell that is new or was retyped, at its index. */
export function kindNotes(kinds: readonly (string | undefined)[]): string[] {
  return KINDS.flatMap((kind) => {
    const names = kinds.flatMap((each, index) => (each === kind ? `cell=${index + 1}` : []));
    if (names.length === 0) return [];
    const other = kind === "code" ? "markdown" : "code";
    const verb = names.length > 1 ? "are" : "is";
    return `${names.join(", ")} ${verb} ${kind}. For ${other}, send "cell_type": "${other}" in the edit.`;
  });
}
