// To parse a file costs a thousand times as much as to search it, so a name's uses are told from its declarations by
// the shape of the line. These guesses only choose what is parsed first.

import { escapeRegExp } from "../find/phrase.ts";

/** How much of a line is looked at, on each side of the name. */
const REACH = 160;
/** Before a use: an operator, an open bracket or string, or a word that takes an expression or a module. */
const USE_BEFORE =
  /[=([{"'`!?|+]|^\s*(\/[/*]|\*|--)|\b(import|from|use|using|new|return|await|throw|raise|yield|if|extends|implements)\s/;
/** Brackets that have closed again, as in a Go method's receiver, an attribute or `pub(crate)`. */
const CLOSED = /\([^()]*\)|\[[^[\]]*\]/g;
/** After a name that nothing declares: the start of a value or of a body, or parameters that no `;` or `,` ends. */
const DEFINITION_AFTER = /^["']?\??\s*(:|=[^=]|\{)|^\s*(<.*>)?\((.*\{|[^)]*$|.*\)\s*(:|->|const\b))/;

export function guessesFor(name: string): Record<"mentions" | "declares", (text: string) => boolean> {
  const word = new RegExp(`(?<!\\w)${escapeRegExp(name)}(?!\\w)`, "g");
  return {
    mentions: (text) => text.includes(name) && text.search(word) >= 0,
    declares(text) {
      for (const { index } of text.matchAll(word)) {
        const before = text
          .slice(Math.max(0, index - REACH), index)
          .split("\n")
          .at(-1)!;
        const after = text.slice(index + name.length, index + name.length + REACH).split("\n")[0]!;
        if (looksDeclared(before.replace(CLOSED, "").replace(/^\s*["']$/, ""), after)) return true;
      }
      return false;
    },
  };
}

function looksDeclared(before: string, after: string): boolean {
  if (USE_BEFORE.test(before)) return false;
  // A keyword or a type comes first, as in `def name` or `int *name`. A colon or a comma there makes it a type or an item.
  const lead = before.replace(/(\w+(\.|::?))*$/, "");
  if (/[\w>#*&][\s*&$]+$/.test(lead)) return true;
  return lead.trim() === "" && DEFINITION_AFTER.test(after);
}
