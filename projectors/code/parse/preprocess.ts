// The grammars know nothing of what a preprocessor does, and one macro can derail them for a whole class.
// What would confuse them becomes spaces, so every line and column stays where it was.
import type { Grammar } from "./languages.ts";

const CONDITION = /^[ \t]*#[ \t]*(if|el(?:se|if)|endif)/;
const MACRO = String.raw`[A-Z][A-Z\d]*_[A-Z\d_]*`;
const DECORATIONS = [
  // Q_OBJECT, alone on its line.
  String.raw`^[ \t]*${MACRO}[ \t]*$`,
  // class LIB_EXPORT Name
  String.raw`(?<=\b(?:class|struct) )[A-Z][A-Z\d_]+(?= (?!final\b)\w+(?: final)?\s*[:{])`,
  // void lock(Mutex* mu), with LOCKS_EXCLUDED(mu) on the next line
  String.raw`^(?<=^(?![ \t]*(?:${MACRO}|#))[^/\n]*\)(?: const)?\n)[ \t]+(?!TEST|TYPED_)${MACRO}\([^()\n]*\)(?= ?[;{])`,
  // LIB_API int name(
  String.raw`^[ \t]*${MACRO}(?= [\w:]+[ *&]+[a-zA-Z_])`,
];
const DECORATION = new RegExp(DECORATIONS.join("|"), "gm");
/** The grammar ends a macro at a comment inside it. */
const DEFINITION = /^[ \t]*#[ \t]*define\b(?:.*\\\n)*.*/gm;
/** The shell grammar derails at `[ \( a \) ]`, but takes the same words as a command's arguments. */
const SHELL_TEST = /(?<!\S)\[( (?:[^[\]\n\\]|\\.)*)\]/gs;

export const blank = (text: string): string => text.replace(/[^\n]/g, " ");

export function preprocess(grammar: Grammar, text: string): string {
  if (grammar === "bash")
    return text.replace(SHELL_TEST, (test, inner) => (test.includes("\\(") ? `:${inner} ` : test));
  if (grammar === "c-sharp") return withoutConditions(text);
  if (grammar !== "cpp") return text;
  return withoutConditions(text)
    .replace(DEFINITION, (definition) => definition.replace(/\/\*.*?\*\//g, blank))
    .replace(DECORATION, blank);
}

/** Keeps every branch, but for one that opens or closes the same brackets as the first. */
function withoutConditions(text: string): string {
  const lines = text.split("\n");
  /** For each open condition, the indexes of its directives. */
  const open: number[][] = [];
  const surplus = (from: number, to: number): number => {
    const branch = lines.slice(from, to).join("");
    return branch.split(/[{(]/).length - branch.split(/[})]/).length;
  };
  lines.forEach((line, index) => {
    const word = CONDITION.exec(line)?.[1];
    if (word === "if") open.push([]);
    if (word) open.at(-1)?.push(index);
    const marks = word === "endif" ? (open.pop() ?? []) : [];
    const opened = marks.length > 2 ? surplus(marks[0]!, marks[1]!) : 0;
    marks.forEach((mark, branch) => {
      const next = marks[branch + 1] ?? mark + 1;
      let end = branch > 0 && opened !== 0 && surplus(mark, next) === opened ? next : mark + 1;
      while (lines[end - 1]!.endsWith("\\") && end < lines.length) end++;
      for (let at = mark; at < end; at++) lines[at] = blank(lines[at]!);
    });
  });
  return lines.join("\n");
}

/** The first line, from `first`, such that the lines up to `last` hold no part of a condition without the rest. */
export function afterStrayConditions(lines: readonly string[], first: number, last: number): number {
  const closed: number[] = [];
  for (let line = last; line >= first; line--) {
    const word = CONDITION.exec(lines[line - 1]!)?.[1];
    if (word === "endif") closed.push(line);
    else if (word && closed.length === 0) return line + 1;
    else if (word === "if") closed.pop();
  }
  return closed.length > 0 ? closed[0]! + 1 : first;
}
