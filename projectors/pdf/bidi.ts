import type { Span } from "./glyphs.ts";
import { WORD_GAP } from "./scripts.ts";

export const RIGHT_TO_LEFT = /(?![\p{N}\p{M}])[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/u;

// Each span is spelled as one letter: R and L by the way that it runs, D for a digit, S for what may part digits,
// U for a sign or unit that keeps to its number, ( and ) for brackets, N for any other, and a space for a gap.
const NUMBER = "U?D+(?:SD+)*U?";
/** What reads from the left within right-to-left text, or else any one glyph. */
const UNIT = new RegExp(`(?:${NUMBER})?L(?:[^R]*\\([^R()]*\\))?(?:[^R]*L)?(?:[ S]?${NUMBER})*|${NUMBER}|.`, "g");
const RIGHT_TO_LEFT_RUN = /R[^L]*R|R/g;
const BRACKETS = "()[]{}";

/** Puts a line's glyphs, given from left to right, in the order that they are read in. */
export function inReadingOrder(spans: readonly Span[]): readonly Span[] {
  if (!spans.some(({ text }) => RIGHT_TO_LEFT.test(text))) return spans;
  const slots = spans.flatMap((span, index) => {
    const isApart = index > 0 && span.left - spans[index - 1]!.right > WORD_GAP * span.size;
    return isApart ? [{ ...span, text: " " }, span] : [span];
  });
  const classes = slots.map(classOf).join("");
  const strong = classes.replace(/[^RL]/g, "");
  // A line that starts and ends one way runs that way. Otherwise the majority decides.
  const runsLeft =
    strong[0] === strong.at(-1) ? strong[0] === "R" : strong.replaceAll("L", "").length * 2 >= strong.length;
  for (const { index, 0: run } of classes.matchAll(runsLeft ? /.+/g : RIGHT_TO_LEFT_RUN)) {
    const units = [...run.matchAll(UNIT)].map((unit) =>
      slots.slice(index + unit.index, index + unit.index + unit[0].length),
    );
    slots.splice(index, run.length, ...withBracketsFacing(units.reverse()).flat());
  }
  // Laid end to end, so that the gaps are those of the new order.
  let left = 0;
  return slots.flatMap((span) => {
    const width = span.text === " " ? 0.3 * span.size : span.right - span.left;
    left += width;
    return span.text === " " ? [] : [{ ...span, left: left - width, right: left }];
  });
}

function classOf({ text }: Span): string {
  if (RIGHT_TO_LEFT.test(text)) return "R";
  if (/[\p{L}\\]/u.test(text)) return "L";
  if (text.length === 1 && BRACKETS.includes(text)) return "()"[BRACKETS.indexOf(text) % 2]!;
  if (/\p{N}/u.test(text)) return "D";
  if (/^[-.,:/٫٬]$/.test(text)) return "S";
  return /^[%٪°#\p{Sc}]$/u.test(text) ? "U" : text === " " ? " " : "N";
}

/** Some fonts name a bracket by its shape, and others by its meaning. The first of a pair opens it. */
function withBracketsFacing(units: Span[][]): Span[][] {
  const placeOf = (unit: Span[]): number =>
    unit.length === 1 && unit[0]!.text.length === 1 ? BRACKETS.indexOf(unit[0]!.text) : -1;
  const places = units.map(placeOf).filter((place) => place >= 0);
  if (!(places[0]! % 2 === 1 && places.at(-1)! % 2 === 0)) return units;
  return units.map((unit) => (placeOf(unit) < 0 ? unit : [{ ...unit[0]!, text: BRACKETS[placeOf(unit) ^ 1]! }]));
}
