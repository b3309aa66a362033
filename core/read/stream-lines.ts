import { StringDecoder } from "node:string_decoder";
import type { Page } from "../address/page.ts";
import { fromEnd, type Selection } from "../address/selection.ts";
import { loadIconv, UTF8 } from "../files/encoding.ts";
import { readChunks } from "../files/input.ts";
import type { Source } from "../files/source.ts";
import type { ReadContext } from "./result.ts";

const [LF, CR] = [10, 13];

/** A byte of a text, and the line that it is in. */
export interface Mark {
  readonly byte: number;
  readonly line: number;
}

const START: Mark = { byte: 0, line: 1 };

/** Files such as those in /proc have content but a size of zero. */
export function isSizeless({ size, head }: Source): boolean {
  return size === 0 && head.length > 0;
}

/** A text source as UTF-8, with LF for lines that end in CR alone. */
export async function* chunksOf(
  source: Source,
  { registry, signal }: Omit<ReadContext, "selector">,
  start = 0,
  reused?: Buffer,
): AsyncIterable<Buffer> {
  const end = isSizeless(source) ? registry.setup.bounds.unpackedBytes : source.size;
  const from = (byte: number) => toUtf8(readChunks(source.handle!.fd, byte, end, signal, reused), source.encoding);
  const endsInCr = source.head.includes(CR) && !(await hasLf(from(0)));
  for await (const chunk of from(start)) {
    if (endsInCr) for (let at = chunk.indexOf(CR); at >= 0; at = chunk.indexOf(CR, at)) chunk[at] = LF;
    yield chunk;
  }
}

async function hasLf(chunks: AsyncIterable<Buffer>): Promise<boolean> {
  for await (const chunk of chunks) if (chunk.includes(LF)) return true;
  return false;
}

/** Numbers a selection of last lines, by counting them all, and gives a place before it from which to read again. */
export async function resolveTail(
  source: Source,
  given: Selection,
  context: ReadContext,
): Promise<{ selection: Selection; mark: Mark }> {
  if (!given.tail) return { selection: given, mark: START };
  const marks: Mark[] = [];
  let { byte, line } = START;
  let lineBegun = false;
  // Fresh buffers would cost more than the counting does.
  for await (const chunk of chunksOf(source, context, 0, Buffer.allocUnsafe(Math.min(source.size + 4096, 1 << 20)))) {
    marks.push({ byte, line });
    line += countNewlines(chunk);
    byte += chunk.length;
    if (chunk.length > 0) lineBegun = chunk.at(-1) !== LF;
  }
  const selection = fromEnd(given, lineBegun ? line : line - 1);
  const mark = marks.findLast(({ line }) => line < selection.ranges[0]![0]);
  return { selection, mark: (source.encoding === UTF8 && mark) || START };
}

function countNewlines(chunk: Buffer): number {
  let newlines = 0;
  for (let at = chunk.indexOf(LF); at >= 0; at = chunk.indexOf(LF, at + 1)) newlines++;
  return newlines;
}

async function* toUtf8(chunks: AsyncIterable<Buffer>, encoding: string): AsyncIterable<Buffer> {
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
  mark = START,
): Promise<{ lineCount?: number; bom: boolean }> {
  const decoder = new StringDecoder("utf8");
  let { line } = mark;
  let bom = mark.byte > 0 ? false : undefined;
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
