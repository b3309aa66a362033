/** Glyphs of TeX's fonts that PDF.js does not know by name, or takes for something else. */
export const TEX_GLYPHS = new Map(
  Object.entries({
    negationslash: "\u0338",
    suppress: "\u0337",
    circlecopyrt: "◯",
    vector: "\u20d7",
    angbracketleft: "⟨",
    angbracketright: "⟩",
    bardbl: "‖",
    prime: "′",
    mapsto: "|",
    lscript: "ℓ",
    epsilon1: "ε",
    rho1: "ϱ",
    pi1: "ϖ",
    Rfractur: "ℜ",
    Ifractur: "ℑ",
    lessmuch: "≪",
    greatermuch: "≫",
    similarequal: "≃",
    owner: "∋",
    visiblespace: "␣",
    vextendsingle: "|",
    vextenddouble: "‖",
  }),
);

/** TeX's fonts of lines, arcs and arrowheads. */
export const DRAWING_FONT = /\b(LCIRCLEW?10|LINEW?10|XY[A-Z]{3,4}(10|-Medium))$/i;

/** Half the height of each size of bracket and operator, in font sizes. */
const HALF_HEIGHTS = { big: 0.56, Big: 0.86, bigg: 1.16, Bigg: 1.46, text: 0.5, display: 0.7 };

/** These hang from where they are placed, with their middle a quarter of the font's size above the line's baseline. */
export function dropOf(name: string): number {
  const size = /.([bB]igg?|text|display)$/.exec(name)?.[1] as keyof typeof HALF_HEIGHTS | undefined;
  if (!size) return 0;
  return 0.25 + (name.endsWith("integraldisplay") ? 1.11 : HALF_HEIGHTS[size]);
}
