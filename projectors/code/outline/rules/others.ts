// The languages whose declarations mostly carry a plain name.
import type { Node } from "../../parse/parser.ts";
import {
  childOfType,
  type Found,
  field,
  hasSeveral,
  named,
  namespace,
  nonLocal,
  type Rule,
  type Rules,
  several,
  unquoted,
  withoutArguments,
} from "./rule.ts";

/** `Cart` for `*Cart[T]`, `&'a mut shop::Cart<T>` and the like. */
function bareType(type: Node | undefined): string | undefined {
  return (
    withoutArguments(type?.text)
      ?.match(/[\p{L}\p{N}_]+/gu)
      ?.at(-1) ?? unquoted(type?.text)
  );
}

/** A string that stands directly below an attribute describes it. */
function docstringBelow(statement: Node): Node | undefined {
  let next = statement.nextNamedSibling;
  if (next?.type === "comment" && next.startPosition.row === statement.endPosition.row) next = next.nextNamedSibling;
  const isString = next?.type === "expression_statement" && next.childCount === 1 && next.firstChild!.type === "string";
  return isString && next!.startPosition.row === statement.endPosition.row + 1 ? next! : undefined;
}

export const python: Rules = {
  function_definition: named("function"),
  class_definition: named("class"),
  type_alias_statement: (node) => ({
    kind: "type",
    name: withoutArguments(field(node, "left")?.text),
    docstring: docstringBelow(node),
  }),
  assignment: nonLocal((node) => {
    const [target, block] = [field(node, "left"), node.parent?.parent];
    if (target?.type !== "identifier") return undefined;
    // One under a top-level `if` or `try` is as likely a script's working variable.
    return {
      kind: block?.type === "module" ? "var" : "field",
      name: target.text,
      joined: field(node, "right")?.type === "assignment",
      docstring: docstringBelow(node.parent!),
    };
  }),
};

const goNames = (kind: string): Rule => nonLocal((node) => several(kind, node.childrenForFieldName("name")));

export const go: Rules = {
  function_declaration: named("function"),
  method_declaration(node) {
    const receiver = bareType(field(field(node, "receiver")?.firstNamedChild, "type"));
    return { kind: "function", name: `${receiver}.${field(node, "name")?.text}` };
  },
  method_elem: named("function"),
  type_spec: named("type"),
  type_alias: named("type"),
  const_spec: goNames("const"),
  var_spec: goNames("var"),
  field_declaration: goNames("field"),
};

export const rust: Rules = {
  function_item: named("function"),
  function_signature_item: named("function"),
  struct_item: named("struct"),
  enum_item: named("enum"),
  union_item: named("union"),
  trait_item: named("trait"),
  mod_item: named("mod"),
  type_item: named("type"),
  associated_type: named("type"),
  const_item: named("const"),
  static_item: named("static"),
  macro_definition: named("macro"),
  field_declaration: named("field"),
  enum_variant: named("field"),
  // The grammar does not look inside, but a macro at this level usually holds items.
  macro_invocation: nonLocal((node) => ({ kind: "field", name: `${field(node, "macro")?.text}!` })),
  impl_item(node) {
    const [name, trait] = [bareType(field(node, "type")), unquoted(field(node, "trait")?.text)];
    return { kind: "impl", name, label: trait && `impl ${trait} for ${name}` };
  },
};

const types: Rules = {
  class_declaration: named("class"),
  interface_declaration: named("interface"),
  enum_declaration: named("enum"),
  method_declaration: named("function"),
};

function fieldsIn(declaration: Node | undefined): Found {
  const declarators = declaration?.namedChildren.filter((child) => child?.type === "variable_declarator") ?? [];
  return several(
    "field",
    declarators.map((declarator) => field(declarator, "name")),
  );
}

export const java: Rules = {
  ...types,
  record_declaration: named("record"),
  annotation_type_declaration: named("@interface"),
  annotation_type_element_declaration: named("function"),
  constructor_declaration: named("function"),
  compact_constructor_declaration: named("function"),
  field_declaration: fieldsIn,
  constant_declaration: fieldsIn,
  enum_constant: named("field"),
};

const cSharpField: Rule = (node) => fieldsIn(childOfType(node, "variable_declaration"));

export const cSharp: Rules = {
  ...types,
  namespace_declaration: namespace,
  file_scoped_namespace_declaration: namespace,
  struct_declaration: named("struct"),
  record_declaration: named("record"),
  delegate_declaration: named("delegate"),
  constructor_declaration: named("function"),
  local_function_statement: named("function"),
  destructor_declaration: (node) => ({ kind: "function", name: `~${field(node, "name")?.text}` }),
  operator_declaration: (node) => ({ kind: "function", name: `operator${field(node, "operator")?.text}` }),
  conversion_operator_declaration: (node) => ({ kind: "function", name: `operator ${field(node, "type")?.text}` }),
  indexer_declaration: () => ({ kind: "property", name: "this[]" }),
  property_declaration: named("property"),
  event_declaration: named("event"),
  field_declaration: cSharpField,
  event_field_declaration: cSharpField,
  enum_member_declaration: named("field"),
};

export const php: Rules = {
  ...types,
  namespace_definition: namespace,
  trait_declaration: named("trait"),
  function_definition: named("function"),
  enum_case: named("field"),
  const_declaration: (node) => ({
    kind: "const",
    name: childOfType(node, "const_element")?.firstNamedChild?.text,
    joined: hasSeveral(node, "const_element"),
  }),
  property_declaration: (node) => ({
    kind: "field",
    name: field(childOfType(node, "property_element"), "name")?.text,
    joined: hasSeveral(node, "property_element"),
  }),
};

const RUBY_BLOCK = /^(describe|context|it|specify|test|feature|scenario|shared_examples(_for)?|namespace|task)$/;

/** A heredoc's body lies outside the statement that opens it. */
function heredocAfter(statement: Node): Node | undefined {
  let [node, body]: [Node, Node?] = [statement];
  while (!node.nextSibling && node.parent) node = node.parent;
  for (let next = node.nextSibling; next?.isExtra; next = next.nextSibling) {
    if (next.type === "heredoc_body") body = next;
    else if (next.startPosition.row > statement.endPosition.row) break;
  }
  return body;
}

function rubyMethod(node: Node): Found {
  // As in `private def name`.
  const list = node.parent?.type === "argument_list" && node.parent.namedChildCount === 1 ? node.parent : undefined;
  return { kind: "function", name: field(node, "name")?.text, whole: list?.parent ?? undefined };
}

export const ruby: Rules = {
  method: rubyMethod,
  singleton_method: rubyMethod,
  class: named("class"),
  module: named("module"),
  assignment: nonLocal((node) => {
    const target = field(node, "left");
    return target?.type === "constant" ? { kind: "const", name: target.text, through: heredocAfter(node) } : undefined;
  }),
  call: nonLocal((node) => {
    const kind = field(node, "block") && field(node, "method")?.text;
    if (!kind || !RUBY_BLOCK.test(kind)) return undefined;
    return { kind, name: unquoted(field(node, "arguments")?.firstNamedChild?.text.replace(/^:/, "")) };
  }),
};

export const bash: Rules = {
  function_definition: named("function"),
  variable_assignment: nonLocal((node, local) => {
    const statement = node.parent?.type === "declaration_command" ? node.parent : node;
    return statement.parent?.type === "program" ? named("var")(node, local) : undefined;
  }),
};
