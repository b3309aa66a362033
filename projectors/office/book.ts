import type { Package } from "./file/package.ts";
import { byAttribute, type Element } from "./file/xml.ts";
import type { Reader } from "./reader.ts";
import { readSequence } from "./sequence.ts";
import { escaped } from "./text/html.ts";

const ENCRYPTION = "META-INF/encryption.xml";
/** A tag's reference to another member. */
const REFERENCE = /(<[a-z][^<>]*?\s(?:src|href|data)=)(["'])(?![a-z][a-z\d+.-]*:|#|\/\/)([^"'#<>]*)[^"'<>]*\2/gi;
const STYLE_SHEET = /<link\s(?![^<>]*alternate)[^<>]*href="([^"<>]+\.css)"[^<>]*>/gi;

interface Chapter {
  readonly path: string;
  readonly type: string;
  readonly isAside: boolean;
}

export async function openBook(file: Package): Promise<Reader> {
  const rootFile = (await file.xml("META-INF/container.xml")).find("rootfile");
  const path = file.resolve(rootFile?.attribute("full-path") ?? "", "");
  const description = await file.xml(path);
  const chapters = chaptersOf(description, (reference) => file.resolve(reference, path));

  // Fonts are often scrambled in a book that is not locked.
  const locks = file.has(ENCRYPTION) ? (await file.xml(ENCRYPTION)).findAll("CipherReference") : [];
  const locked = new Set(locks.map((lock) => file.resolve(lock.attribute("URI") ?? "", "")));
  if (chapters.some(({ path }) => locked.has(path))) throw new Error("its text is encrypted (DRM).");

  const [title, authors] = ["title", "creator"].map((name) => description.findAll(name).map(({ text }) => text.trim()));
  const cover = [title!.join(": "), authors!.join(", ")].filter(Boolean).join(", by ").replace(/\s+/g, " ");

  async function textOf(number: number): Promise<string> {
    const { path, type, isAside } = chapters[number - 1]!;
    const label = `[chapter=${number}: ${path}${isAside ? ", outside the reading order" : ""}]`;
    const text = /html|svg/.test(type) ? file.markdown(await pageOf(file, path)) : `[Left out: ${type}]`;
    return [number === 1 && cover && `[Book: ${cover}]\n`, label, text && `\n\n${text}`].filter(Boolean).join("");
  }
  return readSequence(file, { kind: "EPUB book", unit: "chapter", length: chapters.length, textOf });
}

/** The reading order, and then the pages that only links lead to. */
function chaptersOf(description: Element, resolve: (reference: string) => string): Chapter[] {
  const items = byAttribute(description.findAll("item"), "id");
  const spine = byAttribute(description.findAll("itemref"), "idref");
  const others = [...items].filter(([id, item]) => !spine.has(id) && item.attribute("media-type")?.includes("html"));
  return [...spine.keys(), ...others.map(([id]) => id)].map((id) => ({
    path: resolve(items.get(id)?.attribute("href") ?? id ?? ""),
    type: items.get(id)?.attribute("media-type") ?? "html",
    isAside: !spine.has(id) || spine.get(id)!.attribute("linear") === "no",
  }));
}

/** The page with its links as selectors, and its style sheets inside it, since books often set superscripts in CSS. */
async function pageOf(file: Package, path: string): Promise<string> {
  const page = (await file.text(path)).replace(REFERENCE, (_, start, _quote, reference) => {
    const target = file.resolve(reference, path);
    return `${start}"${target === path ? "#" : escaped(target)}"`;
  });
  const sheets = [...page.matchAll(STYLE_SHEET)].map(([, sheet]) => sheet!).filter((sheet) => file.has(sheet));
  const styles = new Map<string, string>();
  for (const sheet of sheets) styles.set(sheet, (await file.text(sheet).catch(file.survive)) ?? "");
  // An XML declaration is optional, and is what tells the lender that this is XHTML.
  return `<?xml?>${page.replace(STYLE_SHEET, (_, sheet) => `<style>${styles.get(sheet) ?? ""}</style>`)}`;
}
