import { kindOf, plainText } from "./fonts.ts";
import type { Glyph } from "./glyphs.ts";
import type { Operand } from "./operators.ts";
import { asDict, decodeString, lookUp, nameOf, type Pdf } from "./pdfjs.ts";

/** What the file says that a stretch of content stands for. */
export interface Meaning {
  /** The text, to be read in place of the glyphs. */
  readonly actualText?: string;
  /** The description of a picture. */
  readonly alt?: string;
}

/** No structure tree is deeper, unless it is a loop. */
const STRUCTURE_DEPTH = 40;

/** Reads the meaning of marked content from its own properties, or else from the structure tree of a tagged file. */
export class Meanings {
  readonly #xref: Pdf["parser"]["xref"];
  readonly #elements: unknown;
  /** An element may mark several stretches, and has one text for them all. */
  readonly #used = new Set<unknown>();

  /** `owner` is the dictionary of the page or form that holds the content. */
  constructor({ parser }: Pdf, owner: unknown) {
    const key = lookUp(owner, "StructParents");
    this.#xref = parser.xref;
    this.#elements = typeof key === "number" ? parser.catalog.structTreeRoot?.parentTree?.get(key) : undefined;
  }

  of(properties: unknown): Meaning {
    let actualText = decodeString(propertyOf(properties, "ActualText"));
    let alt = decodeString(propertyOf(properties, "Alt"));
    const id = propertyOf(properties, "MCID");
    let element = Array.isArray(this.#elements) && asDict(this.#xref.fetchIfRef(this.#elements[id as number]));
    for (let depth = 0; element && depth < STRUCTURE_DEPTH; depth++, element = asDict(element.get("P"))) {
      alt ??= decodeString(element.get("Alt"));
      // Some writers leave an empty one on every element.
      const text = decodeString(element.get("ActualText"));
      if (!text) continue;
      actualText = this.#used.has(element.objId ?? element) ? "" : text;
      this.#used.add(element.objId ?? element);
    }
    return { actualText, alt };
  }
}

function propertyOf(properties: unknown, key: string): unknown {
  if (!Array.isArray(properties)) return lookUp(properties, key);
  const index = properties.findIndex((item: Operand, index) => index % 2 === 0 && nameOf(item) === key);
  return index < 0 ? undefined : properties[index + 1];
}

/** The one glyph that stands for `drawn`, as wide as their first line. None if the text is blank. */
export function replaceGlyphs(drawn: readonly Glyph[], actualText: string): Glyph[] {
  const text = plainText(actualText).replace(/\s+/g, " ").trim();
  const letters = drawn.filter(({ kind }) => kind !== "rule");
  const first = letters.find(({ kind }) => kind !== "mark" && kind !== "accent") ?? letters[0];
  // Writers call a hyphen at the end of a line soft, and a viewer shows it all the same.
  if (actualText === "\u00ad") return letters.map((glyph) => ({ ...glyph, text: "-" }));
  if (!first || !text) return [];
  const line = letters.filter(({ y }) => Math.abs(y - first.y) < first.size);
  const left = line.reduce((least, glyph) => Math.min(least, glyph.left), Infinity);
  const right = line.reduce((most, glyph) => Math.max(most, glyph.right), -Infinity);
  return [{ ...first, text, left, right, kind: kindOf(text, right - left), spaced: letters[0]!.spaced }];
}
