import { mainContent } from "../../../projectors/html/main-content.ts";
import { toMarkdown } from "../../../projectors/html/markdown.ts";
import { simplify } from "../../../projectors/html/simplify.ts";
import { parseTree } from "../../../projectors/html/tree.ts";

const PLACE = { self: "page.html" };

export function convert(html, place = PLACE) {
  const { document } = parseTree(html, 256);
  simplify(document, 256);
  return toMarkdown(document, place);
}

export const omissionsOf = (html) => simplify(parseTree(html, 256).document, 256).map(({ what }) => what);

export async function mainOf(html, search = {}) {
  const page = parseTree(html, 256);
  simplify(page.document, 256);
  const main = await mainContent(page, { name: PLACE.self, maxDepth: 256, isSmall: true, ...search });
  return main && toMarkdown(main, PLACE);
}
