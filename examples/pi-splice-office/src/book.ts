import type { Input, Projection } from "pi-splice";
import { all, Container, first, pathOf } from "./container.ts";

interface Chapter {
  readonly path: string;
  readonly type: string;
  readonly isAside: boolean;
}

/** Joins the chapters into one page, which pi-splice reads as it reads any, with its formulas and tables. */
export default async function projectBook(input: Input): Promise<Projection> {
  const [, number, part] = /^(?:chapter=(\d+):?)?(full.*)?$/.exec(input.part ?? "") ?? refuseSelector();
  const book = new Container(await input.bytes(), "book");
  const root = first(book.xml("META-INF/container.xml"), "rootfile")?.getAttribute("full-path") ?? "";
  const description = book.xml(root);
  const chapters = chaptersOf(description, root);
  if (number && !chapters[Number(number) - 1])
    throw new Error(`no chapter ${number}: they count from 1, and it has ${chapters.length}.`);

  const locks = book.has("META-INF/encryption.xml") ? all(book.xml("META-INF/encryption.xml"), "CipherReference") : [];
  const locked = new Set(locks.map((lock) => pathOf(lock.getAttribute("URI") ?? "", "")));
  if (chapters.some(({ path }) => locked.has(path))) throw new Error("its text is encrypted (DRM).");

  const sheets = new Set<string>();
  const sections = chapters.flatMap((chapter, index) => {
    if (number && index + 1 !== Number(number)) return [];
    const label = `chapter=${index + 1}: ${chapter.path}${chapter.isAside ? ", outside the reading order" : ""}`;
    return `<section><p>[${escaped(label)}]</p>${bodyOf(book, chapter, sheets)}</section>`;
  });
  const [title, authors] = ["title", "creator"].map((name) =>
    all(description, name).map((each) => escaped(each.textContent ?? "")),
  );
  const head = `<title>${title.join(": ")}</title>${[...sheets].map((css) => `<style>${css}</style>`).join("")}`;
  const byline = authors.length > 0 && !number ? `<p>By ${authors.join(", ")}</p>` : "";
  const page = `<html><head>${head}</head><body><main>${byline}${sections.join("")}</main></body></html>`;
  return {
    inner: { name: "book.xhtml", bytes: Buffer.from(page), mediaType: "application/xhtml+xml; charset=utf-8", part },
  };
}

function refuseSelector(): never {
  throw new Error("a book has only chapters. Send chapter=N, or no selector.");
}

/** The reading order, and then the pages that only links lead to. */
function chaptersOf(description: Element, root: string): Chapter[] {
  const items = new Map(all(description, "item").map((item) => [item.getAttribute("id"), item]));
  const order = new Map(
    all(description, "itemref").map((entry) => [entry.getAttribute("idref"), entry.getAttribute("linear") === "no"]),
  );
  for (const [id, item] of items)
    if (!order.has(id) && item.getAttribute("media-type")?.includes("html")) order.set(id, true);
  return [...order].map(([id, isAside]) => {
    const item = items.get(id);
    return {
      path: pathOf(item?.getAttribute("href") ?? id ?? "", root),
      type: item?.getAttribute("media-type") ?? "",
      isAside,
    };
  });
}

/** Adds the chapter's styles to `sheets`, since a book often makes its superscripts with them. */
function bodyOf(book: Container, { path, type }: Chapter, sheets: Set<string>): string {
  if (type && !/html|svg/.test(type)) return `<p>[Left out: ${escaped(type)}]</p>`;
  if (!book.has(path)) return "<p>[Left out: the book lacks this file]</p>";
  const markup = book.text(path);
  const start = Math.max(0, markup.search(/<body[\s>/]/i));
  const head = markup.slice(0, start);
  for (const [, reference] of head.matchAll(/href=["']([^"']+\.css)["']/g)) {
    if (book.has(pathOf(reference, path))) sheets.add(book.text(pathOf(reference, path)));
  }
  for (const [, css] of head.matchAll(/<style[^>]*>([^<]*)/g)) sheets.add(css);
  return markup.slice(start).replace(/<\/?(body|html)\b[^>]*>/gi, "");
}

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}
