// Lines and indentation that a browser keeps outside a `pre`.
import { BLOCK, become, closest, type Element, find, isElement, type Node, textNode, textOf } from "./tree.ts";

/** Follows the style `white-space`. */
export function keepLines(element: Element, whiteSpace = ""): void {
  const name = element.tagName;
  if (name === "pre" || !/^(pre|break-spaces)/.test(whiteSpace)) return;
  const isListing =
    name === "code" ? isCodeBlock(element) : name === "div" && whiteSpace === "pre" && !find(element, BLOCK);
  if (isListing) become(element, "pre");
  else if (hasLines(element)) breakLines(element, whiteSpace !== "pre-line");
}

/** Code whose lines end with `br`. The white space of its markup is not shown, but no-break spaces are. */
export function fenceBrokenCode(code: Element): void {
  if (!find(code, /^br$/) || !isCodeBlock(code)) return;
  let last = "\n";
  const fold = (node: Node): void => {
    if (node.nodeName === "br") last = "\n";
    else if (isElement(node)) node.childNodes.forEach(fold);
    else if ("value" in node) {
      const text = node.value.replace(/[ \t\n]+/g, " ").replace(/^ /, /[ \n]/.test(last) ? "" : " ");
      last = text.at(-1) ?? last;
      node.value = text.replaceAll("\u00A0", " ");
    }
  };
  fold(code);
  become(code, "pre");
}

function hasLines(element: Element): boolean {
  return textOf(element).trim().includes("\n");
}

/** In a cell, a block would cost the table its form. */
function isCodeBlock(code: Element): boolean {
  return hasLines(code) && !find(code, BLOCK) && !closest(code, ({ tagName }) => /^(t[dh]|h\d)$/.test(tagName));
}

function breakLines(element: Element, keepsIndent: boolean): void {
  const lineBreak = { ...element, nodeName: "br", tagName: "br", attrs: [], childNodes: [], parentNode: element };
  const indented = (line: string): string =>
    line.replace(/^ +/, (spaces) => "\u00A0".repeat(keepsIndent ? spaces.length : 0));
  element.childNodes = element.childNodes.flatMap((child): Element["childNodes"] => {
    if (isElement(child, /^(span|a|b|i|em|strong)$/)) breakLines(child, keepsIndent);
    if (!("value" in child)) return [child];
    const [first, ...rest] = child.value.split("\n");
    return [textNode(first!, element), ...rest.flatMap((line) => [lineBreak, textNode(indented(line), element)])];
  });
}
