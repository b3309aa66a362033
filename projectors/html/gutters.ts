// Line numbers beside code. Known highlighters name them; for the rest, their counting gives them away.
import type { Style } from "./styles.ts";
import {
  attribute,
  become,
  childrenOf,
  classOf,
  closest,
  type Element,
  elementsIn,
  find,
  findAll,
  has,
  isElement,
  type Node,
  parentOf,
  textOf,
} from "./tree.ts";

const GUTTER =
  /(^|[\s_-])(line?[_-]?(n[or]s?|num(ber)?s?)(div)?|ln[tr]?|lin|gutters?|blob-num|gl|select-none|unselectable)($|[\s_-])/i;
const CODE = /code|highlight|hljs|syntax|source|listing|fragment|blob|crayon|cm-|ace_|monaco|(^|\s)diff/i;
/** How highlighters mark a number that is part of the code. */
const LITERAL = /(^|[\s_-])(m[ifho]?|il|dv|fl|c1|number|numeric|literal|constant|integer)($|[\s_-])|hl num/i;
const NUMBER = /^\s*\d+\s*[.:|│]?\s*$/;

/** Takes the line numbers out of the page's code, and says whether there were any. */
export function removeGutters(elements: readonly Element[], styleOf: (element: Element) => Style): boolean {
  const blocks = elements.filter(isCode);
  const named = elements.filter((element) => element.attrs.length > 0 && isNamedGutter(element, styleOf));
  const gutters = new Set(named);
  const emptied = (found: Element[]): void => {
    for (const gutter of found) {
      gutters.add(gutter);
      gutter.childNodes = [];
    }
  };
  const listings = new Set(named.map((gutter) => parentOf(parentOf(gutter)!)));
  emptied(named);
  for (const listing of listings) if (listing) fence(listing, gutters);
  for (const block of blocks.filter(mayHoldLines))
    if (parentOf(block)?.tagName !== "pre") emptied([...countedLines(block), ...columnBeside(block)]);
  return gutters.size > 0;
}

function isCode({ tagName }: Element): boolean {
  return tagName === "pre" || tagName === "code";
}

/** Whether it is small enough to be just a gutter and its code, with white space around them. */
function isPair(element: Element | undefined): boolean {
  return element !== undefined && element.childNodes.length <= 5;
}

/** Most `code` is a word in a sentence. */
function mayHoldLines(block: Element): boolean {
  return block.tagName === "pre" || block.childNodes.length > 1 || textOf(block).includes("\n");
}

function isNamedGutter(element: Element, styleOf: (element: Element) => Style): boolean {
  const isUnselectable = /select/.test(attribute(element, "style") ?? "") && styleOf(element)["user-select"] === "none";
  const isMarked =
    isUnselectable ||
    GUTTER.test(classOf(element)) ||
    (element.tagName === "td" && has(element, "data-line-number")) ||
    holdsLineAnchor(element);
  if (!isMarked) return false;
  // The same names go on a whole block or line of code that has numbers, and that code may be all digits.
  const isAlone = !parentOf(element)!.childNodes.some(
    (node) => node !== element && (isElement(node) || /\S/.test(textOf(node))),
  );
  if (isAlone || (isCode(element) && !/lineno/.test(classOf(element)))) return false;
  const text = linesOf(element).join(" ");
  if (!/^[\d\s.:|│]*$/.test(text) || !(text.trim() || element.tagName === "td")) return false;
  // An editor's gutter also holds an unseen number that sets its width.
  if (!has(element, "aria-hidden") && !counts(text.match(/\d+/g) ?? [], true)) return false;
  const isInCode = closest(
    element,
    (each) =>
      isCode(each) ||
      (!/^(body|html)$/.test(each.tagName) && CODE.test(classOf(each))) ||
      attribute(each, "id") === "source",
  );
  const parent = parentOf(element)!;
  return Boolean(isInCode ?? (isPair(parent) && find(parent, /^(pre|code)$/)));
}

/** A number that links to itself, as in coverage reports. */
function holdsLineAnchor({ childNodes: [only, second] }: Element): boolean {
  return !second && !!only && isElement(only, /^a$/) && attribute(only, "href") === `#${attribute(only, "id")}`;
}

/** Some highlighters number only each fifth line, so a gutter that says what it is may skip. */
function counts(texts: string[], maySkip = false): boolean {
  const numbers = texts.map((text) => Number.parseInt(text, 10));
  return numbers.every(
    (number, index) => !index || (maySkip ? number > numbers[index - 1]! : number === numbers[index - 1]! + 1),
  );
}

/** The lines that hold text, each element's on its own. */
function linesOf(node: Node): string[] {
  return isElement(node)
    ? childrenOf(node).flatMap(linesOf)
    : textOf(node)
        .split("\n")
        .filter((line) => line.trim());
}

/** A listing that is made of numbered rows is code, though it has no `pre`. */
function fence(listing: Element, gutters: Set<Element>): void {
  const holder = listing.tagName === "tbody" ? parentOf(listing)! : listing;
  const isNumbered = (row: Element): boolean =>
    /^(div|tr|p)$/.test(row.tagName) && elementsIn(row).some((cell) => gutters.has(cell));
  if (!/^(div|table|main)$/.test(holder.tagName) || !elementsIn(listing).every(isNumbered) || find(holder, /^th$/))
    return;
  if (elementsIn(listing).length === 1 && find(holder, /^pre$/)) return;
  become(holder, "pre");
  holder.childNodes = holder.childNodes.filter((child) => isElement(child) || textOf(child).trim());
}

/** The elements that open the block's lines, if each line has one and they count up. */
function countedLines(block: Element): Element[] {
  const openers: Element[] = [];
  let isLineStart = true;
  let touchesCode = false;
  let isAfterNumber = false;
  const fits = (node: Node): boolean => {
    if (isElement(node, /^(br|div|tr|li|p)$/) || (isElement(node) && /(^|[\s-])line(\s|$)/.test(classOf(node))))
      isLineStart = true;
    if (
      isElement(node) &&
      isLineStart &&
      node.childNodes.length === 1 &&
      !isElement(node.childNodes[0]!) &&
      NUMBER.test(textOf(node))
    ) {
      openers.push(node);
      [isLineStart, isAfterNumber] = [textOf(node).endsWith("\n"), true];
      return true;
    }
    if (!("value" in node)) return childrenOf(node).every(fits);
    touchesCode ||= isAfterNumber && /^\w/.test(node.value);
    isAfterNumber = false;
    for (const [index, line] of node.value.split("\n").entries()) {
      isLineStart ||= index > 0;
      if (isLineStart && line.trim()) return false;
    }
    return true;
  };
  if (!childrenOf(block).every(fits) || openers.length < 2 || !counts(openers.map((each) => textOf(each)))) return [];
  const first = openers[0]!;
  // A program's data can count up too. Its numbers are marked as literals, or only coloured.
  const isSetApart = classOf(first)
    ? !LITERAL.test(classOf(first))
    : /^(a|td)$/.test(first.tagName) ||
      /padding|margin|width/.test(attribute(first, "style") ?? "") ||
      /\s/.test(textOf(first));
  const hasCode = linesOf(block).length > openers.length;
  return hasCode && (touchesCode || isSetApart) ? openers : [];
}

/** A column of numbers just before the block or first in it, with one for each of its lines. */
function columnBeside(block: Element): Element[] {
  const neighboursOf = (each: Element | undefined): Element[] => (isPair(each) ? elementsIn(each!) : []);
  const cell = closest(block, (each) => neighboursOf(parentOf(each)).length !== 1)!;
  const neighbours = neighboursOf(parentOf(cell));
  const pairs = [neighbours[1] === cell ? neighbours : [], neighboursOf(block)];
  return pairs.flatMap(([column, code]) => {
    if (!column || !code || !isElement(code, /^(td|div|pre|code)$/) || !/^\s*\d/.test(textOf(column))) return [];
    // Two blocks of one kind, one above the other, are a program and its output.
    if (column.tagName === "pre" && classOf(column) === classOf(code)) return [];
    const numbers = linesOf(column);
    const height = Math.max(
      textOf(code)
        .replace(/^\n|\n\s*$/g, "")
        .split("\n").length,
      findAll(code, (each) => each.tagName === "div").length,
    );
    return numbers.length > 1 &&
      numbers.length === height &&
      numbers.every((text) => NUMBER.test(text)) &&
      counts(numbers)
      ? [column]
      : [];
  });
}
