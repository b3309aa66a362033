import { PassThrough, pipeline } from "node:stream";
import zlib from "node:zlib";
import { loadZstd } from "../../core/api.ts";
import { bytesAt, type Chunks, cutShort, damaged, type Span, slice } from "./bytes.ts";
import { xz } from "./xz.ts";

export type Codec = (packed: Span) => Chunks;

// zlib's default of 16 KiB spends more time between threads than on decoding.
const chunkSize = 256 << 10;
/** Setting up a stream costs more than inflating this much, which gives 16 MiB at most. */
const SMALL_BYTES = 16 << 10;

const BZIP2_END = bitsOf(Buffer.from("177245385090", "hex"));
/** Far more than tar's blocks of 10 KiB. */
const MAX_PADDING_BYTES = 2 << 20;

/** The codec whose signature starts `head`. */
export function codecOf(head: Buffer): Codec | undefined {
  const start = head.toString("hex", 0, 6);
  if (start.startsWith("1f8b")) return gzip;
  if (start.startsWith("425a68")) return bzip2;
  if (start === "fd377a585a00") return xz;
  return /^(28b52ffd|5.2a4d18)/.test(start) ? zstd : undefined;
}

export async function* deflate(packed: Span): Chunks {
  if (packed.size > SMALL_BYTES) return yield* through("deflate", packed, zlib.createInflateRaw({ chunkSize }));
  try {
    yield zlib.inflateRawSync(await bytesAt(packed, 0, packed.size));
  } catch (error) {
    throw explained("deflate", error);
  }
}

const gzip: Codec = (packed) => through("gzip", packed, zlib.createGunzip({ chunkSize }));

export async function* bzip2(packed: Span): Chunks {
  const { default: unbzip2 } = await import("unbzip2-stream");
  yield* through("bzip2", slice(packed, 0, await unpaddedSize(packed)), unbzip2());
}

/**
 * The tar of macOS pads what it writes to a pipe with zeros, which unbzip2-stream takes for damage. The data itself may
 * end in zeros, so its end is found by its mark, which can start at any bit and is followed by a 32-bit checksum.
 */
async function unpaddedSize(bzip2: Span): Promise<number> {
  const start = Math.max(0, bzip2.size - MAX_PADDING_BYTES);
  const tail = await bytesAt(bzip2, start, MAX_PADDING_BYTES);
  const from = Math.max(0, tail.findLastIndex(Boolean) - 10);
  const mark = bitsOf(tail.subarray(from, from + 12)).lastIndexOf(BZIP2_END);
  return mark < 0 ? bzip2.size : Math.min(bzip2.size, start + from + Math.ceil((mark + BZIP2_END.length + 32) / 8));
}

function bitsOf(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(2).padStart(8, "0")).join("");
}

export async function* zstd(packed: Span): Chunks {
  const { decodeZstd } = await loadZstd();
  try {
    yield* decodeZstd(packed, { chunkSize, params: { [zlib.constants.ZSTD_d_windowLogMax]: 31 } });
  } catch (error) {
    throw explained("zstd", error);
  }
}

async function* through(format: string, packed: Span, decoder: NodeJS.ReadWriteStream): Chunks {
  try {
    // unbzip2-stream's stream is too old to iterate, hence the last stage. Errors arrive there too.
    yield* pipeline(packed.stream(), decoder, new PassThrough(), () => {});
  } catch (error) {
    throw explained(format, error);
  }
}

function explained(format: string, error: unknown): Error {
  const { code, message } = error as NodeJS.ErrnoException;
  // unbzip2-stream reads past the end of cut data, and its messages, which have no code, are jokes.
  if (code === "Z_BUF_ERROR" || error instanceof TypeError) return cutShort(format);
  return damaged(format, code ? message : "it does not decode");
}
