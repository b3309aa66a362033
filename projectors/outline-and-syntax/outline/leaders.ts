import type { Grammar } from "../languages.ts";
import { lastLineOf, type Node } from "../parser.ts";

/** These apply across blank lines too. */
const DECORATORS = ["decorator", "attribute_item"];
/** Nodes that belong to the declaration below them. */
export const LEADERS = ["comment", "line_comment", "block_comment", "preproc_pragma", ...DECORATORS];
/** A shebang, and Rust's comments on the enclosing module. */
const ABOUT_THE_FILE = /^(#!|\/[/*]!\s)/;
/** Sorbet's type of the Ruby method below. */
const SIGNATURE = /^sig ?(\{|do\b)/;
const SPACE = /\s*/y;

/** The runs of comments and decorators in a file, which must be added in order. */
export class Leaders {
  private readonly grammar: Grammar;
  private readonly sourceLines: readonly string[];
  private readonly text: string;
  /** From the row that a run leads to, to its first line. */
  private readonly firstLines = new Map<number, number>();
  /** Where the text resumes after the latest leader. */
  private resumesAt = -1;

  /** `text` is `source` as it was parsed, with its directives and macros blanked. */
  constructor(grammar: Grammar, source: string, text: string) {
    this.grammar = grammar;
    this.sourceLines = source.split("\n");
    this.text = text;
  }

  /** Says whether the node is of a kind that leads. */
  add(node: Node): boolean {
    const { grammar, text } = this;
    const startsLike = (pattern: RegExp): boolean => pattern.test(text.slice(node.startIndex, node.startIndex + 6));
    const isSignature = grammar === "ruby" && node.type === "call" && startsLike(SIGNATURE);
    if (!isSignature && !LEADERS.includes(node.type)) return false;
    if (grammar !== "cpp" && startsLike(ABOUT_THE_FILE)) return true;
    if (node.startIndex !== this.resumesAt && !beginsLine(node, text)) return true;

    SPACE.lastIndex = node.endIndex;
    const gap = SPACE.exec(text)![0];
    const nextRow = node.endPosition.row + gap.split("\n").length - 1;
    const isApart = this.sourceLines.slice(lastLineOf(node), nextRow).some((line) => line.trim() === "");
    if (!isApart || DECORATORS.includes(node.type)) this.firstLines.set(nextRow, this.firstLineOf(node));
    this.resumesAt = node.endIndex + gap.length;
    return true;
  }

  firstLineOf({ startPosition: { row } }: Node): number {
    return this.firstLines.get(row) ?? row + 1;
  }
}

function beginsLine({ startIndex }: Node, text: string): boolean {
  let index = startIndex - 1;
  while (text[index] === " " || text[index] === "\t") index--;
  return index < 0 || text[index] === "\n";
}
