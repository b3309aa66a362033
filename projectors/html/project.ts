import { clip, count, type Input, type Projection, type TextProjection } from "../../core/api.ts";
import type { HtmlBounds } from "./bounds.ts";
import { weigh } from "./clutter.ts";
import { decodePage } from "./decode.ts";
import { resolve } from "./elements.ts";
import { mainContent } from "./main-content.ts";
import { toMarkdown } from "./markdown.ts";
import { outlineOf } from "./outline.ts";
import { Sections } from "./sections.ts";
import { simplify } from "./simplify.ts";
import { isTemplateOrFragment } from "./template.ts";
import { attribute, charactersIn, childrenOf, find, foldedText, type Node, parseTree } from "./tree.ts";
import { isScriptShell, refreshTarget } from "./unfinished.ts";

/** Runs in the isolated process, as some markup keeps a parser busy for minutes. */
export default async function project(input: Input<HtmlBounds>, local?: string): Promise<Projection> {
  const { part, bounds, url } = input;
  const html = await decodePage(input);
  if (isBinary(html)) return undefined;
  const mayBeSource = input.localPath && !part && !input.wantsView;
  if (mayBeSource && local !== "markdown" && isTemplateOrFragment(html)) return undefined;
  const page = parseTree(html, bounds.depth, isXhtml(input, html));
  const isReadable = hasText(page.document);
  if (!isReadable && mayBeSource) return undefined;
  const omissions = simplify(page.document, bounds.depth);
  if (html.includes("\uFFFD")) omissions.push({ what: "bytes that are not of its charset, each shown as \uFFFD" });

  const base = /<base\s/i.test(html) && find(page.document, /^base$/);
  const place = { self: url ?? input.name, base: URL.parse((base && attribute(base, "href")) || "", url)?.href };
  const redirect = resolve(refreshTarget(page.document), place);
  if (!redirect && isScriptShell(page.document))
    omissions.push({ what: "whatever its scripts would build; none is run", part: "source" });
  else if (!redirect && !isReadable) omissions.push({ what: "markup; the page has no text", part: "source" });
  const render = (root: Node): string =>
    [redirect && `[Redirects to ${redirect}]`, withTitle(toMarkdown(root, place), page.document)]
      .filter(Boolean)
      .join("\n\n");
  const kind = (view: string): string => view + (input.localPath ? ' (selector "source" to edit)' : "");

  const body = find(page.document, /^body$/);
  if (part === "outline" || part === "outline=all")
    return outlineOf(body ? new Sections(body).headings : [], part === "outline" ? bounds.outlineBytes : Infinity);
  const piece = /^full(?:=(\d+))?$/.exec(part ?? "");
  const id = piece ? undefined : part?.replace(/^#/, "");
  const section = id && !(url && id === "top") && body && new Sections(body).section(id);
  if (section) {
    const text = toMarkdown(weigh(section, input.name).get(section)!.kept, place) || toMarkdown(section, place);
    // A search goes on into `full`, and should: an anchor that came with a link was not sent to narrow it.
    const rest = { what: "the rest of the page", part: url ? "full" : "view" };
    if (text) return { kind: kind(`html as Markdown, at #${id}`), text, omissions: [...omissions, rest] };
  }
  // A link's anchor is often for the page's scripts, and a browser then shows the page from its top.
  if (id && !url)
    throw new Error(`no text has the id ${JSON.stringify(clip(id, 80))}. The selector outline lists the headings.`);

  const isSmall = page.elements <= bounds.mainContentElements && page.depth <= bounds.mainContentDepth;
  if (!piece && isReadable) {
    const main = await mainContent(page, { name: input.name, url, maxDepth: bounds.depth, isSmall });
    const text = main && render(main);
    if (text && Buffer.byteLength(text) <= bounds.outputBytes) {
      const lost = charactersIn(page.document) - charactersIn(main);
      if (lost > 0) omissions.push({ what: `${count(lost, "character")} beside the main content`, part: "full" });
      return { kind: kind("html as Markdown"), text, omissions };
    }
  }
  return {
    ...pieceOf(render(page.document), Number(piece?.[1] ?? 1), bounds.outputBytes),
    kind: kind("html as Markdown, whole page"),
    omissions,
  };
}

/** E-books keep XHTML under the name .html too, so its own signs count. */
function isXhtml({ name, mediaType }: Input, html: string): boolean {
  return /\.xhtml$/i.test(name) || /xhtml/i.test(mediaType ?? "") || /^\s*<\?xml\s/.test(html);
}

function hasText(node: Node): boolean {
  return "value" in node ? /\S/.test(node.value) : node.nodeName !== "noscript" && childrenOf(node).some(hasText);
}

function isBinary(html: string): boolean {
  const start = html.slice(0, 8192);
  return start.includes("\0") && start.replace(/[^\0\uFFFD]/g, "").length * 10 > start.length;
}

/** Puts the title first, unless the text already opens with it. */
function withTitle(markdown: string, document: Node): string {
  const element = find(document, /^title$/);
  const title = element && clip(foldedText(element), 500);
  // A title is often the first heading with the site's name after it.
  const heading = /^#+ (.+)/.exec(markdown)?.[1]?.replaceAll("`", "");
  if (!title || title === heading) return markdown;
  if (heading && title.startsWith(`${heading} `)) return markdown.replace(/.+/, () => `# ${title}`);
  return `# ${title}\n\n${markdown}`.trimEnd();
}

/** A text that is too long for one call comes in numbered pieces, which end with a line where they can. */
function pieceOf(text: string, number: number, pieceBytes: number): TextProjection {
  const room = new Uint8Array(Math.min(pieceBytes, Buffer.byteLength(text)));
  let rest = text;
  for (let piece = 1; ; piece++) {
    const fits = Math.max(1, new TextEncoder().encodeInto(rest, room).read);
    const end = fits >= rest.length ? fits : rest.lastIndexOf("\n", fits - 1) + 1 || fits;
    const next = end < rest.length ? { what: "the rest of the page", part: `full=${piece + 1}` } : undefined;
    if (piece === number) return { text: rest.slice(0, end), next };
    if (!next) throw new Error(`no piece ${number}: they count from 1, and the page has ${piece}.`);
    rest = rest.slice(end);
  }
}
