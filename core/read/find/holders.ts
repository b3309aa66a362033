// Names the declaration that each hit lies in, which spares the model a read to learn it.
import type { OutlineEntry } from "../../contract/places.ts";
import type { TextFile } from "../../contract/sight.ts";
import type { Parsed } from "../../files/text-file.ts";
import { createTextFile } from "../../files/text-file.ts";
import type { Registry } from "../../plugins/registry.ts";
import type { HolderOf } from "./hits.ts";

/** To parse a longer file takes more time than its declarations' names are worth. */
const NAMED_BYTES = 512 << 10;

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
