// JavaScript, TypeScript and TSX.
import type { Node } from "../../parse/parser.ts";
import { type Found, field, hasSeveral, named, type Rules, several, unquoted } from "./rule.ts";

const FUNCTIONS = ["arrow_function", "function_expression", "generator_function"];
const TEST = /^(?:\w+\.)?([fx]?(?:describe|it|test)|suite|context|bench)\b/;
/** An object literal of this many lines has all its members listed, and not only its functions. */
const LARGE_LINES = 10;
/** What may lie between an object literal and the name that it is given to. */
const AROUND_LITERAL = [
  "object",
  "pair",
  "arguments",
  "call_expression",
  "as_expression",
  "satisfies_expression",
  "parenthesized_expression",
];
const IMPORT = /^(await import|require)\(/;

/** What a value makes of the name that it is given to, if it is a function or a class. */
function kindOf(value: Node | null | undefined): string | undefined {
  if (!value) return undefined;
  if (value.type === "class") return "class";
  if (FUNCTIONS.includes(value.type)) return "function";
  const isHook = value.type === "call_expression" && /\buseCallback$/.test(field(value, "function")!.text);
  return isHook ? "function" : undefined;
}

function isTopLevel(statement: Node): boolean {
  const { parent } = statement;
  if (!parent || ["program", "export_statement", "ambient_declaration"].includes(parent.type)) return true;
  return ["internal_module", "module", "ambient_declaration"].includes(parent.parent?.type ?? "");
}

function variable(node: Node): Found | undefined {
  const [name, value, statement] = [field(node, "name"), field(node, "value"), node.parent!];
  if (name?.type === "object_pattern" && statement.parent?.type === "export_statement") {
    const names = name.descendantsOfType(["shorthand_property_identifier_pattern", "identifier"]);
    return {
      ...several(statement.firstChild!.type, names),
      whole: statement,
      joined: hasSeveral(statement, "variable_declarator"),
    };
  }
  if (name?.type !== "identifier") return undefined;
  const isData = (): boolean => isTopLevel(statement) && !IMPORT.test(value?.text ?? "");
  const kind = kindOf(value) ?? (isData() ? statement.firstChild!.type : undefined);
  const joined = hasSeveral(statement, "variable_declarator");
  return kind ? { kind, name: name.text, whole: joined ? node : statement, joined } : undefined;
}

function assignment(node: Node): Found | undefined {
  const value = field(node, "right");
  if (!kindOf(value) && value?.type !== "object") return undefined;
  const statement = node.parent!;
  if (statement.type !== "expression_statement" || !(kindOf(value) || isTopLevel(statement))) return undefined;
  const target = field(node, "left")!.text.replace(/^(this|(module\.)?exports)\.|\.prototype\b/g, "");
  const ownName = target === "module.exports" ? field(value, "name")?.text : undefined;
  return { kind: kindOf(value) ?? "object", name: ownName ?? unquoted(target), whole: statement };
}

function member(node: Node): Found {
  const name = field(node, "name") ?? field(node, "property");
  return { kind: kindOf(field(node, "value")) ?? "field", name: unquoted(name?.text) };
}

/** Whether an object is long, and is the value of something that is declared or of a member of that. */
function isLargeLiteral(object: Node): boolean {
  let [node, outermost] = [object, object];
  while (node.parent && AROUND_LITERAL.includes(node.parent.type)) {
    node = node.parent;
    if (node.type === "object") outermost = node;
  }
  if (outermost.endPosition.row - outermost.startPosition.row + 1 < LARGE_LINES) return false;
  const owner = node.parent;
  if (owner?.type === "export_statement" || owner?.type.endsWith("field_definition")) return true;
  return ["variable_declarator", "assignment_expression"].includes(owner?.type ?? "") && isTopLevel(owner!.parent!);
}

/** `Cart` for the arguments of `Object.defineProperties(Cart.prototype, ...)`, or of another `method`. */
function receiverOf(list: Node | null | undefined, method: string): string | undefined {
  if (list?.type !== "arguments" || !field(list.parent, "function")?.text.endsWith(method)) return undefined;
  return list.firstNamedChild?.text.replace(/^(this|(module\.)?exports)$|\.prototype$|^\{.*/s, "");
}

const qualified = (receiver: string, key: Node | undefined): string =>
  [receiver, unquoted(key?.text)].filter(Boolean).join(".");

function property(node: Node): Found | undefined {
  const [key, object] = [field(node, "key"), node.parent!];
  const receiver = receiverOf(object.parent, "defineProperties");
  if (receiver !== undefined) return { kind: "property", name: qualified(receiver, key) };
  const kind = kindOf(field(node, "value")) ?? (isLargeLiteral(object) ? "field" : undefined);
  return kind ? { kind, name: unquoted(key?.text) } : undefined;
}

function definedProperty(node: Node): Found | undefined {
  const list = field(node, "arguments");
  const key = list?.namedChildCount === 3 ? list.namedChild(1) : undefined;
  const receiver = key?.type === "string" ? receiverOf(list, "defineProperty") : undefined;
  // Compilers mark their output with this one.
  if (receiver === undefined || key!.text.includes("__esModule")) return undefined;
  return { kind: "property", name: qualified(receiver, key!) };
}

/** A call with a title and a callback: a test anywhere, or such a thing as a route at the top level. */
function titledBlock(node: Node): Found | undefined {
  const list = field(node, "arguments");
  if (!list || list.namedChildCount < 2) return undefined;
  const title = list.firstNamedChild!;
  if (!list.namedChildren.some((argument) => FUNCTIONS.includes(argument!.type))) return undefined;
  const callee = field(node, "function")!.text;
  const isRoute = (): boolean => title.type === "string" && /^[\w.]+$/.test(callee) && isTopLevel(node.parent!);
  const kind = TEST.exec(callee)?.[1] ?? (isRoute() ? callee : undefined);
  return kind && /string|identifier|member/.test(title.type) ? { kind, name: unquoted(title.text) } : undefined;
}

export const javascript: Rules = {
  function_declaration: named("function"),
  generator_function_declaration: named("function"),
  function_signature: named("function"),
  method_definition: named("function"),
  method_signature: named("function"),
  abstract_method_signature: named("function"),
  class_declaration: named("class"),
  abstract_class_declaration: named("class"),
  interface_declaration: named("interface"),
  enum_declaration: named("enum"),
  type_alias_declaration: named("type"),
  internal_module: named("namespace"),
  module: named("module"),
  variable_declarator: variable,
  assignment_expression: assignment,
  field_definition: member,
  public_field_definition: member,
  property_signature: (node) => (node.parent!.type === "interface_body" ? member(node) : undefined),
  call_expression: (node) => definedProperty(node) ?? titledBlock(node),
  pair: property,
  shorthand_property_identifier: (node) =>
    isLargeLiteral(node.parent!) ? { kind: "field", name: node.text } : undefined,
  export_statement(node) {
    const value = field(node, "value");
    return value && { kind: kindOf(value) ?? "export", name: "default" };
  },
};
