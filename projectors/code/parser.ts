import { createRequire } from "node:module";
import type * as TreeSitter from "@vscode/tree-sitter-wasm";
import type { Grammar } from "./languages.ts";
import type { Pace } from "./pace.ts";

export type Node = TreeSitter.Node;
export type Tree = TreeSitter.Tree;

/** The parser copies all that it is handed, each time that it steps back, so it is handed little. */
const CHUNK = 1024;

// Node's own loader keeps one instance of the library however often Pi reloads us, and does not transpile it.
const require = createRequire(import.meta.url);
const { Language, Parser }: typeof TreeSitter = require("@vscode/tree-sitter-wasm");

const grammars = new Map<Grammar, Promise<TreeSitter.Language>>();
let loading: Promise<unknown> | undefined;

/** Grammars link into one shared memory, so they take turns. */
function load(grammar: Grammar): Promise<TreeSitter.Language> {
  if (!grammars.has(grammar)) {
    const file = require.resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`);
    const loaded = (loading ?? Parser.init()).then(() => Language.load(file));
    loading = loaded.catch(() => {});
    grammars.set(grammar, loaded);
  }
  return grammars.get(grammar)!;
}

/** The caller must delete the tree. `similar` is a tree that has been edited to line up with `text`. */
export async function parse(grammar: Grammar, text: string, pace: Pace, similar?: Tree): Promise<Tree> {
  const language = await load(grammar);
  const parser = new Parser().setLanguage(language);
  try {
    for (;;) {
      // A parse that the callback stops resumes where it was.
      const tree = parser.parse((index) => text.slice(index, index + CHUNK), similar, {
        progressCallback: () => pace.due,
      });
      if (tree) return tree;
      await pace.rest();
    }
  } finally {
    parser.delete();
  }
}

/** From 1. Some nodes take in the newline that ends them. */
export function lastLineOf({ startPosition, endPosition }: Node): number {
  return endPosition.column === 0 && endPosition.row > startPosition.row ? endPosition.row : endPosition.row + 1;
}
