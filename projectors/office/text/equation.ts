// Office's equations as MathML, which the `html` projector writes as TeX.
import { type Element, isSet } from "../file/xml.ts";
import { escaped, tag } from "./html.ts";

/** PowerPoint stores each variable as a letter of these alphabets, where Word stores the plain one. */
const ITALIC_LETTERS = /[\u{1D434}-\u{1D467}\u{1D6E2}-\u{1D71B}ℎ]/gu;

export function equationOf(math: Element): string {
  return tag("math", mathml(math));
}

function mathml(element: Element): string {
  const { name } = element;
  const settings = element.child(`${name}Pr`);
  const parts = (...names: string[]): string[] =>
    names.map((each) =>
      tag("mrow", isSet(settings?.child(`${each}Hide`)) ? "" : element.all(each).map(mathml).join("")),
    );
  const each = (name: string, wrap: string): string[] => element.all(name).map((child) => tag(wrap, mathml(child)));
  const sign = (key: string, usual: string): string => tag("mo", escaped(settings?.value(key) ?? usual));
  const isAbove = settings?.value("pos") === "top";

  switch (name) {
    case "r":
      return tokensOf(element);
    case "f":
      return `<mfrac linethickness=${settings?.value("type") === "noBar" ? 0 : 1}>${parts("num", "den").join("")}</mfrac>`;
    case "rad":
      return element.child("deg")?.find("t") ? tag("mroot", ...parts("e", "deg")) : tag("msqrt", ...parts("e"));
    case "sSub":
    case "sSup":
    case "sSubSup":
      return tag("msubsup", ...parts("e", "sub", "sup"));
    case "sPre":
      return tag("mmultiscripts", ...parts("e"), tag("mprescripts"), ...parts("sub", "sup"));
    case "nary":
      return tag("msubsup", sign("chr", "∫"), ...parts("sub", "sup")) + parts("e");
    case "d":
      return sign("begChr", "(") + each("e", "mrow").join(sign("sepChr", "|")) + sign("endChr", ")");
    case "acc":
      return tag("mover", ...parts("e"), sign("chr", "^"));
    case "bar":
    case "groupChr":
      return tag(isAbove ? "mover" : "munder", ...parts("e"), sign("chr", name === "bar" ? "¯" : "⏟"));
    case "limLow":
      return tag("munder", ...parts("e", "lim"));
    case "limUpp":
      return tag("mover", ...parts("e", "lim"));
    case "m":
      return element.child("mr") ? tag("mtable", ...each("mr", "mtr")) : childrenOf(element);
    case "mr":
      return each("e", "mtd").join("");
    case "eqArr":
      // An ampersand there only marks where the lines align.
      return tag("mtable", ...each("e", "mrow")).replaceAll("&amp;", "");
    case "phant":
      return settings?.child("show")?.isOff("val") ? "" : childrenOf(element);
    case "borderBox":
      return enclosed(
        settings?.children.some(({ name }) => /^strike/.test(name)) ? "strike" : "box",
        childrenOf(element),
      );
    case "del":
      return enclosed("deleted", childrenOf(element));
    default:
      return name.endsWith("Pr") ? "" : childrenOf(element);
  }
}

function childrenOf(element: Element): string {
  return element.children.map(mathml).join("");
}

function enclosed(notation: string, content: string): string {
  return `<menclose notation=${notation}>${content}</menclose>`;
}

function tokensOf(run: Element): string {
  const text = [...run.findAll("t"), ...run.findAll("delText")]
    .map((each) => each.text.replace(ITALIC_LETTERS, (letter) => letter.normalize("NFKC")))
    .join("");
  const style = run.child("rPr");
  const font = style?.value("scr");
  // Upright letters are a word, such as "sin". Slanted ones are a variable each.
  const isUpright = !font && (style?.value("sty") === "p" || style?.attribute("i") === "0");
  const tokens = isSet(style?.child("nor"))
    ? [tag("mtext", escaped(text))]
    : (text.match(isUpright ? /\p{L}+|[\d.]+|./gu : /[\d.]+|./gu) ?? []).map((token) =>
        token.trim() ? `<mi${font ? ` mathvariant="${escaped(font)}"` : ""}>${escaped(token)}</mi>` : tag("mspace"),
      );
  return run.child("del") ? enclosed("deleted", tokens.join("")) : tokens.join("");
}
