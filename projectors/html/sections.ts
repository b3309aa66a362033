import { unescape as decodeEscapes } from "node:querystring";
import { isMain } from "./clutter.ts";
import { itemNumbers } from "./lists.ts";
import {
  attribute,
  charactersIn,
  childrenOf,
  closest,
  type Element,
  find,
  foldedText,
  has,
  isElement,
  LINE,
  type Node,
  PARAGRAPH,
  parentOf,
  setAttribute,
} from "./tree.ts";

/** Places in the order of the document. `end` is past the last node. */
interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Heading extends Span {
  /** The heading, or a wrapper that ends with it and has the id. */
  readonly element: Element;
  readonly level: number;
  readonly title: string;
  readonly id: string;
}

const HEADING = /^h[1-6]$/;

/** A page's headings, and the stretch of it that an id stands for. */
export class Sections {
  readonly headings: Heading[] = [];
  private readonly body: Element;
  private readonly spans = new Map<Node, Span>();
  private readonly targets = new Map<string, Element>();
  /** For an element in a heading, or with no text between its start and one. */
  private readonly leadsTo = new Map<Element, Element>();
  /** How many ids have been made from each title. */
  private readonly repeats = new Map<string, number>();

  constructor(body: Element) {
    this.body = body;
    for (const heading of this.index(body)) {
      const title = titleOf(heading);
      if (!title) continue;
      const element = wrapperOf(heading) ?? heading;
      this.leadsTo.set(element, heading);
      const id = this.idFor(element, heading, title);
      this.headings.push({ ...this.spans.get(element)!, element, level: levelOf(heading), title, id });
    }
  }

  /** A copy of the body with only what a link to `id` leads to. */
  section(id: string): Element | undefined {
    const target = this.targets.get(id) ?? this.targets.get(decodeEscapes(id));
    return target && this.keep(this.body, this.spanOf(target));
  }

  /** Records each node's place and each id, and returns the headings. */
  private index(body: Element): Element[] {
    const headings: Element[] = [];
    let place = 0;
    let sinceText: Element[] = [];
    const visit = (node: Node, around?: Element): void => {
      const start = place++;
      const heading = around ?? (isElement(node, HEADING) ? node : undefined);
      if (isElement(node)) {
        const ids = [attribute(node, "id"), node.tagName === "a" ? attribute(node, "name") : undefined];
        for (const id of ids) if (id && !this.targets.has(id)) this.targets.set(id, node);
        sinceText.push(node);
        if (heading === node) headings.push(node);
      }
      if (heading) for (const element of sinceText) this.leadsTo.set(element, heading);
      if (heading || ("value" in node && /\S/.test(node.value))) sinceText = [];
      for (const child of childrenOf(node)) visit(child, heading);
      this.spans.set(node, { start, end: place });
    };
    visit(body);
    return headings;
  }

  /** A heading with no id of its own is given one, made from its title as GitHub does. */
  private idFor(element: Element, heading: Element, title: string): string {
    const own = attribute(element, "id");
    if (own && /^\S+$/.test(own) && this.targets.get(own) === element) return own;
    const words = title.toLowerCase().replace(/[^\p{L}\p{M}\d\s_-]/gu, "");
    const slug = [...words.trim().replaceAll(" ", "-")].slice(0, 60).join("") || "section";
    for (let repeat = this.repeats.get(slug) ?? 0; ; repeat++) {
      const id = repeat ? `${slug}-${repeat}` : slug;
      if (!this.targets.has(id)) this.targets.set(id, element);
      this.repeats.set(slug, repeat);
      if (this.leadsTo.get(this.targets.get(id)!) === heading) return id;
    }
  }

  private spanOf(target: Element): Span {
    const heading = this.leadsTo.get(target);
    if (heading) return this.upToHeading(closest(target, (each) => each === heading) ?? target, levelOf(heading));
    // A bare anchor marks where something starts, and says nothing of its end.
    if (charactersIn(target) === 0 && !isBlock(target)) return this.upToHeading(target, 6);
    const block = closest(target, isBlock) ?? target;
    // A row means little without the names of its columns.
    if (/^t[rdh]$/.test(block.tagName)) return this.spans.get(closest(block, (each) => each.tagName === "table")!)!;
    return block.tagName === "dt" ? this.withDefinition(block) : this.spans.get(block)!;
  }

  /** From an element up to the next heading after it that is no deeper than `level`. */
  private upToHeading(first: Element, level: number): Span {
    const { start, end } = this.spans.get(first)!;
    const own = this.leadsTo.get(first);
    const next = this.headings.find(
      (each) => each.start >= end && each.level <= level && this.leadsTo.get(each.element) !== own,
    );
    const holder = closest(first, (each) => isMain(each) || each.tagName === "article") ?? this.body;
    return { start, end: Math.min(next?.start ?? Infinity, this.spans.get(holder)!.end) };
  }

  private withDefinition(term: Element): Span {
    const siblings = childrenOf(term.parentNode!).filter((each) => isElement(each));
    const rest = siblings.slice(siblings.indexOf(term));
    const last = rest.find((each, at) => each.tagName === "dd" && rest[at + 1]?.tagName !== "dd") ?? term;
    return { start: this.spans.get(term)!.start, end: this.spans.get(last)!.end };
  }

  private keep(element: Element, wanted: Span): Element {
    const { start, end } = this.spans.get(element)!;
    if (start >= wanted.start && end <= wanted.end) return element;
    // The items that stay must keep their numbers.
    for (const [item, number] of itemNumbers(element)) setAttribute(item, "value", String(number));
    const childNodes = element.childNodes.flatMap((child): Element["childNodes"] => {
      const span = this.spans.get(child);
      if (!span || span.end <= wanted.start || span.start >= wanted.end) return [];
      return [isElement(child) ? this.keep(child, wanted) : child];
    });
    return { ...element, childNodes };
  }
}

/** Some pages give the id to a box that has a version or a link before the heading, and nothing after it. */
function wrapperOf(heading: Element): Element | undefined {
  const parent = parentOf(heading)!;
  if (has(heading, "id") || !has(parent, "id") || find(parent, HEADING) !== heading) return undefined;
  return childrenOf(parent).findLast((child) => charactersIn(child) > 0) === heading ? parent : undefined;
}

/** Without the sign of its permalink. */
function titleOf(heading: Element): string {
  const shown = childrenOf(heading).filter((child) => !/^[¶#§🔗\u200B]$/u.test(foldedText(child)));
  return foldedText({ ...heading, childNodes: shown as Element["childNodes"] });
}

function levelOf(heading: Element): number {
  return Number(heading.tagName[1]);
}

function isBlock({ tagName }: Element): boolean {
  return PARAGRAPH.test(tagName) || LINE.test(tagName);
}
