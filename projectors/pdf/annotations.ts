import type { Content, Interpreter, ShowsLayer } from "./content.ts";
import { fieldText, signatureText } from "./fields.ts";
import { type Glyph, liesIn } from "./glyphs.ts";
import type { Page, Pdf } from "./pdfjs.ts";
import { type Annotation, asDict, type Box, type Dict, decodeString, lookUp, nameOf } from "./pdfjs.ts";
import { textOf } from "./spans.ts";
import { oneLine } from "./tidy.ts";

const FIELD_FONT_SIZE = 10;
/** The flags Hidden and NoView. */
const UNSEEN = 0b100010;

/** What each kind of annotation is called. Any other is a comment, if it has text, or else a drawing. */
const NAMES: Record<string, string> = {
  Highlight: "highlighted",
  Underline: "underlined",
  Squiggly: "underlined",
  StrikeOut: "struck out",
  Redact: "marked for redaction",
  Caret: "insertion",
  Stamp: "stamp",
  Watermark: "watermark",
  FileAttachment: "attachment",
  Sound: "sound, not shown",
  Movie: "video, not shown",
  Screen: "video or sound, not shown",
  RichMedia: "video or sound, not shown",
  "3D": "3D model, not shown",
};
const MARKS_TEXT = ["Highlight", "Underline", "Squiggly", "StrikeOut", "Redact"];

function dictsOf({ parser }: Pdf, page: Page): Dict[] {
  return page.annotations.flatMap((object) => asDict(parser.xref.fetchIfRef(object)) ?? []);
}

const isLink = (dict: Dict): boolean => nameOf(dict.get("Subtype")) === "Link";

/** All but links and popups, which only repeat their parents. */
export async function annotationsOf(pdf: Pdf, page: Page): Promise<Annotation[]> {
  // Most pages have only links, which PDF.js is slow to parse.
  if (dictsOf(pdf, page).every(isLink)) return [];
  return (await page._parsedAnnotations).filter(({ data }) => data.subtype !== "Link" && data.subtype !== "Popup");
}

/** The links that lead out of the document. */
export function linksOf(pdf: Pdf, page: Page): { readonly box: Box; readonly target: string }[] {
  return dictsOf(pdf, page).flatMap((dict) => {
    const action = isLink(dict) ? dict.get("A") : undefined;
    const file = lookUp(action, "F");
    const target = decodeString(lookUp(action, "URI") ?? lookUp(file, "UF") ?? lookUp(file, "F") ?? file);
    const [x1, y1, x2, y2] = Array.from<number>(dict.getArray("Rect") ?? []) as unknown as Box;
    const box: Box = [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)];
    return target ? [{ box, target: oneLine(target) }] : [];
  });
}

export function textIn(glyphs: readonly Glyph[], boxes: readonly Box[]): string {
  const inside = glyphs.filter((glyph) => boxes.some(liesIn(glyph)));
  // Copies, as joining accents changes their text.
  return oneLine(textOf(inside.map((glyph) => ({ ...glyph }))));
}

/** Adds each field's value to `content`, in brackets where the field is, and gives a note for each other annotation. */
export async function readAnnotations(
  pdf: Pdf,
  page: Page,
  annotations: readonly Annotation[],
  { interpreter, showsLayer, content }: { interpreter: Interpreter; showsLayer: ShowsLayer; content: Content },
): Promise<string[]> {
  const isStale = lookUp(pdf.parser.catalog.acroForm, "NeedAppearances") === true;
  const fields: Glyph[] = [];
  const notes: string[] = [];
  for (const annotation of annotations) {
    const { data, appearance, ref } = annotation;
    if (data.annotationFlags & UNSEEN) continue;
    if (data.oc && !showsLayer(data.oc)) {
      content.gaps.add("layers");
      continue;
    }
    const dict =
      asDict(pdf.parser.xref.fetchIfRef(ref)) ?? dictsOf(pdf, page).find((dict) => describes(dict, annotation));
    const look = appearance?.dict ? await interpreter.runAppearance(appearance) : undefined;
    const drawn = oneLine(textOf(look?.glyphs ?? []));
    if (look?.gaps.has("images")) content.gaps.add("images");
    if (data.fieldType === "Sig") notes.push(signatureText(dict, drawn));
    else if (data.subtype === "Widget") {
      const text = fieldText(annotation, dict, isStale && data.fieldValue?.length ? "" : drawn);
      if (text) fields.push(placed(`[${text}]`, data.rect));
    } else {
      const note = noteOn(annotation, dict, drawn, content.glyphs);
      if (note) notes.push(note);
      if (!NAMES[data.subtype!] && data.subtype !== "Text" && data.subtype !== "FreeText") content.gaps.add("drawings");
    }
  }
  for (const field of fields) content.glyphs.push(field);
  return notes;
}

/** For an annotation that is no object of its own, and so has no reference to find it by. */
function describes(dict: Dict, { data }: Annotation): boolean {
  return (
    nameOf(dict.get("Subtype")) === data.subtype && data.rect.every((edge) => dict.getArray("Rect")?.includes?.(edge))
  );
}

function placed(text: string, [left, bottom, right, top]: Box): Glyph {
  const size = FIELD_FONT_SIZE;
  const y = -Math.max((bottom + top) / 2 - size / 3, top - 2 * size);
  return { text, left, right, y, size, monospace: false, kind: "text", degrees: 0, spaced: true };
}

function noteOn({ data }: Annotation, dict: Dict | undefined, drawn: string, glyphs: readonly Glyph[]): string {
  const { subtype = "", titleObj, contentsObj, richText, inReplyTo, file } = data;
  const remark = oneLine(contentsObj?.str || richText?.str || "");
  const author = oneLine(titleObj?.str ?? "");
  const comment = (text: string): string =>
    text && `${inReplyTo ? "reply" : "comment"}${author && ` by ${author}`}: ${text}`;
  const name = NAMES[subtype];
  if (!name) return comment(remark || drawn || (decodeString(lookUp(dict, "State")) ?? ""));
  const icon = subtype === "Stamp" ? nameOf(lookUp(dict, "Name")) : undefined;
  const subject = MARKS_TEXT.includes(subtype) ? textIn(glyphs, boxesOf(data)) : (file?.filename ?? (drawn || icon));
  return [subject ? `${name}: ${subject}` : name, remark !== subject && comment(remark)].filter(Boolean).join("; ");
}

/** PDF.js gives each quadrilateral's corners in the order top left, top right, bottom left, bottom right. */
function boxesOf({ quadPoints, rect }: Annotation["data"]): Box[] {
  if (!quadPoints) return [rect];
  const at = (quad: number, index: number): number => quadPoints[8 * quad + index]!;
  return Array.from({ length: quadPoints.length / 8 }, (_, quad) => [
    at(quad, 0),
    at(quad, 5),
    at(quad, 2),
    at(quad, 1),
  ]);
}
