// Where a line begins inside a string, its indentation is data. This finds such lines by a file's grammar.
import type { Range } from "../../../core/api.ts";
import { codeOf } from "../parse/component.ts";
import type { Grammar } from "../parse/languages.ts";
import { lastLineOf, type Node, parse } from "../parse/parser.ts";

const HEREDOCS = ["heredoc_body", "heredoc", "nowdoc"];
const STRINGS = [
  ...["string", "string_literal", "raw_string", "raw_string_literal", "template_string", "template_literal_type"],
  ...[
    "verbatim_string_literal",
    "interpolated_string_expression",
    "encapsed_string",
    "ansi_c_string",
    "regex",
    "subshell",
  ],
  ...HEREDOCS,
];

/** The lines that begin inside a string, or undefined if the text does not parse well enough to say. */
export default async function linesInStrings(source: {
  language: Grammar | "component";
  text: string;
}): Promise<Range[] | undefined> {
  const { grammar, code } = codeOf(source.language, source.text);
  const { tree } = await parse(grammar, code.endsWith("\n") ? code : `${code}\n`);
  try {
    const strings = (tree.rootNode.descendantsOfType(STRINGS) as Node[]).filter(
      // In Ruby a subshell is a string in backticks.
      (node) => node.isNamed && (node.type !== "subshell" || grammar === "ruby"),
    );
    const errors = tree.rootNode.hasError ? (tree.rootNode.descendantsOfType("ERROR") as Node[]) : [];
    if (errors.some((node) => lastLineOf(node) > node.startPosition.row + 1)) return undefined;
    return strings.flatMap((node): Range[] => {
      // A shell's heredoc starts on its own first line, and ends before the word that closes it.
      const isShell = grammar === "bash" && node.type === "heredoc_body";
      const first = node.startPosition.row + (isShell ? 1 : 2);
      const last = isShell ? node.endPosition.row + 1 : lastLineOf(node);
      return first <= last ? [[first, last]] : [];
    });
  } finally {
    tree.delete();
  }
}
