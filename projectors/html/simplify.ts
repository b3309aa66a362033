// Rewrites a page in the few elements that the Markdown writer knows, so that it says what a browser would show.
import { count, type Omission } from "../../core/api.ts";
import { formulaOf, UNREAD_FORMULA } from "./formulas.ts";
import { removeGutters } from "./gutters.ts";
import { iconText, type Lookup, labelOf, svgText } from "./pictures.ts";
import { generatedText, NO_STYLE, type Style, stylesOf } from "./styles.ts";
import {
  attribute,
  BLOCK,
  become,
  classOf,
  type Element,
  elementsIn,
  find,
  findAll,
  has,
  LINE,
  type Node,
  PARAGRAPH,
  parseTree,
  textNode,
} from "./tree.ts";

const FOR_SCREEN_READERS = /(^|\s)(sr-only|visually-?hidden|screen-reader-text)(\s|$)/;
/** Elements that have no text, and are no icons either. */
const TEXTLESS =
  /^(img|input|select|textarea|progress|meter|i?frame|video|audio|object|embed|canvas|area|[bh]r|link|style|table|tr)$/;
const LIST_TYPE = /decimal|(lower|upper)-(alpha|latin|roman)/;

/** Changes the page in place, and names what it could not keep. */
export function simplify(document: Node, maxDepth: number): Omission[] {
  const elements = findAll(document, () => true);
  const styleOf = stylesOf(elements);
  // Copies, since a label is often hidden, and so emptied, before what it labels is reached.
  const ids = new Map(elements.filter((each) => has(each, "id")).map((each) => [attribute(each, "id"), { ...each }]));
  const lookup: Lookup = (id) => ids.get(id);
  let unread = 0;

  function visitChildren(parent: Node, isInCode: boolean, isInFrame: boolean): void {
    const children = elementsIn(parent);
    let followsMathml = false;
    for (let index = 0; index < children.length; index++) {
      const element = children[index]!;
      if (element.tagName === "head") continue;
      const isTwin = followsMathml && attribute(element, "aria-hidden") === "true";
      followsMathml =
        element.tagName === "math" || (element.childNodes.length === 1 && element.childNodes[0]!.nodeName === "math");
      const formula = isTwin ? "" : formulaOf(element, () => children.slice(index + 1, index + 3));
      if (formula === UNREAD_FORMULA) unread++;
      if (formula !== undefined) become(element, formula.startsWith("$$") && !isInCode ? "div" : "span", formula);
      else visit(element, isInCode, isInFrame);
    }
  }

  function visit(element: Element, isInCode: boolean, isInFrame: boolean): void {
    const name = element.tagName;
    const style = styleOf(element);
    if (isHidden(element, style)) hide(element);
    if (element.tagName === "svg") return void become(element, "span", spaced(svgText(element, lookup)));
    const isFrame = name === "iframe" && has(element, "srcdoc") && !isInFrame;
    if (isFrame)
      adopt(element, "blockquote", find(parseTree(attribute(element, "srcdoc")!, maxDepth).document, /^body$/));
    if (name === "template" && has(element, "shadowrootmode"))
      adopt(element, "div", (element as Element & { content: Node }).content);
    if (name === "xmp" || name === "listing" || name === "plaintext") become(element, "pre");
    if (name === "div" && classOf(element) === "fragment") fenceListing(element);
    visitChildren(element, isInCode || name === "pre" || name === "code", isInFrame || isFrame);

    if (name === "img" && !attribute(element, "alt")) setAttribute(element, "alt", labelOf(element, lookup));
    if (element.attrs.length > 0 && !isInCode && !TEXTLESS.test(name)) {
      const label = iconText(element, lookup);
      if (label) become(element, element.tagName, name === "a" ? label : spaced(label));
    }
    if (style !== NO_STYLE || has(element, "class")) applyStyle(element, style, isInCode);
  }

  const hadGutters = removeGutters(elements, styleOf);
  visitChildren(document, false, false);
  const omissions = [
    hadGutters && "line numbers beside code",
    unread > 0 && `${count(unread, "formula")} that the page only draws`,
  ];
  return omissions.flatMap((what) => (what ? { what } : []));
}

function spaced(text: string): string {
  return text && ` ${text} `;
}

function isHidden(element: Element, style: Style): boolean {
  if (element.tagName === "dialog") return !has(element, "open");
  return style.display === "none" || style.visibility === "hidden" || (has(element, "hidden") && !style.display);
}

/** A hidden block is often a closed tab, and is marked. Hidden words, such as a sort key, would join those beside them. */
function hide(element: Element): void {
  const name = element.tagName;
  // Pages hide their whole body until a script has run.
  if (/^(html|body|script|style|template|option)$/.test(name)) return;
  const isBlock = name !== "br" && (PARAGRAPH.test(name) || LINE.test(name) || find(element, BLOCK));
  if (isBlock) setAttribute(element, "data-unseen", "");
  else {
    become(element, "span", "");
    element.attrs = [];
  }
}

/** Doxygen's code is a block for each line, followed by the tooltips of its names. */
function fenceListing(listing: Element): void {
  const lines = elementsIn(listing).filter((each) => classOf(each) !== "ttc");
  if (lines.length === 0 || lines.some((each) => classOf(each) !== "line")) return;
  become(listing, "pre");
  listing.childNodes = lines;
}

function adopt(element: Element, name: string, content: Node | undefined): void {
  become(element, name);
  element.childNodes = content && "childNodes" in content ? content.childNodes : [];
  for (const child of element.childNodes) child.parentNode = element;
}

function setAttribute(element: Element, name: string, value: string | undefined): void {
  if (value !== undefined) element.attrs = [{ name, value }, ...element.attrs.filter((each) => each.name !== name)];
}

/** Says with tags what the page says with styles, and with the classes that usually stand for them. */
function applyStyle(element: Element, style: Style, isInCode: boolean): void {
  const name = element.tagName;
  const classes = classOf(element);
  const inside = (tagName: string): void => {
    element.childNodes = [{ ...element, nodeName: tagName, tagName, attrs: [], parentNode: element }];
  };
  const around = (before: string, after: string): void => {
    element.childNodes = [textNode(before, element), ...element.childNodes, textNode(after, element)];
  };
  if ((style.before || style.after) && !isInCode && name !== "q")
    around(generatedText(style.before, element), generatedText(style.after, element));
  if (classes && FOR_SCREEN_READERS.test(classes)) around(" ", " ");
  const shift =
    style["vertical-align"] ??
    (name === "span" && classes ? /(?:^|\s)(sup|sub)(?:er)?(?:script)?(?:\s|$)/.exec(classes)?.[1] : undefined);
  if (
    shift &&
    /^(sup|super|sub)$/.test(shift) &&
    !LINE.test(name) &&
    !/^su[pb]$/.test(name) &&
    !find(element, /^su[pb]$/)
  )
    inside(shift.slice(0, 3));
  if (
    style["text-decoration"]?.includes("line-through") ||
    (classes && /(^|\s)(line-through|strike(through)?)(\s|$)/.test(classes))
  ) {
    // Rows and items must stay where their table or list looks for them.
    if (/^(table|t(head|body|foot|r)|[ou]l)$/.test(name))
      for (const each of elementsIn(element)) applyStyle(each, { "text-decoration": "line-through" }, isInCode);
    else inside("del");
  }
  if (/^[ou]l$/.test(name)) setAttribute(element, "data-numbers", LIST_TYPE.exec(style["list-style"] ?? "")?.[0]);
  if (name === "div" && style["white-space"] === "pre" && !isInCode && !find(element, BLOCK)) become(element, "pre");
  if (name === "span" && /^(block|flex|grid|list-item|table(-row)?)$/.test(style.display ?? "")) become(element, "div");
  if (!isInCode && /^(inline-block|table-cell)$/.test(style.display ?? "") && name === "span") around(" ", " ");
  // Each child of these is a box of its own.
  if (!isInCode && /flex|grid/.test(style.display ?? ""))
    element.childNodes = element.childNodes.flatMap((child) => [child, textNode(" ", element)]);
}
