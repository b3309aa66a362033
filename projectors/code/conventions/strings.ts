// Where a line begins inside a string, its indentation is data. This finds such lines by a file's grammar.
import type { MultilineString } from "../../../core/api.ts";
import { codeOf } from "../parse/component.ts";
import type { Grammar } from "../parse/languages.ts";
import { lastLineOf, type Node, parse, terminated } from "../parse/parser.ts";

const HEREDOCS = ["heredoc_body", "heredoc", "nowdoc"];
const STRINGS = [
  ...["string", "string_literal", "raw_string", "raw_string_literal", "template_string", "template_literal_type"],
  ...["verbatim_string_literal", "interpolated_string_expression", "encapsed_string", "ansi_c_string", "regex"],
  ...HEREDOCS,
];

/** The strings that span lines, or undefined if the text does not parse well enough to say. */
export default async function stringsByGrammar(source: {
  language: Grammar | "component";
  text: string;
}): Promise<MultilineString[] | undefined> {
  const { grammar, code } = codeOf(source.language, source.text);
  const { tree } = await parse(grammar, terminated(code));
  try {
    const errors = tree.rootNode.hasError ? (tree.rootNode.descendantsOfType("ERROR") as Node[]) : [];
    if (errors.some((node) => lastLineOf(node) > node.startPosition.row + 1)) return undefined;
    const types = grammar === "ruby" ? [...STRINGS, "subshell", "comment"] : STRINGS;
    return (tree.rootNode.descendantsOfType(types) as Node[]).flatMap((node) => {
      if (!node.isNamed || node.startPosition.row === node.endPosition.row) return [];
      // A shell's heredoc starts on its own first line, and ends before the word that closes it.
      const isShell = grammar === "bash" && node.type === "heredoc_body";
      // Ruby's `=begin` is a comment only at the margin.
      const first = node.startPosition.row + (isShell || node.type === "comment" ? 1 : 2);
      const last = isShell ? node.endPosition.row + 1 : lastLineOf(node);
      return first <= last ? [{ lines: [first, last] as const, shifts: shifts(node, grammar, code) }] : [];
    });
  } finally {
    tree.delete();
  }
}

/** Docstrings, text blocks and their like, whose common indentation is no part of their value. */
function shifts(node: Node, grammar: Grammar, code: string): boolean {
  const { type, startIndex, parent } = node;
  switch (grammar) {
    case "python":
      return parent?.type === "expression_statement" && parent.childCount === 1;
    case "java":
    case "c-sharp":
      return /^\$*"""/.test(code.slice(startIndex, startIndex + 6));
    case "php":
      return HEREDOCS.includes(type) || HEREDOCS.includes(parent?.type ?? "");
    case "ruby": {
      const opener = code.slice(code.lastIndexOf("\n", startIndex - 1) + 1, startIndex);
      return type === "heredoc_body" && opener.includes("<<~") && !/<<-?["'A-Z]/.test(opener);
    }
    default:
      return false;
  }
}
