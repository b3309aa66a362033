// What is painted behind the text. Unmarked, white on white would read as something that a person sees.
import { type Glyph, liesIn } from "./glyphs.ts";
import type { Path } from "./paths.ts";
import type { Box } from "./pdfjs.ts";
import type { State } from "./pen.ts";

/** A page with more patches is a drawing, where nothing is called hidden. This keeps it from taking quadratic time. */
const MOST_PATCHES = 2000;
/** In points. A thinner patch is a line. */
const THICKNESS = 3;
const LEAST_BARS = 3;

export type Paint = "fill" | "stroke" | "image";

interface Patch {
  readonly box: Box;
  readonly kind: "white" | "colour" | "image";
}

export class Backdrop {
  /** In the order painted. */
  readonly #patches: Patch[] = [];

  add(path: Path, how: Paint, { clip, fillsWhite, blends, lineWidth, matrix }: State): void {
    if (how === "stroke") {
      const width = lineWidth * Math.hypot(matrix[0], matrix[1]);
      if (width >= THICKNESS) this.#keep("colour", path.boxIn(clip, width / 2));
    } else if (how === "image") this.#keep("image", path.boxIn(clip));
    else if (!fillsWhite) this.#keep("colour", path.boxIn(clip));
    else if (path.isRectangle && !blends) this.#keep("white", path.boxIn(clip));
  }

  addShading({ clip }: State): void {
    this.#keep("colour", clip);
  }

  /** Marks as hidden those of these glyphs, just drawn with a white fill, that have only white under them. */
  addWhiteText(glyphs: readonly Glyph[], { textMode, font }: State): void {
    // A Type 3 font may have colours of its own.
    if (textMode % 4 !== 0 || font?.parsed.isType3Font || this.#patches.length > MOST_PATCHES) return;
    for (const glyph of glyphs) {
      const isIn = liesIn(glyph);
      glyph.hidden = (this.#patches.findLast(({ box }) => isIn(box))?.kind ?? "white") === "white";
    }
  }

  /** Clears `hidden` where the finished page shows the text after all. */
  reveal(glyphs: readonly Glyph[]): void {
    const hidden = glyphs.filter((glyph) => glyph.hidden);
    if (hidden.length === 0) return;
    // Some scanners put the recognised text under the picture of the page.
    const images = this.#boxesOf("image");
    // A white digit may lie on a sign such as ●.
    const signs = glyphs
      .filter((glyph) => !glyph.hidden && /[\p{So}\p{Co}\uFFFD]/u.test(glyph.text))
      .slice(0, MOST_PATCHES);
    for (const glyph of hidden)
      glyph.hidden = !images.some(liesIn(glyph)) && !signs.some((sign) => covers(sign, glyph));
  }

  /** The bars of a chart stand on one axis, have one thickness and several lengths, and bear no text. */
  hasBars(glyphs: readonly Glyph[]): boolean {
    const boxes = this.#boxesOf("colour");
    const sets = [0, 1].flatMap((axis) => {
      const sizeOf = (box: Box, way: number): number => Math.round(box[way + 2]! - box[way]!);
      const aligned = Map.groupBy(boxes, (box) => `${Math.round(box[axis]!)} ${sizeOf(box, 1 - axis)}`);
      return [...aligned.values()].filter((set) => new Set(set.map((box) => sizeOf(box, axis))).size >= LEAST_BARS);
    });
    const letters = sets.length > 0 ? glyphs.filter(({ kind }) => kind !== "rule").map(liesIn) : [];
    return sets.some((set) => !letters.some((isIn) => set.some(isIn)));
  }

  #boxesOf(kind: Patch["kind"]): Box[] {
    return this.#patches.flatMap((patch) => (patch.kind === kind ? [patch.box] : []));
  }

  #keep(kind: Patch["kind"], box: Box): void {
    const isThick = Math.min(box[2] - box[0], box[3] - box[1]) >= THICKNESS;
    if (isThick && this.#patches.length <= MOST_PATCHES) this.#patches.push({ kind, box });
  }
}

function covers(other: Glyph, { left, right, y }: Glyph): boolean {
  return (
    other.left < (left + right) / 2 && (left + right) / 2 < other.right && Math.abs(other.y - y) < 0.5 * other.size
  );
}
