import type { Grammar } from "../languages.ts";
import { lastLineOf, type Node, parse } from "../parser.ts";
import { LEADERS, Leaders } from "./leaders.ts";
import { cpp } from "./rules/cpp.ts";
import { javascript } from "./rules/javascript.ts";
import { bash, cSharp, go, java, php, python, ruby, rust } from "./rules/others.ts";
import type { Found, Rules } from "./rules/rule.ts";
import type { Declaration, Declared } from "./types.ts";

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

/** Nodes that hold one declaration, and may begin on an earlier line. */
const WRAPPERS = [
  "export_statement",
  "ambient_declaration",
  "decorated_definition",
  "template_declaration",
  "linkage_specification",
];

export async function declarationsOf(grammar: Grammar, source: string, maxDepth: number): Promise<Declared> {
  const rules = RULES[grammar];
  const { text, tree } = await parse(grammar, source);
  try {
    const declarations: Declaration[] = [];
    const scopes: Scope[] = [];
    const leaders = new Leaders(grammar, source, text);

    for (const node of tree.rootNode.descendantsOfType([...LEADERS, ...Object.keys(rules)]) as Node[]) {
      // A keyword can share its name with a type of node.
      if (!node.isNamed || leaders.add(node)) continue;

      while (scopes.length > 0 && scopes.at(-1)!.end <= node.startIndex) scopes.pop();
      const scope = scopes.at(-1);
      const found = scopes.length < maxDepth ? rules[node.type]!(node, scope?.isCode ?? false) : undefined;
      if (!found?.name) continue;

      const whole = withWrappers(found.whole ?? node);
      const [first, last] = [leaders.firstLineOf(whole), lastLineOf(found.through ?? whole)];
      const minor = last === whole.startPosition.row + 1 && (found.kind === "field" || scope?.isCode);
      const pathTo = (name: string): string[] => [...(scope?.path ?? []), name];
      for (const name of [found.name, ...(found.others ?? [])]) {
        declarations.push({ path: pathTo(name), label: labelOf({ ...found, name }), first, last, minor });
      }
      scopes.push({
        path: pathTo(found.name),
        end: (found.through ?? node).endIndex,
        isCode: found.kind === "function",
      });
    }
    return { declarations, unparsed: unparsedLines(tree.rootNode) };
  } finally {
    tree.delete();
  }
}

/** The longest stretch that the parser gave up on. One within a line hides little, and C is full of those. */
function unparsedLines(root: Node): string | undefined {
  const errors = root.hasError ? (root.descendantsOfType("ERROR") as Node[]) : [];
  const [longest] = errors
    .map((node) => [node.startPosition.row + 1, lastLineOf(node)] as const)
    .filter(([first, last]) => last > first)
    .sort((a, b) => b[1] - b[0] - (a[1] - a[0]));
  return longest?.join("-");
}

function labelOf({ kind, name, label }: Found): string {
  return label ?? (kind === "function" ? `${name}()` : kind === "field" ? name! : `${kind} ${name}`);
}

function withWrappers(node: Node): Node {
  const { parent } = node;
  return parent && WRAPPERS.includes(parent.type) ? withWrappers(parent) : node;
}
