export type Matrix = readonly [a: number, b: number, c: number, d: number, x: number, y: number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

/** Letters spaced wider than this, in font sizes, are not one word. */
export const TRACKING = 0.35;

/** A piece of text, placed as its reader sees it: `y` is the baseline, and grows down the page. */
export interface Span {
  text: string;
  left: number;
  right: number;
  readonly y: number;
  readonly size: number;
  readonly monospace?: boolean;
  /** The baseline of the line that a superscript or subscript belongs to. */
  readonly line?: number;
}

/** `mark` and `accent` sit on a letter, the first with no width of its own. `rule` is a short, level stroke. */
export type GlyphKind = "text" | "rightToLeft" | "mark" | "accent" | "rule";

export interface Glyph extends Span {
  readonly kind: GlyphKind;
  /** The direction that the text runs in. Its place is given with the page turned by as much. */
  readonly degrees: number;
  /** A space was drawn before it. */
  readonly spaced: boolean;
  /** It is white on white. */
  hidden?: boolean;
}

/** `inner`, and then `outer`. */
export function multiply(inner: Matrix, outer: Matrix): Matrix {
  const [a, b, c, d, x, y] = outer;
  return [
    inner[0] * a + inner[1] * c,
    inner[0] * b + inner[1] * d,
    inner[2] * a + inner[3] * c,
    inner[2] * b + inner[3] * d,
    inner[4] * a + inner[5] * c + x,
    inner[4] * b + inner[5] * d + y,
  ];
}

/** A test of whether the middle of a glyph is in a box of the page. */
export function liesIn({ left, right, y, size, degrees }: Glyph): (box: readonly number[]) => boolean {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  const [along, down] = [(left + right) / 2, y - 0.3 * size];
  const [pageX, pageY] = [along * cos + down * sin, along * sin - down * cos];
  return (box) => box[0]! <= pageX && pageX <= box[2]! && box[1]! <= pageY && pageY <= box[3]!;
}

/** Puts `open` and `close` around each run of marked glyphs on a line. */
export function markRuns(
  glyphs: readonly Glyph[],
  isMarked: (glyph: Glyph) => boolean | undefined,
  open: string,
  close: string,
): readonly Glyph[] {
  if (!glyphs.some(isMarked)) return glyphs;
  return glyphs.map((glyph, index) => {
    if (!isMarked(glyph)) return glyph;
    const joins = (other?: Glyph): boolean =>
      Boolean(other && isMarked(other) && Math.abs(other.y - glyph.y) < 0.01 && gapBetween(other, glyph) < glyph.size);
    return {
      ...glyph,
      text: (joins(glyphs[index - 1]) ? "" : open) + glyph.text + (joins(glyphs[index + 1]) ? "" : close),
    };
  });
}

/** Less than nothing if they overlap. */
export function gapBetween(one: Span, other: Span): number {
  return Math.max(other.left - one.right, one.left - other.right);
}
