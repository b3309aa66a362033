import { codeSpan, codeText, control, fenced, formula, itemLabels, type Place, resolve, script } from "./elements.ts";
import { Lines } from "./lines.ts";
import { tableRows } from "./table.ts";
import { attribute, childrenOf, type Element, find, isElement, type Node, textOf } from "./tree.ts";

const PARAGRAPH =
  /^(p|h[1-6]|pre|table|blockquote|[uod]l|menu|hr|figure|section|article|header|footer|main|nav|aside)$/;
const LINE = /^(div|br|li|d[td]|t[rdh]|caption|figcaption|details|summary|form|fieldset|legend|address|center|option)$/;
const BLOCK = new RegExp(`${PARAGRAPH.source}|^(div|li)$`);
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

  function write(node: Node): void {
    if ("value" in node) lines.add(node.value);
    else if (!isElement(node)) writeChildren(node);
    else if (PARAGRAPH.test(node.tagName)) {
      lines.endParagraph();
      writeBlock(node);
      lines.endParagraph();
    } else if (LINE.test(node.tagName)) {
      lines.endLine();
      writeBlock(node);
      lines.endLine();
    } else writeInline(node);
  }

  function writeChildren(node: Node): void {
    for (const child of childrenOf(node)) write(child);
  }

  function writeBlock(element: Element): void {
    const name = element.tagName;
    if (/^h\d$/.test(name)) wrap(element, (text) => `${"#".repeat(Number(name[1]))} ${text}`);
    else if (name === "pre") lines.addVerbatim(fenced(element));
    else if (name === "table") writeTable(element);
    else if (name === "ol") writeNumbered(element);
    else if (name === "li") lines.indent("- ", "  ", () => writeChildren(element));
    else if (name === "dd") lines.indent("  ", "  ", () => writeChildren(element));
    else if (name === "blockquote") lines.indent("> ", "> ", () => writeChildren(element));
    else writeChildren(element);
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

  function writeInline(element: Element): void {
    const name = element.tagName;
    const mark = MARKS.get(name);
    // An icon, or the drawn twin of a formula.
    if (name === "span" && attribute(element, "aria-hidden") === "true") return;
    if (name === "a") writeLink(element);
    else if (name === "img") lines.add(image(element));
    else if (name === "input") lines.add(control(element));
    else if (name === "math") lines.add(`$${formula(element)}$`);
    else if (/^i?frame$/.test(name)) lines.add(link("frame", attribute(element, "src"), ""));
    else if (/^(code|kbd|samp|tt)$/.test(name)) wrap(element, () => codeSpan(codeText(element)));
    else if (name === "sup" || name === "sub") wrap(element, (text) => script(name === "sup" ? "^" : "_", text));
    else if (mark) wrap(element, (text) => mark + text + mark);
    else if (name === "button") wrap(element, (text) => ` ${text} `);
    else writeChildren(element);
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
    marking.add(name);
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
