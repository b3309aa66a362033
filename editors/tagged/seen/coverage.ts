// Whether the model has seen the lines that it changes.
import type { Document, Range } from "../../../core/api.ts";
import { covers, mergeRanges, subtractRanges, touching } from "../../../core/editing.ts";
import type { KnownFile } from "./known-file.ts";
import { isInsertion, type NumberedPlace } from "./numbered-place.ts";
import type { Version } from "./timeline.ts";

/** How many earlier versions are searched for a declaration's text. */
const RECALLED_VERSIONS = 4;

/** The lines that a place needs seen and that are not. It lies `shift` lines further on in `document`. */
export function unseenOf(place: NumberedPlace, version: Version, document: Document, shift: number): Range[] {
  const { lines, use, isSplice } = place;
  const { seen, outlined, offered } = version;
  if (use === "search" || document.lineCount === 0) return [];
  if (use === "carry" || use === "copy") return unknownEnds(place, version, document, shift);
  if (isInsertion(use) && covers(seen, lines[0] + (use === "before" ? -1 : 1))) return [];
  if (isSplice) return subtractRanges([lines], touching(seen, lines));
  if (isInsertion(use) && covers(outlined, lines[0])) return [];
  if (use === "delete" && offered.some((one) => String(one) === String(lines))) return [];
  return unseenLines(lines, seen, document, shift);
}

/** An edit that loses nothing can go wrong only at its ends. Blank lines there belong to the nearest line with text. */
function unknownEnds(
  { lines, isOpen }: NumberedPlace,
  { seen, outlined }: Version,
  document: Document,
  shift: number,
): Range[] {
  const isKnown = (line: number): boolean => covers(seen, line) || covers(outlined, line);
  const reaches = (line: number, step: 1 | -1): boolean => {
    const isBlank = (): boolean =>
      line + shift >= 1 && line + shift <= document.lineCount && isEmpty(document, line + shift);
    while (!isKnown(line) && isBlank()) line += step;
    return isKnown(line);
  };
  const ends = isOpen ? (lines[0] === 1 ? [] : [lines[0]]) : lines;
  return mergeRanges(ends.flatMap((end): Range[] => (reaches(end, 1) || reaches(end, -1) ? [] : [[end, end]])));
}

const isEmpty = (document: Document, line: number): boolean => document.line(line).trim() === "";

/** Blank lines beside a seen one count as seen: grep and nl leave them out, and there is nothing on them to miss. */
function unseenLines(lines: Range, seen: readonly Range[], document: Document, shift: number): Range[] {
  const isBlank = (line: number): boolean => isEmpty(document, line + shift);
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
  return [...timeline.versions.values()]
    .filter(({ seen }) => seen.length > 0)
    .slice(-RECALLED_VERSIONS)
    .some(({ digest, seen }) => {
      const document = digest === live.digest ? undefined : known.document(digest);
      const [first] = document?.findLines(wanted) ?? [];
      return first !== undefined && unseenLines([first, first + wanted.length - 1], seen, document!, 0).length === 0;
    });
}
