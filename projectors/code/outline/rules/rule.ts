import type { Node } from "../../parse/parser.ts";

export interface Found {
  /** `function` and `field` have a meaning. Any other word is only shown. */
  readonly kind: string;
  readonly name: string | undefined;
  /** More names that the same statement declares. */
  readonly others?: readonly string[];
  /** Its statement declares something else too. */
  readonly joined?: boolean;
  /** Replaces the kind and name in the outline. */
  readonly label?: string;
  /** The statement to show, if that is more than the node. */
  readonly whole?: Node;
  /** The last node that it covers, if that lies after it. */
  readonly through?: Node;
  /** A statement below it that describes it. */
  readonly docstring?: Node;
}

/** Nodes with commas between their members. */
export const LISTS = [
  "object",
  "enum_body",
  "enum_variant_list",
  "enum_member_declaration_list",
  "field_declaration_list",
  "table_constructor",
];

/** Says what a node declares, if anything. `local` is true directly inside a named function. */
export type Rule = (node: Node, local: boolean) => Found | undefined;

/** By type of node. */
export type Rules = Readonly<Record<string, Rule>>;

export function field(node: Node | null | undefined, name: string): Node | undefined {
  return node?.childForFieldName(name) ?? undefined;
}

export function childOfType(node: Node | null | undefined, type: string): Node | undefined {
  return node?.namedChildren.find((child) => child?.type === type) ?? undefined;
}

export function unquoted(text: string | undefined): string | undefined {
  return text?.replace(/^(["'`])(.*)\1$/s, "$2").replace(/\s+/g, " ");
}

/** `Map` for `Map<K, V>` and `Map[K, V]`. */
export function withoutArguments(type: string | undefined): string | undefined {
  return type?.replace(/[<[].*/s, "");
}

export function named(kind: string): Rule {
  return (node) => ({ kind, name: unquoted(field(node, "name")?.text) });
}

/** For a statement such as `var a, b int`. */
export function several(kind: string, nodes: readonly (Node | null | undefined)[]): Found {
  const [name, ...others] = nodes.flatMap((node) => (node?.isNamed ? node.text : []));
  return { kind, name, others };
}

/** Whether a statement has more than one child of a type. */
export function hasSeveral(node: Node, type: string): boolean {
  let found = 0;
  for (let index = 0; index < node.namedChildCount && found < 2; index++)
    found += Number(node.namedChild(index)?.type === type);
  return found > 1;
}

/** For variables, which only count outside functions. */
export function nonLocal(rule: Rule): Rule {
  return (node, local) => (local ? undefined : rule(node, local));
}

/** A namespace with no braces lasts until the next one. */
export function namespace(node: Node): Found {
  const found = { kind: "namespace", name: field(node, "name")?.text };
  if (field(node, "body")) return found;
  const later = node.parent!.namedChildren.filter((sibling) => sibling!.startIndex > node.startIndex);
  const next = later.findIndex((sibling) => sibling!.type === node.type);
  return { ...found, through: (next < 0 ? later.at(-1) : later[next - 1]) ?? node };
}
