import { extractOutline } from "unpdf";
import type { Input, Omission, Projection, TextProjection } from "../../core/api.ts";
import {
  attachmentsOfDocument,
  listAttachments,
  offerAttachment,
  openAttachment,
  XFA_OMISSION,
} from "./attachments.ts";
import { DamagedError, LockedError, rethrow, withTruncationCheck } from "./errors.ts";
import type { PdfBounds } from "./options.ts";
import { type Pages, showPages, viewOf } from "./pages.ts";
import { decodeString, lookUp, openPdf, type Pdf } from "./pdfjs.ts";
import { readLinks, readPage } from "./read-page.ts";
import { oneLine, tidy } from "./tidy.ts";

type Bookmarks = Awaited<ReturnType<typeof extractOutline>>;

/** The default engine. It runs isolated. */
export default async function project(input: Input<PdfBounds>): Promise<Projection> {
  const attachment = /^attachment=(.+)/s.exec(input.part ?? "")?.[1];
  if (attachment) return openAttachment(await open(input), attachment);
  return withTruncationCheck(input, async () => {
    const pdf = await open(input);
    if (input.part === "outline") return showOutline(pdf);
    if (input.part === "attachments") return listAttachments(pdf);
    const projection = await showPages(await pagesOf(pdf, input.part), input);
    // What belongs to the whole file is named with its first page.
    if (input.part && !/^pages?=1\b/.test(input.part)) return projection;
    const rest = await besidesPages(pdf, projection.text).catch(() => [
      { what: "whatever it holds besides pages: that is damaged" },
    ]);
    return { ...projection, omissions: [...(projection.omissions ?? []), ...rest] };
  });
}

export async function open(input: Input): Promise<Pdf> {
  return openPdf(await input.bytes())
    .catch(explain)
    .catch((error) => rethrow(input, error));
}

function explain(error: Error): never {
  throw error.name === "PasswordException" ? new LockedError() : new DamagedError(error.message);
}

export async function pagesOf(pdf: Pdf, part?: string): Promise<Pages> {
  const { api } = pdf;
  const [layers, labels] = await Promise.all([api.getOptionalContentConfig(), api.getPageLabels()]).catch(explain);
  const view = viewOf(part);
  const showsLayer = (layer: object): boolean => view === "layers" || layers.isVisible(layer);
  const read = view === "links" ? readLinks : readPage;
  return { total: api.numPages, labels, read: (page) => read(pdf, page, showsLayer).catch(explain) };
}

async function besidesPages(pdf: Pdf, shown: string): Promise<Omission[]> {
  const { root, trailer } = pdf.parser.xref;
  const title = oneLine(decodeString(lookUp(trailer, "Info", "Title")) ?? "");
  const omissions: Omission[] = [];
  if (title && !oneLine(shown).includes(title)) omissions.push({ what: `its title, "${title}"` });
  if (lookUp(root, "Outlines", "First")) omissions.push({ what: "bookmarks", part: "outline" });
  if (lookUp(root, "AcroForm", "XFA")) omissions.push(XFA_OMISSION);
  if (lookUp(root, "Names", "JavaScript")) omissions.push({ what: "whatever its scripts would show" });
  if (lookUp(root, "Collection"))
    omissions.push({ what: "the documents of this portfolio, which are its attachments" });
  const attachments = await attachmentsOfDocument(pdf);
  if (attachments.length <= 3) return [...omissions, ...attachments.map(offerAttachment)];
  return [...omissions, { what: `${attachments.length} attachments`, part: "attachments" }];
}

async function showOutline({ api }: Pdf): Promise<TextProjection> {
  const linesOf = (bookmarks: Bookmarks, indent: string): string[] =>
    bookmarks.flatMap(({ title, targetPageNumber, items }) => [
      `${indent}${oneLine(title)}\t${targetPageNumber ?? ""}`,
      ...linesOf(items, `${indent} `),
    ]);
  const lines = linesOf(await extractOutline(api).catch(explain), "");
  if (lines.length === 0) throw new Error(`it has no bookmarks. Send page=1-${api.numPages}.`);
  return { kind: "pdf bookmarks, each with its page=N", text: tidy(lines.join("\n")) };
}
