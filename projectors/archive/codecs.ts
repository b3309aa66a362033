import { PassThrough, pipeline } from "node:stream";
import zlib from "node:zlib";
import { bytesAt, type Chunks, cutShort, damaged, type Span, slice } from "./bytes.ts";
import { xz } from "./xz.ts";

export type Codec = (packed: Span) => Chunks;

// zlib's default of 16 KiB spends more time between threads than on decoding.
const chunkSize = 256 << 10;
/** Setting up a stream costs more than inflating this much, which gives 16 MiB at most. */
const SMALL_BYTES = 16 << 10;

const ZSTD_FRAME = 0xfd2fb528;
const ZSTD_SKIPPABLE_FRAME = 0x184d2a5;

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
  yield* through("bzip2", packed, unbzip2());
}

/** Node stops after one frame and takes a cut frame for a whole one, so the frames are measured here. */
export async function* zstd(packed: Span): Chunks {
  const params = { [zlib.constants.ZSTD_d_windowLogMax]: 31 };
  for (let start = 0; start < packed.size; ) {
    const size = await zstdFrameSize(slice(packed, start, packed.size - start));
    if (start + size > packed.size) throw cutShort("zstd");
    yield* through("zstd", slice(packed, start, size), zlib.createZstdDecompress({ chunkSize, params }));
    start += size;
  }
}

/** Follows the headers of RFC 8878. A cut frame measures more than there is. */
async function zstdFrameSize(frame: Span): Promise<number> {
  const header = await bytesAt(frame, 0, 8);
  if (header.length < 8) return Infinity;
  if (header.readUInt32LE() >>> 4 === ZSTD_SKIPPABLE_FRAME) return 8 + header.readUInt32LE(4);
  if (header.readUInt32LE() !== ZSTD_FRAME) throw damaged("zstd", "other bytes follow it");
  const flags = header[4]!;
  const singleSegment = (flags >> 5) & 1;
  let size = 6 - singleSegment + [0, 1, 2, 4][flags & 3]! + [singleSegment, 2, 4, 8][flags >> 6]!;
  while (size + 3 <= frame.size) {
    const block = (await bytesAt(frame, size, 3)).readUIntLE(0, 3);
    const isOneRepeatedByte = (block & 6) === 2;
    size += 3 + (isOneRepeatedByte ? 1 : block >> 3);
    if (block & 1) return size + (flags & 4 ? 4 : 0);
  }
  return Infinity;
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
