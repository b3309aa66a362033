// The lines that a recorded call relied on, which Pi's `read` had shown and ours had not.
import { lengthOf, mergeRanges, type Range } from "../../core/text/ranges.ts";
import type { Knowledge, Version } from "./knowledge.ts";
import { spansOf } from "./places/spans.ts";
import type { Action } from "./rebuild/script.ts";

/** The lines that a follow-up read takes on each side of those that it needs. */
const MARGIN = 20;

/** Text that fits one of our pages even with a number on each line. */
const PAGE_BYTES = 32_000;

/** Fewer or shorter lines than these may be like another file's by chance. */
const COPIED = { lines: 3, characters: 30 };

const numbersIn = (range: Range): number[] => Array.from({ length: lengthOf(range) }, (_, index) => range[0] + index);

export function typedIn({ tool, args }: Action): string {
  if (tool === "read") return "";
  return tool === "write" ? args.content : args.edits.map(({ newText }) => newText).join("\n");
}

/** The pages of one file that some calls need first: for what they quote of it, and what they copy from it. */
export function neededBy(actions: readonly Action[], version: Version, knowledge: Knowledge): Range[] {
  const { file, lines } = version;
  const quotes = actions.flatMap((action) => (action.tool === "edit" && action.file === file ? action.args.edits : []));
  const quoted = spansOf(lines, quotes).flatMap((span) => (span ? numbersIn([span.first, span.last]) : []));
  const typed = new Set(actions.flatMap((action) => typedIn(action).split("\n")).map((line) => line.trim()));
  const alike = numbersIn([1, lines.length]).filter((line) => {
    const text = lines[line - 1]!.trim();
    return text.length >= COPIED.characters && typed.has(text);
  });
  const copied = knowledge.lacks(version, alike).filter((line) => !knowledge.holdsAnywhere(lines[line - 1]!));
  const lacking = [...knowledge.lacks(version, quoted), ...(copied.length >= COPIED.lines ? copied : [])];
  const windows = mergeRanges(lacking.map((line) => [Math.max(1, line - MARGIN), line + MARGIN]));
  return windows.flatMap((window) => pagesOf(version, window));
}

/** A model that read on from where Pi's page ended wanted all of it, and would go on from where ours ended. */
export function skippedBy(action: Action, version: Version, knowledge: Knowledge): Range[] {
  const last = action.tool === "read" ? (action.args.offset ?? 1) - 1 : 0;
  const readsOn = knowledge.cutsIn(version.file).some((cut) => Math.abs(cut - last) <= MARGIN);
  const [first] = readsOn ? knowledge.lacks(version, numbersIn([1, last])) : [];
  return first ? pagesOf(version, [first, last]) : [];
}

function pagesOf({ lines }: Version, window: Range): Range[] {
  let bytes = 0;
  const pages = Map.groupBy(numbersIn(window), (line) => {
    bytes += Buffer.byteLength(lines[line - 1] ?? "") + 1;
    return Math.floor(bytes / PAGE_BYTES);
  });
  return [...pages.values()].map((page) => [page[0]!, page.at(-1)!]);
}
