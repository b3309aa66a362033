import type { IncomingMessage } from "node:http";
import { pipeline, type Transform } from "node:stream";
import { buffer } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import zlib from "node:zlib";
import { decodeZstd } from "../files/zstd.ts";
import { errorCode, formatBytes } from "../messages/words.ts";

type Bytes = AsyncIterable<Uint8Array>;
type Decoder = (packed: Bytes, signal: AbortSignal) => Bytes;

// The callback has nothing to do: a failure also ends the iteration.
const through =
  (create: () => Transform): Decoder =>
  (packed) =>
    pipeline(packed, create(), () => {});

async function* zstd(packed: Bytes, signal: AbortSignal): Bytes {
  const whole = await buffer(packed);
  // Each slice waits a turn, so that a body of countless tiny blocks cannot keep the deadline from firing.
  async function* stream(start?: number, end?: number): Bytes {
    yield await setImmediate(whole.subarray(start, end), { signal });
  }
  yield* decodeZstd({ size: whole.length, stream });
}

const DECODERS = new Map<string, Decoder>([
  ["gzip", through(zlib.createGunzip)],
  ["x-gzip", through(zlib.createGunzip)],
  ["deflate", through(zlib.createInflate)],
  ["br", through(zlib.createBrotliDecompress)],
  ["zstd", zstd],
]);

/** The body, decompressed. It is counted as it comes, since a server's Content-Length says nothing of a bomb. */
export async function* bodyOf(response: IncomingMessage, maxBytes: number, signal: AbortSignal): Bytes {
  const tooLarge = new Error(`the body is over the limit of ${formatBytes(maxBytes)} (inputBytes).`);
  if (Number(response.headers["content-length"]) > maxBytes) throw tooLarge;
  async function* counted(bytes: Bytes): Bytes {
    let size = 0;
    for await (const chunk of bytes) {
      size += chunk.length;
      if (size > maxBytes) throw tooLarge;
      yield chunk;
    }
  }

  // Servers put other words here too, such as a charset. Browsers ignore them.
  const words = response.headers["content-encoding"]?.toLowerCase().split(/\s*,\s*/) ?? [];
  const [coding, another] = words.filter((word) => DECODERS.has(word));
  if (another) throw new Error("the body is compressed more than once.");
  try {
    yield* coding ? counted(DECODERS.get(coding)!(counted(response), signal)) : counted(response);
  } catch (cause) {
    if (cause === tooLarge) throw cause;
    if (!coding || errorCode(cause) === "ECONNRESET") throw new Error("the connection broke before the body ended.");
    // zlib takes no bytes at all for a stream that was cut.
    if (response.readableDidRead) throw new Error(`the ${coding} body is damaged.`, { cause });
  }
}
