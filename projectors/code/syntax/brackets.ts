// A parser notices a lost brace only at the end of the file. Counting finds it, even in text that the grammar
// does not understand, and indentation tells which one it was.

import type { Fault, Span } from "../parse/fault.ts";
import type { Grammar } from "../parse/languages.ts";
import type { Node, Parsed } from "../parse/parser.ts";

const PAIRS = ["{}", "()", "[]"];
const TOKENS = ["{", "${", "#{", "}", "(", ")", "[", "]"];
const ENDS = ["end", "fi", "done", "esac"];

interface Bracket {
  readonly char: string;
  readonly line: number;
  readonly column: number;
}

/** The pairs whose count of opening less closing characters differs, strings and comments included. */
export function upsetPairs(grammar: Grammar, before: string, after: string): string[] {
  const surplus = (text: string, [open, close]: string): number => text.split(open!).length - text.split(close!).length;
  // A pattern of a shell's `case` ends in a lone parenthesis, and a URL in CSS may hold one.
  return (grammar === "bash" || grammar === "css" ? ["{}"] : PAIRS).filter(
    (pair) => surplus(before, pair) !== surplus(after, pair),
  );
}

/** The bracket that a change within `span` left without a partner. */
export function unmatchedBracket(before: Parsed, after: Parsed, pairs: string[], span: Span): Fault | undefined {
  if (pairs.length === 0) return undefined;
  const [old, now] = [bracketsOf(before), bracketsOf(after)];
  for (const pair of pairs) {
    const [was, is] = [surplusOf(old, pair), surplusOf(now, pair)];
    if (Math.abs(is) <= Math.abs(was)) continue;
    const line = culprit(now, pair, is > was, after.text.split("\n"), span);
    return { line, what: is > was ? `unclosed "${pair[0]}"` : `extra "${pair[1]}"` };
  }
  return undefined;
}

/** Moves a fault that lies past the change to the first `end`, `fi` or the like that is indented unlike its block. */
export function misplacedEnd({ tree, text }: Parsed, fault: Fault, span: Span): Fault | undefined {
  if (fault.line <= span.last + 1) return undefined;
  const lines = text.split("\n");
  for (const end of tree.rootNode.descendantsOfType(ENDS) as Node[]) {
    const { row, column } = end.startPosition;
    if (row + 1 < span.first || row >= fault.line) continue;
    const opened = end.parent!.startPosition.row + 1;
    if (end.parent!.isError || opened > span.last + 1) continue;
    const overhang = column === lines[row]!.search(/\S/) ? column - lines[opened - 1]!.search(/\S/) : 0;
    if (end.isMissing || overhang < 0) return { line: opened, what: `this block has no "${end.type}"` };
    if (overhang > 0) return { line: row + 1, what: `extra "${end.type}"` };
  }
  return undefined;
}

export function bracesBalance(parsed: Parsed): boolean {
  return surplusOf(bracketsOf(parsed), "{}") === 0;
}

function surplusOf(brackets: Bracket[], [open, close]: string): number {
  return brackets.reduce((sum, { char }) => sum + Number(char === open) - Number(char === close), 0);
}

function bracketsOf({ tree }: Parsed): Bracket[] {
  return (tree.rootNode.descendantsOfType(TOKENS) as Node[])
    .filter((node) => !node.isMissing)
    .map(({ type, startPosition: { row, column } }) => ({ char: type.at(-1)!, line: row + 1, column }));
}

/** The line of the first bracket near the change that is indented unlike its partner, or else of one that has none. */
function culprit(brackets: Bracket[], pair: string, unclosed: boolean, lines: string[], span: Span): number {
  const indents = lines.map((line) => line.search(/\S/));
  // A line that ends a list begun above, such as `    b) {`, counts as indented like that beginning.
  const levels = [...indents];
  const stacks = new Map(PAIRS.map((key) => [key, [] as number[]]));
  let lastWritten: number | undefined;
  for (const { char, line, column } of brackets) {
    const key = PAIRS.find((key) => key.includes(char))!;
    if (char === key[0]) {
      stacks.get(key)!.push(line);
      continue;
    }
    const opened = stacks.get(key)!.pop();
    if (key === pair && line >= span.first) {
      if (line <= span.last) lastWritten = line;
      if (opened === undefined) return lastWritten ?? line;
      const overhang = column === indents[line - 1] ? column - levels[opened - 1]! : 0;
      if (opened <= span.last + 1 && (unclosed ? overhang < 0 : overhang > 0)) return unclosed ? opened : line;
    }
    if (opened !== undefined) levels[line - 1] = Math.min(levels[line - 1]!, levels[opened - 1]!);
  }
  return (unclosed ? stacks.get(pair)!.at(-1) : undefined) ?? span.first;
}
