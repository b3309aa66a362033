import { pdf } from "../../projectors/pdf/index.ts";
import projectPdf from "../../projectors/pdf/unpdf.ts";
import { buildPdf, textAt } from "./writers/pdf-writer.ts";

export const LOCKED_PDF = buildPdf([{ content: textAt(50, 50, "secret") }], {
  objects: [`<</Filter/Standard/V 1/R 2/P -4/O<${"ab".repeat(32)}>/U<${"cd".repeat(32)}>>>`],
  trailer: "/Encrypt 3 0 R/ID[<00><00>]",
});

export function inputOf(file, part) {
  return {
    size: file.length,
    part,
    bounds: pdf().bounds,
    bytes: async () => new Uint8Array(file),
    stream: () => [file],
  };
}

/** The projection of a page that draws `content`. The parser runs in this process, for speed. */
export function projectPage(content, { entries, part, ...extras } = {}) {
  return projectPdf(inputOf(buildPdf([{ content: [content].flat(Infinity).join("\n"), entries }], extras), part));
}

export async function pageText(content, extras) {
  return (await projectPage(content, extras)).text.replace("[page 1]\n", "");
}

/** The text of a page that draws these in order. */
export const textOf = (...content) => pageText(content);
