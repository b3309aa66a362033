// The grammar lets a heredoc end at its word wherever that stands. A shell wants the word alone on its line.
import type { Change, Document } from "../../../core/api.ts";
import type { Fault } from "../parse/fault.ts";

const OPENER = /(?<!<)<<(-?)[ \t]*\\?(['"]?)([A-Za-z_][\w.-]*)\2/g;
const MAX_HEREDOCS = 200;

/** A closing word that a change leaves with blanks around it, so that the heredoc runs on. */
export function unendedHeredoc({ before, after }: Change): Fault | undefined {
  const now = missedEnds(after);
  if (now.length === 0) return undefined;
  const old = missedEnds(before).map((line) => before.line(line));
  const line = now.length > old.length ? (now.find((line) => !old.includes(after.line(line))) ?? now[0]) : undefined;
  return line ? { line, what: "a heredoc ends only at its word alone, with no spaces around it" } : undefined;
}

function missedEnds(document: Document): number[] {
  const missed: number[] = [];
  let bodyEnd = 0;
  for (const { index, 1: dash, 3: word } of [...document.text.matchAll(OPENER)].slice(0, MAX_HEREDOCS)) {
    const top = document.lineAt(index);
    const lead = document.text.slice(document.offsetOf(top), index);
    // In a comment, a string or a sum it opens nothing.
    if (top <= bodyEnd || /(^|\s)#|\(\(/.test(lead) || /['"]/.test(lead.replace(/"[^"]*"|'[^']*'|"\$\(/g, "")))
      continue;
    const [end] = document.findLines([word!], { top: top + 1, trim: true });
    if (end === undefined) continue;
    bodyEnd = end;
    if ((dash ? document.line(end).replace(/^\t+/, "") : document.line(end)) !== word) missed.push(end);
  }
  return missed;
}
