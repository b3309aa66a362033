import type { Lender, TextProjection } from "../../core/api.ts";
import type { HtmlBounds } from "./bounds.ts";
import { toMarkdown } from "./markdown.ts";
import { simplify } from "./simplify.ts";
import { parseTree } from "./tree.ts";

/** For formats that hold HTML: all of a page or fragment as Markdown. It is XHTML if it starts as XML does. */
export default function markdownOf(html: string, { bounds }: Lender<HtmlBounds>): TextProjection {
  const { document } = parseTree(html, bounds.depth, html.startsWith("<?xml"));
  const omissions = simplify(document, bounds.depth);
  return { text: toMarkdown(document, { self: "" }), omissions };
}
