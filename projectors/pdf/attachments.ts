import type { Omission, Projection, Section, TextProjection } from "../../core/api.ts";
import { annotationsOf } from "./annotations.ts";
import type { Annotation, Pdf } from "./pdfjs.ts";

interface Attachment {
  /** What selects it: its name, after its page if it is pinned to one, and numbered if it is not the first so named. */
  readonly path: string;
  readonly name: string;
  bytes(): Promise<Uint8Array | null>;
}

const XFA_DATA = "xfa-data.xml";

function listed({ api }: Pdf, folder: string, files: readonly (readonly [id: string, name: string])[]): Attachment[] {
  const seen = new Map<string, number>();
  return files.map(([id, name]) => {
    seen.set(name, (seen.get(name) ?? 0) + 1);
    const path = folder + name + (seen.get(name)! > 1 ? `#${seen.get(name)}` : "");
    return { path, name, bytes: () => api.getAttachmentContent(id) };
  });
}

export async function attachmentsOfDocument(pdf: Pdf): Promise<Attachment[]> {
  const files = [...((await pdf.api.getAttachments()) ?? [])].map(([id, { filename }]) => [id, filename] as const);
  return listed(pdf, "", files);
}

export function attachmentsOfPage(pdf: Pdf, page: number, annotations: readonly Annotation[]): Attachment[] {
  const files = annotations.flatMap(({ data: { file, fileId } }) =>
    file && fileId ? [[fileId, file.filename] as const] : [],
  );
  return listed(pdf, `${page}/`, files);
}

export function offerAttachment({ path }: Attachment): Omission {
  return { what: "an attachment", part: `attachment=${path}` };
}

export const XFA_OMISSION: Omission = {
  what: "its XFA form, which Adobe's viewer shows in place of these pages. Its data",
  part: `attachment=${XFA_DATA}`,
};

/** The document's own, those pinned to these pages, and the data of an XFA form. */
async function attachmentsOf(pdf: Pdf, pages: readonly number[]): Promise<Attachment[]> {
  const all = await attachmentsOfDocument(pdf);
  for (const page of pages) {
    // A page that cannot be parsed is named when it is read.
    const annotations = await pdf.parser
      .getPage(page - 1)
      .then((parsed) => annotationsOf(pdf, parsed))
      .catch(() => []);
    all.push(...attachmentsOfPage(pdf, page, annotations));
  }
  const xfa = pdf.parser.xfaData;
  const bytes = async (): Promise<Uint8Array> => Buffer.from(xfa!.get("datasets") ?? [...xfa!.values()].join(""));
  return xfa ? [...all, { path: XFA_DATA, name: XFA_DATA, bytes }] : all;
}

function everyAttachmentOf(pdf: Pdf): Promise<Attachment[]> {
  return attachmentsOf(
    pdf,
    Array.from({ length: pdf.api.numPages }, (_, index) => index + 1),
  );
}

export async function* attachmentSections(pdf: Pdf): AsyncIterable<Section> {
  for (const attachment of await everyAttachmentOf(pdf)) {
    const [part, bytes] = [`attachment=${attachment.path}`, await attachment.bytes().catch(() => null)];
    yield bytes ? { part, inner: { name: attachment.name, bytes } } : { part, skipped: "damaged" };
  }
}

/** Hands core the attachment that `selector` starts with, and the rest of the selector. */
export async function openAttachment(pdf: Pdf, selector: string): Promise<Projection> {
  const page = /^(\d+)\//.exec(selector)?.[1];
  const all = await attachmentsOf(pdf, page ? [Number(page)] : []);
  const found = all.find(({ path }) => selector === path) ?? all.find(({ path }) => selector.startsWith(`${path}:`));
  if (!found) throw new Error(`no attachment ${selector}. It has ${all.map(({ path }) => path).join(", ") || "none"}.`);
  const bytes = await found.bytes();
  if (!bytes) throw new Error(`it names ${found.name}, but does not hold it.`);
  return { inner: { name: found.name, bytes, part: selector.slice(found.path.length + 1) || undefined } };
}

export async function listAttachments(pdf: Pdf): Promise<TextProjection> {
  const paths = (await everyAttachmentOf(pdf)).map(({ path }) => path);
  if (paths.length === 0) throw new Error("it has no attachments.");
  return { kind: "pdf attachments, each opened by attachment=NAME", text: paths.join("\n") };
}
