import type { Options, Projector } from "pi-splice";
import type { OfficeBounds } from "./bounds.ts";

export type { OfficeBounds };

const OFFICE = "application/vnd.openxmlformats-officedocument";
const FORMATS = [
  { extension: ".docx", type: `${OFFICE}.wordprocessingml.document`, module: "./document.ts" },
  { extension: ".xlsx", type: `${OFFICE}.spreadsheetml.sheet`, module: "./workbook.ts" },
  { extension: ".pptx", type: `${OFFICE}.presentationml.presentation`, module: "./presentation.ts" },
  { extension: ".epub", type: "application/epub+zip", module: "./book.ts" },
];

/** Word documents and EPUB books as Markdown, Excel workbooks by sheet, and PowerPoint presentations by slide. */
export default function office(options?: Options<OfficeBounds>): Projector<OfficeBounds> {
  return {
    name: "office",
    api: 1,
    summary: "docx, xlsx, pptx, epub",
    // No magic: these files start as any zip does.
    match: { extensions: FORMATS.map(({ extension }) => extension), mediaTypes: FORMATS.map(({ type }) => type) },
    // Excel allows neither ":" nor "?" in a sheet's name.
    parts: {
      pattern: /^(sheet=[^:?]+(\?row=\d+)?|slide=\d+(-\d+)?|chapter=\d+|(chapter=\d+:)?full(=\d+)?)$/,
      forms: "sheet=NAME, sheet=NAME?row=N, slide=N-M, chapter=N",
    },
    bounds: {
      inputBytes: 64 << 20,
      outputBytes: 2 << 20,
      timeoutMs: 30_000,
      memoryBytes: 1 << 30,
      previewRows: 20,
      batchBytes: 40 << 10,
    },
    options,
    checks: {
      container({ head }) {
        const start = Buffer.from(head.subarray(0, 4)).toString("hex");
        if (start === "d0cf11e0") return "it is encrypted, or in the old .doc, .xls or .ppt format. Save a plain copy.";
        return start.startsWith("504b") ? undefined : "it is not an Office file or an EPUB.";
      },
    },
    project({ name, mediaType }, { isolate }) {
      const format =
        FORMATS.find(({ type }) => mediaType?.startsWith(type)) ??
        FORMATS.find(({ extension }) => name.toLowerCase().endsWith(extension));
      // Each reader unpacks the file in memory, so a bomb must not run in Pi's process.
      return format && isolate(new URL(format.module, import.meta.url));
    },
  };
}
