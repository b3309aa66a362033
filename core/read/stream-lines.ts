import { StringDecoder } from "node:string_decoder";
import { loadIconv, UTF8 } from "../files/encoding.ts";
import type { Page } from "../text/page.ts";

const LF = 10;

export async function* toUtf8(chunks: AsyncIterable<Buffer>, encoding: string): AsyncIterable<Buffer> {
  if (encoding === UTF8) return yield* chunks;
  const decoder = (await loadIconv()).getDecoder(encoding, { stripBOM: false });
  for await (const chunk of chunks) yield Buffer.from(decoder.write(chunk));
  yield Buffer.from(decoder.end() ?? "");
}

/**
 * Fills a page from UTF-8 in flat memory: lines before it are counted, not decoded, and nothing after it is read.
 * Returns the line count if the text ended, and whether it began with a BOM.
 */
export async function streamLines(
  chunks: AsyncIterable<Buffer>,
  page: Page,
): Promise<{ lineCount?: number; bom: boolean }> {
  const decoder = new StringDecoder("utf8");
  let line = 1;
  let bom: boolean | undefined;
  let lineBegun = false;
  // The wanted line so far, and how many of its characters before the wanted column have gone by.
  let text = "";
  let skipped = 0;

  const take = (piece: string): void => {
    const skip = Math.min(piece.length, page.column - 1 - skipped);
    skipped += skip;
    text += piece.slice(skip);
  };

  for await (const chunk of chunks) {
    let at = 0;
    if (bom === undefined && chunk.length > 0) {
      bom = chunk.toString("hex", 0, 3) === "efbbbf";
      if (bom) at = 3;
    }
    while (at < chunk.length) {
      if (page.wanted === Infinity) return { bom: bom === true };
      const newline = chunk.indexOf(LF, at);
      lineBegun = newline < 0;
      const end = lineBegun ? chunk.length : newline;
      if (line === page.wanted) {
        take(decoder.write(chunk.subarray(at, end)));
        if (!lineBegun) {
          take(decoder.end());
          const crlf = text.endsWith("\r");
          page.add(crlf ? text.slice(0, -1) : text, crlf ? "\r\n" : "\n");
          [text, skipped] = ["", 0];
        } else if (text.length > page.layout.bytes + 1) {
          page.add(text, "");
          return { bom: bom === true };
        }
      }
      if (!lineBegun) line++;
      at = end + 1;
    }
  }
  if (lineBegun && line === page.wanted) {
    take(decoder.end());
    page.add(text, "");
  }
  return { lineCount: lineBegun ? line : line - 1, bom: bom === true };
}
