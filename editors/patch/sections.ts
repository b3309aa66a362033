// Cuts a patch into one section for each file.
import { clip } from "../../core/api.ts";

export interface Section {
  /** A file that is deleted and then added again is `Replace`d, so that it stays the same file. */
  readonly action: "Add" | "Update" | "Delete" | "Replace";
  readonly path: string;
  to?: string;
  readonly rows: string[];
}

const HEADER = /^\*\*\* (Add|Update|Delete) File: *(\S.*?)\s*$/s;
const MOVE = /^\*\*\* Move to: *(\S.*?)\s*$/s;
/** What is left of a shell command or a code block around a patch. */
const WRAPPING = /^\s*((apply_?patch *)?<< *['"]?\w+['"]?|EOF|PATCH|```\w*)?\s*$/;

export const quote = (row: string): string => JSON.stringify(clip(row, 60));

/** The paths in a patch that may be half streamed. */
export function namedPaths(input: string): string[] {
  return input.split("\n").flatMap((row) => HEADER.exec(row)?.[2] ?? MOVE.exec(row)?.[1] ?? []);
}

export function sectionsOf(input: string): Section[] {
  const sections: Section[] = [];
  for (const row of bodyOf(input)) {
    const [, action, path = ""] = HEADER.exec(row) ?? [];
    const to = MOVE.exec(row)?.[1];
    const open = sections.at(-1);
    if (action) {
      const deleted = action === "Add" ? sections.findIndex((one) => one.action === "Delete" && one.path === path) : -1;
      if (deleted >= 0) sections.splice(deleted, 1);
      sections.push({ action: deleted >= 0 ? "Replace" : (action as Section["action"]), path, rows: [] });
    } else if (to && open?.action === "Update" && open.rows.length === 0) open.to = to === open.path ? undefined : to;
    else if (open && open.action !== "Delete") open.rows.push(row);
    else if (row.trim() !== "")
      throw new Error(`${quote(row)} belongs to no file. Start each with "*** Add File: PATH", Update or Delete.`);
  }
  if (sections.length === 0) throw new Error("The patch names no file.");
  // Empty rows only part one section from the next.
  for (const { rows } of sections) while (rows.at(-1) === "") rows.pop();
  return sections;
}

function bodyOf(input: string): string[] {
  const rows = input.split(/\r?\n/);
  const first = rows.findIndex((row) => !WRAPPING.test(row));
  const last = rows.findLastIndex((row) => !WRAPPING.test(row));
  if (rows[first]?.trim() !== "*** Begin Patch") throw new Error('The first line must be "*** Begin Patch".');
  // Without it, the patch may have been cut short.
  if (rows[last]?.trim() !== "*** End Patch") throw new Error('The last line must be "*** End Patch".');
  return rows.slice(first + 1, last);
}
