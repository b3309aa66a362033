import type { TextItem } from "unpdf/pdfjs";

/** The part of PDF.js's untyped annotation that holds text. */
interface Annotation {
  readonly subtype: string;
  readonly rect: readonly [left: number, bottom: number, right: number, top: number];
  readonly hidden?: boolean;
  readonly fieldValue?: string | readonly string[] | null;
  readonly checkBox?: boolean;
  readonly radioButton?: boolean;
  /** What `fieldValue` is when this checkbox, or this radio button, is the chosen one. */
  readonly exportValue?: string;
  readonly buttonValue?: string;
  readonly contentsObj?: { readonly str: string };
}

const FIELD_FONT_SIZE = 10;

/** What was typed into a form is no part of the page's text. This puts each value where its field is, in brackets. */
export function fieldsOf(annotations: readonly Annotation[]): TextItem[] {
  return annotations.flatMap((field) => {
    const value = field.subtype === "Widget" && !field.hidden && valueIn(field);
    if (!value) return [];
    const [left, bottom, right, top] = field.rect;
    const size = FIELD_FONT_SIZE;
    const baseline = Math.max((bottom + top) / 2 - size / 3, top - 2 * size);
    const transform = [size, 0, 0, size, left, baseline];
    return { str: `[${value}]`, transform, width: right - left, height: size, dir: "ltr", fontName: "", hasEOL: false };
  });
}

function valueIn({ fieldValue, checkBox, radioButton, exportValue, buttonValue }: Annotation): string {
  if (checkBox || radioButton) return fieldValue === (exportValue ?? buttonValue) ? "x" : " ";
  return oneLine([fieldValue ?? []].flat().join(", "));
}

/** Sticky notes, typed-on text and remarks on highlights. A popup only repeats its parent. */
export function commentsOf(annotations: readonly Annotation[]): string[] {
  return annotations
    .filter(({ subtype, contentsObj }) => !["Link", "Popup", "Widget"].includes(subtype) && contentsObj?.str.trim())
    .map(({ contentsObj }) => `[comment: ${oneLine(contentsObj!.str)}]`);
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
