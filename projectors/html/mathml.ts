// MathML as TeX, which models read best. Symbols stay as they are, since their names would cost more.
import { attribute, closest, type Element, elementsIn, foldedText, has } from "./tree.ts";

const ACCENTS = new Map(
  Object.entries({
    hat: "^ˆ\u0302",
    overline: "¯‾–―_\u0304\u0305",
    vec: "→\u20D7",
    tilde: "~˜\u0303",
    dot: "˙\u0307",
    ddot: "¨\u0308",
  }).flatMap(([name, marks]) => [...marks].map((mark) => [mark, name] as const)),
);
const FONTS = new Map(
  Object.entries({
    bold: "mathbf",
    "bold-italic": "boldsymbol",
    "double-struck": "mathbb",
    script: "mathcal",
    fraktur: "mathfrak",
  }),
);
/** What stands under or over these is their limit. */
const TAKES_LIMITS = /^([∑∏∐∫-∳⋀-⋃⨀-⨆]|\\(lim|max|min|sup|inf))$/;
const FUNCTION = /^((arc)?(sin|cos|tan)|(sin|cos|tan|cot)h?|sec|csc|log|ln|exp|lim|max|min|sup|inf|det|gcd)$/;

/** XHTML may give each tag a prefix, as in `m:mfrac`. */
export function localName({ tagName }: Element): string {
  return tagName.slice(tagName.indexOf(":") + 1);
}

export function toTex(element: Element): string {
  const name = localName(element);
  const children = elementsIn(element);
  if (/^(annotation(-xml)?|mphantom|none|mprescripts)$/.test(name)) return "";
  if (/^(m[inos]|mtext|ci|csymbol)$/.test(name)) {
    // KaTeX puts whole expressions in tokens.
    return children.some((child) => /^m(?!glyph|ark)/.test(localName(child)))
      ? row(children.map(toTex))
      : token(element);
  }
  if (name === "cn")
    return element.childNodes
      .map(foldedText)
      .filter(Boolean)
      .join(attribute(element, "type") === "e-notation" ? "e" : " / ");
  const parts = children.map(toTex);
  const [a = "", b = "", c = ""] = parts;
  switch (name) {
    case "mfrac":
      return /^0[a-z]*$/.test(attribute(element, "linethickness") ?? "") ? `{${a} \\atop ${b}}` : `\\frac{${a}}{${b}}`;
    case "msqrt":
      return `\\sqrt{${row(parts) || foldedText(element)}}`;
    case "mroot":
      return `\\sqrt[${b}]{${a}}`;
    case "msub":
      return base(a) + scripts(b, "");
    case "msup":
      return base(a) + scripts("", b);
    case "msubsup":
      return base(a) + scripts(b, c);
    case "munder":
      return stacked(a, b, "");
    case "mover":
      return stacked(a, "", b);
    case "munderover":
      return stacked(a, b, c);
    case "mmultiscripts": {
      const split = children.findIndex((child) => localName(child) === "mprescripts");
      return split < 0
        ? base(a) + pairs(parts.slice(1))
        : `{}${pairs(parts.slice(split + 1))}${base(a)}${pairs(parts.slice(1, split))}`;
    }
    case "mfenced": {
      const commas = [...(attribute(element, "separators") ?? ",").replace(/\s/g, "")];
      const inner = parts.map((part, index) => (index ? `${commas[index - 1] ?? commas.at(-1) ?? " "}${part}` : part));
      return escaped(attribute(element, "open") ?? "(") + inner.join("") + escaped(attribute(element, "close") ?? ")");
    }
    case "menclose": {
      const notation = attribute(element, "notation") ?? "longdiv";
      return `${notation === "radical" ? "\\sqrt" : `\\enclose{${notation}}`}{${row(parts)}}`;
    }
    case "mtable":
    case "mstack":
    case "mlongdiv":
      return `\\begin{matrix}${parts.join(" \\\\ ")}\\end{matrix}`;
    case "mtr":
      return parts.join(" & ");
    case "mlabeledtr":
      return `${parts.slice(1).join(" & ")} \\tag{${a}}`;
    case "mspace":
      return attribute(element, "linebreak") === "newline" ? " \\\\ " : " ";
    case "semantics":
    case "maction":
      return parts[Number(attribute(element, "selection") ?? 1) - 1] ?? a;
    case "apply":
      return `${a}(${parts.slice(1).join(", ")})`;
  }
  if (name.startsWith("m") && !/^(minus|min|max|mean|matrix(row)?)$/.test(name))
    return children.length > 0 ? row(parts) : foldedText(element);
  // The rest is content markup, whose tags name its operators.
  return children.length > 0 ? `${name}(${parts.join(", ")})` : foldedText(element) || name;
}

function token(element: Element): string {
  const text = escaped(
    foldedText(element)
      .replace(/[\u2061-\u2063]/g, "")
      .replaceAll("\u2064", "+"),
  );
  const font = FONTS.get(
    attribute(closest(element, (each) => has(each, "mathvariant")) ?? element, "mathvariant") ?? "",
  );
  if (FUNCTION.test(text)) return `\\${text}`;
  if (localName(element) === "ms") return `"${text}"`;
  if (localName(element) === "mtext") return text ? ` \\text{${text}} ` : " ";
  if (font) return `\\${font}{${text}}`;
  return /^m[io]$/.test(localName(element)) && /^\p{L}{2,}$/u.test(text) ? `\\mathrm{${text}}` : text;
}

function escaped(text: string): string {
  return text === "\\" ? "\\backslash" : text.replace(/[{}%&#$]/g, "\\$&");
}

/** A space parts two numbers, or a command from the letter after it. */
function row(parts: string[]): string {
  const shown = parts.filter(Boolean);
  const runsOn = (left = "", right = ""): boolean =>
    /^[\d.]/.test(right) ? /\d$/.test(left.slice(-1)) : /^\p{L}/u.test(right) && /\\[a-z]+$/.test(left.slice(-12));
  return shown.map((part, index) => (runsOn(shown[index - 1], part) ? ` ${part}` : part)).join("");
}

/** Braces say how much of what precedes a script it applies to. */
function base(tex: string): string {
  return /^(.|[\d.]+|\\[a-z]+(\{[^{}]*\})?|\([^()]*\))$/u.test(tex) ? tex : `{${tex}}`;
}

function scripts(below: string, above: string): string {
  return (below && `_{${below}}`) + (above && `^{${above}}`);
}

function pairs(parts: string[]): string {
  return parts.flatMap((part, index) => (index % 2 ? [] : scripts(part, parts[index + 1] ?? ""))).join("{}");
}

function stacked(tex: string, below: string, above: string): string {
  if (TAKES_LIMITS.test(tex)) return tex + scripts(below, above);
  const over = !above ? tex : ACCENTS.has(above) ? `\\${ACCENTS.get(above)}{${tex}}` : `\\overset{${above}}{${tex}}`;
  return below ? `\\underset{${below}}{${over}}` : over;
}
