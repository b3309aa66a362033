// The text of a slide's boxes and cells.
import { all, childrenOf, first } from "./container.ts";

/** The address that a relationship's id stands for, if it leads out of the file. */
export type Addresses = (id: string) => string | undefined;

export function paragraphsOf(body: Element | undefined, addresses: Addresses): string[] {
  /** The last number given at each level. */
  const numbers: number[] = [];
  return childrenOf(body, "p").flatMap((paragraph) => {
    const text = childrenOf(paragraph)
      .map((run) => textOf(run, addresses))
      .join("")
      .trim();
    if (!text) return [];
    const [style] = childrenOf(paragraph, "pPr");
    const level = Math.min(8, Math.max(0, Number.parseInt(style?.getAttribute("lvl") ?? "", 10) || 0));
    const numbering = first(style, "buAutoNum");
    numbers.length = numbering ? level + 1 : level;
    if (numbering)
      numbers[level] = numbers[level] ? numbers[level] + 1 : Number(numbering.getAttribute("startAt") || 1);
    const marker = numbering
      ? `${label(numbers[level], numbering.getAttribute("type") ?? "")}. `
      : level > 0 || first(style, "buChar")
        ? "- "
        : "";
    return "  ".repeat(level) + marker + text;
  });
}

function label(number: number, scheme: string): string {
  const ones = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
  const letters = String.fromCharCode(97 + ((number - 1) % 26)).repeat(Math.min(9, Math.ceil(number / 26)));
  const roman = number < 40 ? "x".repeat(number / 10) + ones[number % 10] : String(number);
  const text = scheme.startsWith("alpha") ? letters : scheme.startsWith("roman") ? roman : String(number);
  return scheme.includes("Uc") ? text.toUpperCase() : text;
}

function textOf(run: Element, addresses: Addresses): string {
  if (run.localName === "br") return "\n";
  if (run.localName === "AlternateContent")
    return childrenOf(childrenOf(run)[0])
      .map((each) => textOf(each, addresses))
      .join("");
  if (run.localName === "m") return `$${equation(run)}$`;
  let text = first(run, "t")?.textContent ?? "";
  const [style] = childrenOf(run, "rPr");
  if (!text.trim() || !style) return text;
  // Unmarked, 10 cubed would read as 103.
  const shift = Number.parseInt(style.getAttribute("baseline") ?? "", 10);
  if (shift) text = `${shift > 0 ? "^" : "_"}(${text})`;
  if (/^(sng|dbl)/.test(style.getAttribute("strike") ?? "")) text = `~~${text}~~`;
  const address = addresses(first(style, "hlinkClick")?.getAttribute("r:id") ?? "");
  return address && address !== text ? `[${text}](${address})` : text;
}

/** Office's own markup for mathematics, as TeX. */
function equation(node: Element): string {
  const name = node.localName;
  const parts = (kind: string): string[] => childrenOf(node, kind).map(equation);
  const [base = "", below, above] = ["e", "sub", "sup"].map((kind) => parts(kind)[0]);
  const setting = (key: string): string | undefined =>
    first(childrenOf(node, `${name}Pr`)[0], key)?.getAttribute("m:val") ?? undefined;
  const scripts = (below ? `_{${below}}` : "") + (above ? `^{${above}}` : "");
  if (name.endsWith("Pr")) return "";
  if (name === "r")
    return all(node, "t")
      .map((each) => each.textContent)
      .join("")
      .replace(/[\u{1D434}-\u{1D467}]/gu, (letter) => letter.normalize("NFKC"));
  if (name === "f")
    return setting("type") === "noBar"
      ? `{${parts("num")} \\atop ${parts("den")}}`
      : `\\frac{${parts("num")}}{${parts("den")}}`;
  if (name === "rad") return `\\sqrt${parts("deg")[0] ? `[${parts("deg")}]` : ""}{${base}}`;
  if (/^sSu/.test(name)) return `{${base}}${scripts}`;
  if (name === "sPre") return `{}${scripts}${base}`;
  if (name === "nary") return `${setting("chr") ?? "∫"}${scripts} ${base}`;
  if (name === "d")
    return (setting("begChr") ?? "(") + parts("e").join(setting("sepChr") ?? "|") + (setting("endChr") ?? ")");
  if (name === "acc" || name === "bar") return `\\overset{${setting("chr") ?? (name === "bar" ? "¯" : "^")}}{${base}}`;
  if (name === "limLow" || name === "limUpp")
    return `\\${name === "limLow" ? "under" : "over"}set{${parts("lim")}}{${base}}`;
  if (name === "m" && parts("mr").length > 0) return `\\begin{matrix}${parts("mr").join(" \\\\ ")}\\end{matrix}`;
  return childrenOf(node)
    .map(equation)
    .filter(Boolean)
    .join({ mr: " & ", eqArr: " \\\\ ", func: " " }[name] ?? "");
}
