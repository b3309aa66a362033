import { createScanner, type Node, parseTree } from "jsonc-parser";
import { countBefore, type Replacement } from "../../core/api.ts";
import { replaceNonFinite } from "./parse.ts";

/** How a program lays JSON out. */
export interface Layout {
  /** What precedes a closing bracket at this depth, and what each level adds to it. Both are empty on one line. */
  readonly margin: string;
  readonly step: string;
  readonly colon: string;
  readonly comma: string;
}

/** An item of a list as it is to be: its JSON, and its old index if it was in this list with that very JSON. */
export interface Item {
  readonly json: string;
  readonly index?: number;
}

const endOf = (node: Node): number => node.offset + node.length;

export const textAt = (text: string, node: Node): string => text.slice(node.offset, endOf(node));

export const replacing = (node: Node, text: string): Replacement => ({ from: node.offset, to: endOf(node), text });

/** The offsets of JSON that is known to parse. */
export function treeOf(text: string): Node {
  return parseTree(replaceNonFinite(text, (number) => "1".repeat(number.length)))!;
}

export const keysOf = (object: Node): string[] => object.children!.map((property) => property.children![0]!.value);

/** Of a repeated key the last counts, as it does for Jupyter. */
export function valueAt(object: Node | undefined, key: string): Node | undefined {
  return object?.type === "object" ? object.children![keysOf(object).lastIndexOf(key)]?.children?.[1] : undefined;
}

/** The layout of an object that has a property. */
export function layoutOf(text: string, object: Node): Layout {
  const [first, second] = object.children!;
  const [key, value] = first!.children!;
  const colon = text.slice(endOf(key!), value!.offset);
  const inner = /\n[^\n]*$/.exec(text.slice(object.offset, first!.offset))?.[0];
  if (!inner) return { margin: "", step: "", colon, comma: second ? text.slice(endOf(first!), second.offset) : "," };
  const margin = /\n[^\n]*$/.exec(text.slice(endOf(object.children!.at(-1)!), endOf(object) - 1))?.[0] ?? inner;
  return { margin, step: inner.slice(margin.length), colon, comma: "," };
}

export const deeper = (layout: Layout): Layout => ({ ...layout, margin: layout.margin + layout.step });

/** Changes only the space between tokens, so that escapes and numbers keep their spelling. */
export function layOut(json: string, { margin, step, colon, comma }: Layout): string {
  const scanner = createScanner(json, true);
  let [text, depth, previous] = ["", 0, ""];
  for (scanner.scan(); scanner.getTokenOffset() < json.length; scanner.scan()) {
    const token = json.slice(scanner.getTokenOffset(), scanner.getPosition());
    const [opened, closes] = [previous === "[" || previous === "{", token === "]" || token === "}"];
    depth += Number(opened) - Number(closes);
    if (opened !== closes || previous === ",") text += margin + step.repeat(depth);
    text += token === ":" ? colon : token === "," ? comma : token;
    previous = token;
  }
  return text;
}

/** Gives an array or object these items, leaving as many as it can where they are. `layout` is the list's own. */
export function editList(text: string, list: Node, items: readonly Item[], layout: Layout): Replacement[] {
  const old = list.children!;
  const inside = { from: list.offset + 1, to: endOf(list) - 1 };
  if (items.length === 0) return old.length ? [{ ...inside, text: "" }] : [];
  const lead = old[0] ? text.slice(inside.from, old[0].offset) : deeper(layout).margin;
  const comma = old[1] ? text.slice(endOf(old[0]!), old[1].offset) : lead.includes("\n") ? `,${lead}` : layout.comma;
  const join = (some: readonly Item[]): string => some.map(({ json }) => json).join(comma);
  if (old.length === 0) return [{ ...inside, text: lead + join(items) + layout.margin }];

  const edits: Replacement[] = [];
  let [position, index] = [0, 0];
  for (const kept of [...staying(items), items.length]) {
    const keptIndex = items[kept]?.index ?? old.length;
    const added = join(items.slice(position, kept));
    const [previous, first, last, next] = [old[index - 1], old[index]!, old[keptIndex - 1]!, old[keptIndex]];
    if (added && keptIndex > index) edits.push({ from: first.offset, to: endOf(last), text: added });
    else if (added || keptIndex > index) {
      // An item comes and goes with the comma after it, or at the end with the one before it.
      if (next) edits.push({ from: first.offset, to: next.offset, text: added && added + comma });
      else edits.push({ from: endOf(previous!), to: endOf(last), text: added && comma + added });
    }
    [position, index] = [kept + 1, keptIndex + 1];
  }
  return edits;
}

/** The positions of the longest run of items whose old indexes rise. */
export function staying(items: readonly Pick<Item, "index">[]): number[] {
  const ends: number[] = [];
  const before: (number | undefined)[] = [];
  for (const [position, { index }] of items.entries()) {
    if (index === undefined) continue;
    const low = countBefore(ends, (end) => items[end]!.index! >= index);
    before[position] = ends[low - 1];
    ends[low] = position;
  }
  const run: number[] = [];
  for (let position = ends.at(-1); position !== undefined; position = before[position]) run.push(position);
  return run.reverse();
}

export function applyEdits(text: string, edits: readonly Replacement[]): string {
  const sorted = edits.toSorted((a, b) => a.from - b.from);
  const parts = sorted.map((edit, index) => text.slice(sorted[index - 1]?.to, edit.from) + edit.text);
  return parts.join("") + text.slice(sorted.at(-1)?.to);
}
