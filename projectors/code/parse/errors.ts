import { type Fault, quoted, type Span, unexpected } from "./fault.ts";
import type { Grammar } from "./languages.ts";
import { lastLineOf, type Node, type Parsed } from "./parser.ts";

const UNPARSED = "this does not parse";
const SHELL_CLOSERS = /^(fi|done|esac|then|do|else|elif|})$/;
const CLAUSES = ["elif_clause", "else_clause", "except_clause", "finally_clause"];

/** What the grammar could not parse, in order. */
export function errorsOf({ tree, text }: Parsed): Fault[] {
  const faults: Fault[] = [];
  for (const pending = tree.rootNode.hasError ? [tree.rootNode] : []; pending.length > 0; ) {
    const node = pending.pop()!;
    const inner = (node.children as Node[]).filter((child) => child.hasError || (child.isError && !node.isError));
    for (const child of inner.reverse()) pending.push(child);
    const line = node.startPosition.row + 1;
    if (inner.length > 0) {
      if (node.isError) faults.push({ line, last: lastLineOf(node), what: UNPARSED, outer: true });
    } else if (node.isMissing) faults.push({ line, what: `missing ${node.isNamed ? node.type : quoted(node.type)}` });
    else {
      const last = lastLineOf(node);
      const isShort = node.isError && last === line;
      faults.push({ line, last, what: isShort ? unexpected(text.slice(node.startIndex)) : UNPARSED });
    }
  }
  return faults;
}

/** The errors that a grammar lets through although line edits often make them. `span` is where to look. */
export function lapsesOf(grammar: Grammar, { tree: { rootNode } }: Parsed, span: Span): Fault[] {
  const stray = (node: Node): Fault => ({ line: node.startPosition.row + 1, what: `extra ${quoted(node.text)}` });
  switch (grammar) {
    case "python": {
      const [from, to] = [span.first - 1, span.last + 1].map((row) => ({ row: Math.max(0, row), column: 0 }));
      const blocks = rootNode.descendantsOfType("block", from, to) as Node[];
      return [rootNode, ...blocks].flatMap(indentationFaults).sort((a, b) => a.line - b.line);
    }
    case "ruby":
      return (rootNode.namedChildren as Node[])
        .filter((node) => node.type === "identifier" && node.text === "end")
        .map(stray);
    case "go":
      return (rootNode.namedChildren as Node[])
        .filter((node) => node.type.endsWith("_statement"))
        .map((node) => ({ line: node.startPosition.row + 1, what: "a statement outside any function" }));
    case "bash":
      return (rootNode.descendantsOfType("command_name") as Node[])
        .filter((node) => SHELL_CLOSERS.test(node.text))
        .map(stray);
    default:
      return [];
  }
}

function indentationFaults(block: Node): Fault[] {
  const statements = (block.namedChildren as Node[]).filter((node) => !node.isExtra);
  const isModule = block.type === "module";
  if (statements.length === 0) {
    return isModule ? [] : [{ line: block.startPosition.row + 1, what: "no indented block follows" }];
  }
  const column = isModule ? 0 : statements[0]!.startPosition.column;
  return statements
    .filter((node, index) => node.startPosition.row > (statements[index - 1]?.endPosition.row ?? -1))
    .flatMap((node) => [node, ...(node.namedChildren as Node[]).filter((child) => CLAUSES.includes(child.type))])
    .filter(({ startPosition }) => startPosition.column !== column)
    .map(({ startPosition }) => ({ line: startPosition.row + 1, what: "indentation does not match its block" }));
}
