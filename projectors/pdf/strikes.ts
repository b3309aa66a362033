// Text with a line drawn through it. Unmarked, an old price would read as a current one.
import type { Glyph } from "./glyphs.ts";

/** A page with more level strokes is a drawing. */
const MOST_RULES = 500;

/** The glyphs that a rule crosses from end to end. A chart's grid line runs on past the label that it crosses. */
export function struckAmong(glyphs: readonly Glyph[]): Set<Glyph> {
  const rules = glyphs.filter(({ kind }) => kind === "rule");
  if (rules.length === 0 || rules.length > MOST_RULES) return new Set();
  const crossed = new Map<Glyph, Glyph[]>();
  let line: Glyph | undefined;
  let level: Glyph[] = [];
  for (const glyph of glyphs) {
    const { kind, left, right, y, size } = glyph;
    if (kind !== "text") continue;
    if (y !== line?.y || size !== line.size) {
      line = glyph;
      level = rules.filter((rule) => y - rule.y > 0.15 * size && y - rule.y < 0.42 * size);
    }
    const rule = level.find((each) => each.left < (left + right) / 2 && (left + right) / 2 < each.right);
    if (rule) (crossed.get(rule) ?? crossed.set(rule, []).get(rule)!).push(glyph);
  }
  return new Set([...crossed].flatMap(([rule, text]) => (fits(rule, text) ? text : [])));
}

function fits(rule: Glyph, text: readonly Glyph[]): boolean {
  const [first, last] = [text[0]!, text.at(-1)!];
  const overhangs = [first.left - rule.left, rule.right - last.right];
  // One letter with a bar is a symbol, such as ħ.
  const isWord = text.length > 1 ? text.some((glyph) => /[\p{L}\p{N}]/u.test(glyph.text)) : /\d/.test(first.text);
  return (
    isWord &&
    overhangs.every((overhang) => overhang > -0.15 * first.size && overhang < 0.4 * first.size) &&
    text.every((glyph, index) => !index || glyph.left - text[index - 1]!.right < first.size)
  );
}
