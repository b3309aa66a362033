// The Markdown of things that hold no further structure.
import { attribute, childrenOf, classOf, type Element, find, isElement, type Node, textOf } from "./tree.ts";

export interface Place {
  /** The page's URL or file name. */
  readonly self: string;
  /** Without it, relative addresses stay as they are. */
  readonly base?: string;
}

/** The address, if it leads a reader to another page. */
export function resolve(reference: string | undefined, { self, base }: Place): string | undefined {
  const typed = reference?.trim();
  if (!typed || /^(#|(javascript|data|blob|about):)/i.test(typed)) return undefined;
  const address = (base && URL.parse(typed, base)?.href) || typed;
  return address.split("#")[0] === self ? undefined : address;
}

export function fenced(pre: Element): string {
  const text = codeText(pre).replace(/^\n+/, "").trimEnd();
  const classes = [find(pre, /^code$/), pre].map((element) => element && attribute(element, "class")).join(" ");
  const fence = backticksAround(text, 3);
  return text && `${fence}${/\blang(?:uage)?-([\w+#-]+)/.exec(classes)?.[1] ?? ""}\n${text}\n${fence}`;
}

/** The text as typed, and the little markup without which it would read as something else. */
export function codeText(node: Node): string {
  if (!isElement(node) || node.tagName === "br") return textOf(node);
  const name = node.tagName;
  if (name === "img") return attribute(node, "alt") ?? "";
  // Between a table's rows and cells, white space only lays out the markup.
  const isTable = /^(table|tbody|tr)$/.test(name);
  const shown = childrenOf(node).filter((child) => (isElement(child) ? child.tagName !== "button" : !isTable));
  const texts = shown.map(codeText);
  const text = texts
    .map((text, index) => {
      const [child, next] = [shown[index]!, shown[index + 1]];
      // Unmarked, 2 to the 31st would read as 231.
      if (text && isElement(child, /^su[pb]$/)) return script(child, text, texts[index + 1]);
      return next && !text.endsWith("\n") && isLine(child) && isLine(next) ? `${text}\n` : text;
    })
    .join("");
  if (text && /^(del|s|strike)$/.test(name)) return `~~${text}~~`;
  // Some highlighters make a block of each line, with no newline between them.
  return /^(div|p|li|tr)$/.test(name) && !text.endsWith("\n") && (text || /line/.test(classOf(node)) || name !== "div")
    ? `${text}\n`
    : text;
}

/** Style sheets put these below one another: a highlighter's lines, and the same program in two dialects. */
function isLine(node: Node): boolean {
  return (
    isElement(node) &&
    node.tagName !== "td" &&
    (node.tagName === "code" ? /lang/ : /(^|[\s-])line(\s|$)/).test(classOf(node))
  );
}

export function codeSpan(typed: string): string {
  const text = typed.trim();
  const fence = backticksAround(text, 1);
  return text && [fence, text, fence].join(fence.length > 1 ? " " : "");
}

function backticksAround(text: string, least: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

/** A `sup` or `sub`, in brackets wherever its end would be in doubt. */
export function script({ tagName }: Element, text: string, following = ""): string {
  const sign = tagName === "sup" ? "^" : "_";
  // A chemical formula is clear without them.
  const runsOn = (sign === "_" && /^\d+$/.test(text) ? /^\d/ : /^([\p{L}\d]|\.\d)/u).test(following);
  return /^\[.*[\])]$/.test(text) || (/^[a-z\d]+$/i.test(text) && !runsOn) ? sign + text : `${sign}(${text})`;
}

/** Where a frame, a player or an embedded file gets its content. */
export function sourceOf(element: Element): string | undefined {
  const source = find(element, /^source$/);
  return attribute(element, "src") ?? attribute(element, "data") ?? (source && attribute(source, "src"));
}
