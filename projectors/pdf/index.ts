import { lazy, type Projector } from "../../core/api.ts";
import type { PdfBounds, PdfOptions } from "./options.ts";

export type { PdfBounds, PdfOptions };

const loadPoppler = lazy(() => import("./poppler.ts"));

/** The text of a PDF, page by page, or a page as an image. */
export function pdf(options?: PdfOptions): Projector<PdfBounds> {
  const usesPoppler = options?.engine === "pdftotext";
  // Poppler's programs print only the pages' text.
  const byPoppler = (part = "page"): boolean => usesPoppler && part.startsWith("page");
  return {
    name: "pdf",
    api: 1,
    summary: "PDF (page=3-5, image=3)",
    match: { extensions: [".pdf"], mediaTypes: ["application/pdf"], magic: ["%PDF-"] },
    parts: {
      pattern:
        /^(outline|links|layers|attachments|attachment=.+|image=\d+\.\d+|(pages?|image|links|layers)=\d+(-\d*)?(, ?\d+(-\d*)?)*)$/,
      forms: "page=3-5, image=3, outline, links=3-5, attachment=NAME",
    },
    bounds: {
      inputBytes: 256 << 20,
      outputBytes: 2 << 20,
      timeoutMs: 30_000,
      memoryBytes: 1 << 30,
      pages: 50,
      batchBytes: 32 << 10,
    },
    checks: {
      header: ({ head }) => (Buffer.from(head).includes("%PDF-") ? undefined : "not a PDF: it has no %PDF- header."),
    },
    needs: usesPoppler ? { programs: ["pdftotext", "pdfinfo"] } : undefined,
    options,
    optionSchemas: { engine: { enum: ["unpdf", "pdftotext"] } },
    async project(input, context) {
      if (input.part?.startsWith("image=")) return context.isolate(new URL("./image.ts", import.meta.url));
      if (byPoppler(input.part)) return (await loadPoppler()).projectWithPoppler(input, context);
      return context.isolate(new URL("./unpdf.ts", import.meta.url));
    },
    scan(input, context) {
      if (/^(outline|attachment|image)/.test(input.part ?? "")) return undefined;
      if (!byPoppler(input.part)) return context.isolate(new URL("./unpdf-scan.ts", import.meta.url));
      return (async function* () {
        yield* (await loadPoppler()).scanWithPoppler(input, context);
      })();
    },
  };
}
