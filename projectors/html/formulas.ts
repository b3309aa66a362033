// A typeset formula is often there three times: as its source, as MathML and as a drawing. One of them is read.
import { drawnTex } from "./drawn-formulas.ts";
import { localName, toTex } from "./mathml.ts";
import { attribute, classOf, type Element, findAll, isElement, parentOf, parseTree, textOf } from "./tree.ts";

/** KaTeX, MathJax 2 and MediaWiki. MathJax 3 has a tag of its own. */
const TYPESET =
  /(^|\s)(katex(-display)?|MathJax(_(CHTML|SVG|MathML|PHTML))?(_Display)?|MJXc-display|mwe-math-element)(\s|$)/;
const MATH_CLASS = /(^|[\s_-])(math|(la)?tex|formula(inl|dsp)?|equation)($|[\s_-])/i;
const TEX = /^\$.+\$$|\\[a-z]{2,}[{_^]|[_^]\{|^\\[([]/is;

export const UNREAD_FORMULA = "[formula]";

/** The text of an element that is a formula, which is empty if it only repeats its neighbour. */
export function formulaOf(element: Element, following: () => Element[]): string | undefined {
  const name = element.tagName;
  if (name === "script") return fromScript(element);
  if (name === "img") return fromImage(element);
  if (name === "math" || name.endsWith(":math")) return fromMathml(element);
  const classes = classOf(element);
  // Editors save only the source, for a script to draw.
  const source =
    element.childNodes.length === 0 && attribute(element, classes === "ql-formula" ? "data-value" : "data-latex");
  if (source) return delimited(source, name === "div");
  const isPreview = classes.includes("MathJax_Preview");
  if (name !== "mjx-container" && !isPreview && !TYPESET.test(classes)) return undefined;
  if (classes.includes("MathJax") || classes.includes("MJXc")) {
    if (name !== "mjx-container" && following().some(isSource)) return "";
    if (isPreview) return undefined;
  }
  return fromTypeset(element);
}

function isSource(element: Element): boolean {
  return element.tagName === "script" && /^math\//i.test(attribute(element, "type") ?? "");
}

function fromScript(script: Element): string | undefined {
  if (!isSource(script)) return undefined;
  const type = attribute(script, "type")!;
  const text = textOf(script).replace(/(%\s*)?<!\[CDATA\[|%?\]\]>/g, "");
  return type.includes("mml") ? fromMarkup(text) : delimited(text, type.includes("display"));
}

function fromImage(image: Element): string | undefined {
  const alt = attribute(image, "alt")?.trim();
  if (!alt) return undefined;
  const holder = parentOf(image)!;
  const isMarked = [image, holder, parentOf(holder)].some(
    (each, up) => each && (up ? /(^|\s)math(\s|$)/ : MATH_CLASS).test(classOf(each)),
  );
  if (!isMarked && !TEX.test(alt) && !/latex\.|\/math\/render\//.test(attribute(image, "src") ?? "")) return undefined;
  return /^(\$|\\[([])/.test(alt) ? alt : delimited(alt, false);
}

function fromTypeset(holder: Element): string {
  const all = [holder, ...findAll(holder, () => true)];
  const first = (read: (element: Element) => string | undefined): string | undefined =>
    all.reduce<string | undefined>((found, each) => found || read(each) || undefined, undefined);
  const isBlock = attribute(holder, "display") === "true" || /display/i.test(classOf(holder));
  const label = first((each) => attribute(each, "aria-label") ?? attribute(each, "data-semantic-speech"));
  return (
    first((each) => (localName(each) === "math" ? fromMathml(each) : undefined)) ??
    first((each) => fromMarkup(attribute(each, "data-mathml"))) ??
    first((each) => delimited(attribute(each, "data-latex") ?? attribute(each, "alt") ?? "", isBlock)) ??
    (delimited(drawnTex(holder) ?? "", isBlock) || (label ? `[formula: ${label}]` : UNREAD_FORMULA))
  );
}

function fromMarkup(markup: string | undefined): string | undefined {
  const [math] = markup ? findAll(parseTree(markup, 64, true).document, (each) => localName(each) === "math") : [];
  return math && fromMathml(math);
}

function fromMathml(math: Element): string {
  const isTex = (each: Element): boolean =>
    localName(each) === "annotation" && /\b(la)?tex\b/i.test(attribute(each, "encoding") ?? "");
  // An annotation further in speaks for its own part only.
  const [top] = math.childNodes.filter((child) => isElement(child)).filter((_, __, all) => all.length === 1);
  const annotation = top?.childNodes.find((child) => isElement(child) && isTex(child));
  // Alternative text that is no TeX may be a description, or a picture's name.
  const alt = attribute(math, "alttext") ?? "";
  const tex =
    (annotation && textOf(annotation).trim()) ||
    attribute(math, "data-latex") ||
    (/\\[a-z]|\^|_\{/i.test(alt) ? alt : toTex(math) || alt);
  return delimited(tex, attribute(math, "display") === "block");
}

function delimited(source: string, isBlock: boolean): string {
  // Once the lines are joined, a comment would swallow the rest.
  const tex = source
    .replace(/(?<!\\)%.*(\n|$)/g, (comment, end) => (end ? "" : comment))
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^\{\\(?:display|text)style (.*)\}$/, "$1");
  const sign = isBlock ? "$$" : "$";
  return tex && sign + tex + sign;
}
