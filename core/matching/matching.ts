import type { Document } from "../text/document.ts";
import { indexesOf } from "../text/search.ts";
import { foldLookAlikes } from "./look-alikes.ts";
import { unescapeOnce } from "./model-text.ts";

export type Tier = "exact" | "unescape" | "look-alikes" | "trim";

/** Characters `from` up to `to` of the document's text, which lie on lines `first` to `last`. */
export interface Occurrence {
  readonly from: number;
  readonly to: number;
  readonly first: number;
  readonly last: number;
}

export interface Found {
  readonly tier: Tier;
  /** In order. They may overlap, and there are at most `limit`. */
  readonly occurrences: readonly Occurrence[];
}

export interface Search {
  readonly target: string;
  /** A line that an occurrence must touch, or the lines that it must lie in. */
  readonly line?: number;
  readonly range?: { readonly startLine: number; readonly endLine: number };
  readonly matchMode?: "auto" | "trim";
}

/** The occurrences within the selector, by the first tier that finds any. */
export function findText(document: Document, search: Search, limit: number): Found | undefined {
  const target = search.target.replaceAll("\r\n", "\n");
  for (const tier of search.matchMode === "trim"
    ? (["trim"] as const)
    : (["exact", "unescape", "look-alikes", "trim"] as const)) {
    const text = tier === "unescape" ? unescapeOnce(target) : target;
    if (tier === "unescape" && text === target) continue;
    const height = text.split("\n").length;
    const { line, range } = search;
    const [top, bottom] = range
      ? [range.startLine, range.endLine]
      : line
        ? [line - height + 1, line + height - 1]
        : [1, Infinity];
    const window = [Math.max(1, top), Math.min(bottom, document.lineCount)] as const;
    const occurrences: Occurrence[] = [];
    for (const occurrence of tier === "trim"
      ? wholeLines(document, text, ...window)
      : substrings(document, text, tier === "look-alikes", ...window)) {
      if (range || !line || (occurrence.first <= line && line <= occurrence.last)) occurrences.push(occurrence);
      if (occurrences.length >= limit) break;
    }
    if (occurrences.length > 0) return { tier, occurrences };
  }
  return undefined;
}

/** A text's lines, without the blank ones at its edges. */
export function innerLines(text: string): string[] {
  const lines = text.split(/\r?\n/);
  const filled = (line: string): boolean => line.trim() !== "";
  return lines.slice(lines.findIndex(filled), lines.findLastIndex(filled) + 1);
}

function* substrings(
  document: Document,
  target: string,
  folds: boolean,
  top: number,
  bottom: number,
): Iterable<Occurrence> {
  const fold = folds ? foldLookAlikes : String;
  for (const at of indexesOf(fold(document.slice([top, bottom])), fold(target))) {
    const from = document.offsetOf(top) + at;
    const to = from + target.length;
    yield { from, to, first: document.lineAt(from), last: document.lineAt(to - 1) };
  }
}

/** Each occurrence runs from its first line's first visible character to its last line's last. */
function* wholeLines(document: Document, target: string, top: number, bottom: number): Iterable<Occurrence> {
  const wanted = innerLines(target).map((line) => line.trim());
  if (wanted.length === 0) return;
  for (const first of document.findLines(wanted, { top, bottom, trim: true })) {
    const last = first + wanted.length - 1;
    const from = document.offsetOf(first) + document.line(first).search(/\S/);
    yield { from, to: document.offsetOf(last) + document.line(last).trimEnd().length, first, last };
  }
}
