import type { Grammar } from "../parse/languages.ts";
import { Lines } from "../parse/lines.ts";
import { lastLineOf, type Node, parse, terminated } from "../parse/parser.ts";
import { afterStrayConditions } from "../parse/preprocess.ts";
import { afterPreamble, Decorators } from "./decorators.ts";
import { doubtsOf, unparsedLines } from "./doubt.ts";
import { Edges } from "./edges.ts";
import { LEADERS, Leaders } from "./leaders.ts";
import { afterOpening } from "./opening.ts";
import { cpp } from "./rules/cpp.ts";
import { css } from "./rules/css.ts";
import { javascript } from "./rules/javascript.ts";
import { lua } from "./rules/lua.ts";
import { bash, cSharp, go, java, php, python, ruby, rust } from "./rules/others.ts";
import { type Found, LISTS, type Rules } from "./rules/rule.ts";
import type { Declaration, Declared } from "./types.ts";

interface Scope {
  readonly path: readonly string[];
  readonly end: number;
  readonly isCode: boolean;
}

/** A declaration with the offsets of its own text. */
interface Placed extends Declaration {
  readonly start: number;
  readonly end: number;
  /** Where it goes on after its decorators. */
  readonly head: number;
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
  lua,
  css,
};

/** Nodes that hold one declaration, and may begin on an earlier line. */
const WRAPPERS = [
  "export_statement",
  "ambient_declaration",
  "decorated_definition",
  "template_declaration",
  "linkage_specification",
];
/** Statements that put a keyword before one declaration, or hold a group of them. */
const KEYWORDED = ["type_declaration", "const_declaration", "var_declaration", "declaration_command"];

/** `code` is the file's text, with whatever is not in the grammar's language blanked. */
export async function declarationsInCode(
  grammar: Grammar,
  code: string,
  lines: Lines,
  depth: number,
): Promise<Declared> {
  const rules = RULES[grammar];
  const parsed = await parse(grammar, terminated(code));
  try {
    const placed: Placed[] = [];
    const scopes: Scope[] = [];
    // In C, a macro that was blanked before a declaration is part of it.
    const edges = new Edges(grammar === "cpp" ? new Lines(parsed.text) : lines);
    const leaders = new Leaders(grammar, lines, parsed.text, edges);
    const decorators = new Decorators(grammar, lines);

    const types = [...new Set([...LEADERS, ...decorators.types, ...Object.keys(rules)])];
    for (const node of parsed.tree.rootNode.descendantsOfType(types) as Node[]) {
      // A keyword can share its name with a type of node.
      if (!node.isNamed) continue;
      decorators.add(node);
      if (leaders.add(node)) continue;

      while (scopes.length > 0 && scopes.at(-1)!.end <= node.startIndex) scopes.pop();
      const scope = scopes.at(-1);
      const found = scopes.length < depth ? rules[node.type]?.(node, scope?.isCode ?? false) : undefined;
      if (!found?.name) continue;

      const whole = withWrappers(found.whole ?? node);
      const { docstring } = found;
      const end = lines.trimmed((docstring ?? found.through ?? whole).endIndex);
      const [line, last] = [whole.startPosition.row + 1, lines.at(end)];
      const above = leaders.firstLineWithDoc(whole);
      const isFirst = line === (placed[0] ? lines.at(placed[0].start) : line);
      const first = isFirst ? afterOpening(lines, above, line) : above;
      const shared = {
        first,
        last,
        start: whole.startIndex,
        end,
        head: afterPreamble(node),
        comments: docstring && [[docstring.startPosition.row + 1, last] as const],
        callable: found.kind === "function" || undefined,
        minor: lastLineOf(found.through ?? whole) === line && (found.kind === "field" || scope?.isCode),
        obstacle: found.joined || found.others?.length ? ("shared" as const) : undefined,
        listed: LISTS.includes(whole.parent?.type ?? "") && grammar !== "cpp" && grammar !== "go",
      };
      const pathTo = (name: string): string[] => [...(scope?.path ?? []), name];
      for (const name of [found.name, ...(found.others ?? [])]) {
        placed.push({ path: pathTo(name), label: labelOf({ ...found, name }), ...shared });
      }
      scopes.push({
        path: pathTo(found.name),
        end: (found.through ?? node).endIndex,
        isCode: found.kind === "function",
      });
    }

    const doubts = doubtsOf(grammar, parsed, lines, placed);
    const declarations = placed.map(({ start, end, head, ...declaration }, index): Declaration => {
      const { first, last, obstacle } = declaration;
      const top = grammar === "cpp" || grammar === "c-sharp" ? afterStrayConditions(lines.all, first, last) : first;
      const [line, marks] = [lines.at(head), decorators.between(top, head)];
      if (doubts[index] || top > lines.at(start)) return { ...declaration, line, obstacle: "doubt" };
      const isAlone = edges.beginsLine(start, top) && edges.endsLine(end);
      const above = edges
        .commentsBetween(top, line)
        .filter(([at]) => !marks.some(({ lines }) => lines[0] < at && at < lines[1]));
      const comments = [...above, ...(declaration.comments ?? [])];
      return { ...declaration, first: top, line, comments, decorators: marks, obstacle: isAlone ? obstacle : "shared" };
    });
    return { declarations, unparsed: unparsedLines(parsed), literal: grammar === "css" };
  } finally {
    parsed.tree.delete();
  }
}

function labelOf({ kind, name, label }: Found): string {
  return label ?? (kind === "function" ? `${name}()` : kind === "field" ? name! : `${kind} ${name}`);
}

function withWrappers(node: Node): Node {
  const { parent } = node;
  if (!parent) return node;
  const isSole = (): boolean => parent.namedChildCount === 1 && parent.endIndex === node.endIndex;
  return WRAPPERS.includes(parent.type) || (KEYWORDED.includes(parent.type) && isSole()) ? withWrappers(parent) : node;
}
