import type { Change, Splice } from "../../../core/api.ts";
import { definitionsOf } from "./markdown.ts";

const folded = (text: string): string => text.toLowerCase().replace(/\s+/g, " ");

/** Puts back the link and footnote definitions that went with a section, if the document still refers to them. */
export function keepDefinitions(change: Change): Change {
  const { before, after } = change;
  const defined = new Set(definitionsOf(after.text.split("\n")).map(({ label }) => folded(label)));
  const text = folded(after.text);
  const lost = definitionsOf(before.text.split("\n")).filter(
    ({ label }) => !defined.has(folded(label)) && text.includes(`[${folded(label)}]`),
  );
  if (lost.length === 0) return change;
  const newLines = ["", ...lost.flatMap(({ lines }) => before.lines(lines))];
  const foot: Splice = { startLine: after.lineCount + 1, deleteCount: 0, newLines };
  return change.compose(after.splice([foot]));
}
