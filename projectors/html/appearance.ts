// Says with tags and text what a page says with styles, roles, and the classes that usually stand for them.

import { generatedText, NO_STYLE, type Style } from "./styles.ts";
import {
  attribute,
  BLOCK,
  become,
  classOf,
  type Element,
  elementsIn,
  find,
  LINE,
  setAttribute,
  surround,
  textBefore,
  textNode,
  textOf,
} from "./tree.ts";
import { fenceBrokenCode, keepLines } from "./white-space.ts";

const FOR_SCREEN_READERS = /(^|\s)(sr-only|visually-?hidden|screen-reader-text)(\s|$)/;
const LIST_TYPE = /decimal|(lower|upper)-(alpha|latin|roman)/;
const INLINE = /^(span|a|b|i|em|strong|small|font|label|time)$/;
/** Tailwind's and Bootstrap's, whose style sheets are linked and so not read. */
const DISPLAY_CLASS = /(?:^|\s)(?:d-)?((?:inline-)?(?:block|flex|grid)|badge)(?:\s|$)/;
const WHITE_SPACE_CLASS = /(?:^|\s)whitespace-(pre\S*)/;
const SCRIPT_CLASS = /(?:^|\s)(?:align-)?(sup|sub)(?:er)?(?:script)?(?:\s|$)/;
const STRUCK_CLASS = /(?:^|\s)(?:line-through|strike(?:through)?)(?:\s|$)/;
/** Most elements have none of them, which is quicker to see at once. */
const KNOWN_CLASS = new RegExp(
  [FOR_SCREEN_READERS, DISPLAY_CLASS, WHITE_SPACE_CLASS, SCRIPT_CLASS, STRUCK_CLASS]
    .map(({ source }) => source)
    .join("|"),
);

export function applyAppearance(element: Element, style: Style, isInCode: boolean): void {
  const name = element.tagName;
  if (style !== NO_STYLE || KNOWN_CLASS.test(classOf(element))) applyStyle(element, style, isInCode);
  // GitHub draws the signs of a diff from this.
  if (isInCode) return void surround(element, attribute(element, "data-code-marker") ?? "", "");
  if (name === "code" && element.tagName === name && element.childNodes.length > 2) fenceBrokenCode(element);
  // Whatever its style, a link or a control is no part of the number before it.
  if (
    (name === "a" || name === "label" || name.includes("-")) &&
    /^\d/.test(textOf(element)) &&
    /\d$/.test(textBefore(element).slice(-1))
  )
    surround(element, " ", "");
  applyRole(element);
}

function applyStyle(element: Element, style: Style, isInCode: boolean): void {
  const name = element.tagName;
  const classes = classOf(element);
  if ((style.before || style.after) && !isInCode && name !== "q")
    surround(element, generatedText(style.before, element), generatedText(style.after, element));
  if (FOR_SCREEN_READERS.test(classes)) surround(element, " ", " ");
  const script = scriptOf(element, style);
  if (script && !LINE.test(name) && !/^su[pb]$/.test(name) && !find(element, /^su[pb]$/)) wrapContent(element, script);
  if (style["text-decoration"]?.includes("line-through") || STRUCK_CLASS.test(classes)) strike(element);
  if (name === "span") drawBar(element, style);
  if (/^[ou]l$/.test(name)) setAttribute(element, "data-numbers", LIST_TYPE.exec(style["list-style"] ?? "")?.[0]);
  if (!isInCode) {
    keepLines(element, style["white-space"] ?? WHITE_SPACE_CLASS.exec(classes)?.[1]);
    setApart(element, style, style.display ?? DISPLAY_CLASS.exec(classes)?.[1]);
  } else if (name === "span" && isBlock(style.display)) become(element, "div");
}

function wrapContent(element: Element, tagName: string): void {
  element.childNodes = [{ ...element, nodeName: tagName, tagName, attrs: [], parentNode: element }];
}

function strike(element: Element): void {
  // Rows and items must stay where their table or list looks for them.
  if (/^(table|t(head|body|foot|r)|[ou]l)$/.test(element.tagName)) elementsIn(element).forEach(strike);
  else wrapContent(element, "del");
}

/** `sup` or `sub`, for what is set off the line. */
function scriptOf(element: Element, style: Style): string | undefined {
  const align = style["font-variant-position"] ?? style["vertical-align"];
  const named = align ?? (element.tagName === "span" ? SCRIPT_CLASS.exec(classOf(element))?.[1] : undefined);
  if (named && /^(sup|super|sub)$/.test(named)) return named.slice(0, 3);
  const offset = style.position === "relative" ? ems(style.bottom) - ems(style.top) : 0;
  const rise = offset + (/top$/.test(align ?? "") && style["font-size"] ? 1 : ems(align));
  // Labels and icons are nudged too, but stand apart from the word before them.
  if (Math.abs(rise) < 0.15 || !INLINE.test(element.tagName) || !/[\p{L}\d)]$/u.test(textBefore(element)))
    return undefined;
  return /^\S{1,8}$/.test(textOf(element)) ? (rise > 0 ? "sup" : "sub") : undefined;
}

/** A length, roughly, in sizes of the font. */
function ems(length = ""): number {
  return (
    (Number.parseFloat(length) || 0) / (/em$/.test(length) ? 1 : /ex$/.test(length) ? 2 : /%$/.test(length) ? 100 : 14)
  );
}

/** A bar says how far a root reaches, or that a digit recurs. */
function drawBar(span: Element, style: Style): void {
  const isOverlined = style["text-decoration"] === "overline";
  if ((isOverlined || style["border-top"]) && textBefore(span).endsWith("√")) surround(span, "(", ")");
  else if (isOverlined) surround(span, "\\overline{", "}");
}

function isBlock(display = ""): boolean {
  return /^(block|flex|grid|list-item|table(-row)?)$/.test(display);
}

/** Boxes that a browser draws apart, whose words or numbers would run together. */
function setApart(element: Element, style: Style, display = ""): void {
  const name = element.tagName;
  if (name === "span" && isBlock(display)) become(element, "div");
  else if (INLINE.test(name) || name.includes("-")) {
    const isBox =
      isBlock(display) || /^(inline-|table-cell|badge)/.test(display) || /left|right/.test(style.float ?? "");
    const hasRoom = (side: string): boolean => ems(style[`margin-${side}`]) + ems(style[`padding-${side}`]) > 0.28;
    surround(element, isBox || hasRoom("left") ? " " : "", isBox || hasRoom("right") ? " " : "");
  }
  // Each child of these is a box of its own.
  if (/flex|grid/.test(display))
    element.childNodes = element.childNodes.flatMap((child) => [child, textNode(" ", element)]);
}

/** Tables and controls that are made of plain elements. */
function applyRole(element: Element): void {
  const role = attribute(element, "role");
  if (!role || /^(t[rdh]|input)$/.test(element.tagName)) return;
  const [checked, value] = [attribute(element, "aria-checked"), attribute(element, "aria-valuenow")];
  if (checked) surround(element, ` [${checked === "true" ? "x" : checked === "mixed" ? "-" : " "}] `, "");
  if (value && !/\d/.test(textOf(element)))
    surround(element, "", ` [${attribute(element, "aria-valuetext") ?? value}] `);
  if (role === "row") become(element, "div");
  if (/^((grid)?cell|(column|row)header)$/.test(role) && !find(element, BLOCK)) {
    become(element, "span");
    surround(element, "", " | ");
  }
}
