import { crc32 } from "node:zlib";
import unzipper from "unzipper";
import { bytesAt, damaged, type Span } from "./bytes.ts";
import { type ArchiveBounds, assertCount, type Names } from "./member.ts";

const END = "PK\x05\x06";
const END_BYTES = 22;
const MAX_COMMENT_BYTES = 0xffff;
/** The zip64 end record and its locator, which come just before the plain end record. */
const END64_BYTES = 56 + 20;
const RECORD = 0x02014b50;
const RECORD_BYTES = 46;
const UNICODE_PATH_FIELD = 0x7075;
/** unzipper holds 2 KB for each record that it parses, so it gets only so many at a time. */
const BATCH = 200;

export interface Directory {
  readonly records: Buffer;
  /** The length of a launcher, such as a shell script, that the offsets in the records do not count. */
  readonly prefix: number;
  readonly comment: Buffer;
}

export interface Entry {
  readonly name: string;
  /** One character a byte. */
  readonly rawName: string;
  readonly size: number;
  readonly packedSize: number;
  readonly offset: number;
  readonly method: number;
  readonly crc: number;
  readonly encrypted: boolean;
  readonly symlink: boolean;
}

/** unzipper's own search fails on a long comment or a launcher, and trusts a count that some writers let overflow. */
export async function findDirectory(zip: Span): Promise<Directory | undefined> {
  const tailStart = Math.max(0, zip.size - END64_BYTES - END_BYTES - MAX_COMMENT_BYTES);
  const tail = await bytesAt(zip, tailStart, zip.size - tailStart);
  const at = findEnd(tail);
  if (at === undefined) return undefined;
  const at64 = at - END64_BYTES;
  const zip64 = at64 >= 0 && tail.toString("latin1", at64, at64 + 4) === "PK\x06\x06";
  const disk = zip64 ? tail.readUInt32LE(at64 + 16) : tail.readUInt16LE(at + 4);
  if (disk > 0) throw new Error("this is one part of a split zip. Join the parts first.");
  const size = zip64 ? Number(tail.readBigUInt64LE(at64 + 40)) : tail.readUInt32LE(at + 12);
  const offset = zip64 ? Number(tail.readBigUInt64LE(at64 + 48)) : tail.readUInt32LE(at + 16);
  const start = tailStart + (zip64 ? at64 : at) - size;
  if (start < offset) throw damaged("zip", "bytes are missing before its directory");
  return {
    records: await bytesAt(zip, start, size),
    prefix: start - offset,
    comment: tail.subarray(at + END_BYTES, at + END_BYTES + tail.readUInt16LE(at + 20)),
  };
}

/** The last end record whose comment fits. The signature alone could be part of a comment. */
function findEnd(tail: Buffer): number | undefined {
  for (let at = tail.length - END_BYTES; at >= 0; at--) {
    at = tail.lastIndexOf(END, at, "latin1");
    if (at >= 0 && at + END_BYTES + tail.readUInt16LE(at + 20) <= tail.length) return at;
  }
  return undefined;
}

/** Where each record starts, and where the last one ends. */
function edgesOf(records: Buffer, bounds: ArchiveBounds): number[] {
  const edges = [0];
  for (let at = 0; at < records.length; edges.push(at)) {
    if (at + RECORD_BYTES > records.length || records.readUInt32LE(at) !== RECORD) break;
    assertCount(edges.length, bounds);
    at += RECORD_BYTES + records.readUInt16LE(at + 28) + records.readUInt16LE(at + 30) + records.readUInt16LE(at + 32);
  }
  if (edges.at(-1) !== records.length) throw damaged("zip", "its directory does not parse");
  return edges;
}

export async function parseRecords(records: Buffer, names: Names, bounds: ArchiveBounds): Promise<Entry[]> {
  const edges = edgesOf(records, bounds);
  const entries: Entry[] = [];
  for (let first = 0; first < edges.length - 1; first += BATCH) {
    const count = Math.min(BATCH, edges.length - 1 - first);
    const end = Buffer.alloc(END_BYTES);
    end.write(END, "latin1");
    end.writeUInt16LE(count, 10);
    const batch = Buffer.concat([records.subarray(edges[first], edges[first + count]), end]);
    for (const file of (await openBuffer(batch, { tailSize: END_BYTES })).files) {
      // An empty name comes as a string.
      const rawName = file.pathBuffer || Buffer.alloc(0);
      const extraStart = edges[entries.length]! + RECORD_BYTES + file.fileNameLength;
      const extra = records.subarray(extraStart, extraStart + file.extraFieldLength);
      entries.push({
        name: names.decode(unicodeName(extra, rawName) ?? rawName).replaceAll("\\", "/"),
        rawName: rawName.toString("latin1"),
        size: file.uncompressedSize,
        packedSize: file.compressedSize,
        offset: file.offsetToLocalFileHeader,
        method: file.compressionMethod,
        crc: file.crc32,
        encrypted: (file.flags & 1) === 1,
        symlink: file.externalFileAttributes >>> 28 === 0xa,
      });
    }
  }
  return entries;
}

// The published types lack the options.
const openBuffer: (zip: Buffer, options: { tailSize: number }) => Promise<unzipper.CentralDirectory> =
  unzipper.Open.buffer;

/** The UTF-8 name that some writers put beside a legacy one. Its checksum tells whether a rename left it behind. */
function unicodeName(extra: Buffer, rawName: Buffer): Buffer | undefined {
  for (let at = 0; at + 9 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) !== UNICODE_PATH_FIELD || extra.readUInt32LE(at + 5) !== crc32(rawName)) continue;
    const name = extra.subarray(at + 9, at + 4 + extra.readUInt16LE(at + 2));
    if (name.length > 0) return name;
  }
  return undefined;
}
