import {
  count,
  type Document,
  type EditBounds,
  type EditContext,
  type Plan,
  type Splice,
  type TextFile,
} from "../../core/api.ts";
import { assertWithin, keepStrings, refuseCopiedNumbers, refusePlaceholder, splitLines } from "../../core/editing.ts";
import type { LineEdit } from "./arguments.ts";
import {
  expectationsOf,
  explainMismatch,
  matchExpected,
  pastTheEnd,
  type Span,
  sharesEscapes,
} from "./expectations.ts";

/** Each hint searches the file, so only the first few mismatches get one. */
const MAX_EXPLAINED = 3;

export async function planLines(edits: readonly LineEdit[], file: TextFile, context: EditContext): Promise<Plan> {
  const { document } = file;
  if (edits.length === 0) throw new Error("edits is empty. Send at least one.");
  const at = <Result>(index: number, step: () => Result): Result => {
    try {
      return step();
    } catch (error) {
      throw new Error(`edits[${index}]: ${(error as Error).message}`);
    }
  };

  const spans = edits.flatMap((edit, index) => at(index, () => spanOf(edit, index, document)) ?? []);
  refuseOverlaps(spans);
  const failed = spans.filter((span) => expectationsOf(span).some((expected) => !matchExpected(expected, document)));
  if (failed.length > 0) {
    const reasons = failed
      .slice(0, MAX_EXPLAINED)
      .map((span) => `edits[${span.index}]: ${explainMismatch(span, spans, document)}`);
    const others = failed.slice(MAX_EXPLAINED).map((span) => span.index);
    throw new Error(
      [...reasons, ...(others.length ? [`Also mismatched: edits ${others.join(", ")}.`] : [])].join("\n"),
    );
  }

  const splices = spans.map((span) => at(span.index, () => spliceOf(span, document, context.bounds)));
  const appended = edits.flatMap((edit, index) =>
    edit.start === "eof" ? at(index, () => splitLines(edit.lines)) : [],
  );
  const append = { startLine: document.lineCount + 1, deleteCount: 0, newLines: appended };
  refuseCopiedNumbers(append);
  const unescaped = spans.some((span) =>
    expectationsOf(span).some((expected) => matchExpected(expected, document) === "unescape"),
  );
  const change = document.splice(appended.length ? [...splices, append] : splices);
  const indented = new Map(spans.flatMap(({ edit, start }) => (edit.preserveIndent ? [[start, edit.lines]] : [])));
  const shifts = change.ranges().flatMap(({ removed, added }) => {
    const sent = removed[0] <= removed[1] ? indented.get(removed[0]) : undefined;
    return sent ? [{ first: added[0], unshifted: splitLines(sent) }] : [];
  });
  const kept = await keepStrings(file, change, shifts, context);
  return { file, ...kept, notes: [...(unescaped ? ["guard matched via unescape"] : []), ...kept.notes] };
}

/** The lines that an edit replaces. An append has none. */
function spanOf(edit: LineEdit, index: number, document: Document): Span | undefined {
  const { start, expectedStartLine, expectedEndLine } = edit;
  if (start === "eof") {
    if (edit.end || expectedStartLine || expectedEndLine)
      throw new Error('"eof" appends, and takes only lines. Drop the rest, or send a line number.');
    return undefined;
  }
  // A zero is filler, except before line 1, where it reads as an insertion and would delete that line.
  const fillsAll = edit.expectedStartLineMatch !== undefined && edit.preserveIndent !== undefined;
  const end = start === 1 && !fillsAll ? (edit.end ?? start) : edit.end || start;
  if (start < 1)
    throw new Error(
      `start is ${start}, and lines count from 1. To insert, replace a line with itself and the new ones.`,
    );
  if (end < start)
    throw new Error(`end ${end} is before start ${start}. To insert, replace a line with itself and the new ones.`);
  if (expectedStartLine === undefined) {
    if (start > document.lineCount) throw new Error(pastTheEnd(start, document, true));
    const shown = document.line(start).length < 500 ? `: ${JSON.stringify(document.line(start))}` : "";
    throw new Error(`expectedStartLine is missing. Send the whole of line ${start}${shown}`);
  }
  const span = { edit, index, start, end };
  // If the expected line is off too, its hint will say where the text is now.
  if (end > document.lineCount && matchExpected(expectationsOf(span)[0]!, document) && expectedEndLine === undefined) {
    throw new Error(`end ${end} is past the end: the file has ${count(document.lineCount, "line")}.`);
  }
  return span;
}

function refuseOverlaps(spans: readonly Span[]): void {
  const sorted = spans.toSorted((a, b) => a.start - b.start);
  sorted.slice(1).forEach((span, index) => {
    const previous = sorted[index]!;
    if (span.start > previous.end) return;
    const whole = `${previous.start}-${Math.max(previous.end, span.end)}`;
    throw new Error(`edits[${previous.index}] and edits[${span.index}] overlap. Send one edit for lines ${whole}.`);
  });
}

function spliceOf(span: Span, document: Document, bounds: EditBounds): Splice {
  const { edit, start, end } = span;
  const splice = { startLine: start, deleteCount: end - start + 1, newLines: splitLines(edit.lines) };
  refuseCopiedNumbers(splice);
  refusePlaceholder(document, splice);
  for (const expected of expectationsOf(span)) {
    if (matchExpected(expected, document) === "unescape" && sharesEscapes(expected, span)) {
      const exact = JSON.stringify(document.line(expected.line));
      throw new Error(
        `${expected.key} matches only unescaped, and lines holds the same escapes. Send ${expected.key}: ${exact} and lines as they should be in the file.`,
      );
    }
  }
  if (!edit.preserveIndent) return splice;
  const indent = /^[ \t]*/.exec(document.line(start))![0];
  assertWithin(bounds, "plannedBytes", indent.length * splice.newLines.length);
  return { ...splice, newLines: splice.newLines.map((line) => line && indent + line) };
}
