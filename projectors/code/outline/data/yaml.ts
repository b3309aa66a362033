import { isCollection, isMap, isNode, isPair, isScalar, parseAllDocuments, type YAMLMap, type YAMLSeq } from "yaml";
import type { Lines } from "../../parse/lines.ts";
import { type Member, type Scan, TITLE_KEYS } from "./keys.ts";

export function scanYaml(lines: Lines, depth: number): Scan {
  const members: Member[] = [];
  /** Where values end. A line there may look like a comment, but is text. */
  const ends = new Set<number>();

  const addMembersOf = (parent: unknown, above: readonly string[]): void => {
    if (!isCollection(parent) || above.length >= depth) return;
    (parent.items as unknown[]).forEach((item, index) => {
      const [key, value] = isPair(item) ? [item.key, item.value] : [undefined, item];
      const start = isScalar(key) ? key.range![0] : isPair(item) ? undefined : startOfElement(parent, index);
      if (start === undefined) return;
      const valueEnd = endOf(item, lines);
      ends.add(lines.trimmed(valueEnd));
      const path = [...above, isScalar(key) ? (key.source ?? "") : String(index)];
      const end = parent.flow ? valueEnd : withInnerComments(lines, start, valueEnd);
      members.push({
        path,
        start,
        end,
        element: !isPair(item),
        title: key ? undefined : titleOf(value),
        commas: parent.flow ? "other" : undefined,
      });
      addMembersOf(value, path);
    });
  };
  const documents = [
    ...parseAllDocuments(lines.text, { keepSourceTokens: true, uniqueKeys: false, prettyErrors: false }),
  ];
  for (const { contents } of documents) addMembersOf(contents, []);

  const comments = [...lines.text.matchAll(/(?<!\S)#.*/g)]
    .map(({ index, 0: comment }) => [index, lines.trimmed(index + comment.length)] as const)
    .filter(([, end]) => !ends.has(end));
  const [error] = documents.flatMap(({ errors }) => errors);
  return { members, comments, errorLine: error && lines.at(error.pos[0]) };
}

/** An element of a block begins at its dash. */
function startOfElement({ srcToken, items }: YAMLMap | YAMLSeq, index: number): number | undefined {
  const item = items[index];
  if (srcToken?.type !== "block-seq") return isNode(item) ? item.range![0] : undefined;
  return srcToken.items[index]?.start.find(({ type }) => type === "seq-item-ind")?.offset;
}

/** The range of a block takes in the comments after it, so this looks for its last value. */
function endOf(node: unknown, lines: Lines): number {
  if (isPair(node)) return Math.max(endOf(node.key, lines), endOf(node.value, lines));
  if (isCollection(node) && !node.flow) return endOf(node.items.at(-1), lines);
  if (!isNode(node)) return 0;
  const [start, end] = node.range!;
  // The blank lines after `|+` are part of its value.
  const keepsBlanks = /^[|>]\d?\+/.test(lines.text.slice(start, start + 3)) && lines.text[end - 1] === "\n";
  return keepsBlanks ? end - 1 : lines.trimmed(end);
}

/** Indented comments that were left behind would become text of a block scalar above. */
function withInnerComments(lines: Lines, start: number, end: number): number {
  const column = start - lines.startOf(lines.at(start));
  for (let line = lines.at(end) + 1; line <= lines.all.length && /^\s*(#|$)/.test(lines.line(line)); line++) {
    if (lines.indentOf(line) > column) end = lines.startOf(line) + lines.line(line).length;
    else if (lines.indentOf(line) >= 0) break;
  }
  return end;
}

function titleOf(value: unknown): string | undefined {
  const titles = isMap(value) ? TITLE_KEYS.map((key) => value.get(key)) : [];
  return titles.find((title) => typeof title === "string");
}
