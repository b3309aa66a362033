import { createRequire } from "node:module";
import type * as TreeSitter from "@vscode/tree-sitter-wasm";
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
  const text = preprocess(grammar, source);
  const reused = similar?.tree.copy();
  try {
    reused?.edit(editBetween(similar!.text, text));
    return { text, tree: parsers.get(grammar)!.parse((index) => text.slice(index, index + CHUNK), reused)! };
  } finally {
    reused?.delete();
  }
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
