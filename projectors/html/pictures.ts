// The words of icons and drawings.
import {
  attribute,
  classOf,
  closest,
  type Element,
  elementsIn,
  find,
  findAll,
  foldedText,
  has,
  isElement,
  type Node,
  parentOf,
  textOf,
} from "./tree.ts";

/** A drawing that is at least this wide, in pixels, is no icon. */
const FIGURE_WIDTH = 100;
const ICON_CLASS =
  /(?:^|\s)(?:fa|bi|mdi|(?:glyph|oct)?icon|lucide|ti|ph|ri|bx|pi)-(?!solid|regular|light|fw|lg|sm|\dx)([\w-]+)/;

/** Where a label stands, the best first. Tooltip libraries move a title to an attribute of their own. */
const LABELS = ["aria-label", "title", "data-tooltip", "data-original-title", "data-bs-original-title"];
const MARK_CLASS = /(^|[\s_-])(icon|check(mark)?|tick|cross|yes|no|dot|status)($|[\s_-])/;

export type Lookup = (id: string) => Element | undefined;

function labelOf(element: Element, lookup: Lookup): string | undefined {
  const labels = attribute(element, "aria-labelledby")
    ?.split(/\s+/)
    .flatMap((id) => lookup(id) ?? []);
  const [own, ...titles] = LABELS.map((name) => attribute(element, name)?.trim());
  return [own, labels?.map(foldedText).join(" "), ...titles].find(Boolean);
}

/** An empty `alt` marks an ornament, but under a table's headings an image alone is its cell's value. */
export function imageLabel(image: Element, lookup: Lookup): string | undefined {
  const table = fillsCell(image) && closest(image, (each) => each.tagName === "table");
  const isValue = table && attribute(image, "alt") === "" && find(table, /^t[dh]$/)?.tagName === "th";
  return (
    labelOf(image, lookup) ??
    (isValue ? (/([\w-]+)\.\w+$/.exec(attribute(image, "src") ?? "")?.[1] ?? "image") : undefined)
  );
}

/** An icon's label, or a drawing's with the text that it holds. */
export function svgText(svg: Element, lookup: Lookup): string {
  const used = findAll(svg, (each) => each.tagName === "use").flatMap(
    (use) => lookup(attribute(use, "href")?.slice(1) ?? "") ?? [],
  );
  const title = [svg, ...used].flatMap(elementsIn).find((each) => each.tagName === "title");
  const label = labelOf(svg, lookup) ?? (title && foldedText(title));
  const texts = drawnTexts(svg);
  if (texts.length > 0) return `[drawing: ${[label, ...texts].filter(Boolean).join("; ")}]`;
  const isOrnament = attribute(svg, "aria-hidden") === "true" && !fillsCell(svg);
  if (isOrnament) return "";
  if (label) return `[${label}]`;
  return Number.parseFloat(attribute(svg, "width") ?? "") >= FIGURE_WIDTH ? "[drawing]" : unlabelled(svg);
}

function drawnTexts(node: Element): string[] {
  if (/^(defs|symbol)$/.test(node.tagName)) return [];
  if (/^(text|foreignObject)$/.test(node.tagName)) return [runsOf(node).replace(/\s+/g, " ").trim()].filter(Boolean);
  // A switch draws one of its children.
  const texts = elementsIn(node).map(drawnTexts);
  return node.tagName === "switch" ? (texts.find((each) => each.length > 0) ?? []) : texts.flat();
}

/** A run that is placed on its own is no part of the word or number before it. */
function runsOf(node: Node): string {
  if (!isElement(node)) return textOf(node);
  const text = /^(title|desc|style|script)$/.test(node.tagName) ? "" : node.childNodes.map(runsOf).join("");
  const shift = /super|sub/.exec(attribute(node, "baseline-shift") ?? "")?.[0] ?? /^su[pb]$/.exec(node.tagName)?.[0];
  if (shift) return `${shift === "sub" ? "_" : "^"}(${text})`;
  return /^(br|div|p)$/.test(node.tagName) || ["x", "y", "dy"].some((name) => has(node, name)) ? ` ${text} ` : text;
}

/** The label of an element that has no text of its own, such as a glyph of an icon font. */
export function iconText(element: Element, lookup: Lookup): string | undefined {
  const isLabelled = element.attrs.some(({ name }) => name === "aria-labelledby" || LABELS.includes(name));
  if (!isLabelled && element.childNodes.length > 0) return undefined;
  if (
    /[^\s\p{Co}]/u.test(textOf(element)) ||
    findAll(element, (each) => /^(img|input|i?frame)$/.test(each.tagName)).length > 0
  )
    return undefined;
  // A link within the page that has no text is a heading's permalink or a listing's anchor.
  if (attribute(element, "href")?.startsWith("#") && !fillsCell(element)) return undefined;
  const label = isLabelled && labelOf(element, lookup);
  if (label) return element.tagName === "a" ? label : `[${label}]`;
  const classes = classOf(element);
  const isIcon = ICON_CLASS.test(classes) || MARK_CLASS.test(classes) || /^i$|-icon$/.test(element.tagName);
  return (isIcon && unlabelled(element)) || undefined;
}

/** Most icons without a label are ornaments, but a cell that holds only an icon is not empty. */
function unlabelled(icon: Element): string {
  if (!fillsCell(icon)) return "";
  const [use] = findAll(icon, (each) => each.tagName === "use");
  const name =
    attribute(icon, "data-icon") ??
    ICON_CLASS.exec(classOf(icon))?.[1] ??
    (use && attribute(use, "href")?.split("#")[1]) ??
    attribute(icon, "name") ??
    (icon.tagName === "svg" ? undefined : classOf(icon));
  return name ? `[icon: ${name}]` : "[icon]";
}

function fillsCell(icon: Element): boolean {
  const parent = parentOf(icon);
  if (!parent || parent.childNodes.length > 3 || /\S/.test(textOf(parent))) return false;
  // A label further out speaks for the icon.
  return !has(parent, "aria-label") && !has(parent, "title") && (parent.tagName === "td" || fillsCell(parent));
}
