import { clip, count, unicodeEscape } from "../messages/words.ts";
import type { Document } from "../text/document.ts";
import { countBefore } from "../text/sorted.ts";
import { closeLines, describeDifference, quoteLine } from "./hints.ts";
import { innerLines } from "./matching.ts";

const MAX_BLOCKS = 2;
const MAX_BLOCK_ROWS = 4;

/** Rows that show what a document holds in place of some text that it lacks, looking first around line `near`. */
export function missHints(target: string, document: Document, near = 1): string[] {
  for (const [form, accents] of [
    ["NFD", "apart from their letters"],
    ["NFC", "joined to their letters"],
  ] as const) {
    const spelt = target.replaceAll("\r\n", "\n").normalize(form);
    const [at] = spelt === target ? [] : document.find(spelt);
    if (at === undefined) continue;
    const escaped = JSON.stringify(spelt).replace(/[^ -~]/g, unicodeEscape);
    return [
      `Line ${document.lineAt(at)} has it with the accents ${accents} (${form}): ${clip(escaped, 1000)}`,
      quoteLine(document, document.lineAt(at)),
    ];
  }
  const lines = innerLines(target);
  return lines.length > 1 ? blockHints(lines, document, near) : lineHints(lines[0] ?? "", document, near);
}

function lineHints(text: string, document: Document, near: number): string[] {
  const close = closeLines(document, text, near);
  if (close.length === 0) return [];
  return [
    "Close lines:",
    ...close.map((line) => quoteLine(document, line)),
    ...differenceOn(close[0]!, text, document),
  ];
}

/** Names the first character in which a line differs from some text, which may be only a part of it. */
function differenceOn(line: number, text: string, document: Document): string[] {
  const [sent, actual] = [text.trim(), document.line(line)];
  const longestIn = (part: (length: number) => string): number =>
    countBefore({ length: Math.min(sent.length, 200) }, (_, index) => !actual.includes(part(index + 1)));
  const [head, tail] = [longestIn((length) => sent.slice(0, length)), longestIn((length) => sent.slice(-length))];
  const at =
    head >= 3 || head >= tail
      ? actual.indexOf(sent.slice(0, head))
      : actual.indexOf(sent.slice(-tail)) + tail - sent.length;
  if (Math.max(head, tail) < 3 || at < 0 || actual.startsWith(sent, at)) return [];
  return [`On line ${line}, ${describeDifference(actual.slice(0, at) + sent, actual)}.`];
}

function blockHints(lines: readonly string[], document: Document, near: number): string[] {
  const firsts = closeLines(document, lines[0]!, near);
  const lasts = closeLines(document, lines.at(-1)!, (firsts[0] ?? near) + lines.length - 1);
  const longest = lines.reduce(
    (best, line, index) => (line.trim().length > lines[best]!.trim().length ? index : best),
    0,
  );
  const starts = [
    ...firsts,
    ...lasts.map((line) => line - lines.length + 1),
    ...closeLines(document, lines[longest]!, near).map((line) => line - longest),
  ];
  // The text may begin and end inside a line.
  const fits = (actual: string, sent: string, index: number): boolean =>
    actual === sent ||
    (index === 0 && actual.endsWith(sent)) ||
    (index === lines.length - 1 && actual.startsWith(sent));
  const blocks = [...new Set(starts)]
    .filter((start) => start >= 1 && start + lines.length - 1 <= document.lineCount)
    .map((start) => ({
      start,
      differing: lines.flatMap((line, index) =>
        fits(document.line(start + index).trim(), line.trim(), index) ? [] : [index],
      ),
    }))
    .filter(({ differing }) => differing.length < lines.length)
    .sort((a, b) => a.differing.length - b.differing.length)
    .filter(({ differing }, _, [best]) => differing.length <= 2 * best!.differing.length)
    .slice(0, MAX_BLOCKS);

  // A block whose every difference is shown says all that there is to say.
  const isExplained = blocks[0] && blocks[0].differing.length <= Math.min(MAX_BLOCK_ROWS, lines.length / 2);
  const listed = (title: string, found: readonly number[]): string[] =>
    found.length && !isExplained ? [title, ...found.map((line) => quoteLine(document, line))] : [];
  return [
    ...blocks.flatMap(({ start, differing }) => {
      const title = `Candidate block ${start}-${start + lines.length - 1}, which differs in ${count(differing.length, "line")}:`;
      return [title, ...differing.slice(0, MAX_BLOCK_ROWS).map((index) => quoteLine(document, start + index))];
    }),
    ...blocks
      .slice(0, 1)
      .flatMap(({ start, differing: [index] }) =>
        index === undefined ? [] : differenceOn(start + index, lines[index]!, document),
      ),
    ...listed("Like its first line:", firsts),
    ...listed("Like its last line:", lasts),
  ];
}
