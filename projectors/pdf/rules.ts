import { type Glyph, gapBetween } from "./glyphs.ts";

/** No numerator or denominator has more glyphs. */
const TERM_GLYPHS = 200;

type TextOf = (glyphs: Glyph[]) => string;

/** TeX draws underscores, and the bars of fractions and roots, as strokes. These become text, and other strokes go. */
export function readRules(glyphs: readonly Glyph[], textOf: TextOf): Glyph[] {
  const read: Glyph[] = [];
  for (let index = 0; index < glyphs.length; index++) {
    const rule = glyphs[index]!;
    if (rule.kind !== "rule") {
      read.push(rule);
      continue;
    }
    const before = read.at(-1);
    const behind = glyphsAlong(rule, (step) => read[read.length - 1 - step]).reverse();
    const ahead = glyphsAlong(rule, (step) => glyphs[index + 1 + step]);
    // TeX draws a bar between its terms, and browsers draw it before or after both.
    const terms = [...behind, ...ahead];
    const beside = [read.at(-1 - behind.length), glyphs[index + 1 + ahead.length]];
    const fraction = fractionOf(
      rule,
      [terms.filter(({ y }) => y < rule.y), terms.filter(({ y }) => y > rule.y)],
      beside,
      textOf,
    );
    const root = before?.text === "√" && Math.abs(before.right - rule.left) < 0.1 * before.size && ahead[0];
    if (fraction) read.splice(read.length - behind.length, behind.length, fraction);
    else if (root) read.splice(-1, 1, { ...root, text: `√${grouped(textOf(ahead))}`, ...extentOf(before, rule) });
    else if (!behind.some(({ y, size }) => Math.abs(y - rule.y) < 0.7 * size))
      read.push(...underscoreOf(rule, before, glyphs.slice(index + 1, index + 4)));
    if (fraction || root) index += ahead.length;
  }
  return read;
}

function extentOf({ left }: Glyph, { right }: Glyph): Pick<Glyph, "kind" | "left" | "right"> {
  return { kind: "text", left, right };
}

function covers(rule: Glyph, { left, right }: Glyph): boolean {
  return rule.left < (left + right) / 2 && (left + right) / 2 < rule.right;
}

/** The glyphs drawn next to a rule that lie close above or below it. */
function glyphsAlong(rule: Glyph, glyphAt: (step: number) => Glyph | undefined): Glyph[] {
  const found: Glyph[] = [];
  for (let glyph = glyphAt(0); glyph && found.length < TERM_GLYPHS; glyph = glyphAt(found.length)) {
    if (glyph.kind === "rule" && glyph.y === rule.y) break;
    if (!covers(rule, glyph) || Math.abs(glyph.y - rule.y) > 2 * Math.max(glyph.size, found[0]?.size ?? 8)) break;
    found.push(glyph);
  }
  // Rules alone are a frame.
  return found.some(({ kind }) => kind !== "rule") ? found : [];
}

/**
 * Unlike the line over a total or under a heading, a bar is as wide as the wider of two centred terms, and stands in a
 * line of text, a quarter of the font's size above its baseline.
 */
function fractionOf(bar: Glyph, terms: Glyph[][], beside: (Glyph | undefined)[], textOf: TextOf): Glyph | undefined {
  const isLevel = (glyph: Glyph): boolean => Math.abs(glyph.y - bar.y - 0.25 * glyph.size) < 0.1 * glyph.size;
  const line = beside.find((glyph) => glyph && isLevel(glyph) && gapBetween(glyph, bar) < glyph.size);
  if (!line || terms.some((term) => term.every(({ kind }) => kind === "rule"))) return undefined;
  const { y, size } = line;
  const margins = terms.map((term) => ({
    left: Math.min(...term.map(({ left }) => left)) - bar.left,
    right: bar.right - Math.max(...term.map(({ right }) => right)),
  }));
  if (margins.some(({ left, right }) => Math.abs(left - right) > 0.3 * size)) return undefined;
  if (margins.every(({ left }) => Math.abs(left) > 0.15 * size)) return undefined;
  // Run together, one and a half would read as eleven halves.
  const [before, after] = beside.map((glyph) => (/[\p{L}\p{N}√]/u.test(glyph?.text ?? "") ? 0.15 * size : 0));
  const text = terms.map((term) => grouped(textOf(term))).join("/");
  return { ...line, text, kind: "text", left: bar.left + before!, right: bar.right - after!, y, size };
}

function grouped(term: string): string {
  const line = term.replace(/\s+/g, " ").trim();
  return /^([\d.]+|\p{L}\p{M}*)$/u.test(line) ? line : `(${line})`;
}

/** An underscore, if the rule is about as wide as a letter, and lies on the baseline in a gap of the text. */
function underscoreOf(rule: Glyph, before: Glyph | undefined, coming: readonly Glyph[]): Glyph[] {
  const after = coming.find(({ kind }) => kind !== "rule");
  if (after && covers(rule, after) && Math.abs(after.y - rule.y) < after.size) return [];
  const beside = [before, after].find((glyph) => {
    if (!glyph) return false;
    const [depth, width] = [(rule.y - glyph.y) / glyph.size, (rule.right - rule.left) / glyph.size];
    return depth > -0.08 && depth < 0.2 && width > 0.25 && width < 0.65 && gapBetween(rule, glyph) < 0.5 * glyph.size;
  });
  // It has a little room on its left.
  return beside
    ? [{ ...beside, text: "_", kind: "text", left: rule.left - 0.07 * beside.size, right: rule.right }]
    : [];
}
