// Reads the rows of an update.
import type { Splice } from "../../core/api.ts";
import { quote } from "./sections.ts";

export interface Hunk {
  /** The lines after `@@`, outermost first. */
  readonly scopes: string[];
  /** The context and the removed lines, as the file must have them. */
  readonly old: string[];
  /** Numbered from 0, at the first of `old`. */
  readonly splices: (Splice & { deleteCount: number; newLines: string[] })[];
  endsFile?: boolean;
  /** It had a unified diff's header, so it was meant for some line, and not for the end. */
  isNumbered?: boolean;
}

/** A unified diff's numbers say nothing that can be trusted here. */
const SCOPE = /^@@(?: -\d+(?:,\d+)? \+\d+(?:,\d+)? @@.*| (.*?)(?: @@)?)?$/s;

export function hunksOf(rows: readonly string[]): Hunk[] {
  const hunks: Hunk[] = [];
  const open = (): Hunk => hunks[hunks.push({ scopes: [], old: [], splices: [] }) - 1]!;
  for (const row of rows) {
    let hunk = hunks.at(-1);
    const scope = SCOPE.exec(row.trimEnd());
    if (scope) {
      if (!hunk || hunk.old.length + hunk.splices.length > 0) hunk = open();
      if (scope[1]) hunk.scopes.push(scope[1].trim());
      else hunk.isNumbered = /\d/.test(row);
    } else if (row.trimEnd() === "*** End of File" && hunk) hunk.endsFile = true;
    else if (!/^[-+ ]|^$/.test(row))
      throw new Error(`${quote(row)} must start with a space for context, or with - or +.`);
    else if (row !== "" || (hunk && !hunk.endsFile)) take(row, hunk && !hunk.endsFile ? hunk : open());
  }
  return hunks.filter(({ old, splices }) => old.length + splices.length > 0);
}

/** An empty row is a blank line of context that has lost its space. */
function take(row: string, { old, splices }: Hunk): void {
  const [sign, text] = [row[0], row.slice(1)];
  if (sign === "+" || sign === "-") {
    const last = splices.at(-1);
    const isGoingOn = last && last.startLine + last.deleteCount === old.length;
    const splice = isGoingOn ? last : { startLine: old.length, deleteCount: 0, newLines: [] as string[] };
    if (!isGoingOn) splices.push(splice);
    if (sign === "+") splice.newLines.push(text);
    else splice.deleteCount++;
  }
  if (sign !== "+") old.push(text);
}
