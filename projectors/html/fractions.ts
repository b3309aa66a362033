// A fraction that is set with plain tags. As bare text, two and three quarters would read 23/4.
import {
  become,
  classOf,
  type Element,
  foldedText,
  isElement,
  type Node,
  nextSibling,
  surround,
  textBefore,
} from "./tree.ts";

const NUMERATOR = /(^|\s)num(erator)?(\s|$)/;
const DENOMINATOR = /(^|\s)den(om(inator)?)?(\s|$)/;

/** If `top` is a numerator, puts it on one line with its denominator. */
export function joinFraction(top: Element): void {
  const isScript = top.tagName === "sup";
  if (!isScript && !(top.tagName === "span" && NUMERATOR.test(classOf(top)))) return;
  const between: Node[] = [];
  let bottom = nextSibling(top);
  for (; bottom && between.length < 3 && /^[/⁄∕]?$/.test(foldedText(bottom)); bottom = nextSibling(bottom))
    between.push(bottom);
  if (!bottom || !isElement(bottom)) return;
  const isVulgar =
    bottom.tagName === "sub" && between.some(foldedText) && /^\d+$/.test(foldedText(top) + foldedText(bottom));
  if (isScript ? !isVulgar : !DENOMINATOR.test(classOf(bottom))) return;
  for (const node of between) {
    if ("value" in node) node.value = "";
    else if (isElement(node)) Object.assign(node, { attrs: [], childNodes: [] });
  }
  for (const term of [top, bottom]) {
    if (!/^([\d.]+|\p{L})$/u.test(foldedText(term))) surround(term, "(", ")");
    become(term, "span");
    term.attrs = [];
  }
  surround(top, /[\p{L}\d]$/u.test(textBefore(top)) ? " " : "", "/");
}
