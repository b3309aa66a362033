import { crc32 } from "node:zlib";
import unzipper from "unzipper";
import { bytesAt, damaged, type Span } from "./bytes.ts";
import { type ArchiveBounds, assertCount } from "./member.ts";

const END = "PK\x05\x06";
const END_BYTES = 22;
const MAX_COMMENT_BYTES = 0xffff;
/** The zip64 end record and its locator, which come just before the plain end record. */
const END64_BYTES = 56 + 20;
const RECORD = 0x02014b50;
const RECORD_BYTES = 46;
const UNICODE_PATH_FIELD = 0x7075;
/** unzipper holds 2 KB for each record that it parses, so it gets only so many at a time. */
const BATCH = 500;

export interface Directory {
  readonly records: readonly Buffer[];
  /** The length of a launcher, such as a shell script, that the offsets in the records do not count. */
  readonly prefix: number;
  readonly comment: Buffer;
}

export interface Entry {
  readonly rawName: Buffer;
  readonly unicodeName?: Buffer;
  readonly size: number;
  readonly packedSize: number;
  readonly offset: number;
  readonly method: number;
  readonly crc: number;
  readonly encrypted: boolean;
  readonly symlink: boolean;
}

/** unzipper's own search fails on a long comment or a launcher, and trusts a count that some writers let overflow. */
export async function findDirectory(zip: Span, bounds: ArchiveBounds): Promise<Directory | undefined> {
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
    records: splitRecords(await bytesAt(zip, start, size), bounds),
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

function splitRecords(directory: Buffer, bounds: ArchiveBounds): Buffer[] {
  const records: Buffer[] = [];
  for (let at = 0; at < directory.length; ) {
    const field = (offset: number): number => directory.readUInt16LE(at + offset);
    const isRecord = at + RECORD_BYTES <= directory.length && directory.readUInt32LE(at) === RECORD;
    const end = isRecord ? at + RECORD_BYTES + field(28) + field(30) + field(32) : Infinity;
    if (end > directory.length) throw damaged("zip", "its directory does not parse");
    assertCount(records.push(directory.subarray(at, end)), bounds);
    at = end;
  }
  return records;
}

export async function parseRecords(records: readonly Buffer[]): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (let first = 0; first < records.length; first += BATCH) {
    const batch = records.slice(first, first + BATCH);
    const end = Buffer.alloc(END_BYTES);
    end.write(END, "latin1");
    end.writeUInt16LE(batch.length, 10);
    const { files } = await openBuffer(Buffer.concat([...batch, end]), { tailSize: END_BYTES });
    for (const [index, file] of files.entries()) {
      // An empty name comes as a string.
      const rawName = file.pathBuffer || Buffer.alloc(0);
      const extraStart = RECORD_BYTES + file.fileNameLength;
      entries.push({
        rawName,
        unicodeName: unicodeName(batch[index]!.subarray(extraStart, extraStart + file.extraFieldLength), rawName),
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
