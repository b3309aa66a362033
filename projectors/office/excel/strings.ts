import type { Part } from "../file/package.ts";
import type { Element } from "../file/xml.ts";
import { LongList } from "./long-list.ts";
import type { Row } from "./rows.ts";

/** Plain text, or an element whose runs each have their own formatting. */
export type Text = string | Element;

/** A cell's text is usually a number in one table for the whole workbook. Only the entries that `rows` use are kept. */
export async function stringsFor(rows: readonly Row[], book: Part): Promise<Map<number, Text>> {
  const used = new Set<number>();
  for (const { cells } of rows) for (const { type, value } of cells) if (type === "s" && value) used.add(Number(value));
  const wanted = [...used].sort((one, other) => other - one);
  const strings = new Map<number, Text>();
  if (wanted.length === 0) return strings;

  const list = new LongList(book.file, book.target("sharedStrings") ?? "its strings", { list: "sst", item: "si" });
  let first = 0;
  for await (const block of list.blocks()) {
    const starts = startsIn(block, list.opening);
    const here: number[] = [];
    while (wanted.length > 0 && wanted.at(-1)! < first + starts.length) here.push(wanted.pop()!);
    const items = list.parse(
      here.map((index) => block.slice(starts[index - first], starts[index - first + 1])).join(""),
    );
    for (const [at, item] of items.entries()) strings.set(here[at]!, textOf(item));
    first += starts.length;
    if (wanted.length === 0) break;
  }
  return strings;
}

export function textOf(item: Element): Text {
  return item.child("r") ? item : (item.child("t")?.text ?? "");
}

/** Characters that XML cannot hold are spelt `_x000D_`. */
export function unescaped(text: string): string {
  return text.replace(/_x([\dA-Fa-f]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

function startsIn(block: string, opening: string): number[] {
  const starts: number[] = [];
  for (let at = block.indexOf(opening); at >= 0; at = block.indexOf(opening, at + 1)) starts.push(at);
  return starts;
}
