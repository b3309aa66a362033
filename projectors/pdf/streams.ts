import { inflateRawSync } from "node:zlib";
import { nameOf, type Stream } from "./pdfjs.ts";

const ZLIB_HEADER_BYTES = 2;

/** As much of a stream as can be decoded, one character a byte. */
export function decodeStream(stream: Stream | undefined): { readonly text: string; readonly damaged: boolean } {
  try {
    return { text: latin1(bytesOf(stream!)), damaged: false };
  } catch {
    return { text: latin1(salvage(stream)), damaged: true };
  }
}

function bytesOf(stream: Stream): Uint8Array {
  const { dict } = stream;
  const filters = [dict.getArray("Filter")].flat().map(nameOf);
  const isDeflated = filters.at(-1) === "FlateDecode" && !dict.get("DecodeParms") && dict.get("Length") !== 0;
  // PDF.js inflates in JavaScript, and passes over damage in silence.
  const source = isDeflated ? stream.stream! : stream;
  source.reset();
  return isDeflated ? inflateRawSync(source.getBytes().subarray(ZLIB_HEADER_BYTES)) : source.getBytes();
}

function salvage(stream: Stream | undefined): Uint8Array {
  try {
    stream!.stream!.reset();
    stream!.stream!.getBytes(ZLIB_HEADER_BYTES);
    return stream!.getBytes();
  } catch {
    return stream?.buffer?.subarray(0, stream.bufferLength) ?? new Uint8Array();
  }
}

function latin1({ buffer, byteOffset, length }: Uint8Array): string {
  return Buffer.from(buffer, byteOffset, length).toString("latin1");
}
