import { fileURLToPath } from "node:url";
import { extractOutline, getDocumentProxy } from "unpdf";
import type { PDFDocumentProxy } from "unpdf/pdfjs";
import type { Input, TextProjection } from "../../core/api.ts";
import { commentsOf, fieldsOf } from "./annotations.ts";
import { DamagedError, LockedError, withTruncationCheck } from "./errors.ts";
import { layOut } from "./layout.ts";
import type { PdfBounds } from "./options.ts";
import { showPages } from "./pages.ts";
import { spansOf } from "./spans.ts";
import { tidy } from "./tidy.ts";

type Bookmarks = Awaited<ReturnType<typeof extractOutline>>;

/** Adobe's character maps, which CJK fonts name and do not embed. PDF.js wants a final slash on every system. */
const CMAPS = `${fileURLToPath(new URL("./cmaps", import.meta.url))}/`;

/** The default engine. It runs isolated. */
export default function project(input: Input<PdfBounds>): Promise<TextProjection> {
  return withTruncationCheck(input, async () => {
    const options = { verbosity: 0, useSystemFonts: false, cMapUrl: CMAPS, cMapPacked: true };
    const document = await getDocumentProxy(await input.bytes(), options).catch(explain);
    if (input.part === "outline") return showOutline(document);
    const text = (page: number): Promise<string> => textOf(document, page).catch(explain);
    const projection = await showPages({ total: document.numPages, text }, input);
    const offersOutline = !input.part && projection.next && (await document.getOutline().catch(() => null))?.length;
    if (!offersOutline) return projection;
    return { ...projection, omissions: [...(projection.omissions ?? []), { what: "bookmarks", part: "outline" }] };
  });
}

function explain(error: Error): never {
  throw error.name === "PasswordException" ? new LockedError() : new DamagedError(error.message);
}

async function textOf(document: PDFDocumentProxy, number: number): Promise<string> {
  const page = await document.getPage(number);
  const [content, annotations] = await Promise.all([page.getTextContent(), page.getAnnotations()]);
  const spans = spansOf({ ...content, items: [...content.items, ...fieldsOf(annotations)] });
  return tidy([...spans.map(layOut), commentsOf(annotations).join("\n")].join("\n\n"));
}

async function showOutline(document: PDFDocumentProxy): Promise<TextProjection> {
  const linesOf = (bookmarks: Bookmarks, indent: string): string[] =>
    bookmarks.flatMap(({ title, targetPageNumber, items }) => [
      `${indent}${title.replace(/\s+/g, " ").trim()}\t${targetPageNumber ?? ""}`,
      ...linesOf(items, `${indent} `),
    ]);
  const lines = linesOf(await extractOutline(document).catch(explain), "");
  if (lines.length === 0) throw new Error(`it has no bookmarks. Send page=1-${document.numPages}.`);
  return { kind: "pdf bookmarks, each with its page=N", text: tidy(lines.join("\n")) };
}
