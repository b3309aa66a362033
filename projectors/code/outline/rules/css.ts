import type { Node } from "../../parse/parser.ts";
import type { Found, Rules } from "./rule.ts";

/** A CSS rule is named by all that stands before its block. */
function cssRule(node: Node): Found | undefined {
  const block = node.lastNamedChild;
  if (!block?.type.includes("block")) return undefined;
  const name = node.text
    .slice(0, block.startIndex - node.startIndex)
    .replace(/\s+/g, " ")
    .trim();
  return { kind: "rule", name, label: name };
}

export const css: Rules = {
  rule_set: cssRule,
  media_statement: cssRule,
  supports_statement: cssRule,
  scope_statement: cssRule,
  keyframes_statement: cssRule,
  at_rule: cssRule,
};
