// Puts pieces into the items of `edits`, with their places as numbers, names or text.
import { formatRanges, lengthOf, type Range } from "../../../core/text/ranges.ts";
import type { Version } from "../knowledge.ts";
import type { Block, Piece } from "./pieces.ts";

/** A place for these lines of the edited file, if there is one of this kind. */
export type Namer = (range: Range) => string | undefined;

export const byNumber = (range: Range): string => formatRanges([range]);

const DECLARED = /\b(?:class|interface|type|enum|struct|const|let|def|fn|func|function)\s+(\w+)|(\w+)\s*[(<]/;

/** The name that the lines seem to declare. */
export const byName =
  ({ lines }: Version): Namer =>
  ([first, last]) => {
    const opening = lines.slice(first - 1, last).find((line) => /^\s*\w/.test(line));
    return first < last ? DECLARED.exec(opening ?? "")?.findLast(Boolean) : undefined;
  };

/** A line by its text, and a run by its ends. */
export const byText =
  ({ lines }: Version): Namer =>
  ([first, last]) => {
    const ends = [...new Set([first, last])].map((line) => lines[line - 1]?.trim());
    return ends.every(Boolean) ? ends.join(" ... ") : undefined;
  };

/** The last newline is optional, but for that of a blank line. */
const asNewText = (lines: readonly string[]): string => lines.join("\n") + (lines.at(-1) === "" ? "\n" : "");

/** There are none if some place cannot be named. `nameSource` is for blocks of other files. */
export function editsOf(
  version: Version,
  pieces: readonly Piece[],
  name: Namer,
  nameSource: (block: Block) => string | undefined,
): object[] | undefined {
  const placeOf = ([first, last]: Range): object => {
    if (lengthOf([first, last]) > 0) return { at: name([first, last]) };
    if (first > version.lines.length) return { after: "end" };
    const above = last > 0 ? name([last, last]) : undefined;
    return above ? { after: above } : { before: name([first, first]) };
  };
  const edits = pieces.map(({ range, newLines, copy, indent = copy?.indent }) => ({
    ...placeOf(range),
    ...(newLines && { newText: asNewText(newLines) }),
    ...(copy && { copy: copy.version === version ? name(copy.range) : nameSource(copy) }),
    ...(indent ? { indent } : {}),
  }));
  return edits.some((edit) => Object.values<unknown>(edit).includes(undefined)) ? undefined : edits;
}

/** A copy of lines that the same call deletes is a move. */
export function withMoves(edits: readonly Record<string, unknown>[]): object[] {
  const deleted = new Set(edits.flatMap(({ at, newText, oldText }) => (newText === "" && !oldText ? [at] : [])));
  const moved = new Set<unknown>();
  return edits
    .map(({ copy, ...edit }) => {
      if (!copy) return edit;
      if (!deleted.delete(copy)) return { ...edit, copy };
      moved.add(copy);
      return { ...edit, move: copy };
    })
    .filter(({ at }: Record<string, unknown>) => !moved.has(at));
}
