import { attribute, childrenOf, type Element, has, isElement, type Node } from "./tree.ts";

const TYPES = new Map(Object.entries({ a: "lower-alpha", A: "upper-alpha", i: "lower-roman", I: "upper-roman" }));
const NUMERALS = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});

/** Each item's number or letter as a browser shows it, since the text around a list cites them. */
export function itemLabels(list: Element): Map<Node, string> {
  // Sphinx and Asciidoctor name the type in a class, for a style sheet that is not read.
  const named = /\b(lower|upper)(alpha|roman)\b/.exec(attribute(list, "class") ?? "")?.[0];
  const typeOf = (element: Element): string | undefined => TYPES.get(attribute(element, "type") ?? "");
  const type = attribute(list, "data-numbers") ?? typeOf(list) ?? named ?? "";
  return new Map(itemNumbers(list).map(([item, number]) => [item, label(number, typeOf(item) ?? type)]));
}

export function itemNumbers(list: Element): [item: Element, number: number][] {
  const items = childrenOf(list).filter(
    (child): child is Element => isElement(child, /^li$/) && !has(child, "data-unseen"),
  );
  const numberIn = (element: Element, name: string): number | undefined => {
    const number = Number.parseInt(attribute(element, name) ?? "", 10);
    return Number.isNaN(number) ? undefined : number;
  };
  const step = has(list, "reversed") ? -1 : 1;
  let next = numberIn(list, "start") ?? (step > 0 ? 1 : items.length);
  return items.map((item) => {
    const number = numberIn(item, "value") ?? next;
    next = number + step;
    return [item, number];
  });
}

function label(number: number, type: string): string {
  if (number < 1 || number > 3999 || !/^(lower|upper)/.test(type)) return String(number);
  const text = type.endsWith("roman") ? roman(number) : letters(number);
  return type.startsWith("upper") ? text.toUpperCase() : text;
}

function letters(number: number): string {
  return number ? letters(Math.floor((number - 1) / 26)) + String.fromCharCode(97 + ((number - 1) % 26)) : "";
}

function roman(number: number): string {
  const numeral = NUMERALS.find(([, value]) => value <= number);
  return numeral ? numeral[0] + roman(number - numeral[1]) : "";
}
