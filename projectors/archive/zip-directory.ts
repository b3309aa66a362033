import { crc32 } from "node:zlib";
import type unzipper from "unzipper";
import { bytesAt, damaged, type Span } from "./bytes.ts";
import { type ArchiveBounds, assertCount, type Names } from "./member.ts";

const END = "PK\x05\x06";
const END_BYTES = 22;
const MAX_COMMENT_BYTES = 0xffff;
/** The zip64 end record and its locator, which come just before the plain end record. */
const END64_BYTES = 56 + 20;
const RECORD = 0x02014b50;
const RECORD_BYTES = 46;
const ZIP64_FIELD = 0x0001;
const UNICODE_PATH_FIELD = 0x7075;
const SEE_ZIP64 = 0xffffffff;

export interface Directory {
  readonly records: Buffer;
  /** The length of a launcher, such as a shell script, that the offsets in the records do not count. */
  readonly prefix: number;
  readonly comment: Buffer;
}

export interface Entry {
  readonly name: string;
  readonly size: number;
  readonly comment?: string;
  readonly method: number;
  readonly encrypted: boolean;
  readonly symlink: boolean;
  /** The whole record, which says where the member's bytes lie. */
  record(): Promise<unzipper.File>;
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

/** What a listing needs lies at fixed places. unzipper, at 2 KB and several promises a record, parses only those read. */
export function listEntries(records: Buffer, names: Names, bounds: ArchiveBounds): Entry[] {
  const entries: Entry[] = [];
  const unparsed = damaged("zip", "its directory does not parse");
  for (let next = 0; next < records.length; ) {
    const at = next;
    if (at + RECORD_BYTES > records.length || records.readUInt32LE(at) !== RECORD) throw unparsed;
    assertCount(entries.length + 1, bounds);
    const nameEnd = at + RECORD_BYTES + records.readUInt16LE(at + 28);
    const extraEnd = nameEnd + records.readUInt16LE(at + 30);
    const end = extraEnd + records.readUInt16LE(at + 32);
    if (end > records.length) throw unparsed;
    next = end;

    const rawName = records.subarray(at + RECORD_BYTES, nameEnd);
    const extra = records.subarray(nameEnd, extraEnd);
    const size = records.readUInt32LE(at + 24);
    entries.push({
      name: names.decode(unicodeName(extra, rawName) ?? rawName).replaceAll("\\", "/"),
      size: size === SEE_ZIP64 ? Number(fieldIn(extra, ZIP64_FIELD, 8)?.readBigUInt64LE() ?? size) : size,
      comment: end > extraEnd ? names.decode(records.subarray(extraEnd, end)) : undefined,
      method: records.readUInt16LE(at + 10),
      encrypted: (records.readUInt16LE(at + 8) & 1) === 1,
      symlink: records.readUInt32LE(at + 38) >>> 28 === 0xa,
      record: () => parseRecord(records.subarray(at, end)),
    });
  }
  return entries;
}

/** Hands unzipper a zip that is this one record and an end. */
async function parseRecord(record: Buffer): Promise<unzipper.File> {
  const end = Buffer.alloc(END_BYTES);
  end.write(END, "latin1");
  end.writeUInt16LE(1, 10);
  const { Open } = (await import("unzipper")).default;
  // The published types lack the options.
  const open: (zip: Buffer, options: object) => Promise<unzipper.CentralDirectory> = Open.buffer;
  return (await open(Buffer.concat([record, end]), { tailSize: END_BYTES })).files[0]!;
}

/** The data of one of a record's extra fields, if it has at least `leastBytes`. */
function fieldIn(extra: Buffer, id: number, leastBytes: number): Buffer | undefined {
  for (let at = 0; at + 4 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) !== id) continue;
    const field = extra.subarray(at + 4, at + 4 + extra.readUInt16LE(at + 2));
    if (field.length >= leastBytes) return field;
  }
  return undefined;
}

/** The UTF-8 name that some writers put beside a legacy one. Its checksum tells whether a rename left it behind. */
function unicodeName(extra: Buffer, rawName: Buffer): Buffer | undefined {
  const field = fieldIn(extra, UNICODE_PATH_FIELD, 6);
  return field && field.readUInt32LE(1) === crc32(rawName) ? field.subarray(5) : undefined;
}
