// Rewrites a page in the few elements that the Markdown writer knows, so that it says what a browser would show.
import { count, type Omission } from "../../core/api.ts";
import { applyAppearance } from "./appearance.ts";
import { formulaOf, UNREAD_FORMULA } from "./formulas.ts";
import { joinFraction } from "./fractions.ts";
import { removeGutters } from "./gutters.ts";
import { iconText, imageLabel, type Lookup, svgText } from "./pictures.ts";
import { type Style, stylesOf } from "./styles.ts";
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
  setAttribute,
} from "./tree.ts";

/** CodeMirror, Ace and Monaco. */
const EDITOR_LINE = /(^|\s)(cm-line|ace_line(_group)?|view-line)(\s|$)/;
/** Elements that have no text, and are no icons either. */
const TEXTLESS =
  /^(img|input|select|textarea|progress|meter|i?frame|video|audio|object|embed|canvas|area|[bh]r|link|style|table|tr)$/;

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
    if (name === "div") fenceListing(element);
    joinFraction(element);
    visitChildren(element, isInCode || element.tagName === "pre" || name === "code", isInFrame || isFrame);

    if (name === "img" && !attribute(element, "alt")) setAttribute(element, "alt", imageLabel(element, lookup));
    if (element.attrs.length > 0 && !isInCode && !TEXTLESS.test(name)) {
      const label = iconText(element, lookup);
      if (label) become(element, element.tagName, name === "a" ? label : spaced(label));
    }
    applyAppearance(element, style, isInCode);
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

/** An editor's code is a block for each line. So is Doxygen's, followed by the tooltips of its names. */
function fenceListing(listing: Element): void {
  const names = classOf(listing) === "fragment" ? /^line$/ : EDITOR_LINE;
  const lines = elementsIn(listing).filter((each) => classOf(each) !== "ttc");
  if (lines.length === 0 || !lines.every((each) => names.test(classOf(each)))) return;
  become(listing, "pre");
  listing.childNodes = lines;
}

function adopt(element: Element, name: string, content: Node | undefined): void {
  become(element, name);
  element.childNodes = content && "childNodes" in content ? content.childNodes : [];
  for (const child of element.childNodes) child.parentNode = element;
}
