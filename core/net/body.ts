import type { IncomingMessage } from "node:http";
import { pipeline, type Transform } from "node:stream";
import zlib from "node:zlib";
import { errorCode } from "../paths.ts";
import { formatBytes } from "../text/words.ts";

const DECODERS = new Map<string, () => Transform>([
  ["gzip", zlib.createGunzip],
  ["x-gzip", zlib.createGunzip],
  ["deflate", zlib.createInflate],
  ["br", zlib.createBrotliDecompress],
  ["zstd", zlib.createZstdDecompress],
]);

/** The body, decompressed. It is counted as it comes, since a server's Content-Length says nothing of a bomb. */
export async function* bodyOf(response: IncomingMessage, maxBytes: number): AsyncIterable<Uint8Array> {
  const tooLarge = new Error(`the body is over the limit of ${formatBytes(maxBytes)} (inputBytes).`);
  if (Number(response.headers["content-length"]) > maxBytes) throw tooLarge;
  let size = 0;
  for await (const chunk of decompressed(response)) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge;
    yield chunk;
  }
}

async function* decompressed(response: IncomingMessage): AsyncIterable<Buffer> {
  // Servers put other words here too, such as a charset. Browsers ignore them.
  const words = response.headers["content-encoding"]?.toLowerCase().split(/\s*,\s*/) ?? [];
  const [coding, another] = words.filter((word) => DECODERS.has(word));
  if (another) throw new Error("the body is compressed more than once.");
  try {
    // The callback has nothing to do: a failure also ends the iteration.
    yield* coding ? pipeline(response, DECODERS.get(coding)!(), () => {}) : response;
  } catch (cause) {
    if (!coding || errorCode(cause) === "ECONNRESET") throw new Error("the connection broke before the body ended.");
    // zlib takes no bytes at all for a stream that was cut.
    if (response.readableDidRead) throw new Error(`the ${coding} body is damaged.`, { cause });
  }
}
