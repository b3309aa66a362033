// The blank lines after a YAML `|+` scalar are part of its value, so closing up or spacing out must leave them be.
import type { Change, Document, Range, Splice } from "../../../core/api.ts";
import { lengthOf } from "../../../core/editing.ts";

const HEADER = /^( *(?:- +)*)(?:(\S.*?): +)?(?:[&!]\S* +)*[|>]\d?\+\d?[ \t]*(?:#.*)?$/;

/** Gives each such scalar whose text is as it was the blank lines that it had. */
export function keepBlankLines(change: Change): Change {
  const { before, after } = change;
  if (!/[|>]\d?\+/.test(before.text)) return change;
  const old = Map.groupBy(scalarsIn(before), ({ text }) => text);
  const splices = scalarsIn(after).flatMap(({ text, blanks }): Splice[] => {
    const counts = old.get(text)?.map(({ blanks }) => lengthOf(blanks)) ?? [];
    if (counts.length === 0 || counts.includes(lengthOf(blanks))) return [];
    return [{ startLine: blanks[0], deleteCount: lengthOf(blanks), newLines: Array(counts[0]).fill("") }];
  });
  // An edit of nothing but blank lines means to change them.
  const isMeant = before.text.replace(/\n+/g, "\n") === after.text.replace(/\n+/g, "\n");
  return splices.length > 0 && !isMeant ? change.compose(after.splice(splices)) : change;
}

function scalarsIn(document: Document): { text: string; blanks: Range }[] {
  const scalars = [];
  for (let line = 1; line <= document.lineCount; line++) {
    const [, lead, key] = (document.line(line).length < 1000 && HEADER.exec(document.line(line))) || [];
    if (lead === undefined) continue;
    // Its text lies deeper than its key or, where it has none, than its dash.
    const depth = key ? lead.length : lead.lastIndexOf("-");
    const first = line;
    let last = line;
    for (; line < document.lineCount; line++) {
      const indent = document.line(line + 1).search(/\S/);
      if (indent >= 0 && indent <= depth) break;
      if (indent >= 0) last = line + 1;
    }
    scalars.push({ text: document.slice([first, last]).replace(/^ +/gm, ""), blanks: [last + 1, line] as const });
  }
  return scalars;
}
