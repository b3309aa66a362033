import { type DefaultTreeAdapterMap, type DefaultTreeAdapterTypes, Parser, Token, TokenizerMode } from "parse5";

export type Element = DefaultTreeAdapterTypes.Element;
export type Node = DefaultTreeAdapterTypes.Node;

export interface Tree {
  readonly document: DefaultTreeAdapterTypes.Document;
  readonly depth: number;
  readonly elements: number;
}

const UNREADABLE = new Set("head script style template svg noembed noframes datalist".split(" "));
/** Elements that have blank lines around them, and those that only have lines of their own. */
export const PARAGRAPH =
  /^(p|h[1-6]|pre|table|blockquote|[uod]l|menu|dir|hr|figure|section|article|header|footer|main|nav|aside)$/;
export const LINE =
  /^(div|br|li|d[td]|t[rdh]|(fig)?caption|details|summary|form|fieldset|legend|address|center|dialog|hgroup|search)$/;
export const BLOCK = new RegExp(`${PARAGRAPH.source}|^(div|li)$`);

/**
 * Parses as a browser does, which includes making siblings of elements that nest deeper than `maxDepth`.
 * In XHTML any tag can close itself: read as HTML, `<script/>` or `<title/>` would swallow the rest of the page.
 * And its CDATA is text, which HTML takes for a comment.
 */
export function parseTree(html: string, maxDepth: number, isXhtml = false): Tree {
  let [depth, elements] = [0, 0];
  // Each tag searches the open elements, so without a limit the time grows with the square of the depth.
  class ShallowParser extends Parser<DefaultTreeAdapterMap> {
    override onStartTag(token: Token.TagToken): void {
      const { stackTop } = this.openElements;
      if (stackTop >= maxDepth) this.closeCurrent(token);
      super.onStartTag(token);
      if (isXhtml && token.selfClosing && this.openElements.currentTagId === token.tagID && !token.ackSelfClosing) {
        this.tokenizer.state = TokenizerMode.DATA;
        this.closeCurrent(token);
      }
      depth = Math.max(depth, stackTop);
      elements++;
    }

    private closeCurrent(token: Token.TagToken): void {
      const { current, currentTagId } = this.openElements;
      const { tagName } = current as Element;
      this.onEndTag({ ...token, type: Token.TokenType.END_TAG, tagName, tagID: currentTagId!, attrs: [] });
    }
  }
  const document = ShallowParser.parse<DefaultTreeAdapterMap>(isXhtml ? withoutCdata(html) : html, {
    scriptingEnabled: false,
  });
  return { document, depth, elements };
}

function withoutCdata(xhtml: string): string {
  return xhtml.replace(
    /<!--.*?(?:-->|$)|<!\[CDATA\[(.*?)(?:\]\]>|$)/gs,
    (comment, text?: string) => text?.replaceAll("&", "&amp;").replaceAll("<", "&lt;") ?? comment,
  );
}

export function isElement(node: Node, names?: RegExp): node is Element {
  return "tagName" in node && (!names || names.test(node.tagName));
}

export function attribute(element: Element, name: string): string | undefined {
  for (const each of element.attrs) if (each.name === name) return each.value;
  return undefined;
}

export function has(element: Element, name: string): boolean {
  return attribute(element, name) !== undefined;
}

export function classOf(element: Element): string {
  return attribute(element, "class") ?? "";
}

export function parentOf({ parentNode }: Element): Element | undefined {
  return parentNode && isElement(parentNode) ? parentNode : undefined;
}

/** The element itself or its nearest ancestor that passes the test. */
export function closest(element: Element | undefined, test: (element: Element) => boolean): Element | undefined {
  return !element || test(element) ? element : closest(parentOf(element), test);
}

export function textNode(value: string, parentNode: Element): DefaultTreeAdapterTypes.TextNode {
  return { nodeName: "#text", value, parentNode };
}

export function surround(element: Element, before: string, after: string): void {
  if (before) element.childNodes = [textNode(before, element), ...element.childNodes];
  if (after) element.childNodes = [...element.childNodes, textNode(after, element)];
}

export function setAttribute(element: Element, name: string, value: string | undefined): void {
  if (value !== undefined) element.attrs = [{ name, value }, ...element.attrs.filter((each) => each.name !== name)];
}

/** Kept for each list of children, since a search of it for each child would take quadratic time. */
const positions = new WeakMap<readonly Node[], Map<Node, number>>();

function sibling(node: Node, step: number): Node | undefined {
  const all: readonly Node[] = ("parentNode" in node && node.parentNode?.childNodes) || [];
  if (all.length > 16 && !positions.has(all)) positions.set(all, new Map(all.map((each, index) => [each, index])));
  const index = positions.get(all)?.get(node) ?? all.indexOf(node);
  return index < 0 ? undefined : all[index + step];
}

export function nextSibling(node: Node): Node | undefined {
  return sibling(node, 1);
}

/** The text of the node that comes just before it on its line. */
export function textBefore(element: Element): string {
  const [before, parent] = [sibling(element, -1), parentOf(element)];
  if (before) return isElement(before, BLOCK) ? "" : textOf(before);
  return parent && ![BLOCK, LINE, /^su[pb]$/].some((names) => names.test(parent.tagName)) ? textBefore(parent) : "";
}

/** Makes it another kind of element, with `text` for all of its content if that is given. */
export function become(element: Element, name: string, text?: string): void {
  element.nodeName = element.tagName = name;
  if (text !== undefined) element.childNodes = text ? [textNode(text, element)] : [];
}

export function elementsIn(node: Node): Element[] {
  return "childNodes" in node ? node.childNodes.filter((child) => isElement(child)) : [];
}

/** Every element below `node` that passes the test, seen or not. */
export function findAll(node: Node, test: (element: Element) => boolean, found: Element[] = []): Element[] {
  for (const child of "childNodes" in node ? node.childNodes : []) {
    if (!isElement(child)) continue;
    if (test(child)) found.push(child);
    findAll(child, test, found);
  }
  return found;
}

/** The children that a reader could see. */
export function childrenOf(node: Node): readonly Node[] {
  const children = "childNodes" in node ? node.childNodes : [];
  return children.some(isUnreadable) ? children.filter((child) => !isUnreadable(child)) : children;
}

function isUnreadable(node: Node): boolean {
  return "tagName" in node && UNREADABLE.has(node.tagName);
}

/** The first element below `node` with one of these names, seen or not. */
export function find(node: Node, names: RegExp): Element | undefined {
  for (const child of "childNodes" in node ? node.childNodes : []) {
    if (!isElement(child) || child.tagName === "svg") continue;
    const found = names.test(child.tagName) ? child : find(child, names);
    if (found) return found;
  }
  return undefined;
}

export function textOf(node: Node): string {
  if ("value" in node) return node.value;
  return node.nodeName === "br" ? "\n" : childrenOf(node).reduce((text, child) => text + textOf(child), "");
}

export function foldedText(node: Node): string {
  return textOf(node).replace(/\s+/g, " ").trim();
}

/** The length of the text, not counting white space. */
export function charactersIn(node: Node): number {
  return textOf(node).replace(/\s+/g, "").length;
}
