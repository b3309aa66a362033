import { CONTROL, control } from "./controls.ts";
import { codeSpan, codeText, fenced, type Place, resolve, script, sourceOf } from "./elements.ts";
import { Lines } from "./lines.ts";
import { itemLabels } from "./lists.ts";
import { tableRows } from "./table.ts";
import {
  attribute,
  BLOCK,
  childrenOf,
  type Element,
  find,
  findAll,
  has,
  isElement,
  LINE,
  type Node,
  PARAGRAPH,
  textOf,
} from "./tree.ts";

const EMBEDS = new Map(
  Object.entries({
    iframe: "frame",
    frame: "frame",
    video: "video",
    audio: "audio",
    object: "embedded",
    embed: "embedded",
    canvas: "canvas",
  }),
);
/** Italics are left out: their asterisks would change the meaning of a signature such as `f(*args)`. */
const MARKS = new Map(Object.entries({ b: "**", strong: "**", del: "~~", s: "~~", strike: "~~" }));

/**
 * Markdown for a model to read, so nothing is escaped and each address is given once.
 * Turndown's time grows with the square of a page's length, and it has no tables.
 */
export function toMarkdown(root: Node, place: Place): string {
  const linked = new Set<string>();
  const marking = new Set<string>();
  let lines = new Lines();
  /** Inside struck blocks, which one pair of marks cannot span. */
  let isStruck = false;

  function write(node: Node, next?: Node): void {
    if ("value" in node) lines.add(isStruck ? node.value.replace(/\S(.*\S)?/g, "~~$&~~") : node.value);
    else if (!isElement(node)) writeChildren(node);
    else if (has(node, "data-unseen")) writeHidden(node);
    else writeElement(node, next);
  }

  function writeElement(element: Element, next?: Node): void {
    if (PARAGRAPH.test(element.tagName)) {
      lines.endParagraph();
      writeBlock(element);
      lines.endParagraph();
    } else if (LINE.test(element.tagName)) {
      lines.endLine();
      writeBlock(element);
      lines.endLine();
    } else writeInline(element, next);
  }

  function writeChildren(node: Node, next?: Node): void {
    const children = childrenOf(node);
    for (let index = 0; index < children.length; index++) write(children[index]!, children[index + 1] ?? next);
  }

  function writeHidden(element: Element): void {
    if (!/\S/.test(textOf(element))) return;
    lines.addVerbatim("[hidden]");
    lines.indent("  ", "  ", () => writeElement(element));
  }

  function writeBlock(element: Element): void {
    const name = element.tagName;
    if (/^h\d$/.test(name)) wrap(element, (text) => `${"#".repeat(Number(name[1]))} ${text}`);
    else if (name === "pre") writeCode(element);
    else if (name === "table") writeTable(element);
    else if (name === "ol" || has(element, "data-numbers")) writeNumbered(element);
    else if (name === "li") lines.indent("- ", "  ", () => writeChildren(element));
    else if (name === "dd") lines.indent("  ", "  ", () => writeChildren(element));
    else if (name === "blockquote") lines.indent("> ", "> ", () => writeChildren(element));
    else writeChildren(element);
  }

  function writeCode(pre: Element): void {
    const code = fenced(pre);
    if (code) lines.addVerbatim(code);
    for (const button of findAll(pre, (each) => each.tagName === "button")) write(button);
  }

  function writeNumbered(list: Element): void {
    const labels = itemLabels(list);
    for (const child of childrenOf(list)) {
      if (!labels.has(child)) write(child);
      else lines.indent(`${labels.get(child)}. `, "   ", () => writeChildren(child));
    }
  }

  function writeTable(table: Element): void {
    const rows = tableRows(table, (cell) => oneLine(cell, "<br>"));
    for (const child of childrenOf(table)) if (!rows || child.nodeName === "caption") write(child);
    for (const row of rows ?? []) lines.addVerbatim(row);
  }

  function writeInline(element: Element, next?: Node): void {
    const name = element.tagName;
    const mark = MARKS.get(name);
    if (name === "span") writeChildren(element, next);
    else if (name === "a") writeLink(element);
    else if (name === "img") lines.add(image(element));
    else if (/^(code|kbd|samp|tt)$/.test(name)) wrap(element, () => codeSpan(codeText(element)));
    else if (name === "sup" || name === "sub") wrap(element, (text) => script(element, text, next && textOf(next)));
    else if (mark === "~~" && !isStruck && find(element, BLOCK)) writeStruck(element);
    else if (mark) wrap(element, (text) => mark + text + mark);
    else if (name === "button") wrap(element, (text) => ` ${text} `);
    else if (name === "q") wrap(element, (text) => `“${text}”`);
    else if (name === "rt") wrap(element, (text) => `(${text})`);
    else if (name === "textarea" && textOf(element).trim().includes("\n")) writeCode(element);
    else if (CONTROL.test(name)) lines.add(control(element));
    else if (EMBEDS.has(name)) writeEmbed(element);
    else if (name === "area")
      lines.add(` ${link(attribute(element, "alt") ?? "link", attribute(element, "href"), "")} `);
    else if (name !== "rp") writeChildren(element, next);
  }

  function writeStruck(element: Element): void {
    isStruck = true;
    writeChildren(element);
    isStruck = false;
  }

  function writeEmbed(element: Element): void {
    const title = attribute(element, "title") ?? attribute(element, "aria-label");
    const label = [EMBEDS.get(element.tagName), title].filter(Boolean).join(": ");
    lines.add(` ${link(label, sourceOf(element), `[${label}]`)} `);
    // What these hold describes them. What the others hold is for browsers that lack them.
    if (/^(object|canvas)$/.test(element.tagName)) writeChildren(element);
  }

  function writeLink(anchor: Element): void {
    const href = attribute(anchor, "href");
    const isPermalink = href?.includes("#") && /^\s*[¶#§🔗]\s*$/u.test(textOf(anchor));
    if (isPermalink) return;
    wrap(anchor, (text) => link(text, href));
    if (find(anchor, BLOCK)) lines.add(link("link", href, ""));
  }

  /** Marks text, with the spaces at its edges outside. A tag that repeats, or is open around blocks, marks nothing. */
  function wrap(element: Element, mark: (text: string) => string): void {
    const name = element.tagName;
    const inner = /^h\d$/.test(name) ? /^(pre|table)$/ : BLOCK;
    if (marking.has(name) || find(element, inner)) return void writeChildren(element);
    // A power of a power needs both of its signs.
    if (!/^(su[pb]|q)$/.test(name)) marking.add(name);
    const [typed, text] = [textOf(element), oneLine(element, " ")];
    marking.delete(name);
    const space = (edge = ""): string => (/\s/.test(edge) ? " " : "");
    lines.add(space(typed[0]) + (text && mark(text)) + space(typed.at(-1)));
  }

  function oneLine(element: Element, separator: string): string {
    const outer = lines;
    lines = new Lines();
    writeChildren(element);
    const text = lines.join(separator);
    lines = outer;
    return text;
  }

  function link(text: string, reference: string | undefined, otherwise = text): string {
    const address = resolve(reference, place);
    if (!address || linked.has(address)) return otherwise;
    linked.add(address);
    return text === address ? text : `[${text}](${address})`;
  }

  function image(element: Element): string {
    const alt = attribute(element, "alt");
    // An empty alt marks an ornament.
    return alt === "" ? "" : `!${link(alt ?? "image", attribute(element, "src"), `[${alt ?? "image"}]`)}`;
  }

  write(root);
  return lines.join("\n");
}
