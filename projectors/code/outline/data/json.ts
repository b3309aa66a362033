import { type Node, type ParseError, parseTree, visit } from "jsonc-parser";
import type { Lines } from "../../parse/lines.ts";
import { type Member, type Scan, TITLE_KEYS } from "./keys.ts";

export function scanJson(lines: Lines, depth: number): Scan {
  const members: Member[] = [];
  const comments: [number, number][] = [];
  const errors: ParseError[] = [];

  const addMembersOf = (parent: Node | undefined, above: readonly string[]): void => {
    if (above.length >= depth) return;
    parent?.children?.forEach((node, index) => {
      const [start, end] = [node.offset, node.offset + node.length];
      const [key, value] = node.type === "property" ? node.children! : [undefined, node];
      // A position is a poor name, and worth having only for a long element.
      if (!key && lines.at(start) === lines.at(end)) return;
      const path = [...above, String(key ? key.value : index)];
      members.push({ path, start, end, title: key ? undefined : titleOf(node), commas: "json" });
      addMembersOf(value, path);
    });
  };
  addMembersOf(parseTree(lines.text, errors, { allowTrailingComma: true, allowEmptyContent: true }), []);
  visit(lines.text, { onComment: (offset, length) => void comments.push([offset, offset + length]) });
  return { members, comments, errorLine: errors[0] && lines.at(errors[0].offset) };
}

function titleOf({ children = [] }: Node): string | undefined {
  const named = children.find(
    (member) => member.type === "property" && TITLE_KEYS.includes(member.children![0]!.value),
  );
  return named?.children?.[1]?.value?.toString();
}
