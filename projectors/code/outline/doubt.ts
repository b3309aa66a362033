// Past a syntax error a parser guesses. Its lines for a declaration are trusted only if indentation agrees.
import { errorsOf, lapsesOf } from "../parse/errors.ts";
import type { Grammar } from "../parse/languages.ts";
import type { Lines } from "../parse/lines.ts";
import { lastLineOf, type Node, type Parsed } from "../parse/parser.ts";
import type { Declaration } from "./types.ts";

const CLOSER = /^\s*([}\])]|end\b)/;
const LONE_CLOSER = /^\s*(\}|end);?\s*$/;
const LOST_CLOSER = /^missing "([}\])`"']|end|fi|done|esac)"$/;
/** Blank lines, comments and directives, whose indentation says nothing. */
const NOT_CODE = /^\s*($|#|\/[/*]|\*|--)/;

/** Whether a syntax error may have moved an end of each declaration. */
export function doubtsOf(grammar: Grammar, parsed: Parsed, lines: Lines, all: readonly Declaration[]): boolean[] {
  const faults = [...errorsOf(parsed), ...lapsesOf(grammar, parsed, { first: 1, last: lines.all.length })];
  const lastFault = faults.reduce((most, { line, last = line }) => Math.max(most, last), 0);
  const unparsed = new Uint8Array(lines.all.length + 2);
  for (const { line, last = line, what } of faults) {
    if (last > line || LOST_CLOSER.test(what)) unparsed.fill(1, line, last + 1);
  }
  const indentOf = ({ first }: Declaration): number => lines.indentOf(first);

  return all.map((declaration, index) => {
    const { first, last, path } = declaration;
    if (first > lastFault) return false;
    if (unparsed.subarray(first, last + 1).includes(1)) return true;
    const indent = indentOf(declaration);
    if (grammar !== "python" && CLOSER.test(lines.line(last)) && lines.indentOf(last) !== indent) return true;
    let next = last + 1;
    while (next <= lines.all.length && NOT_CODE.test(lines.line(next))) next++;
    if (lines.indentOf(next) > indent) return true;
    // It may have swallowed its neighbours. A namespace's members are often not indented.
    if (declaration.label.startsWith("namespace ")) return false;
    for (let at = index + 1; all[at] && all[at]!.path.length > path.length; at++) {
      if (all[at]!.first > first && indentOf(all[at]!) <= indent) return true;
    }
    const endsEarlier = (line: string): boolean => LONE_CLOSER.test(line) && line.search(/\S/) <= indent;
    return grammar !== "python" && lines.all.slice(first, last - 1).some(endsEarlier);
  });
}

/** The longest stretch that the parser gave up on. One within a line hides little, and C is full of those. */
export function unparsedLines(parsed: Parsed): string | undefined {
  const { rootNode } = parsed.tree;
  const errors = rootNode.hasError ? (rootNode.descendantsOfType("ERROR") as Node[]) : [];
  const [longest] = errors
    .map((node) => [node.startPosition.row + 1, lastLineOf(node)] as const)
    .filter(([first, last]) => last > first)
    .sort((a, b) => b[1] - b[0] - (a[1] - a[0]));
  return (
    longest?.join("-") ??
    errorsOf(parsed)
      .find(({ what }) => LOST_CLOSER.test(what))
      ?.line.toString()
  );
}
