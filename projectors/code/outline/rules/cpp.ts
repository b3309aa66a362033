// C and C++, which share a grammar.
import type { Node } from "../../parse/parser.ts";
import { type Found, field, named, nonLocal, type Rule, type Rules, unquoted, withoutArguments } from "./rule.ts";

const TEST_MACRO = /^(TYPED_)?TEST(_[FP])?$/;

/** Digs the name out of a declarator such as `*(*name[3])(int)`. */
function declared(node: Node): { name?: string; parameters?: Node } {
  let [inner, parameters]: (Node | undefined)[] = [field(node, "declarator")];
  while (inner?.type.endsWith("_declarator")) {
    // Only the innermost layer tells a function from a pointer to one.
    if (inner.type !== "parenthesized_declarator") parameters = field(inner, "parameters");
    inner = field(inner, "declarator") ?? inner.lastNamedChild ?? undefined;
  }
  // After a macro, the grammar may put the return type in the name.
  while (inner?.type === "qualified_identifier" && inner.hasError) inner = field(inner, "name");
  const [, owner = "", operator = ""] = /^(.*?)(\boperator\b.*)?$/.exec(unquoted(inner?.text) ?? "") ?? [];
  const name = withoutTemplates(owner) + operator.replace(/(?<!operator ?)\(.*/, "");
  return { name, parameters };
}

/** `Box::get` for `Box<std::vector<T>>::get`. */
function withoutTemplates(name: string): string {
  let depth = 0;
  return name.replace(/[<>]|[^<>]+/g, (part) => {
    depth += part === "<" ? 1 : part === ">" ? -1 : 0;
    return depth > 0 || part === ">" ? "" : part;
  });
}

function definition(node: Node): Found {
  const { name, parameters } = declared(node);
  if (parameters && TEST_MACRO.test(name ?? "")) {
    const test = parameters.namedChildren.map((parameter) => parameter!.text).join(".");
    return { kind: "function", name: test, label: `${name} ${test}` };
  }
  // The grammar takes `class EXPORT Name { ... }` for a function.
  const type = /^(class|struct)_specifier$/.exec(field(node, "type")?.type ?? "")?.[1];
  return { kind: type && !parameters ? type : "function", name };
}

/** `int a, b`, or `struct A { ... } a`. */
function hasSeveralDeclarators(node: Node): boolean {
  const type = node.type === "type_definition" ? undefined : field(node, "type");
  return node.childrenForFieldName("declarator").length > 1 || Boolean(field(type, "body") && field(type, "name"));
}

function declaration(kind: string): Rule {
  return nonLocal((node) => {
    const { name, parameters } = declared(node);
    return { kind: parameters ? "function" : kind, name, joined: hasSeveralDeclarators(node) };
  });
}

function record(kind: string): Rule {
  return (node) => {
    const name = field(node, "body") && withoutArguments(field(node, "name")?.text);
    const statement = name ? node.parent : undefined;
    // `typedef struct Name { ... } Name` is one declaration.
    const isRepeat = statement?.type === "type_definition" && declared(statement).name === name;
    return isRepeat ? undefined : { kind, name, joined: Boolean(field(statement, "declarator")) };
  };
}

export const cpp: Rules = {
  function_definition: definition,
  declaration: declaration("var"),
  field_declaration: declaration("field"),
  class_specifier: record("class"),
  struct_specifier: record("struct"),
  union_specifier: record("union"),
  enum_specifier: record("enum"),
  namespace_definition: named("namespace"),
  type_definition: (node) => ({ kind: "type", name: declared(node).name, joined: hasSeveralDeclarators(node) }),
  alias_declaration: named("type"),
  concept_definition: named("concept"),
  preproc_function_def: named("macro"),
  // One with no value is a header's guard or a flag.
  preproc_def: (node, local) => (field(node, "value") ? named("macro")(node, local) : undefined),
};
