import defuddle from "defuddle";
import { parseHTML } from "linkedom/worker";
import { serializeOuter } from "parse5";
import { type Element, find, findAll, parentOf, parseTree } from "./tree.ts";

// The package's types describe an ES module, but what it exports is the class itself.
const Defuddle = defuddle as unknown as typeof defuddle.default;

const OPTIONS = {
  // Otherwise Defuddle may fetch from the sites that it knows.
  useAsync: false,
  // It only has to find the content. These steps drop real sections, headings and notes for their names.
  removeExactSelectors: false,
  removePartialSelectors: false,
  removeLowScoring: false,
  removeContentPatterns: false,
  removeHiddenElements: false,
  removeSmallImages: false,
  standardize: false,
};

/** The element that Defuddle takes for the content. For a site that it knows, that is one of its own making. */
export function findContent(body: Element, url: string | undefined, maxDepth: number): Element | undefined {
  // Defuddle answers with markup, in which a number leads back to our own element.
  const holders = [body, ...findAll(body, ({ tagName }) => /^(div|main|article|section|td|table)$/.test(tagName))];
  for (const [index, holder] of holders.entries())
    holder.attrs = [{ name: "data-place", value: String(index) }, ...holder.attrs];
  try {
    const { document } = parseHTML(serializeOuter(parentOf(body)!));
    // With no address it takes the one that the page gives, and logs an error if that is relative or missing.
    const { content, extractorType } = new Defuddle(document, { ...OPTIONS, url: url ?? "file:///" }).parse();
    const place = /^<[^>]*? data-place="(\d+)"/.exec(content)?.[1];
    if (place) return holders[Number(place)];
    return extractorType ? find(parseTree(content, maxDepth).document, /^body$/) : body;
  } catch {
    return undefined;
  }
}
