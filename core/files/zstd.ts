import { pipeline } from "node:stream";
import { buffer } from "node:stream/consumers";
import zlib from "node:zlib";
import type { Input } from "../contract/reading.ts";

type Span = Pick<Input, "size" | "stream">;

const FRAME = 0xfd2fb528;
const SKIPPABLE_FRAME = 0x184d2a5;

/**
 * Decodes every frame, and fails with zlib's codes. Node's decoder stops after one frame and takes a cut frame for a
 * whole one, so the frames are measured here.
 */
export async function* decodeZstd(packed: Span, options?: zlib.ZstdOptions): AsyncIterable<Uint8Array> {
  for (let start = 0; start < packed.size; ) {
    const header = await buffer(packed.stream(start, start + 8));
    // The tar of macOS pads what it writes to a pipe with zeros.
    if (start > 0 && header[0] === 0 && (await isZeros(packed.stream(start)))) return;
    const end = await endOfFrame(packed, start, header);
    if (end > packed.size) throw Object.assign(new Error("unexpected end of file"), { code: "Z_BUF_ERROR" });
    // The callback has nothing to do: a failure also ends the iteration.
    yield* pipeline(packed.stream(start, end), zlib.createZstdDecompress(options), () => {});
    start = end;
  }
}

/** Follows the headers of RFC 8878. A cut frame ends past the data. Other bytes are left for zlib to refuse. */
async function endOfFrame(packed: Span, start: number, header: Buffer): Promise<number> {
  if (header.length < 8) return Infinity;
  if (header.readUInt32LE() >>> 4 === SKIPPABLE_FRAME) return start + 8 + header.readUInt32LE(4);
  if (header.readUInt32LE() !== FRAME) return packed.size;
  const flags = header[4]!;
  const singleSegment = (flags >> 5) & 1;
  let end = start + 6 - singleSegment + [0, 1, 2, 4][flags & 3]! + [singleSegment, 2, 4, 8][flags >> 6]!;
  while (end + 3 <= packed.size) {
    const block = (await buffer(packed.stream(end, end + 3))).readUIntLE(0, 3);
    const isOneRepeatedByte = (block & 6) === 2;
    end += 3 + (isOneRepeatedByte ? 1 : block >> 3);
    if (block & 1) return end + (flags & 4 ? 4 : 0);
  }
  return Infinity;
}

async function isZeros(chunks: AsyncIterable<Uint8Array>): Promise<boolean> {
  for await (const chunk of chunks) if (chunk.some(Boolean)) return false;
  return true;
}
