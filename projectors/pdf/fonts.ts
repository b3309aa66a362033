import { normalizeUnicode } from "unpdf/pdfjs";
import { RIGHT_TO_LEFT } from "./bidi.ts";
import type { GlyphKind } from "./glyphs.ts";
import { asStream, type FontGlyph, type glyphNamesOf, type LoadedFont, lookUp, type ParsedFont } from "./pdfjs.ts";
import { DRAWING_FONT, dropOf, TEX_GLYPHS } from "./tex-fonts.ts";

/** What a code in a font stands for. */
export interface Character {
  readonly text: string;
  readonly kind: GlyphKind;
  /** In font sizes, along the line. */
  readonly width: number;
  /** How far below the glyph its line's baseline is, in font sizes. */
  readonly drop: number;
  /** Word spacing applies. */
  readonly isSpace: boolean;
  readonly blank: boolean;
  /** The font does not say: `text` is U+FFFD, a guess from the code, or nothing for a part of a drawing. */
  readonly doubt?: "unknown" | "guessed" | "drawings";
}

const ACCENT = /^([`^~¨¯´¸ˆˇˉ-ˋ˘-˝◯_]|[\u0300-\u036f]|\u20d7)$/;

export function kindOf(text: string, width: number): GlyphKind {
  if (width < 0.01 && /^\p{Mn}+$/u.test(text)) return "mark";
  if (ACCENT.test(text)) return "accent";
  return RIGHT_TO_LEFT.test(text) ? "rightToLeft" : "text";
}

/** Letters in place of ligatures and of Arabic's joined forms, and nothing that cannot be seen. */
export function plainText(text: string): string {
  const letters = text.replace(/[\ufb1d-\ufdff\ufe70-\ufefc]/g, (form) => form.normalize("NFKC").trim());
  return normalizeUnicode(letters).replace(/[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g, "");
}

export class Font {
  readonly parsed: ParsedFont;
  readonly monospace: boolean;
  /** Nothing ties its codes to characters: they only number its glyphs. */
  readonly #unmapped: boolean;
  /** Such a font has often been given Unicode for codes. */
  readonly #renumbered: boolean;
  readonly #names: ReturnType<typeof glyphNamesOf>;
  readonly #characters = new Map<number, Character>();

  constructor({ font: parsed, dict }: LoadedFont, names: ReturnType<typeof glyphNamesOf>) {
    this.#names = names;
    this.parsed = parsed;
    this.monospace = parsed.fallbackName === "monospace";
    this.#unmapped = parsed.toUnicode?.firstChar !== undefined && !lookUp(dict, "ToUnicode");
    const descendant = dict?.getArray?.("DescendantFonts")?.[0];
    this.#renumbered = Boolean(asStream(lookUp(descendant, "CIDToGIDMap")));
  }

  characterOf(glyph: FontGlyph): Character {
    let character = this.#characters.get(glyph.originalCharCode);
    if (!character) {
      character = this.#describe(glyph);
      this.#characters.set(glyph.originalCharCode, character);
    }
    return character;
  }

  /** The height of the type at a font size. A bitmap font may be set at size 1, and drawn large. */
  heightAt(size: number): number {
    const { isType3Font, isCharBBox, bbox, fontMatrix } = this.parsed;
    if (!isType3Font || !bbox || !fontMatrix || (Math.abs(size) > 1 && !isCharBBox)) return size;
    return size * Math.abs((bbox[3] - bbox[1]) * fontMatrix[3]!) || size;
  }

  #describe(glyph: FontGlyph): Character {
    const { vertical, fontMatrix } = this.parsed;
    const width = (vertical ? -(glyph.vmetric?.[0] ?? -glyph.width) : glyph.width) * (fontMatrix?.[0] ?? 0.001) || 0;
    const meaning = this.#meaningOf(glyph);
    // A soft hyphen that is drawn is a hyphen, or a minus.
    const text = meaning.text === "\u00ad" && width ? "-" : plainText(meaning.text);
    const kind = kindOf(text, Math.abs(width));
    const drop = dropOf(this.#names[glyph.originalCharCode]?.name ?? "");
    return { text, kind, width, drop, isSpace: glyph.isSpace, blank: text.trim() === "", doubt: meaning.doubt };
  }

  #meaningOf({ originalCharCode: code, unicode }: FontGlyph): Pick<Character, "text" | "doubt"> {
    const { toUnicode, composite } = this.parsed;
    const { name = "", text: named } = this.#names[code] ?? {};
    const known = !this.#unmapped && Boolean(toUnicode?.get(code));
    if (DRAWING_FONT.test(this.parsed.name ?? "")) return { text: "", doubt: "drawings" };
    if (TEX_GLYPHS.has(name)) return { text: TEX_GLYPHS.get(name)! };
    // The bullets of Symbol and Wingdings, as word processors give them.
    if (unicode === "\uf0b7" || unicode === "\uf0a7") return { text: "•" };
    if (/\p{Co}/u.test(unicode) && known && !name.includes("_")) return { text: unicode, doubt: "guessed" };
    if (known && !/\p{Co}|[^\P{Cc}\s]|[\ufffd-\uffff]/u.test(unicode)) return { text: unicode };
    if (named && !/\p{Co}/u.test(named) && !/\d/.test(name.replace(/^uni.*/, ""))) return { text: named };
    if (code === 32 && !composite) return { text: " " };
    // `f_f_i` is a ligature, and `a.sc` a variant.
    const letters = /^[a-z](_[a-z])*(?=\.|$)/i.exec(name)?.[0];
    if (letters) return { text: letters.replaceAll("_", "") };
    // A bitmap font names its glyphs by their codes. Any other name says that the glyph is not what its code suggests.
    const plausible = composite ? this.#renumbered : /^(\D{0,4}[\dA-F]+|)$/.test(name);
    if (known || !plausible || /\p{Cc}/u.test(unicode)) return { text: "\uFFFD", doubt: "unknown" };
    return { text: unicode, doubt: "guessed" };
  }
}
