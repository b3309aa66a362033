import { crc32 } from "node:zlib";
import { formatBytes } from "../../core/api.ts";
import { bytesAt, type Chunks, cutShort, damaged, type Span } from "./bytes.ts";

const STREAM_HEADER_BYTES = 12;
const MAX_BLOCK_HEADER_BYTES = 1024;
const LZMA2 = 0x21;
/** The largest dictionary that the library takes, and how a header spells that size. */
const DICTIONARY = { bytes: 64 << 20, code: 28 };
/** The library gives only the numbers of XZ Embedded's errors. */
const ERRORS = { memoryLimit: 4, options: 6, cutShort: 8 };

export async function* xz(packed: Span): Chunks {
  const { XzReadableStream } = (await import("xz-decompress")).default;
  const head = await bytesAt(packed, 0, STREAM_HEADER_BYTES + MAX_BLOCK_HEADER_BYTES);
  const shrunk = shrinkDictionary(head.subarray(STREAM_HEADER_BYTES));
  const rest = packed.stream(head.length)[Symbol.asyncIterator]();
  // Bun 1.3 lacks ReadableStream.from.
  const source = new ReadableStream<Uint8Array>({
    start: (controller) => controller.enqueue(head),
    async pull(controller) {
      const { done, value } = await rest.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
  });
  let size = 0;
  try {
    for await (const chunk of new XzReadableStream(source)) {
      size += chunk.length;
      yield chunk;
    }
  } catch (error) {
    const code = Number(/error code (\d+)/.exec(String(error))?.[1]);
    if (!code) throw error;
    if (code === ERRORS.cutShort) throw cutShort("xz");
    // The chunk in which it failed is not counted, hence the margin.
    const outgrown = code === ERRORS.memoryLimit || (shrunk && size > DICTIONARY.bytes - (1 << 20));
    if (!outgrown && code !== ERRORS.options) throw damaged("xz", "it does not decode");
    const what = outgrown ? `a dictionary over ${formatBytes(DICTIONARY.bytes)}` : "a filter or a SHA-256 check";
    throw new Error(`this xz data uses ${what}, which only xz itself can unpack.`);
  }
}

/**
 * Lowers the dictionary that the first block asks for, in place. Data never looks back past its own start, so a
 * smaller file decodes the same. In a larger one, a look back that is too far is an error, never a wrong byte.
 */
function shrinkDictionary(block: Buffer): boolean {
  const end = (block[0] ?? 0) * 4;
  if (end === 0 || end + 4 > block.length || crc32(block.subarray(0, end)) !== block.readUInt32LE(end)) return false;
  // LZMA2 is the last filter, and its one byte of options is followed only by padding.
  const at = block.subarray(0, end).findLastIndex((byte) => byte !== 0);
  if (block[at - 2] !== LZMA2 || block[at - 1] !== 1 || block[at]! <= DICTIONARY.code) return false;
  block[at] = DICTIONARY.code;
  block.writeUInt32LE(crc32(block.subarray(0, end)), end);
  return true;
}
