import type { Glyph, Matrix } from "./glyphs.ts";
import type { Box } from "./pdfjs.ts";

/** In points. A thicker stroke is not part of the text. */
const RULE_THICKNESS = 1.5;

/** The path being built, of which only the extent and the bends matter. */
export class Path {
  /** Its curves and slopes. Tables and frames have none but at their corners. */
  bends = 0;
  #corners = 0;
  #left = Infinity;
  #right = -Infinity;
  #bottom = Infinity;
  #top = -Infinity;
  #x = 0;
  #y = 0;

  /** It is one upright rectangle, so it fills its whole extent. */
  get isRectangle(): boolean {
    return this.#corners <= 5 && this.bends === 0;
  }

  /** Its extent, grown by `margin`, as far as that lies in `clip`. */
  boxIn(clip: Box, margin = 0): Box {
    return [
      Math.max(clip[0], this.#left - margin),
      Math.max(clip[1], this.#bottom - margin),
      Math.min(clip[2], this.#right + margin),
      Math.min(clip[3], this.#top + margin),
    ];
  }

  moveTo(x: number, y: number, matrix: Matrix): void {
    this.#corners++;
    this.#x = x * matrix[0] + y * matrix[2] + matrix[4];
    this.#y = x * matrix[1] + y * matrix[3] + matrix[5];
    this.#left = Math.min(this.#left, this.#x);
    this.#right = Math.max(this.#right, this.#x);
    this.#bottom = Math.min(this.#bottom, this.#y);
    this.#top = Math.max(this.#top, this.#y);
  }

  lineTo(x: number, y: number, matrix: Matrix): void {
    const [fromX, fromY] = [this.#x, this.#y];
    this.moveTo(x, y, matrix);
    if (Math.abs(this.#x - fromX) > 0.01 && Math.abs(this.#y - fromY) > 0.01) this.bends++;
  }

  addRectangle(x: number, y: number, width: number, height: number, matrix: Matrix): this {
    this.moveTo(x + width, y, matrix);
    this.moveTo(x + width, y + height, matrix);
    this.moveTo(x, y + height, matrix);
    this.moveTo(x, y, matrix);
    return this;
  }

  /** The path as a glyph, if it is thin and level. It may be an underscore, or the bar of a fraction. */
  asRule(): Glyph | undefined {
    const thickness = this.#top - this.#bottom;
    if (!(thickness < RULE_THICKNESS && this.#right - this.#left > 2 * thickness)) return undefined;
    return this.asGlyph("", "rule");
  }

  asGlyph(text: string, kind: Glyph["kind"]): Glyph {
    const [left, right, y, size] = [this.#left, this.#right, -this.#bottom, this.#top - this.#bottom];
    return { text, left, right, y, size, monospace: false, kind, degrees: 0, spaced: false };
  }
}
