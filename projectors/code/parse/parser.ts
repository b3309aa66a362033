import { createRequire } from "node:module";
import type * as TreeSitter from "@vscode/tree-sitter-wasm";
import { downlevel } from "./downlevel.ts";
import type { Grammar } from "./languages.ts";
import { preprocess } from "./preprocess.ts";

export type Node = TreeSitter.Node;

export interface Parsed {
  readonly text: string;
  readonly tree: TreeSitter.Tree;
}

/** The parser copies all that it is handed, each time that it steps back, so it is handed little. */
const CHUNK = 1024;

const require = createRequire(import.meta.url);
const { Language, Parser }: typeof TreeSitter = require("@vscode/tree-sitter-wasm");
const parsers = new Map<Grammar, TreeSitter.Parser>();

/**
 * Blocks for as long as it takes, so it runs in a child process. What `similar` shares with the start and end of
 * `source` is not parsed again. The caller must delete the tree.
 */
export async function parse(grammar: Grammar, source: string, similar?: Parsed): Promise<Parsed> {
  if (parsers.size === 0) await Parser.init();
  if (!parsers.has(grammar)) {
    const folder = grammar === "lua" ? "@tree-sitter-grammars/tree-sitter-lua" : "@vscode/tree-sitter-wasm/wasm";
    const language = await Language.load(require.resolve(`${folder}/tree-sitter-${grammar}.wasm`));
    parsers.set(grammar, new Parser().setLanguage(language));
  }
  const parser = parsers.get(grammar)!;
  const text = preprocess(grammar, source);
  const parsed = parseWith(parser, text, text, similar);
  const older = parsed.tree.rootNode.hasError ? downlevel(grammar, text) : text;
  if (older === text) return parsed;
  const retried = parseWith(parser, older, text);
  const [best, other] = damageIn(retried) < damageIn(parsed) ? [retried, parsed] : [parsed, retried];
  other.tree.delete();
  return best;
}

/** Some grammars want a final newline. */
export function terminated(text: string): string {
  return text.endsWith("\n") ? text : `${text}\n`;
}

/** The nodes will give their text from `spelt`. */
function parseWith(parser: TreeSitter.Parser, text: string, spelt: string, similar?: Parsed): Parsed {
  const reused = similar?.tree.copy();
  let input = text;
  try {
    reused?.edit(editBetween(similar!.text, text));
    return { text, tree: parser.parse((index) => chunkAt(input, index), reused)! };
  } finally {
    input = spelt;
    reused?.delete();
  }
}

/** Half a surrogate pair at its end would be read as a character, and often as a syntax error. */
function chunkAt(text: string, index: number): string {
  const end = index + CHUNK;
  return text.slice(index, (text.codePointAt(end - 1) ?? 0) > 0xffff ? end + 1 : end);
}

/** The characters that did not parse, and one for each token that is missing. */
export function damageIn({ tree }: Parsed): number {
  let damage = 0;
  for (const pending = tree.rootNode.hasError ? [tree.rootNode] : []; pending.length > 0; ) {
    const node = pending.pop()!;
    const inner = node.isError ? [] : (node.children as Node[]).filter((child) => child.hasError || child.isError);
    if (inner.length === 0) damage += 1 + (node.isError ? node.endIndex - node.startIndex : 0);
    for (const child of inner) pending.push(child);
  }
  return damage;
}

/** From 1. Some nodes take in the newline that ends them. */
export function lastLineOf({ startPosition, endPosition }: Node): number {
  return endPosition.column === 0 && endPosition.row > startPosition.row ? endPosition.row : endPosition.row + 1;
}

function editBetween(old: string, now: string): TreeSitter.Edit {
  let [start, oldEnd, newEnd] = [0, old.length, now.length];
  while (start < oldEnd && old.charCodeAt(start) === now.charCodeAt(start)) start++;
  while (oldEnd > start && newEnd > start && old.charCodeAt(oldEnd - 1) === now.charCodeAt(newEnd - 1)) {
    oldEnd--;
    newEnd--;
  }
  return {
    startIndex: start,
    oldEndIndex: oldEnd,
    newEndIndex: newEnd,
    startPosition: pointAt(old, start),
    oldEndPosition: pointAt(old, oldEnd),
    newEndPosition: pointAt(now, newEnd),
  };
}

function pointAt(text: string, index: number): TreeSitter.Point {
  let [row, lineStart] = [0, 0];
  for (let at = text.indexOf("\n"); at >= 0 && at < index; at = text.indexOf("\n", at + 1)) {
    row++;
    lineStart = at + 1;
  }
  return { row, column: index - lineStart };
}
