// Defuddle drops clutter by tag, class and address, wherever it stands. This keeps it from what only looks like clutter.
import type { parseHTML } from "linkedom/worker";
import { childrenOf, isElement, type Node } from "./tree.ts";

type Dom = ReturnType<typeof parseHTML>["document"];

/** Wrappers of a headline, a byline, a footnote or a warning. */
const MISTAKEN = ":is(main, article, section) :is(header, .alert), aside[class*=footnote]";
const HEADING = /^(h\d|dt)$/;
const TEXT_BLOCKS = "h1, h2, h3, h4, h5, h6, dt, p, li, dd, td, th, figcaption, blockquote, div";
/** A noncharacter. An attribute would not do, as Defuddle strips those on the sites that it knows. */
const MARK = "\uFDD0";

/** A date or cross-reference dropped from a sentence changes what it says. Defuddle spares whatever is inside code. */
export function protect(document: Dom): void {
  const holding = (name: string, element: Dom): Dom => {
    const holder = document.createElement(name);
    for (const child of element.childNodes) holder.append(child);
    return holder;
  };
  for (const wrapper of document.querySelectorAll(MISTAKEN)) wrapper.replaceWith(holding("div", wrapper));
  for (const block of document.querySelectorAll(TEXT_BLOCKS)) {
    if (!block.firstElementChild || !(HEADING.test(block.localName) || isSentence(block))) continue;
    const code = holding("code", block);
    code.prepend(MARK);
    block.append(code);
  }
}

/** Stray words beside the blocks of a layout make no sentence. */
function isSentence(block: Dom): boolean {
  const hasWords = [...block.childNodes].some((child) => child.nodeName === "#text" && /\p{L}/u.test(child.data));
  return hasWords && (block.localName === "li" || !block.querySelector(TEXT_BLOCKS));
}

export function unprotect(node: Node): Node {
  for (const child of childrenOf(node)) {
    if (!("value" in child)) unprotect(child);
    else if (child.value.includes(MARK)) {
      child.value = child.value.replaceAll(MARK, "");
      if (isElement(node, /^code$/)) node.nodeName = node.tagName = "span";
    }
  }
  return node;
}
