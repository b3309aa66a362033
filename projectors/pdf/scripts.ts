import { gapBetween, type Span } from "./glyphs.ts";

/** A narrower gap, in font sizes, is kerning. */
export const WORD_GAP = 0.12;
/** No script is longer. It keeps small print beside a large word from being taken for one. */
const SCRIPT_LENGTH = 60;

/** A bullet or a large bracket has a baseline of its own. */
const TAKES_NO_SCRIPT = /^[•∙■-◿([{√\uFFFD]$/;

type Side = "^" | "_";

/** The text of spans that follow each other, with superscripts and subscripts marked as in TeX: `10^3`, `x_{i+1}`. */
export function joinSpans(spans: readonly Span[]): string {
  let text = "";
  let base: Span | undefined;
  for (let index = 0; index < spans.length; ) {
    const span = spans[index]!;
    const before = spans[index - 1];
    const scripts = scriptsAt(spans, index, base);
    if (before) text += spaceBetween(before, span, scripts.size > 0);
    if (scripts.size === 0) {
      text += span.text;
      base = span;
      index++;
      continue;
    }
    index += [...scripts.values()].flat().length;
    const after = spans[index];
    const following = after && !spaceBetween(spans[index - 1]!, after, true) ? after.text : "";
    for (const side of ["_", "^"] as const) {
      const script = scripts.get(side);
      if (script) text += marked(side, joinSpans(script), text, side === "_" && scripts.has("^") ? "" : following);
    }
  }
  return text;
}

function spaceBetween(before: Span, span: Span, atScript: boolean): string {
  const gap = gapBetween(before, span);
  if (gap > WORD_GAP * Math.max(before.size, span.size)) return " ";
  // Run together, digits that stand over each other would read as one number.
  return !atScript && gap < 0 && Math.abs(before.y - span.y) > 0.7 * span.size ? " " : "";
}

/** The scripts from `start` on. They belong to `before`, or lead the next span, as a footnote's number does. */
function scriptsAt(spans: readonly Span[], start: number, before?: Span): Map<Side, Span[]> {
  const first = spans[start]!;
  const leads = (span?: Span): boolean =>
    span !== undefined &&
    first.size < 0.9 * span.size &&
    first.text.length < 5 &&
    sideOf(first, span, span.y) !== undefined;
  const follows = before && gapBetween(before, first) < 0.5 * before.size && sideOf(first, before, spans[0]!.y);
  const base = follows ? before : leads(spans[start + 1]) ? spans[start + 1] : undefined;
  const scripts = new Map<Side, Span[]>();
  let length = 0;
  for (let index = start; base && index < spans.length; index++) {
    const span = spans[index]!;
    const side = sideOf(span, base, spans[0]!.y);
    if (!side || (index > start && gapBetween(spans[index - 1]!, span) > 0.5 * base.size)) break;
    length += span.text.length;
    if (length > SCRIPT_LENGTH) return new Map();
    scripts.set(side, [...(scripts.get(side) ?? []), span]);
  }
  return scripts;
}

function sideOf(span: Span, base: Span, baseline: number): Side | undefined {
  const rise = (base.y - span.y) / base.size;
  if (Math.abs(rise) < 0.08 || span.size > 1.05 * base.size || TAKES_NO_SCRIPT.test(base.text)) return undefined;
  const isNumber = /^[-−+]?\d/.test(span.text);
  if (span.size < 0.9 * base.size) return rise < 0 ? "_" : rise > 0.25 || isNumber ? "^" : undefined;
  // At full size, only what touches a word or a number, and is clearly off the line that the text started on.
  if (!/[\p{L}\p{N})]$/u.test(base.text) || !/^[-−+]?[\p{L}\p{N}]/u.test(span.text)) return undefined;
  if (gapBetween(base, span) > WORD_GAP * base.size || Math.abs(span.y - baseline) < 0.1 * base.size) return undefined;
  return rise > 0.2 ? "^" : rise < -0.15 && isNumber ? "_" : undefined;
}

function marked(side: Side, script: string, before: string, after: string): string {
  // A prime or a dagger reads the same on the line.
  if (!/[\p{L}\p{N}+−-]/u.test(script)) return script;
  const runsOn = /^[.,]?\p{N}/u.test(after) || (/\p{L}$/u.test(script) && /^\p{L}/u.test(after));
  // So does the 2 of H2O.
  if (side === "_" && !runsOn && /^\d+$/.test(script) && /[A-Z][a-z]?$/.test(before.slice(-2))) return script;
  const isSimple = /^([-−+]?(\d+([.,]\d+)*|\p{L}+)?|\(.*\)|\[.*\])$/u.test(script);
  return isSimple && !runsOn ? side + script : `${side}{${script}}`;
}
