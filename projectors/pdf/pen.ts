import type { Model } from "./colours.ts";
import type { Font } from "./fonts.ts";
import { type Glyph, IDENTITY, type Matrix, multiply, TRACKING } from "./glyphs.ts";
import type { Operand } from "./operators.ts";
import type { Gap } from "./pages.ts";
import type { Box } from "./pdfjs.ts";

/** The part of the graphics state that places text, and that tells whether it can be seen. */
export interface State {
  matrix: Matrix;
  font?: Font;
  fontSize: number;
  charSpacing: number;
  wordSpacing: number;
  stretch: number;
  leading: number;
  rise: number;
  /** How text is painted. It is only filled in modes 0 and 4. */
  textMode: number;
  fillModel: Model;
  fillsWhite: boolean;
  /** What lies under a fill may show through it. */
  blends: boolean;
  lineWidth: number;
  clip: Box;
}

const INVISIBLE = 3;

export const EVERYWHERE: Box = [-Infinity, -Infinity, Infinity, Infinity];

export const INITIAL_STATE: Readonly<State> = {
  matrix: IDENTITY,
  font: undefined,
  fontSize: 0,
  charSpacing: 0,
  wordSpacing: 0,
  stretch: 1,
  leading: 0,
  rise: 0,
  textMode: 0,
  fillModel: "light",
  fillsWhite: false,
  blends: false,
  lineWidth: 1,
  clip: EVERYWHERE,
};

/** Follows the text position, and turns what is shown there into glyphs. */
export class Pen {
  /** Spaces are glyphs too, while ActualText may stand for them. */
  keepsBlanks = false;
  readonly #view: Box;
  #line = IDENTITY;
  /** How far the pen is from the start of the line. */
  #advance = 0;
  #spaced = false;

  constructor(view: Box) {
    this.#view = view;
  }

  startLine(matrix: Matrix): void {
    this.#line = matrix;
    this.#advance = 0;
  }

  moveLine(x: number, y: number): void {
    this.startLine(multiply([1, 0, 0, 1, x, y], this.#line));
  }

  /** Adds to `glyphs` the strings in `items`, between which numbers move the pen, and to `doubts` what is unsure. */
  show(items: readonly Operand[], state: State, glyphs: Glyph[], doubts: Set<Gap>): void {
    const { font, fontSize, charSpacing, wordSpacing } = state;
    if (!font || font.parsed.error) return void doubts.add("damaged");
    const { vertical } = font.parsed;
    const [a, b, c, d, startX, startY] = multiply([1, 0, 0, 1, 0, state.rise], multiply(this.#line, state.matrix));
    // Where one unit of advance takes the pen on the page.
    const [stepX, stepY] = vertical ? [-c, -d] : [a * state.stretch, b * state.stretch];
    const sign = fontSize < 0 ? -1 : 1;
    // To the nearest five degrees, as the lines of a recognised scan each lean a little.
    const degrees = (Math.round((Math.atan2(sign * stepY, sign * stepX) * 36) / Math.PI) * 5 + 360) % 360;
    const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
    const scale = stepX * cos + stepY * sin;
    const size = Math.abs(font.heightAt(fontSize)) * Math.hypot(c, d) || 1;
    // Mirrored text has its top on the other side.
    const down = a * d < b * c && !font.parsed.isType3Font ? -1 : 1;
    const [viewLeft, viewBottom, viewRight, viewTop] = this.#view;
    const spacing = vertical ? -charSpacing : charSpacing;
    const isInvisible = state.textMode === INVISIBLE;
    const isTracked = spacing > 0 && spacing < TRACKING * fontSize && lengthOf(items) > 3;

    for (const item of items) {
      if (typeof item === "number") this.#advance += ((vertical ? item : -item) * fontSize) / 1000;
      if (typeof item !== "string") continue;
      for (const code of font.parsed.charsToGlyphs(item)) {
        const { text, kind, width, drop, isSpace, blank, doubt } = font.characterOf(code);
        const x = startX + this.#advance * stepX;
        const y = startY + this.#advance * stepY;
        this.#advance += width * fontSize + spacing + (isSpace ? wordSpacing : 0);
        if (doubt) doubts.add(doubt);
        const isSkipped = blank && !this.keepsBlanks;
        // Tesseract squeezes each word and the space after it into the word's box, which would widen the gap to a tab.
        if (isSkipped && isInvisible && !this.#spaced && glyphs.length > 0)
          glyphs.at(-1)!.right += Math.min(0.8 * Math.abs(width * fontSize * scale), 0.4 * size);
        if (isSkipped) this.#spaced ||= text !== "";
        if (isSkipped || x + size < viewLeft || x > viewRight || y + size / 2 < viewBottom || y > viewTop) continue;
        const left = x * cos + y * sin;
        const right = left + Math.abs((width * fontSize + (isTracked && width ? spacing : 0)) * scale);
        // CJK fonts and the invisible text of a scan are of fixed pitch too, but are not code.
        const monospace = font.monospace && !isInvisible && text < "\u2e80";
        const baseline = (x * sin - y * cos) * down + drop * size;
        glyphs.push({ text, left, right, y: baseline, size, monospace, kind, degrees, spaced: this.#spaced });
        this.#spaced = false;
      }
    }
  }
}

function lengthOf(items: readonly Operand[]): number {
  return items.reduce<number>((length, item) => length + (typeof item === "string" ? item.length : 0), 0);
}
