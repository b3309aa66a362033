import { type DefaultTreeAdapterMap, type DefaultTreeAdapterTypes, Parser, Token, TokenizerMode } from "parse5";

export type Element = DefaultTreeAdapterTypes.Element;
export type Node = DefaultTreeAdapterTypes.Node;

export interface Tree {
  readonly document: DefaultTreeAdapterTypes.Document;
  readonly depth: number;
  readonly elements: number;
}

const UNREADABLE = new Set("head script style template svg noembed noframes datalist".split(" "));

/**
 * Parses as a browser does, which includes making siblings of elements that nest deeper than `maxDepth`.
 * In XHTML any tag can close itself: read as HTML, `<script/>` or `<title/>` would swallow the rest of the page.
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
  const document = ShallowParser.parse<DefaultTreeAdapterMap>(html, { scriptingEnabled: false });
  return { document, depth, elements };
}

export function isElement(node: Node, names?: RegExp): node is Element {
  return "tagName" in node && (!names || names.test(node.tagName));
}

export function attribute(element: Element, name: string): string | undefined {
  return element.attrs.find((attribute) => attribute.name === name)?.value;
}

/** The children that a reader could see. */
export function childrenOf(node: Node): Node[] {
  return "childNodes" in node ? node.childNodes.filter((child) => !UNREADABLE.has(child.nodeName)) : [];
}

/** The first element below `node` with one of these names, seen or not. */
export function find(node: Node, names: RegExp): Element | undefined {
  for (const child of "childNodes" in node ? node.childNodes : []) {
    if (child.nodeName === "svg") continue;
    const found = isElement(child, names) ? child : find(child, names);
    if (found) return found;
  }
  return undefined;
}

/** The text as typed, without the elements that `skip` picks. */
export function textOf(node: Node, skip?: (element: Element) => boolean): string {
  if ("value" in node) return node.value;
  if (isElement(node) && skip?.(node)) return "";
  if (node.nodeName === "br") return "\n";
  return childrenOf(node).reduce((text, child) => text + textOf(child, skip), "");
}

/** The length of the text, not counting white space. */
export function charactersIn(node: Node, skip?: (element: Element) => boolean): number {
  return textOf(node, skip).replace(/\s+/g, "").length;
}
