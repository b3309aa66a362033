// Whether the model has seen the lines that it changes.
import type { Document, Range } from "../../../core/api.ts";
import { covers, mergeRanges, subtractRanges, touching } from "../../../core/editing.ts";
import type { KnownFile } from "./known-file.ts";
import { isInsertion, type NumberedPlace } from "./numbered-place.ts";

/** How many earlier versions are searched for a declaration's text. */
const RECALLED_VERSIONS = 4;

/** The lines that a place needs seen and that are not. It lies `shift` lines further on in `document`. */
export function unseenOf(
  { lines, use, isSplice }: NumberedPlace,
  seen: readonly Range[],
  document: Document,
  shift: number,
): Range[] {
  if (use === "search" || use === "copy" || document.lineCount === 0) return [];
  const unseen = isSplice ? subtractRanges([lines], touching(seen, lines)) : unseenLines(lines, seen, document, shift);
  const neighbour = lines[0] + (use === "before" ? -1 : 1);
  const beside = isInsertion(use) && covers(seen, neighbour);
  return beside ? [] : unseen;
}

/** Blank lines beside a seen one count as seen: grep and nl leave them out, and there is nothing on them to miss. */
function unseenLines(lines: Range, seen: readonly Range[], document: Document, shift: number): Range[] {
  const isBlank = (line: number): boolean => document.line(line + shift).trim() === "";
  const gaps = subtractRanges([lines], touching(seen, lines)).map(([first, last]): Range => {
    if (covers(seen, first - 1)) while (first <= last && isBlank(first)) first++;
    if (covers(seen, last + 1)) while (first <= last && isBlank(last)) last--;
    return [first, last];
  });
  return mergeRanges(gaps);
}

/** Whether the model has seen some lines of the live file as they now are, at whatever numbers. */
export function hasSeenText(lines: Range, known: KnownFile): boolean {
  const { file, live, timeline } = known;
  if (unseenLines(lines, live.seen, file.document, 0).length === 0) return true;
  const wanted = file.document.lines(lines);
  return [...timeline.versions.values()].slice(-RECALLED_VERSIONS).some(({ digest, seen }) => {
    const document = digest === live.digest ? undefined : known.document(digest);
    const [first] = document?.findLines(wanted) ?? [];
    return first !== undefined && unseenLines([first, first + wanted.length - 1], seen, document!, 0).length === 0;
  });
}
