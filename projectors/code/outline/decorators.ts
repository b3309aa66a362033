// What stands before a declaration and changes what it does: decorators, attributes, annotations and their like.
import { countBefore, type OutlineEntry } from "../../../core/api.ts";
import type { Grammar } from "../parse/languages.ts";
import type { Lines } from "../parse/lines.ts";
import { lastLineOf, type Node } from "../parse/parser.ts";
import { SIGNATURE, SPECIFIER } from "./leaders.ts";

type Decorator = NonNullable<OutlineEntry["decorators"]>[number];

/** Where these are not `decorator`. */
const TYPES: Partial<Record<Grammar, readonly string[]>> = {
  rust: ["attribute_item"],
  java: ["annotation", "marker_annotation"],
  "c-sharp": ["attribute"],
  php: ["attribute"],
  cpp: ["attribute"],
};
/** A declaration's children that come before the declaration proper. */
const PREAMBLE = /^(decorator|modifiers|attribute_(list|declaration))$|comment$/;

/** The decorators of a file, which must be added in order. */
export class Decorators {
  readonly types: readonly string[];
  private readonly grammar: Grammar;
  private readonly lines: Lines;
  private readonly all: (Decorator & { readonly start: number })[] = [];

  constructor(grammar: Grammar, lines: Lines) {
    this.types = TYPES[grammar] ?? ["decorator"];
    this.grammar = grammar;
    this.lines = lines;
  }

  add(node: Node): void {
    const { type, startIndex: start } = node;
    if (!this.types.includes(type) && !(this.grammar === "ruby" && type === "call")) return;
    const text = this.lines.text.slice(start, Math.min(node.endIndex, start + 200));
    if (type === "call" && !SIGNATURE.test(text)) return;
    const name = /^(?:@|#\[)?\s*[^\s(\]{=]*/.exec(text)![0];
    const lines = [node.startPosition.row + 1, lastLineOf(node)] as const;
    this.all.push({ name: name.startsWith("#[") ? `${name}]` : name, lines, start });
  }

  /** Those from the line `first` up to an offset. */
  between(first: number, end: number): Decorator[] {
    const { all, lines } = this;
    const [from, to] = [lines.startOf(first), end].map((offset) => countBefore(all, ({ start }) => start >= offset));
    const found = all.slice(from, to).map(({ name, lines }): Decorator => ({ name, lines }));
    for (let line = first; this.grammar === "cpp" && line < lines.at(end); line++) {
      if (SPECIFIER.test(lines.line(line))) found.push({ name: lines.line(line).trim(), lines: [line, line] });
    }
    return found;
  }
}

/** The offset past the decorators that the grammar puts inside a declaration. */
export function afterPreamble(node: Node): number {
  let child = node.firstChild;
  while (child && PREAMBLE.test(child.type)) child = child.nextSibling;
  return (child ?? node).startIndex;
}
