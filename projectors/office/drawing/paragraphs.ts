// The text of shapes, and of a slide's tables.
import type { Part } from "../file/package.ts";
import type { Element } from "../file/xml.ts";
import { equationOf } from "../text/equation.ts";
import { escaped, joinSpans, keepIndents, listItem, type Span } from "../text/html.ts";
import { numeral } from "../text/numerals.ts";
import { drawnIn } from "../text/symbols.ts";

/** Where a text stands. */
export interface Scene {
  readonly part: Part;
  readonly slideNumber?: number;
  /** The lists of styles by level that the text inherits, nearest first. */
  readonly inherited?: readonly (Element | undefined)[];
}

const BULLET = /^bu(None|AutoNum|Char|Blip)$/;
const NUMERALS: Record<string, string> = {
  arabic: "decimal",
  alphaLc: "lowerLetter",
  alphaUc: "upperLetter",
  romanLc: "lowerRoman",
  romanUc: "upperRoman",
  circle: "decimalEnclosedCircle",
};

export function paragraphsOf(body: Element | undefined, scene: Scene): string {
  const lists = [body?.child("lstStyle"), ...(scene.inherited ?? [])];
  /** For each level, the numbered list that is under way. */
  const counts: ({ scheme: string; start: number; items: number } | undefined)[] = [];
  const lines = (body?.all("p") ?? []).map((paragraph) => {
    const html = lineOf(paragraph, scene);
    if (!html.replaceAll("<br>", "").trim()) return "";
    const level = Math.min(8, Math.abs(Number.parseInt(paragraph.child("pPr")?.attribute("lvl") ?? "", 10)) || 0);
    const bullet = [paragraph.child("pPr"), ...lists.map((list) => list?.child(`lvl${level + 1}pPr`))]
      .flatMap((style) => style?.children ?? [])
      .find(({ name }) => BULLET.test(name));
    const last = counts[level];
    counts.length = level;
    if (bullet?.name !== "buAutoNum") return listItem(level, bullet && bullet.name !== "buNone" ? "-" : "", html);
    const [scheme, start] = [bullet.attribute("type") ?? "arabicPeriod", Number(bullet.attribute("startAt") ?? 1)];
    const items = last?.scheme === scheme && last.start === start ? last.items + 1 : 1;
    counts[level] = { scheme, start, items };
    return listItem(level, labelOf(start + items - 1, scheme, scene.part), html);
  });
  return lines.join("");
}

/** A text's paragraphs on one line, as a title or a label. */
export function phraseOf(body: Element | undefined, scene: Scene): string {
  const lines = (body?.all("p") ?? []).map((paragraph) => lineOf(paragraph, scene).replaceAll("<br>", " "));
  return lines.join(" ").trim();
}

function lineOf(paragraph: Element, scene: Scene): string {
  return keepIndents(joinSpans(paragraph.children.flatMap((run) => spanOf(run, scene) ?? [])));
}

function spanOf(run: Element, { part, slideNumber }: Scene): Span | undefined {
  if (run.name === "br") return { html: "<br>" };
  if (run.name === "m") return { html: equationOf(run) };
  // The number that is stored is the one from when the slide was last drawn.
  const text = run.attribute("type") === "slidenum" && slideNumber ? String(slideNumber) : run.child("t")?.text;
  if (!text) return undefined;
  const style = run.child("rPr");
  const font = (name: string): string | undefined => style?.child(name)?.attribute("typeface");
  const drawn = text.replace(/([\uF000-\uF0FF]+)|[^\uF000-\uF0FF]+/g, (letters, symbols) =>
    drawnIn((symbols && font("sym")) || font("latin"), letters),
  );
  const rise = Number.parseInt(style?.attribute("baseline") ?? "", 10);
  const link = part.target(style?.child("hlinkClick")?.attribute("id"));
  return {
    html: escaped(drawn).replaceAll("\n", "<br>"),
    link: link && !part.file.has(link) ? link : undefined,
    highlighted: style?.child("highlight") !== undefined,
    struck: /^(sng|dbl)/.test(style?.attribute("strike") ?? ""),
    bold: style?.isOn("b"),
    script: rise ? (rise > 0 ? "sup" : "sub") : undefined,
  };
}

/** A scheme is a name such as `alphaLcParenBoth`. */
function labelOf(number: number, scheme: string, { file }: Part): string {
  const style = NUMERALS[/^(arabic(?!\d)|(alpha|roman)[LU]c|circle)/.exec(scheme)?.[0] ?? ""];
  const text = numeral(number, style ?? scheme, file);
  if (scheme.includes("Paren")) return scheme.endsWith("Both") ? `(${text})` : `${text})`;
  return scheme.endsWith("Plain") ? text : `${text}.`;
}
