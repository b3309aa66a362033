import { clip, count, type TextProjection } from "../../core/api.ts";
import { isMain } from "./clutter.ts";
import type { Heading } from "./sections.ts";
import { closest } from "./tree.ts";

/** A row for each heading of the content, with the selector that opens it. The deepest go first if there is no room. */
export function outlineOf(all: readonly Heading[], maxBytes: number): TextProjection {
  const inMain = all.filter(({ element }) => closest(element, isMain));
  const headings = (inMain.length > 0 ? inMain : all).filter(
    ({ element }) => !closest(element, ({ tagName }) => tagName === "nav" || tagName === "footer"),
  );
  const levels = [...new Set(headings.map(({ level }) => level))].sort();
  const rowsTo = (deepest: number): string[] =>
    headings
      .filter(({ level }) => level <= deepest)
      .map(({ level, id, title }) => `${" ".repeat(levels.indexOf(level))}#${id} ${clip(title, 120)}`);
  // A title alone would be no outline, so two levels always stay.
  const fitting = levels.findLast((level, at) => at < 2 || Buffer.byteLength(rowsTo(level).join("\n")) <= maxBytes);
  const rows = rowsTo(fitting ?? 0);
  const left = headings.length - rows.length;
  return {
    kind: "outline; each #id is a selector",
    text: rows.join("\n") || "No headings found.",
    omissions: left > 0 ? [{ what: count(left, "deeper heading"), part: "outline=all" }] : [],
  };
}
