// Formulas that come with no source. Their boxes are in the order of drawing, so each kind is put back in order.
// Whatever is not known here throws, since a formula that is nearly right is worse than none.
import { toTex } from "./mathml.ts";
import {
  attribute,
  classOf,
  type Element,
  elementsIn,
  findAll,
  has,
  isElement,
  type Node,
  textNode,
  textOf,
} from "./tree.ts";

const TOKEN = /^(m[inos]|mtext)$/;
const KIND =
  /^(math|m[inos]|mtext|mrow|texatom|mstyle|mpadded|mphantom|mspace|mfrac|msqrt|mroot|msu[bp]|msubsup|munder|mover|munderover|mtable|mt[rd])$/;
const UNKNOWN = /^(mmultiscripts|menclose|mlabeledtr|maction|merror|mglyph|mfenced)$/;

/** The TeX of what MathJax 3 or KaTeX drew, if all of it is understood. */
export function drawnTex(holder: Element): string | undefined {
  try {
    const [katex] = findAll(holder, (each) => hasClass(each, "katex-html"));
    const tex = katex ? fromKatex(katex) : operandsOf(holder).map(toTex).join("");
    // Private characters are strokes laid over others, as in "not equal".
    return /\p{Co}/u.test(tex) ? undefined : tex;
  } catch {
    return undefined;
  }
}

function hasClass(element: Element, name: string): boolean {
  return classOf(element).split(" ").includes(name);
}

function kindOf(element: Element): string {
  return (attribute(element, "data-mml-node") ?? /^mjx-(.+)/.exec(element.tagName)?.[1] ?? "").toLowerCase();
}

/** The nearest boxes below this one that stand for MathML, as MathML. */
function operandsOf(box: Element): Element[] {
  return elementsIn(box).flatMap((child) => {
    if (UNKNOWN.test(kindOf(child))) throw new Error("not understood");
    return KIND.test(kindOf(child)) ? toMathml(child) : operandsOf(child);
  });
}

function toMathml(box: Element): Element {
  const kind = kindOf(box).replace("texatom", "mrow");
  const element = { ...box, tagName: kind, nodeName: kind };
  if (TOKEN.test(kind)) return { ...element, childNodes: [textNode(joined(charactersOf(box)), element)] };
  const parts = box.tagName === "g" ? inSvgOrder(kind, operandsOf(box)) : inHtmlOrder(box, kind, operandsOf(box));
  const isBare = kind === "mfrac" && !hasRule(box);
  return { ...element, attrs: isBare ? [{ name: "linethickness", value: "0" }] : box.attrs, childNodes: parts };
}

function hasRule(box: Element): boolean {
  return elementsIn(box).some(
    (each) => /^(rect|mjx-line)$/.test(each.tagName) || (!KIND.test(kindOf(each)) && hasRule(each)),
  );
}

function charactersOf(node: Node): string {
  if (!isElement(node)) return textOf(node);
  const code = attribute(node, "data-c") ?? /\bmjx-c([\dA-F]+)\b/.exec(classOf(node))?.[1];
  if (!code) return node.childNodes.map(charactersOf).join("");
  // Italic is how any variable is drawn.
  return String.fromCodePoint(Number.parseInt(code, 16)).replace(
    /[ℎ\u{1D434}-\u{1D467}\u{1D6E2}-\u{1D714}]/u,
    (letter) => letter.normalize("NFKC"),
  );
}

/** A tall bracket is drawn in pieces, of which the top one says which it is. */
function joined(text: string): string {
  return /^[⎛-⎭]/.test(text) ? ("()[]{}"["⎛⎞⎡⎤⎧⎫".indexOf(text[0]!)] ?? text) : text;
}

function inSvgOrder(kind: string, parts: Element[]): Element[] {
  if (kind === "msqrt" || kind === "mroot") return parts.slice(0, -1);
  if (kind !== "msubsup" && kind !== "munderover") return parts;
  const height = (part: Element): number =>
    Number(/translate\([^,]+,([^)]+)/.exec(attribute(part, "transform") ?? "")?.[1]);
  return [parts[0]!, ...parts.slice(1).sort((a, b) => height(a) - height(b))];
}

function inHtmlOrder(box: Element, kind: string, parts: Element[]): Element[] {
  const pick = (...order: number[]): Element[] => order.map((index) => parts[index]!);
  const isBeside = has(box, "limits");
  if (kind === "msqrt") return parts.slice(1);
  if (kind === "mroot") return pick(2, 0);
  if (kind === "msubsup" || (kind === "munderover" && isBeside)) return pick(0, 2, 1);
  if (kind === "munderover") return [...elementsIn(parts[1]!), parts[0]!];
  return kind === "mover" && !isBeside ? pick(1, 0) : parts;
}

function fromKatex(node: Node): string {
  if (!isElement(node)) return textOf(node).replaceAll("\u200B", "").replace(/[{}%]/g, "\\$&");
  if (hasClass(node, "vlist-t") || node.tagName === "svg" || /color:transparent/.test(attribute(node, "style") ?? ""))
    throw new Error("not understood");
  if (hasClass(node, "mspace")) return " ";
  const stack = elementsIn(node).find((child) => hasClass(child, "vlist-t"));
  if (!stack) {
    const text = node.childNodes.map(fromKatex).join("");
    const font = /\bmath(bb|bf|cal|frak|scr)\b/.exec(classOf(node))?.[0];
    return font ? `\\${font}{${text}}` : text;
  }
  // A stack's rows go from the bottom up.
  const rowsOf = (each: Element): Element[] => elementsIn(findAll(each, (list) => hasClass(list, "vlist"))[0]!);
  const rows = rowsOf(stack);
  if (hasClass(node, "sqrt")) {
    const index = elementsIn(node).find((child) => /root/.test(classOf(child)));
    return `\\sqrt${index ? `[${fromKatex(rowsOf(index)[0]!)}]` : ""}{${fromKatex(rows[0]!)}}`;
  }
  const [low, middle, high] = rows.map(fromKatex);
  if (hasClass(node, "mfrac")) return high === undefined ? `{${middle} \\atop ${low}}` : `\\frac{${high}}{${low}}`;
  if (hasClass(node, "op-limits") && high !== undefined) return `${middle}_{${low}}^{${high}}`;
  if (!hasClass(node, "msupsub")) throw new Error("not understood");
  if (middle !== undefined) return `_{${low}}^{${middle}}`;
  // A row on the base line is raised by just the height of its strut.
  const [top, strut] = [rows[0]!, elementsIn(rows[0]!)[0]!].map((each) =>
    Number(/(?:top|height):(-?[\d.]+)/.exec(attribute(each, "style") ?? "")![1]),
  );
  return `${-top! > strut! ? "^" : "_"}{${low}}`;
}
