import type { Grammar } from "../parse/languages.ts";
import type { Lines } from "../parse/lines.ts";
import { lastLineOf, type Node } from "../parse/parser.ts";
import type { Edges } from "./edges.ts";
import { isFence } from "./fences.ts";

/** These apply across blank lines too. */
const DECORATORS = ["decorator", "attribute_item"];
/** Nodes that belong to the declaration below them. */
export const LEADERS = ["comment", "line_comment", "block_comment", "preproc_pragma", ...DECORATORS];
/** Rust's comments on the enclosing module. */
const INNER_DOC = /^\/[/*]!/;
/** Sorbet's type of the Ruby method below. */
export const SIGNATURE = /^sig ?(\{|do\b)/;
/** A blank line, the end of a preprocessor's branch, or a macro that opens or closes a part of the file. */
const BREAK = /^\s*($|#\s*(endif|el)|([A-Z\d]*_)+(BEGIN|END|PUSH|POP|OBJECT|GADGET)\w*\s*$|(BEGIN|END)_\w*\s*$)/;
/** A macro that belongs to the C declaration below it. */
export const SPECIFIER =
  /^\s*[A-Z\d_]*(API|EXPORT|EXTERN|PUBLIC|INLINE|CONSTEXPR|NODISCARD|NORETURN|DEPRECATED|UNUSED|ATTR)[A-Z\d_]*\s*$/;
const DOC = /^\/\*\*\s/;
const STANDS_ALONE =
  /@(typedef|callback|module|file|license|packageDocumentation|defgroup|addtogroup|name)\b|copyright|[-=*#~]{4}/i;
const DESCRIBES_CALL = /[@\\](param|returns?|throws)\b/;
const SPACE = /\s*/y;

/** The runs of comments and decorators in a file, which must be added in order. */
export class Leaders {
  private readonly grammar: Grammar;
  private readonly lines: Lines;
  private readonly edges: Edges;
  private readonly text: string;
  /** From the row that a run leads to, to its first line. */
  private readonly firstLines = new Map<number, number>();
  /** The same, for a doc comment with one blank line below it, as some projects write them. */
  private readonly spacedDocs = new Map<number, number>();
  /** Where the text resumes after the latest leader. */
  private resumesAt = -1;
  /** Whether the file's doc comments usually have a blank line below them. */
  private spacesDocs: boolean | undefined;

  /** `text` is the file as it was parsed, with its directives and macros blanked. `edges` is told of each leader. */
  constructor(grammar: Grammar, lines: Lines, text: string, edges: Edges) {
    this.grammar = grammar;
    this.lines = lines;
    this.edges = edges;
    this.text = text;
  }

  /** Says whether the node is of a kind that leads. */
  add(node: Node): boolean {
    const { grammar, text } = this;
    const startsLike = (pattern: RegExp): boolean => pattern.test(text.slice(node.startIndex, node.startIndex + 6));
    const isSignature = grammar === "ruby" && node.type === "call" && startsLike(SIGNATURE);
    if (!isSignature && !LEADERS.includes(node.type)) return false;
    if (node.type.endsWith("comment")) this.edges.addComment(node.startIndex, node.endIndex);
    else this.edges.addDecorator(node.startIndex, node.endIndex);
    if (grammar === "rust" && startsLike(INNER_DOC)) return true;
    if (node.startIndex !== this.resumesAt && !beginsLine(node, text)) return true;
    if (lastLineOf(node) === node.startPosition.row + 1 && isFence(this.lines.line(lastLineOf(node)))) return true;

    SPACE.lastIndex = node.endIndex;
    const gap = SPACE.exec(text)![0];
    const nextRow = node.endPosition.row + gap.split("\n").length - 1;
    const isApart =
      this.lines.all.slice(lastLineOf(node), nextRow).some((line) => BREAK.test(line)) ||
      // It ends the block above.
      (grammar === "python" && node.startPosition.column > this.lines.indentOf(nextRow + 1));
    if (!isApart || DECORATORS.includes(node.type)) this.firstLines.set(nextRow, this.firstLineOf(node));
    else if (nextRow === lastLineOf(node) + 1 && startsLike(DOC) && this.describesNext(node))
      this.spacedDocs.set(nextRow, node.startPosition.row + 1);
    this.resumesAt = node.endIndex + gap.length;
    return true;
  }

  /** The first line of a declaration's comments, where a doc comment may stand one blank line apart. */
  firstLineWithDoc(node: Node): number {
    const first = this.firstLineOf(node);
    // Above a run of one-line declarations, such as imports, it is their heading.
    const opensRun =
      lastLineOf(node) === node.startPosition.row + 1 && /^\s*[^\s}]/.test(this.lines.line(lastLineOf(node) + 1) ?? "");
    const hasOwnDoc = DOC.test(this.lines.line(first).trimStart());
    return (opensRun || hasOwnDoc ? undefined : this.spacedDocs.get(first - 1)) ?? first;
  }

  /** A doc comment that stands apart may as well be a heading, or be about the file if it is the first. */
  private describesNext({ text: doc, startIndex }: Node): boolean {
    if (STANDS_ALONE.test(doc)) return false;
    if (DESCRIBES_CALL.test(doc)) return true;
    this.spacesDocs ??= usuallySpacesDocs(this.text);
    return this.spacesDocs && startIndex > this.text.search(/\/\*\*\s/);
  }

  firstLineOf({ startPosition: { row } }: Node): number {
    let line = row + 1;
    while (
      this.grammar === "cpp" &&
      SPECIFIER.test(this.lines.line(line - 1)) &&
      !BREAK.test(this.lines.line(line - 1))
    )
      line--;
    return this.firstLines.get(row) ?? line;
  }
}

function beginsLine({ startIndex }: Node, text: string): boolean {
  let index = startIndex - 1;
  while (text[index] === " " || text[index] === "\t") index--;
  return index < 0 || text[index] === "\n";
}

function usuallySpacesDocs(text: string): boolean {
  const docs = [...text.matchAll(/^[ \t]*\/\*\*\s[\s\S]*?(?:\*\/(\s*?\n[ \t\r]*\n)?|$(?![\s\S]))/gm)];
  const spaced = docs.filter(([, gap]) => gap).length;
  return spaced > 2 && spaced * 2 > docs.length;
}
