import { childOfType, field, named, type Rules, several } from "./rule.ts";

export const lua: Rules = {
  function_declaration: named("function"),
  assignment_statement(node, local) {
    const whole = node.parent?.type === "variable_declaration" ? node.parent : node;
    const value = childOfType(node, "expression_list")?.firstNamedChild;
    const isFunction = value?.type === "function_definition";
    if (!isFunction && (local || whole.parent?.type !== "chunk" || /^require\b/.test(value?.text ?? "")))
      return undefined;
    return {
      ...several(
        isFunction ? "function" : "var",
        childOfType(node, "variable_list")?.childrenForFieldName("name") ?? [],
      ),
      whole,
    };
  },
  field: (node, local) =>
    field(node, "value")?.type === "function_definition" ? named("function")(node, local) : undefined,
};
