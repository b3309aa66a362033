import { count, type Document } from "../../core/api.ts";
import { closeLines, describeDifference, quoteLine, unescapeOnce, usesEscapesOf } from "../../core/editing.ts";
import type { LineEdit } from "./arguments.ts";

const MAX_PASTED = 500;
const MAX_MOVES = 3;

export interface Span {
  readonly edit: LineEdit;
  readonly index: number;
  readonly start: number;
  readonly end: number;
}

interface Expectation {
  readonly key: "expectedStartLine" | "expectedEndLine";
  readonly line: number;
  readonly text: string;
  readonly unescaped: string;
  readonly trim: boolean;
}

export function expectationsOf({ edit, start, end }: Span): Expectation[] {
  const trim = edit.expectedStartLineMatch === "trim";
  const expected = (key: Expectation["key"], line: number): Expectation[] => {
    const text = edit[key];
    if (text === undefined) return [];
    const compared = (version: string): string => (trim ? version.trim() : version);
    return [{ key, line, trim, text: compared(text), unescaped: compared(unescapeOnce(text)) }];
  };
  return [...expected("expectedStartLine", start), ...expected("expectedEndLine", end)];
}

export function matchExpected(
  expected: Expectation,
  document: Document,
  line = expected.line,
): "exact" | "unescape" | undefined {
  if (line > document.lineCount) return undefined;
  const actual = expected.trim ? document.line(line).trim() : document.line(line);
  if (actual === expected.text) return "exact";
  // grep and rg print the CR of a CRLF as part of the line.
  if (expected.text.endsWith("\r") && `${expected.text}\n` === actual + document.ending(line)) return "exact";
  return actual === expected.unescaped ? "unescape" : undefined;
}

/** Whether the new lines hold escapes of the expected line. If it was escaped by mistake, they may be mistakes too. */
export function sharesEscapes(expected: Expectation, { edit }: Span): boolean {
  return edit.lines.some((text) => usesEscapesOf(expected.text, text));
}

/** Says how the expectations differ from the file, and what would work: other numbers, or the lines' real text. */
export function explainMismatch(span: Span, all: readonly Span[], document: Document): string {
  const failed = expectationsOf(span).filter((expected) => !matchExpected(expected, document));
  const rows = failed.map((expected) => describeMiss(expected, span, document));
  const moves = movesOf(span, all, document);
  if (moves.length > 0) return [...rows, `Your text is elsewhere now. Send ${moves.join(" or ")}.`].join("\n");
  const expected = failed[0]!;
  const close = closeLines(document, expected.text, expected.line).filter((line) => line !== expected.line);
  return [...rows, ...(close.length ? ["Close lines:", ...close.map((line) => quoteLine(document, line))] : [])].join(
    "\n",
  );
}

export function pastTheEnd(line: number, { lineCount }: Document, isStart: boolean): string {
  const append = isStart ? ' To append, send start: "eof".' : "";
  return `line ${line} is past the end: the file has ${count(lineCount, "line")}.${append}`;
}

function describeMiss({ key, line, text, trim }: Expectation, span: Span, document: Document): string {
  if (line > document.lineCount) return pastTheEnd(line, document, key === "expectedStartLine");
  const actual = document.line(line);
  // Columns are those of the file's line, so a trimmed expectation gets that line's indentation.
  const sent = trim ? actual.slice(0, actual.length - actual.trimStart().length) + text : text;
  const difference = `${key} is not line ${line}: ${describeDifference(sent, actual)}.`;
  if (key === "expectedEndLine" && !span.edit.end) return `${difference} end is missing.`;
  if (span.end > document.lineCount) return `${difference} And end is past the last line, ${document.lineCount}.`;
  if (actual.length > MAX_PASTED) return `${difference} The line is long; replace a part of it by its text.`;
  return `${difference} If that is the line, send ${key}: ${JSON.stringify(actual)}`;
}

/** The nearest numbers at which this edit's expectations hold and no other edit is in the way. */
function movesOf(span: Span, all: readonly Span[], document: Document): string[] {
  const expectations = expectationsOf(span);
  const [first, last] = expectations as [Expectation, Expectation?];
  const length = span.end - span.start;
  // Other mismatched edits have probably moved too, so only those that hold are obstacles.
  const fixed = all.filter(
    (other) => other !== span && expectationsOf(other).every((expected) => matchExpected(expected, document)),
  );
  const startHolds = last !== undefined && matchExpected(first, document) !== undefined;
  const mustBeExact = expectations.filter(
    (expected) => expected.text !== expected.unescaped && sharesEscapes(expected, span),
  );
  const worksAt = (expected: Expectation, line: number): boolean => {
    const match = matchExpected(expected, document, line);
    return match === "unescape" ? !mustBeExact.includes(expected) : match === "exact";
  };
  const moves: string[] = [];
  const origin = Math.min(startHolds ? span.end : span.start, document.lineCount);

  for (let step = 1; step <= 2 * document.lineCount && moves.length < MAX_MOVES; step++) {
    const line = origin + (step % 2 ? -(step >> 1) : step >> 1);
    const [start, end] = startHolds ? [span.start, line] : [line, line + length];
    if (start < 1 || end < start || end > document.lineCount) continue;
    if (!worksAt(first, start) || (last && !worksAt(last, end))) continue;
    if (fixed.some((other) => other.start <= end && start <= other.end)) continue;
    moves.push(end > start || span.edit.end !== undefined ? `start: ${start}, end: ${end}` : `start: ${start}`);
  }
  return moves;
}
