import { foldLookAlikes } from "../../matching/look-alikes.ts";
import type { Change } from "../../text/document.ts";

/** One item of `edits`, as Pi's own `edit` takes it. */
export interface TextEdit {
  readonly oldText: string;
  readonly newText: string;
}

/** Lines of the old text, and how far the lines above and below them have moved in the new. */
interface Span {
  top: number;
  bottom: number;
  shiftAbove: number;
  shiftBelow: number;
}

/** The characters that may be searched for one file. Past that, its changes are given as one. */
const SEARCH_BUDGET = 200e6;

/** A change as Pi's `edit` would be asked for it: whole lines, with as many around them as make each `oldText` unique. */
export function textEditsOf(change: Change): TextEdit[] {
  const { before, after } = change;
  const hunks = change.ranges().map(({ removed, added }) => ({
    top: removed[0],
    bottom: removed[1],
    shiftAbove: added[0] - removed[0],
    shiftBelow: added[1] - removed[1],
  }));
  const whole = [{ oldText: before.text, newText: after.text }];
  if (hunks.length === 0) return whole;
  const spans = widen(hunks, change) ?? widen([join(hunks[0]!, hunks.at(-1)!)], change) ?? [];
  const edits = spans.map(({ top, bottom, shiftAbove, shiftBelow }) => ({
    oldText: before.slice([top, bottom]),
    newText: after.slice([top + shiftAbove, bottom + shiftBelow]),
  }));
  // Hunks do not tell of a final newline that comes or goes on a line outside them.
  const keptAbove = (index: number): string =>
    before.slice([(spans[index - 1]?.bottom ?? 0) + 1, (spans[index]?.top ?? before.lineCount + 1) - 1]);
  const pieces = [...edits.flatMap(({ newText }, index) => [keptAbove(index), newText]), keptAbove(edits.length)];
  return edits.length > 0 && spell(pieces, after.text) ? edits : whole;
}

/** To join the pieces and compare them would copy the whole file. */
function spell(pieces: readonly string[], text: string): boolean {
  let at = 0;
  for (const piece of pieces) {
    if (text.slice(at, at + piece.length) !== piece) return false;
    at += piece.length;
  }
  return at === text.length;
}

function widen(hunks: readonly Span[], { before, after }: Change): Span[] | undefined {
  const { text, lineCount } = before;
  const folded = fold(text);
  const isUnique = (part: string): boolean =>
    part !== "" && occursOnce(part, text) && (folded === text || occursOnce(fold(part), folded));
  // What follows a last line with no ending also changes that line.
  const endsOpen = !before.finalNewline || !after.finalNewline;
  const [done, waiting] = [[] as Span[], hunks.toReversed()];
  let searched = 0;
  for (let span = waiting.pop(); span; span = waiting.pop()) {
    if (endsOpen && span.bottom === lineCount) span = { ...span, top: Math.max(1, span.top - 1) };
    for (let reach = 1; ; reach *= 2) {
      while (done.length > 0 && done.at(-1)!.bottom + 1 >= span.top) span = join(done.pop()!, span);
      while (waiting.length > 0 && waiting.at(-1)!.top - 1 <= span.bottom) span = join(span, waiting.pop()!);
      if (span.top === 1 && span.bottom === lineCount) break;
      searched += text.length;
      if (searched > SEARCH_BUDGET) return undefined;
      if (isUnique(before.slice([span.top, span.bottom]))) break;
      span = { ...span, top: Math.max(1, span.top - reach), bottom: Math.min(lineCount, span.bottom + reach) };
    }
    done.push(span);
  }
  return done;
}

function join(upper: Span, lower: Span): Span {
  return {
    top: Math.min(upper.top, lower.top),
    bottom: Math.max(upper.bottom, lower.bottom),
    shiftAbove: upper.shiftAbove,
    shiftBelow: lower.shiftBelow,
  };
}

export function occursOnce(part: string, text: string): boolean {
  const at = text.indexOf(part);
  return part !== "" && at >= 0 && !text.includes(part, at + 1);
}

/** Pi counts occurrences without regard to trailing blanks, or to the kind of a quote, dash or space. */
function fold(text: string): string {
  if (isPlain(text)) return text;
  const lines = text.normalize("NFKC").split(/\r\n?|\n/);
  return foldLookAlikes(lines.map((line) => line.trimEnd()).join("\n"));
}

/** ASCII with no CR and no trailing blank. One pattern for all of that takes four times as long. */
function isPlain(text: string): boolean {
  const isAscii = Buffer.byteLength(text) === text.length;
  return isAscii && !text.includes("\r") && !/[^\S\n]\n/.test(text) && !/[^\S\n]/.test(text.slice(-1));
}
