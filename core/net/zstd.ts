import { randomBytes } from "node:crypto";
import { buffer } from "node:stream/consumers";
import zlib from "node:zlib";

/**
 * Node's decoder stops after one frame, and takes a frame that was cut for a whole one. So frames are decoded in turn,
 * with one of our own behind them: its text comes out only if all before it were whole.
 */
export async function* decodeZstd(packed: AsyncIterable<Uint8Array>, signal: AbortSignal): AsyncIterable<Buffer> {
  // It repeats so that it is compressed: stored as it is, it could come out as the rest of a cut block.
  const mark = Buffer.alloc(256, randomBytes(8));
  let rest = Buffer.concat([await buffer(packed), zlib.zstdCompressSync(mark)]);
  let held = Buffer.alloc(0);
  while (rest.length > 0) {
    signal.throwIfAborted();
    const decoder = zlib.createZstdDecompress();
    for await (const chunk of decoder.end(rest)) {
      const text = Buffer.concat([held, chunk]);
      held = text.subarray(-mark.length);
      yield text.subarray(0, -mark.length);
    }
    rest = rest.subarray(decoder.bytesWritten || rest.length);
  }
  if (!held.equals(mark)) throw new Error("unexpected end of file");
}
