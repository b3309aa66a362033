import type { Options, Projector } from "pi-splice";
import type { OfficeBounds } from "./bounds.ts";

export type { OfficeBounds };

const WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";
const EXCEL = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

/** Word documents as Markdown, and Excel workbooks by sheet. */
export default function office(options?: Options<OfficeBounds>): Projector<OfficeBounds> {
  return {
    name: "office",
    api: 1,
    summary: "docx, xlsx",
    // No magic: these files start as any zip does.
    match: { extensions: [".docx", ".xlsx"], mediaTypes: [WORD, EXCEL] },
    // Excel allows neither ":" nor "?" in a sheet's name.
    parts: { pattern: /^sheet=[^:?]+(\?row=\d+)?$/, forms: "sheet=NAME, sheet=NAME?row=N" },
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
        if (start === "d0cf11e0") return "it is encrypted, or in the old .doc or .xls format. Save a plain copy.";
        return start.startsWith("504b") ? undefined : "it is not an Office file.";
      },
    },
    project({ name, mediaType }, { isolate }) {
      const isWorkbook = mediaType?.startsWith(EXCEL) || name.toLowerCase().endsWith(".xlsx");
      // Both libraries unpack the whole file in memory, so a bomb must not run in Pi's process.
      return isolate(new URL(isWorkbook ? "./workbook.ts" : "./document.ts", import.meta.url));
    },
  };
}
