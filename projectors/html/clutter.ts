// What surrounds a page's content. A name is never reason enough to drop something: it must also be made of links.
import { attribute, childrenOf, classOf, type Element, has, isElement, type Node } from "./tree.ts";

const NAVIGATION_ROLE = /^(navigation|search|menu|menubar|toolbar)$/;
const SITE_ROLE = /^(banner|contentinfo|dialog)$/;
const CLUTTER_NAME =
  /(^|[\s_-])(nav\w*|\w*menu|sidebar|breadcrumbs?|pagination|header|footer|dropdown|toolbar|portlet|editsection|noprint|skip|share)($|[\s_-])/i;
const CONTENTS_NAME = /(^|[\s_-])(toc|contents|languages?)($|[\s_-])/i;

/** An element without its clutter, and the letters and digits that are left in it, by where they stand. */
export interface Weighed {
  readonly kept: Element;
  prose: number;
  /** In links and controls. */
  links: number;
  /** Of those, in links that stay on this page or lead to its translations. */
  inward: number;
  headings: number;
  hasTitle: boolean;
}

export function isMain(element: Element): boolean {
  return element.tagName === "main" || attribute(element, "role") === "main";
}

/** Weighs `root` and each element in it. */
export function weigh(root: Element, pageName: string): Map<Element, Weighed> {
  const weights = new Map<Element, Weighed>();

  function visit(element: Element, isInContent: boolean): Weighed {
    const name = element.tagName;
    const childNodes: Element["childNodes"] = [];
    const sum = {
      kept: { ...element, childNodes },
      prose: 0,
      links: 0,
      inward: 0,
      headings: 0,
      hasTitle: name === "h1" || isMain(element),
    };
    const isContent = isInContent || isMain(element) || /^(article|section|blockquote|figure|pre)$/.test(name);
    for (const child of childrenOf(element)) {
      if (!isElement(child)) {
        childNodes.push(child as Element["childNodes"][number]);
        sum.prose += lettersIn(child);
        continue;
      }
      const part = visit(child, isContent);
      if (isClutter(child, part, isContent)) continue;
      childNodes.push(part.kept);
      for (const key of ["prose", "links", "inward", "headings"] as const) sum[key] += part[key];
      sum.hasTitle ||= part.hasTitle;
    }
    const href = name === "a" ? attribute(element, "href") : undefined;
    if (href !== undefined || /^(button|select|label)$/.test(name)) [sum.links, sum.prose] = [sum.links + sum.prose, 0];
    if (href?.startsWith("#") || href?.startsWith(`${pageName}#`) || (href && has(element, "hreflang")))
      sum.inward = sum.links;
    if (/^h\d$/.test(name)) Object.assign(sum, { headings: sum.prose + sum.links, prose: 0, links: 0, inward: 0 });
    weights.set(element, sum);
    return sum;
  }

  visit(root, false);
  return weights;
}

function lettersIn(node: Node): number {
  return "value" in node ? node.value.replace(/[\s!-/:-@[-`{-~·»«]+/g, "").length : 0;
}

function isClutter(
  element: Element,
  { prose, links, inward, headings, hasTitle }: Weighed,
  isInContent: boolean,
): boolean {
  const name = element.tagName;
  const role = attribute(element, "role") ?? "";
  if (isMain(element)) return false;
  // A tag that was left open holds the article too.
  if (name === "nav" || NAVIGATION_ROLE.test(role)) return !hasTitle || prose <= links;
  if (hasTitle) return false;
  if (!isInContent && (name === "footer" || SITE_ROLE.test(role))) return true;
  // Those that copy code or open a menu.
  if (name === "button") return /copy|clipboard|toggle/i.test(classOf(element));
  if (links <= prose * 3) return false;
  if (name === "aside" || role === "complementary") return !/footnote/.test(classOf(element));
  if (!/^(div|[uod]l|table|header|form|details)$/.test(name))
    return /editsection|skip-|jump-link/.test(classOf(element));
  const names = `${attribute(element, "id") ?? ""} ${classOf(element)}`;
  if (CONTENTS_NAME.test(names)) return inward * 2 > links;
  // Within the content, a heading makes a list of links a section of it.
  return (CLUTTER_NAME.test(names) || name === "header") && !(isInContent && headings > 0);
}
