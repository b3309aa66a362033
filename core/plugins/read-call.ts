import { roomForRows } from "../address/page.ts";
import type { Setup } from "../config/setup.ts";
import type { TextFile } from "../contract/shown.ts";
import { readCall } from "../messages/words.ts";
import { formatRanges, type Range } from "../text/ranges.ts";
import { matchesText } from "./match.ts";

/** A row's number, its colon and its line break. */
const ROW_BYTES = 16;

/** The call that shows lines of a file as tagged text, or undefined if a line is too long ever to be shown whole. */
export function callToRead(file: TextFile, lines: readonly Range[], { projectors, bounds }: Setup): string | undefined {
  const { path, document } = file;
  const projected = projectors.some((plugin) => !plugin.parts?.required && matchesText(plugin.match, file));
  const call = readCall({ path, selector: projected ? "source" : undefined, ranges: formatRanges(lines) || undefined });
  const longest = roomForRows(bounds.pageBytes, Buffer.byteLength(path + call)) - ROW_BYTES;
  for (const [first, last] of lines) {
    for (let line = first; line <= Math.min(last, document.lineCount); line++) {
      if (Buffer.byteLength(document.line(line)) > longest) return undefined;
    }
  }
  return call;
}
