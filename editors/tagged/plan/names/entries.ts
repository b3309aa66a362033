// Small questions about the entries of an outline.
import type { Document, EditContext, Named, OutlineEntry, Range, TextFile } from "../../../../core/api.ts";
import { parseDocument } from "../../../../core/editing.ts";

export type Entries = readonly OutlineEntry[];
export type Extent = Pick<OutlineEntry, "lines" | "span">;

export const headOf = ({ line, lines }: Pick<OutlineEntry, "line" | "lines">): number => line ?? lines[0];

export const parentOf = (entry: OutlineEntry, entries: Entries): OutlineEntry | undefined =>
  entries[entry.parent ?? -1];

/** The entry, after those that hold it. */
export function pathOf(entry: OutlineEntry | undefined, entries: Entries): OutlineEntry[] {
  return entry ? [...pathOf(parentOf(entry, entries), entries), entry] : [];
}

export function fullNameOf(entry: OutlineEntry | undefined, entries: Entries): string {
  return pathOf(entry, entries)
    .map(({ name }) => name)
    .join(".");
}

/** Without a comma at its end, which comes and goes with its neighbours. */
export function textOf({ lines, span }: Extent, document: Document): string {
  return span ? document.text.slice(...span) : document.slice(lines).replace(/,?\n?$/, "");
}

export async function entriesOf(file: TextFile, context: EditContext): Promise<Entries> {
  return (await context.outline(file))?.entries ?? [];
}

/** What some text declares by itself, in the language of `file`. */
export function entriesIn(text: string, file: TextFile, context: EditContext): Promise<Entries> {
  return entriesOf({ ...file, document: parseDocument(text) }, context);
}

/** A run of names has the depth, comments and decorators of its first. */
export function leaderOf({ name, place, line, depth, decorators, element, comments }: Named, lines: Range): Named {
  const above = comments?.filter(([first]) => first < (line ?? 0));
  return { name, place, lines, line, depth, decorators, element, comments: above };
}
