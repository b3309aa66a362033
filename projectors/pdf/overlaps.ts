// Glyphs that are drawn over each other, and read as one.
import type { Glyph } from "./glyphs.ts";

/** The height, in points, of the strips of the page that are searched for a glyph. */
const STRIP = 8;
/** The glyphs compared in a strip, which keeps a heap of them from taking quadratic time. */
const COMPARED = 400;

/** The combining form of each accent. An underscore across a letter underlines it, or is the blank that it fills in. */
const COMBINING: Record<string, string> = {
  "`": "\u0300",
  ˋ: "\u0300",
  "´": "\u0301",
  ˊ: "\u0301",
  "^": "\u0302",
  ˆ: "\u0302",
  "~": "\u0303",
  "˜": "\u0303",
  "¯": "\u0304",
  ˉ: "\u0304",
  "˘": "\u0306",
  "˙": "\u0307",
  "¨": "\u0308",
  "˚": "\u030a",
  "˝": "\u030b",
  ˇ: "\u030c",
  "¸": "\u0327",
  "˛": "\u0328",
  "◯": "\u20dd",
  _: "",
};
/** The same for what is an accent only when it is lowered. */
const BELOW: Record<string, string> = { ".": "\u0323", ",": "\u0326", "¯": "\u0331", ˉ: "\u0331" };
/** What Unicode does not compose. */
const COMPOSED: Record<string, string> = {
  "c\u20dd": "©",
  "R\u20dd": "®",
  "r\u20dd": "®",
  "l\u0337": "ł",
  "L\u0337": "Ł",
  "<\u0332": "≤",
  ">\u0332": "≥",
  "+\u0332": "±",
};

/** Bold and shadows are often made by drawing the same text again, a little to the side. */
export function withoutOverprints(glyphs: readonly Glyph[]): Glyph[] {
  const strips = new Map<number, Glyph[]>();
  return glyphs.filter((glyph) => {
    if (glyph.kind === "rule") return true;
    const { text, left, right, y, size } = glyph;
    const reach = Math.min(0.15 * size, glyph.kind === "mark" ? Infinity : (right - left) / 2);
    const drift = Math.min(0.15 * size, STRIP);
    const code = text.charCodeAt(0) & 0xff;
    const first = Math.floor((y - drift) / STRIP);
    for (let step = 0; step <= Math.floor((y + drift) / STRIP) - first; step++) {
      const others = strips.get((first + step) * 256 + code);
      for (let index = (others?.length ?? 0) - 1; index >= 0 && index >= others!.length - COMPARED; index--) {
        const other = others![index]!;
        if (Math.abs(other.left - left) >= reach || other.text !== text) continue;
        if (Math.abs(other.y - y) >= drift || Math.abs(other.size - size) >= 0.1 * size) continue;
        // A white copy is the halo of one that can be seen.
        other.hidden &&= glyph.hidden;
        return false;
      }
    }
    addTo(strips, Math.floor(y / STRIP) * 256 + code, glyph);
    return true;
  });
}

/** Moves each accent that is drawn over a letter into that letter's text. */
export function joinAccents(glyphs: readonly Glyph[]): Glyph[] {
  let strips: Map<number, Glyph[]> | undefined;
  function onLine({ y }: Glyph): Glyph[] {
    if (!strips) {
      strips = new Map();
      for (const glyph of glyphs) addTo(strips, Math.floor(glyph.y / STRIP), glyph);
    }
    return [0, 1, -1].flatMap((step) => strips!.get(Math.floor(y / STRIP) + step)?.slice(0, COMPARED) ?? []);
  }

  const joined = new Map<Glyph, { mark: string; height: number }[]>();
  const kept = glyphs.filter((glyph, index) => {
    const relation = relationUnder(glyph, glyphs, index);
    if (relation) {
      addTo(joined, relation, { mark: glyph.text === "/" ? "\u0338" : "\u0332", height: 0 });
      return false;
    }
    const isAccent = glyph.kind === "accent" || glyph.kind === "mark";
    if (!isAccent && glyph.text !== "." && glyph.text !== ",") return true;
    const neighbours = [glyphs[index - 1], glyphs[index + 1]];
    const bears = (base?: Glyph): boolean => base !== undefined && sitsOn(glyph, base);
    const base = neighbours.find(bears) ?? (isAccent ? onLine(glyph).find(bears) : undefined);
    if (!base) return true;
    const below = glyph.y - base.y > 0.1 * base.size && /^\p{L}$/u.test(base.text) ? BELOW[glyph.text] : undefined;
    const mark = below ?? (isAccent ? (COMBINING[glyph.text] ?? glyph.text) : undefined);
    if (mark === undefined) return true;
    addTo(joined, base, { mark, height: Math.abs(glyph.y - base.y) });
    return false;
  });
  for (const [base, accents] of joined) {
    const marks = accents.sort((one, other) => one.height - other.height).map(({ mark }) => mark);
    // An i loses its dot to make room for the accent.
    const text = (base.text + marks.join("")).replace(/ı(?=\p{M})/u, "i").replace(/ȷ(?=\p{M})/u, "j");
    base.text = COMPOSED[text] ?? text.normalize();
  }
  return kept;
}

/** The sign that a slash negates, or that a lone underscore completes. A run of underscores only underlines. */
function relationUnder(stroke: Glyph, glyphs: readonly Glyph[], index: number): Glyph | undefined {
  if (stroke.text !== "/" && stroke.text !== "_") return undefined;
  if (stroke.text === "_" && [-2, -1, 1, 2].some((step) => glyphs[index + step]?.text === "_")) return undefined;
  const signs = stroke.text === "/" ? /^[=<>≡∈∋⊂⊃⊆⊇≤≥∼≈∃]$/ : /^[<>+]$/;
  const x = (stroke.left + stroke.right) / 2;
  return [glyphs[index - 1], glyphs[index + 1]].find(
    (base) =>
      base &&
      signs.test(base.text) &&
      base.left < x &&
      x < base.right &&
      Math.abs(stroke.y - base.y) < 0.25 * base.size,
  );
}

function sitsOn(accent: Glyph, base: Glyph): boolean {
  if (base.kind !== "text" && base.kind !== "rightToLeft") return false;
  if (Math.abs(accent.y - base.y) > (accent.text === "_" ? 0.25 : 0.7) * base.size) return false;
  if (accent.kind === "mark") {
    // With no width, it reaches back over the glyph before it. A stroke, or a mark of Arabic or Hebrew, reaches on.
    const reachesOn = base.kind === "rightToLeft" || accent.text === "\u0338";
    const x = accent.left + (reachesOn ? 0.1 : -0.1) * accent.size;
    return base.left <= x && x <= base.right;
  }
  const x = (accent.left + accent.right) / 2;
  return base.left < x && x < base.right && (accent.text === "_" || /[\p{L}\p{N}\p{Sm}]/u.test(base.text));
}

function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
