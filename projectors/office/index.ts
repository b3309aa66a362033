import type { Options, Projector } from "../../core/api.ts";
import type { OfficeBounds } from "./bounds.ts";

export type { OfficeBounds };

const OPEN_XML = "application/vnd.openxmlformats-officedocument";

export const EXTENSIONS =
  ".docx .docm .dotx .dotm .xlsx .xlsm .xltx .xltm .pptx .pptm .potx .potm .ppsx .ppsm .epub".split(" ");

const MEDIA_TYPES = [
  ...["document", "template"].map((kind) => `${OPEN_XML}.wordprocessingml.${kind}`),
  ...["sheet", "template"].map((kind) => `${OPEN_XML}.spreadsheetml.${kind}`),
  ...["presentation", "template", "slideshow"].map((kind) => `${OPEN_XML}.presentationml.${kind}`),
  "application/epub+zip",
];

const COMPOUND_FILE = "d0cf11e0";

/** Word documents, Excel workbooks, PowerPoint presentations and EPUB books, as their viewers show them. */
export function office(options?: Options<OfficeBounds>): Projector<OfficeBounds> {
  return {
    name: "office",
    api: 1,
    summary: "Office, EPUB",
    match: {
      extensions: EXTENSIONS,
      mediaTypes: MEDIA_TYPES,
      // The name of a zip's first member lies at this offset.
      magic: ["[Content_Types].xml", "mimetypeapplication/epub+zip"].map((bytes) => ({ offset: 30, bytes })),
    },
    // A member's name may end like a line selection, so core takes one off only after our own parts.
    parts: {
      pattern: /^(?!((sheet|formulas|slide|chapter)=.*|full|outline):[\d ,+@-]+$)/s,
      forms: "sheet=NAME?row=N, slide=N-M, chapter=N-M, outline, MEMBER",
    },
    bounds: {
      inputBytes: 1 << 30,
      outputBytes: 16 << 20,
      timeoutMs: 30_000,
      memoryBytes: 1 << 30,
      batchBytes: 40 << 10,
      previewRows: 20,
      chartPoints: 100,
    },
    options,
    checks: {
      container: ({ head }) =>
        Buffer.from(head).toString("hex", 0, 4) === COMPOUND_FILE
          ? "it is encrypted, or in the old .doc, .xls or .ppt format. It needs saving again, with no password."
          : undefined,
    },
    project: (_input, { isolate }) => isolate(new URL("./project.ts", import.meta.url)),
    scan: ({ part }, { isolate }) => (part === "outline" ? undefined : isolate(new URL("./scan.ts", import.meta.url))),
  };
}
