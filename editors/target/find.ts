import type { Document } from "../../core/api.ts";
import { unescapeOnce } from "../../core/editing.ts";
import type { Op } from "./index.ts";

export type Tier = "exact" | "unescape" | "trim";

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

export type Search = Pick<Op, "target" | "line" | "range" | "matchMode">;

/** The occurrences within the selector, by the first tier that finds any. */
export function find(document: Document, search: Search, limit: number): Found | undefined {
  const target = search.target.replaceAll("\r\n", "\n");
  for (const tier of search.matchMode === "trim" ? (["trim"] as const) : (["exact", "unescape", "trim"] as const)) {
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
      : substrings(document, text, ...window)) {
      if (range || !line || touches(occurrence, line)) occurrences.push(occurrence);
      if (occurrences.length >= limit) break;
    }
    if (occurrences.length > 0) return { tier, occurrences };
  }
  return undefined;
}

export function touches({ first, last }: Occurrence, line: number): boolean {
  return first <= line && line <= last;
}

export function overlap(occurrences: readonly Occurrence[]): boolean {
  return occurrences.some((occurrence, index) => index > 0 && occurrence.from < occurrences[index - 1]!.to);
}

/** A text's lines, without the blank ones at its edges. */
export function innerLines(text: string): string[] {
  const lines = text.split(/\r?\n/);
  const filled = (line: string): boolean => line.trim() !== "";
  return lines.slice(lines.findIndex(filled), lines.findLastIndex(filled) + 1);
}

function* substrings(document: Document, target: string, top: number, bottom: number): Iterable<Occurrence> {
  const start = document.offsetOf(top);
  for (const at of indexesOf(document.text.slice(start, document.offsetOf(bottom + 1)), target)) {
    const [from, to] = [start + at, start + at + target.length];
    yield { from, to, first: document.lineAt(from), last: document.lineAt(to - 1) };
  }
}

/** Each occurrence runs from its first line's first visible character to its last line's last. */
function* wholeLines(document: Document, target: string, top: number, bottom: number): Iterable<Occurrence> {
  const wanted = innerLines(target).map((line) => line.trim());
  if (wanted.length === 0) return;
  const lines = Array.from({ length: bottom - top + 1 }, (_, index) => document.line(top + index).trim());
  for (const at of matchesIn(lines, wanted)) {
    const [first, last] = [top + at, top + at + wanted.length - 1];
    const from = document.offsetOf(first) + document.line(first).search(/\S/);
    yield { from, to: document.offsetOf(last) + document.line(last).trimEnd().length, first, last };
  }
}

/** `indexOf` is the fastest search for a short target, but a long one in repetitive text makes it quadratic. */
function* indexesOf(text: string, target: string): Iterable<number> {
  const head = target.slice(0, 200);
  let misses = 0;
  for (let at = text.indexOf(head); at >= 0; at = text.indexOf(head, at + 1)) {
    if (text.startsWith(target, at)) yield at;
    else if (++misses * target.length > 8 * text.length) return yield* matchesIn(text, target, at);
  }
}

/** Knuth-Morris-Pratt, over characters or lines. */
function* matchesIn(items: ArrayLike<string>, wanted: ArrayLike<string>, start = 0): Iterable<number> {
  const fallback = new Uint32Array(wanted.length + 1);
  const advance = (matched: number, item: string): number => {
    let length = matched;
    while (length > 0 && wanted[length] !== item) length = fallback[length]!;
    return wanted[length] === item ? length + 1 : 0;
  };
  for (let index = 1; index < wanted.length; index++) fallback[index + 1] = advance(fallback[index]!, wanted[index]!);
  for (let index = start, matched = 0; index < items.length; index++) {
    matched = advance(matched, items[index]!);
    if (matched === wanted.length) yield index - matched + 1;
  }
}
