import { type Glyph, markRuns, type Span, TRACKING } from "./glyphs.ts";
import { layOut } from "./layout.ts";
import { joinAccents, withoutOverprints } from "./overlaps.ts";
import { readRules } from "./rules.ts";
import { struckAmong } from "./strikes.ts";

/** Gaps, in font sizes. From the first a gap is a space, as it is from the second if a space was drawn in it. */
const SPACE = 0.11;
const DRAWN_SPACE = 0.03;
/** A wider gap ends a span, and is left to the layout. */
const WIDE_GAP = 0.5;
const WIDE_GAP_IN_CODE = 0.65;

/** The text of some glyphs. Each direction that it runs in is read apart, the commonest first. */
export function textOf(glyphs: readonly Glyph[]): string {
  const isLevel = glyphs.every(({ degrees }) => degrees === 0);
  const directions = isLevel ? [glyphs] : [...Map.groupBy(glyphs, ({ degrees }) => degrees).values()];
  return directions
    .map(withoutOverprints)
    .map((drawn) => spansOf(lettersOf(drawn)))
    .sort((one, other) => other.length - one.length)
    .map(layOut)
    .join("\n\n");
}

/** The glyphs as they are read, with marks around text that is struck out or hidden. */
function lettersOf(drawn: readonly Glyph[]): readonly Glyph[] {
  const letters = closeTracking(joinAccents(readRules(drawn, textOf)));
  const struck = struckAmong(drawn);
  const marked = markRuns(letters, (glyph) => struck.has(glyph), "~~", "~~");
  return markRuns(marked, ({ hidden }) => hidden, "[hidden: ", "]");
}

/** Letters that are placed apart one by one are a word, if the spaces around it are drawn and theirs are not. */
function closeTracking(glyphs: readonly Glyph[]): readonly Glyph[] {
  const isTracked = (before: Glyph, { left, y, size, spaced }: Glyph): boolean =>
    !spaced && y === before.y && left - before.right > SPACE * size && left - before.right < TRACKING * size;
  for (let start = 0, end = 1; start < glyphs.length; start = end++) {
    while (end < glyphs.length && isTracked(glyphs[end - 1]!, glyphs[end]!)) end++;
    if (end - start < 4) continue;
    const edges = [edgeBetween(glyphs[start - 1], glyphs[start]), edgeBetween(glyphs[end - 1], glyphs[end])];
    const isWord = edges.includes("space") && !edges.includes("none");
    if (!isWord || !glyphs.slice(start, end - 1).every(({ text }) => /[\p{L}\p{N}.,]/u.test(text))) continue;
    for (let index = start + 1; index < end; index++) glyphs[index - 1]!.right = glyphs[index]!.left;
  }
  return glyphs;
}

function edgeBetween(before?: Glyph, glyph?: Glyph): "space" | "break" | "none" {
  if (!before || before.y !== glyph?.y) return "break";
  if (glyph.spaced) return "space";
  return glyph.left - before.right < TRACKING * glyph.size ? "none" : "break";
}

/** Joins the glyphs that follow each other on a line. */
function spansOf(glyphs: readonly Glyph[]): Span[] {
  // Text that runs both ways is put in order glyph by glyph, so that a ligature's letters keep theirs.
  const joins = !glyphs.some(({ kind }) => kind === "rightToLeft");
  const spans: Span[] = [];
  let span: Span | undefined;
  let base: Span | undefined;
  for (const { text, left, right, y, size, monospace, spaced } of glyphs) {
    const gap = span ? (left - span.right) / size : Infinity;
    const isAlike = span && span.monospace === monospace && Math.abs(span.size - size) < 0.02 * size;
    const follows = isAlike && Math.abs(span!.y - y) < 0.08 * size && gap > -0.2;
    if (span && follows && joins && gap < (monospace ? WIDE_GAP_IN_CODE : WIDE_GAP)) {
      span.text += gap > (spaced ? DRAWN_SPACE : SPACE) ? ` ${text}` : text;
      span.right = Math.max(span.right, right);
      continue;
    }
    const isScript = base && size < 0.9 * base.size && size > 0.4 * base.size && Math.abs(y - base.y) < 0.8 * base.size;
    const line = isScript && left > base!.right - 0.3 * base!.size && gap < WIDE_GAP ? base!.y : undefined;
    span = { text, left, right, y, size, monospace, line };
    spans.push(span);
    if (line === undefined) base = span;
  }
  return spans;
}
