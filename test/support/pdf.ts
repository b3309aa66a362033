import { pdf } from "../../projectors/pdf/index.ts";
import projectPdf from "../../projectors/pdf/unpdf.ts";
import { buildPdf } from "./writers/pdf-writer.ts";

/** The projection of a page that draws `content`. The parser runs in this process, for speed. */
export function projectPage(content, { entries, part, ...extras } = {}) {
  const bytes = new Uint8Array(buildPdf([{ content: [content].flat(3).join("\n"), entries }], extras));
  const input = { size: bytes.length, part, bounds: pdf().bounds, bytes: async () => bytes.slice() };
  return projectPdf({ ...input, stream: () => [bytes] });
}

export async function pageText(content, extras) {
  return (await projectPage(content, extras)).text.replace("[page 1]\n", "");
}

/** The text of a page that draws these in order. */
export const textOf = (...content) => pageText(content);
