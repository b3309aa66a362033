import { isMain, type Weighed, weigh } from "./clutter.ts";
import { attribute, closest, type Element, find, findAll, has, type Node, parentOf, type Tree } from "./tree.ts";

/** With no more of the page's prose than this, one section has probably been taken for the whole. */
const LEAST_SHARE = 0.5;

export interface Search {
  readonly name: string;
  readonly url?: string;
  readonly maxDepth: number;
  /** Whether the page is small enough for Defuddle. */
  readonly isSmall: boolean;
}

/** The page's content without its clutter, or nothing if it cannot be told apart. */
export async function mainContent(
  { document }: Tree,
  { name, url, maxDepth, isSmall }: Search,
): Promise<Node | undefined> {
  const body = find(document, /^body$/);
  const marked = body && markedContent(body);
  if (!body || (!marked && !isSmall)) return undefined;
  const weights = weigh(body, name);
  let best = marked && weights.get(marked);
  // Defuddle knows some sites by their address, and does better there than their own markup.
  if (isSmall && (url || !marked)) {
    const found = (await import("./defuddle.ts")).findContent(body, url, maxDepth);
    if (found) best = weights.has(found) ? widened(found, marked, weights) : weigh(found, name).get(found);
  }
  return best && best.prose > weights.get(body)!.prose * LEAST_SHARE ? best.kept : undefined;
}

/** What the page itself calls its content. MediaWiki's `main` also holds its tabs and its menu of languages. */
function markedContent(body: Element): Element | undefined {
  const isArticle = (element: Element): boolean => attribute(element, "id") === "mw-content-text";
  const marked = findAll(body, (each) => (isMain(each) || isArticle(each)) && !has(each, "data-unseen"));
  const outermost = marked.filter((each) => !closest(parentOf(each), isMain));
  return marked.find(isArticle) ?? (outermost.length === 1 ? outermost[0] : undefined);
}

/** Defuddle goes by class names, so what lies around its choice comes too wherever that is more prose than links. */
function widened(found: Element, marked: Element | undefined, weights: Map<Element, Weighed>): Weighed | undefined {
  if (marked && !closest(found, (each) => each === marked)) return weights.get(marked);
  const worth = ({ prose, headings, links }: Weighed): number => prose + headings - links;
  let best = weights.get(found)!;
  for (let inner = found; inner !== marked && inner.tagName !== "body"; inner = parentOf(inner)!) {
    const outer = weights.get(parentOf(inner)!);
    if (outer && worth(outer) > worth(best)) best = outer;
  }
  return best;
}
