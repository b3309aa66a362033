// The indentation of text that is put at a name.
import type { Document, Named } from "../../../../core/api.ts";
import type { Use } from "../../seen/numbered-place.ts";
import { depthOf, isBlank } from "../indent.ts";
import { headOf } from "./entries.ts";

export const indentAt = (document: Document, line: number): string =>
  document.line(line).slice(0, depthOf(document.line(line)));

/** Lines with one indentation in place of another. One that stands further out, as a directive may, stays. */
export function withIndent(lines: readonly string[], from: string, to: string): string[] {
  return lines.map((line) => (isBlank(line) || !line.startsWith(from) ? line : to + line.slice(from.length)));
}

/**
 * Typed lines for a language that nests by indentation. Text at the margin is shifted if it replaces a nested
 * declaration, or if the lines below it would become its own.
 */
export function shiftedFromMargin(
  lines: readonly string[],
  named: Named,
  use: Use,
  document: Document,
): readonly string[] {
  const indent = indentAt(document, headOf(named));
  const first = lines.findIndex((line) => !isBlank(line));
  if (indent === "" || first < 0 || depthOf(lines[first]!) > 0) return lines;
  let next = named.lines[1] + 1;
  while (next <= document.lineCount && (isBlank(document.line(next)) || /^#/.test(document.line(next)))) next++;
  if (use === "after" && (next > document.lineCount || indentAt(document, next) === "")) return lines;

  // Text that was copied from its first visible character lacks only the first line's indentation.
  const later = lines.slice(first + 1).filter((line) => !isBlank(line));
  const leaders = document.lines([named.lines[0], headOf(named) - 1]).map((line) => line.trimStart()[0]);
  const secondDepth = indent.length + (leaders.includes(lines[first]![0]) ? 0 : 1);
  const isCopied =
    !named.element && depthOf(later[0] ?? "") >= secondDepth && later.every((line) => line.startsWith(indent));
  return isCopied ? lines.with(first, indent + lines[first]) : withIndent(lines, "", indent);
}
