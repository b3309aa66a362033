import { clip } from "../messages/words.ts";
import type { Document } from "../text/document.ts";
import { sharedStart } from "../text/edges.ts";
import { foldLookAlikes } from "./look-alikes.ts";

const SHOWN_CHARACTERS = 160;
/** Only this much of a line is compared loosely, which bounds the work for minified files. */
const COMPARED_CHARACTERS = 400;
/** In a longer file, a line farther than this from where it was expected is found only by its exact text. */
const COMPARED_LINES = 100_000;
const MIN_SIMILARITY = 0.5;

const INVISIBLE: Record<string, string> = {
  "\t": "a tab",
  " ": "a space",
  "\r": "a CR",
  "\n": "a line break",
  "\u00A0": "a no-break space (U+00A0)",
  "\u202F": "a narrow no-break space (U+202F)",
  "\u200B": "a zero-width space (U+200B)",
  "\uFEFF": "a BOM (U+FEFF)",
};

/** A line as `read` shows it, cut if it is long. */
export function quoteLine(document: Document, line: number): string {
  return `${line}:${clip(document.line(line), SHOWN_CHARACTERS)}`;
}

/** Where two texts part, naming the characters that a reader could not tell apart. */
export function describeDifference(sent: string, actual: string): string {
  let at = sharedStart(sent, actual);
  if (/[\uD800-\uDBFF]/.test(sent[at - 1] ?? "")) at--;
  const rest = (text: string): string => JSON.stringify(clip(text.slice(at), 60));
  if (at === sent.length) return `yours stops early; the line goes on ${rest(actual)}`;
  const column = `column ${[...sent.slice(0, at)].length + 1}`;
  if (at === actual.length) return `the line ends before ${column}, where yours goes on ${rest(sent)}`;
  const form = sent.length < actual.length ? "decomposed" : "composed";
  const cause = sent.normalize() === actual.normalize() ? `; the file's accents are ${form}` : "";
  return `at ${column} the file has ${nameAt(actual, at)} and yours has ${nameAt(sent, at)}${cause}`;
}

function nameAt(text: string, at: number): string {
  const code = text.codePointAt(at)!;
  const character = String.fromCodePoint(code);
  const point = code > 126 || code < 32 ? ` (U+${code.toString(16).toUpperCase().padStart(4, "0")})` : "";
  return INVISIBLE[character] ?? JSON.stringify(character) + point;
}

/** The lines most like `text`, best first, and among equals nearest to line `near`. They are hints, never matches. */
export function closeLines(document: Document, text: string, near = 1, limit = 3): number[] {
  const wanted = fold(text);
  if (wanted === "") return [];
  const pairs = new Uint8Array(1 << 16);
  const pairAt = (line: string, at: number): number => ((line.charCodeAt(at) << 8) ^ line.charCodeAt(at + 1)) & 0xffff;
  for (let at = 0; at + 1 < wanted.length; at++) pairs[pairAt(wanted, at)] = 1;

  const best: { line: number; score: number }[] = [];
  for (const line of linesToCompare(document, text, near)) {
    const candidate = fold(document.line(line));
    let shared = 0;
    for (let at = 0; at + 1 < candidate.length; at++) shared += pairs[pairAt(candidate, at)]!;
    // Dice's coefficient over character pairs, and a bonus for holding all of the text.
    const similarity = (2 * Math.min(shared, wanted.length - 1)) / Math.max(1, wanted.length + candidate.length - 2);
    const score = similarity + (candidate.includes(wanted) ? 1 : 0) - Math.abs(line - near) * 1e-12;
    if (score < Math.max(MIN_SIMILARITY, best[limit - 1]?.score ?? 0)) continue;
    best.push({ line, score });
    best.sort((a, b) => b.score - a.score).splice(limit);
  }
  return best.filter(({ score }) => score > best[0]!.score * 0.7).map(({ line }) => line);
}

function* linesToCompare(document: Document, text: string, near: number): Iterable<number> {
  const top = Math.max(1, Math.min(near, document.lineCount) - COMPARED_LINES);
  const bottom = Math.min(near + COMPARED_LINES, document.lineCount);
  for (let line = top; line <= bottom; line++) yield line;
  if (top === 1 && bottom === document.lineCount) return;
  const [found] = document.find(text.trim());
  const line = found === undefined ? top : document.lineAt(found);
  if (line < top || line > bottom) yield line;
}

/** Removes the differences that models do not see or do not copy: escapes, look-alikes, case and spacing. */
function fold(text: string): string {
  const start = text.trimStart().slice(0, COMPARED_CHARACTERS);
  const plain = /[^ -[\]-~]/.test(start)
    ? foldLookAlikes(start)
        .replace(/\\u([\da-f]{4})|\\x([\da-f]{2})/gi, (_, long, short) =>
          String.fromCharCode(Number.parseInt(long ?? short, 16)),
        )
        .normalize("NFKC")

        .replace(/[\u200B-\u200D\\]/g, "")
    : start;
  return plain.toLowerCase().replace(/\s+/g, "");
}
