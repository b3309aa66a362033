// The Markdown of things that hold no further structure.
import { attribute, childrenOf, type Element, find, isElement, type Node, textOf } from "./tree.ts";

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
  const text = childrenOf(node).map(codeText).join("");
  // Unmarked, 2 to the 31st would read as 231.
  if (node.tagName === "sup" && text) return script("^", text);
  // Some highlighters make a block of each line, with no newline between them.
  return /^(div|p|li|tr)$/.test(node.tagName) && !text.endsWith("\n") ? `${text}\n` : text;
}

/** Each item's number or letter as a browser shows it, since the text around a list cites them. */
export function itemLabels(list: Element): Map<Node, string> {
  const items = childrenOf(list).filter((child) => isElement(child, /^li$/));
  const numberIn = (element: Element, name: string): number | undefined => {
    const number = Number.parseInt(attribute(element, name) ?? "", 10);
    return Number.isNaN(number) ? undefined : number;
  };
  const step = attribute(list, "reversed") === undefined ? 1 : -1;
  const firstLetter = attribute(list, "type")?.match(/^a$/i)?.[0].charCodeAt(0);
  let next = numberIn(list, "start") ?? (step > 0 ? 1 : items.length);
  return new Map(
    items.map((item) => {
      const number = numberIn(item, "value") ?? next;
      next = number + step;
      const isLetter = firstLetter && number >= 1 && number <= 26;
      return [item, isLetter ? String.fromCharCode(firstLetter + number - 1) : String(number)];
    }),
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

export function script(sign: string, text: string): string {
  return /^(\w+|\[.*[\])])$/.test(text) ? sign + text : `${sign}(${text})`;
}

export function formula(math: Element): string {
  return attribute(math, "data-latex") ?? attribute(math, "alttext") ?? textOf(find(math, /^annotation$/) ?? math);
}

export function control(input: Element): string {
  const type = attribute(input, "type")?.toLowerCase();
  if (type === "checkbox" || type === "radio") return attribute(input, "checked") === undefined ? "[ ] " : "[x] ";
  const text = type === "hidden" ? "" : attribute(input, "value") || attribute(input, "placeholder");
  return text ? ` [${text}] ` : "";
}
