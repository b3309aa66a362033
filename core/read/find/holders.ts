// Names the declaration that each hit lies in, which spares the model a read to learn it.
import type { OutlineEntry } from "../../contract/places.ts";
import type { TextFile } from "../../contract/shown.ts";
import type { Parsed } from "../../files/text-file.ts";
import { createTextFile } from "../../files/text-file.ts";
import { clip } from "../../messages/words.ts";
import type { Registry } from "../../plugins/registry.ts";
import type { HolderOf } from "./hits.ts";

/** To parse a longer file takes more time than its declarations' names are worth. */
const NAMED_BYTES = 512 << 10;

const MAX_NAMES = 20;

/** Nothing if a view was searched, or a long text. */
export function fileToOutline(
  { whole, top }: { whole?: Parsed; top?: string },
  file: Pick<TextFile, "path" | "realPath">,
  { setup }: Registry,
): TextFile | undefined {
  const isNamed = whole && top === undefined && whole.bytes.length <= NAMED_BYTES;
  return isNamed ? createTextFile(file, whole, setup.bounds) : undefined;
}

/** The innermost entry that is longer than the line itself. */
export const holdersIn =
  (entries: readonly OutlineEntry[]): HolderOf =>
  (line) =>
    entries.findLast(({ lines: [first, last] }) => first <= line && line <= last && first < last);

/** Where the hits that had no room lie. That is often all that the model would page on for. */
export function noteOnHolders(lines: readonly number[], holderOf: HolderOf): string[] {
  const groups = [...Map.groupBy(lines, (line) => holderOf(line)?.place)];
  if (groups.every(([place]) => place === undefined)) return [];
  const names = groups.map(([place = "top level", { length }]) => `${clip(place, 80)} (${length})`);
  return [`[Further hits are in ${names.slice(0, MAX_NAMES).join(", ")}${names.length > MAX_NAMES ? ", …" : ""}]`];
}
