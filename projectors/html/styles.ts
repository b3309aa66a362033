// The little CSS that changes what text says. Only the page's own rules count, and of those only the simplest.

import { attribute, classOf, type Element, textOf } from "./tree.ts";

/** Values by property. The text that a rule puts around an element is under `before` and `after`. */
export type Style = Readonly<Record<string, string | undefined>>;

const PROPERTY =
  /(?:^|;)\s*(?:-webkit-)?(display|visibility|vertical-align|text-decoration|white-space|list-style|user-select|content|float|position|top|bottom|font-size|font-variant-position|border-top|(?:margin|padding)-(?:left|right))(?:-line|-type)?\s*:([^;]*)/gi;
/** `tag`, `.class`, `tag.class` or `#id`. */
const SIMPLE = /^(\w*\.[\w-]+|#[\w-]+|\w+)(?:::?(before|after))?$/;
export const NO_STYLE: Style = {};

export function stylesOf(elements: readonly Element[]): (element: Element) => Style {
  const sheets = elements.filter((element) => element.tagName === "style" && isForScreens(element));
  const rules = new Map<string, Style>();
  /** A rule that is too complex to follow may show these again. */
  const shown = new Set<string>();
  for (const { selectors, style, isNested } of sheets.flatMap((sheet) => rulesIn(textOf(sheet)))) {
    for (const selector of selectors) {
      const [, key, side] = (!isNested && SIMPLE.exec(selector)) || [];
      if (key) rules.set(key, { ...rules.get(key), ...(side ? { [side]: style.content } : style) });
      else if (style.display || style.visibility)
        for (const [name] of selector.matchAll(/[.#]?[\w-]+/g)) shown.add(name);
    }
  }
  for (const [key, style] of rules) {
    if (shown.has(key.replace(/^\w+\./, "."))) rules.set(key, { ...style, display: undefined, visibility: undefined });
  }

  return (element) => {
    const own = attribute(element, "style");
    let style = NO_STYLE;
    for (const key of rules.size > 0 ? keysOf(element) : [])
      if (rules.has(key)) style = { ...style, ...rules.get(key) };
    return own ? { ...style, ...declarationsIn(own) } : style;
  };
}

function isForScreens(sheet: Element): boolean {
  return /^(all|screen|)$/.test(attribute(sheet, "media") ?? "");
}

/** The selectors that pick this element, weakest first. */
function keysOf(element: Element): string[] {
  const classes =
    classOf(element)
      .match(/\S+/g)
      ?.map((name) => `.${name}`) ?? [];
  return [
    element.tagName,
    ...classes,
    ...classes.map((name) => element.tagName + name),
    `#${attribute(element, "id")}`,
  ];
}

function rulesIn(css: string): { selectors: string[]; style: Style; isNested: boolean }[] {
  const rules = [];
  const open: string[] = [];
  for (const [, text, brace] of css.replace(/\/\*[\s\S]*?(\*\/|$)|<!--|-->/g, "").matchAll(/([^{}]*)([{}]|$)/g)) {
    if (brace === "{") open.push(text!.slice(text!.lastIndexOf(";") + 1));
    else if (open.length > 0) {
      const [selectors, style] = [
        open
          .pop()!
          .split(",")
          .map((selector) => selector.trim()),
        declarationsIn(text!),
      ];
      if (Object.keys(style).length > 0) rules.push({ selectors, style, isNested: open.length > 0 });
    }
  }
  return rules;
}

function declarationsIn(text: string): Style {
  const style: Record<string, string> = {};
  for (const [, name, value] of text.matchAll(PROPERTY)) {
    const plain = value!.replace("!important", "").trim();
    style[name!.toLowerCase()] = name === "content" ? plain : plain.toLowerCase();
  }
  return style;
}

/** The text of a `content` value that is one string or one attribute. */
export function generatedText(content: string | undefined, element: Element): string {
  const [, , quoted, name] = /^(?:(["'])((?:(?!\1).)*)\1|attr\(([\w-]+)\))$/.exec(content ?? "") ?? [];
  const fromHex = (_: string, hex: string): string => String.fromCodePoint(Number.parseInt(hex, 16));
  const text = name ? attribute(element, name) : quoted?.replace(/\\([\da-f]{1,5}) ?/gi, fromHex);
  // Icon fonts draw with private characters.
  return text?.replace(/\p{Co}/gu, "") ?? "";
}
