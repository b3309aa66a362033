// What the model's `oldText` tells of the lines that it changes.
import type { Document, Range, Replacement, Sweep } from "../../../core/api.ts";
import { mergeRanges } from "../../../core/editing.ts";
import { isBlank } from "./indent.ts";
import type { Matched } from "./old-text.ts";

export function linesHolding(replacements: readonly Replacement[], document: Document): Range[] {
  return mergeRanges(replacements.map(({ from, to }) => [document.lineAt(from), document.lineAt(to - 1)]));
}

/** The lines in which it matched exactly. */
export function quotedLines(matches: readonly Matched[], document: Document): Range[] {
  return linesHolding(
    matches.flatMap(({ exact, replacements }) => (exact ? replacements : [])),
    document,
  );
}

/** The lines of which it quotes only a part, so that the model may not know the rest. */
export function partlyQuoted(replacements: readonly Replacement[], document: Document): Range[] {
  const lines = replacements.flatMap(({ from, to }) => {
    const [first, last] = [document.lineAt(from), document.lineAt(to - 1)];
    const isRest = (start: number, end: number): boolean =>
      end - start > 200 || !isBlank(document.text.slice(start, end));
    return [
      isRest(document.offsetOf(first), from) ? first : [],
      isRest(to, document.offsetOf(last + 1)) ? last : [],
    ].flat();
  });
  return mergeRanges(lines.map((line) => [line, line]));
}

export function sweepsOf(matches: readonly Matched[]): Sweep[] {
  // The pieces of one file share theirs.
  return [...new Set(matches.flatMap(({ sweep }) => sweep ?? []))];
}
