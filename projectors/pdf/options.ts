import type { Options, ReadBounds } from "../../core/api.ts";

export interface PdfBounds extends ReadBounds {
  /** One read ends after this many pages, or with the page that takes its text past `batchBytes`. */
  readonly pages: number;
  readonly batchBytes: number;
}

export interface PdfOptions extends Options<PdfBounds> {
  /** `pdftotext` needs poppler installed. */
  readonly engine?: "unpdf" | "pdftotext";
}
