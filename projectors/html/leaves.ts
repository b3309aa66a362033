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
  // Some highlighters make a block of each line, with no newline between them.
  const textOfLine = (node: Node): string =>
    isElement(node, /^(div|p)$/) ? `${textOf(node).replace(/\n$/, "")}\n` : textOf(node);
  const code = find(pre, /^code$/);
  const pieces = childrenOf(pre).flatMap((child) => (child === code ? childrenOf(code) : [child]));
  const text = pieces.map(textOfLine).join("").replace(/^\n+/, "").trimEnd();
  const classes = [code, pre].map((element) => element && attribute(element, "class")).join(" ");
  const fence = backticksAround(text, 3);
  return text && `${fence}${/\blang(?:uage)?-([\w+#-]+)/.exec(classes)?.[1] ?? ""}\n${text}\n${fence}`;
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
