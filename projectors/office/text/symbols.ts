// In these fonts a letter's code draws something else: an "m" in Symbol is the μ of μg.

const SYMBOL_FROM_20 =
  " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
const SYMBOL_FROM_A0 =
  " ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪ ⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭";

/** Of the picture fonts, only the glyphs that carry meaning in text. Each is a letter, and what it draws. */
const PICTURES: Record<string, string> = {
  wingdings: "ü✓ û✗ ý☒ þ☑ ¨☐ o☐ q☐ r☐ x☒ J☺ L☹ ß← à→ á↑ â↓ ç← è→ é↑ ê↓ ï⇦ ð⇨ ñ⇧ ò⇩ ó⬄ l● ¡○ n■ §▪ Ø➢ v❖ «★ (☎ *✉",
  "wingdings 2": "O✗ P✓ Q☒ R☑ S☒ T☒ £☐ *☐",
  "wingdings 3": "p▲ q▼",
  webdings: "a✓ r✗",
};

/** The text as `font` draws it. Office stores such a character by its own code, or that plus 0xF000. */
export function drawnIn(font: string | undefined, text: string): string {
  const name = font?.toLowerCase() ?? "";
  if (name !== "symbol" && !Object.hasOwn(PICTURES, name)) return text;
  return text.replace(/[!-\xFF\uF020-\uF0FF]/g, (character) => {
    const code = character.charCodeAt(0) & 0xff;
    if (code === 0x20 || character === "\u00A0") return " ";
    const glyph =
      name === "symbol"
        ? (SYMBOL_FROM_20[code - 0x20] ?? SYMBOL_FROM_A0[code - 0xa0])
        : PICTURES[name]!.split(" ").find((pair) => pair.charCodeAt(0) === code)?.[1];
    return glyph ?? "[symbol]";
  });
}
