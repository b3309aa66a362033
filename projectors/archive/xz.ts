import { createRequire } from "node:module";
import type * as Xz from "xz-decompress";
import { type Chunks, cutShort, damaged, type Span } from "./bytes.ts";

/** The library gives only the numbers of XZ Embedded's errors. */
const CUT_SHORT = 8;
const UNSUPPORTED: Record<number, string> = { 4: "a dictionary over 64 MiB", 6: "a filter or a SHA-256 check" };

export async function* xz(packed: Span): Chunks {
  // The library has one lock for all its streams, which an unfinished stream keeps for good. So each gets its own copy
  // of the library, and needs no cancelling.
  const require = createRequire(import.meta.url);
  delete require.cache[require.resolve("xz-decompress")];
  const { XzReadableStream }: typeof Xz = require("xz-decompress");
  try {
    yield* new XzReadableStream(ReadableStream.from(packed.stream())).values({ preventCancel: true });
  } catch (error) {
    const code = Number(/error code (\d+)/.exec(String(error))?.[1]);
    if (UNSUPPORTED[code]) throw new Error(`this xz data uses ${UNSUPPORTED[code]}, which only xz itself can unpack.`);
    throw code === CUT_SHORT ? cutShort("xz") : code ? damaged("xz", "it does not decode") : error;
  }
}
