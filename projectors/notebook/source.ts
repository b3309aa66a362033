import type { Node } from "jsonc-parser";
import type { Replacement } from "../../core/api.ts";
import { editList, type Layout, replacing, textAt } from "./json.ts";

/** One character of a JSON string, as it is spelt. */
const SPELLING = /\\ud[89ab]..\\ud[c-f]..|\\u....|\\.|./gisu;

export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** Whether the file's writer escapes all but ASCII, as Python's `json` does unless told not to. */
export function escapesUnicode(json: string): boolean {
  return /(?<!\\)\\u(?!00[0-7]|202[89])/.test(json) && !/[^\0-\x7f]/.test(json);
}

export function stringify(value: unknown, ascii: boolean): string {
  const json = JSON.stringify(value);
  return ascii ? json.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`) : json;
}

/** Gives a cell's `source` new text. It stays a list or a string, and what it keeps of the old keeps its escapes. */
export function editSource(json: string, source: Node, text: string, layout: Layout, ascii: boolean): Replacement[] {
  const strings = (source.children ?? [source]).map((node) => textAt(json, node));
  const spelt = respell(strings, text, ascii);
  if (source.type !== "array") return [replacing(source, `"${spelt.join("")}"`)];

  let start = 0;
  const lines = linesOf(text).map((line) => {
    const end = start + [...line].length;
    const string = `"${spelt.slice(start, end).join("")}"`;
    start = end;
    return string;
  });
  // Equal lines pair off in order.
  const indexes = Map.groupBy([...strings.keys()].reverse(), (index) => strings[index]);
  const items = lines.map((line) => ({ json: line, index: indexes.get(line)?.pop() }));
  return editList(json, source, items, layout);
}

/** The spelling of each character of `text`: as it was at both ends, and between them as the old text would have it. */
function respell(strings: readonly string[], text: string, ascii: boolean): string[] {
  const spellings = strings.flatMap((string) => string.slice(1, -1).match(SPELLING) ?? []);
  const old: string[] = spellings.map((spelling) => (spelling[0] === "\\" ? JSON.parse(`"${spelling}"`) : spelling));
  const usual = new Map(old.map((character, index) => [character, spellings[index]!]));
  const characters = [...text];
  const shorter = Math.min(old.length, characters.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === characters[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === characters.at(-1 - tail)) tail++;
  return characters.map((character, index) => {
    if (index < head) return spellings[index]!;
    if (index >= characters.length - tail) return spellings.at(index - characters.length)!;
    return usual.get(character) ?? stringify(character, ascii).slice(1, -1);
  });
}
