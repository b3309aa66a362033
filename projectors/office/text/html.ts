// Office's text as HTML, which the `html` projector then writes as it would a page.

export interface Formatting {
  readonly change?: "inserted" | "deleted";
  readonly hidden?: boolean;
  readonly link?: string;
  readonly highlighted?: boolean;
  readonly struck?: boolean;
  readonly bold?: boolean;
  readonly script?: "sup" | "sub";
}

export interface Span extends Formatting {
  readonly html: string;
}

export interface Cell {
  readonly html: string;
  readonly columns?: number;
  rows?: number;
}

const NO_BREAK_SPACE = "\u00A0";

/** Outermost first. */
const MARKS: readonly [keyof Formatting, (html: string, value: string) => string][] = [
  ["change", (html, change) => (change === "inserted" ? `{++${html}++}` : `{--${html}--}`)],
  ["hidden", (html) => `[hidden: ${html}]`],
  ["link", (html, address) => `<a href="${escaped(address)}">${html}</a>`],
  ["highlighted", (html) => html.replace(/\S(.*\S)?/s, "==$&==")],
  ["struck", (html) => tag("del", html)],
  ["bold", (html) => tag("b", html)],
  ["script", (html, name) => tag(name, html)],
];

export function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
}

export function tag(name: string, ...content: string[]): string {
  return `<${name}>${content.join("")}</${name}>`;
}

/** Office splits text into runs at will, even inside a number, so neighbours that look alike share their marks. */
export function joinSpans(spans: readonly Span[]): string {
  // Marks of stress inside a word or a number would break it up, for a reader and for a search.
  return marked(spans, 0).replace(/<b>(.*?)<\/b>/gs, (bold, text: string, at: number, all: string) => {
    const edges = [all.charAt(at - 1) + text.charAt(0), text.slice(-1) + all.charAt(at + bold.length)];
    return edges.some((edge) => /^[\p{Cased}\d]{2}$/u.test(edge)) ? text : bold;
  });
}

function marked(spans: readonly Span[], depth: number): string {
  if (depth === MARKS.length) return spans.map(({ html }) => html).join("");
  const [key, mark] = MARKS[depth]!;
  let joined = "";
  for (let start = 0, end = 1; start < spans.length; start = end++) {
    const value = spans[start]![key] || undefined;
    while (end < spans.length && (spans[end]![key] || undefined) === value) end++;
    const html = marked(spans.slice(start, end), depth + 1);
    joined += value && html.trim() ? mark(html, String(value)) : html;
  }
  return joined;
}

/** Keeps the spaces and tabs that start each line, which HTML would drop. */
export function keepIndents(html: string): string {
  return html.replace(/(?<=^|<br>)(?:<(?:b|del|a [^>]*)>|[ \t])+/g, (start) => {
    const blanks = start.replace(/<[^>]*>/g, "").replaceAll("\t", "    ");
    return NO_BREAK_SPACE.repeat(blanks.length) + (start.match(/<[^>]*>/g) ?? []).join("");
  });
}

/** HTML's lists cannot spell Office's labels, such as `2.1(a)`, so an item is a line that starts with its own. */
export function listItem(level: number, label: string, html: string): string {
  return tag("div", NO_BREAK_SPACE.repeat(2 * level), label && `${escaped(label)} `, html);
}

export function table(rows: readonly (readonly Cell[])[]): string {
  const cell = ({ html, columns = 1, rows = 1 }: Cell): string => `<td colspan=${columns} rowspan=${rows}>${html}</td>`;
  return `<table role=table>${rows.map((cells) => tag("tr", cells.map(cell).join(""))).join("")}</table>`;
}

export function commentLine(facts: readonly (string | false | undefined)[], text: string): string {
  return `[${["Comment", ...facts].filter(Boolean).join(" ")}: ${text}]`;
}
