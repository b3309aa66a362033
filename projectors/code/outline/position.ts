import type { Range } from "../../../core/api.ts";
import type { Declaration, OutlineBounds } from "./types.ts";

/** The line of a part that is `LINE:COLUMN`, as compilers print it. */
export function lineOfPosition(part: string): number | undefined {
  return /^\d{1,15}:\d+:?$/.test(part) ? Math.max(1, Number.parseInt(part, 10)) : undefined;
}

/** The innermost declaration that holds a line, or else the lines on each side of it. */
export function linesAround(declarations: readonly Declaration[], line: number, bounds: OutlineBounds): Range {
  const holder = declarations.findLast(({ first, last, minor }) => !minor && first <= line && line <= last);
  if (holder && holder.last - holder.first < bounds.wholeLines) return [holder.first, holder.last];
  return [Math.max(1, line - bounds.around), line + bounds.around];
}
