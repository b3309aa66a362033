import type { Grammar } from "../languages.ts";
import { lastLineOf, type Node, parse } from "../parser.ts";
import { cpp } from "./rules/cpp.ts";
import { javascript } from "./rules/javascript.ts";
import { bash, cSharp, go, java, php, python, ruby, rust } from "./rules/others.ts";
import type { Found, Rules } from "./rules/rule.ts";

export interface Declaration {
  /** The names that lead to it, its own last. */
  readonly path: readonly string[];
  /** What the outline calls it. */
  readonly label: string;
  /** With its doc comment and decorators. */
  readonly first: number;
  readonly last: number;
  /** A one-line field or local: it can be selected, but is not worth a row. */
  readonly minor?: boolean;
}

interface Scope {
  readonly path: readonly string[];
  readonly end: number;
  readonly isCode: boolean;
}

const RULES: Record<Grammar, Rules> = {
  typescript: javascript,
  tsx: javascript,
  javascript,
  python,
  go,
  rust,
  java,
  cpp,
  "c-sharp": cSharp,
  ruby,
  php,
  bash,
};

/** Nodes that belong to the declaration below them. */
const LEADERS = ["comment", "line_comment", "block_comment", "decorator", "attribute_item"];
/** Nodes that hold one declaration, and may begin on an earlier line. */
const WRAPPERS = ["export_statement", "ambient_declaration", "decorated_definition", "template_declaration"];
/** A shebang, and Rust's comments on the enclosing module. */
const ABOUT_THE_FILE = /^(#!|\/[/*]!\s)/;

/** In the order of the file, each after the one that holds it. */
export async function declarationsOf(grammar: Grammar, source: string, maxDepth: number): Promise<Declaration[]> {
  const rules = RULES[grammar];
  const { text, tree } = await parse(grammar, source);
  try {
    const declarations: Declaration[] = [];
    const scopes: Scope[] = [];
    /** From the last line of a run of leaders to its first. */
    const leaders = new Map<number, number>();
    const firstLineOf = ({ startPosition: { row } }: Node): number => leaders.get(row) ?? row + 1;

    for (const node of tree.rootNode.descendantsOfType([...LEADERS, ...Object.keys(rules)]) as Node[]) {
      // A keyword can share its name with a type of node.
      if (!node.isNamed) continue;
      const rule = rules[node.type];
      if (!rule) {
        const aboutTheFile = grammar !== "cpp" && ABOUT_THE_FILE.test(text.slice(node.startIndex, node.startIndex + 4));
        if (beginsLine(node, text) && !aboutTheFile) leaders.set(lastLineOf(node), firstLineOf(node));
        continue;
      }

      while (scopes.length > 0 && scopes.at(-1)!.end <= node.startIndex) scopes.pop();
      const scope = scopes.at(-1);
      const found = scopes.length < maxDepth ? rule(node, scope?.isCode ?? false) : undefined;
      if (!found?.name) continue;

      const whole = withWrappers(found.whole ?? node);
      const end = found.through ?? whole;
      const path = [...(scope?.path ?? []), found.name];
      const last = lastLineOf(end);
      const minor = last === whole.startPosition.row + 1 && (found.kind === "field" || scope?.isCode);
      declarations.push({ path, label: labelOf(found), first: firstLineOf(whole), last, minor });
      scopes.push({ path, end: (found.through ?? node).endIndex, isCode: found.kind === "function" });
    }
    return declarations;
  } finally {
    tree.delete();
  }
}

function labelOf({ kind, name, label }: Found): string {
  return label ?? (kind === "function" ? `${name}()` : kind === "field" ? name! : `${kind} ${name}`);
}

function withWrappers(node: Node): Node {
  const { parent } = node;
  return parent && WRAPPERS.includes(parent.type) ? withWrappers(parent) : node;
}

function beginsLine({ startIndex }: Node, text: string): boolean {
  let index = startIndex - 1;
  while (text[index] === " " || text[index] === "\t") index--;
  return index < 0 || text[index] === "\n";
}
