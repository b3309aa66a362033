import { crc32, deflateRawSync } from "node:zlib";

/** Only `name` is needed. The other fields make the odd and the damaged zips. */
export interface ZipEntry {
  readonly name: string | Buffer;
  readonly data?: string | Uint8Array;
  readonly method?: number;
  readonly packed?: Uint8Array;
  readonly size?: number;
  readonly crc?: number;
  readonly flags?: number;
  readonly mode?: number;
  readonly extra?: Buffer;
  readonly localName?: string;
  readonly localExtra?: Buffer;
}

const DATA_DESCRIPTOR = 8;
const SEE_ZIP64 = 0xffffffff;
const NONE = Buffer.alloc(0);

/** Little-endian fields. Each digit of `widths` is the size of one value. */
export function fields(widths: string, ...values: number[]): Buffer {
  const bytes = Buffer.alloc([...widths].reduce((sum, width) => sum + Number(width), 0));
  let at = 0;
  for (const [index, value] of values.entries()) {
    const width = Number(widths[index]);
    bytes.writeUIntLE(value, at, Math.min(width, 6));
    at += width;
  }
  return bytes;
}

/** Without `zip64`, a count over 65,535 overflows, as it does in zips from macOS. */
export function zipOf(entries: readonly ZipEntry[], { comment = "", zip64 = false } = {}): Buffer {
  const body: Uint8Array[] = [];
  const records: Uint8Array[] = [];
  let offset = 0;
  for (const entry of entries) {
    const { data = "", method = 8, flags = 0, mode = 0o100644, localExtra = NONE } = entry;
    const { packed = method === 8 ? deflateRawSync(data) : Buffer.from(data) } = entry;
    const { size = Buffer.byteLength(data), crc = crc32(data) } = entry;
    const name = Buffer.from(entry.name);
    const localName = Buffer.from(entry.localName ?? name);
    const facts = fields("444", crc, packed.length, size);
    const late = flags & DATA_DESCRIPTOR;
    const local = Buffer.concat([
      fields("42224", 0x04034b50, 20, flags, method),
      late ? Buffer.alloc(12) : facts,
      fields("22", localName.length, localExtra.length),
      localName,
      localExtra,
      packed,
      ...(late ? [fields("4", 0x08074b50), facts] : []),
    ]);
    const wide = zip64 ? fields("22888", 1, 24, size, packed.length, offset) : NONE;
    const extra = Buffer.concat([entry.extra ?? NONE, wide]);
    body.push(local);
    records.push(
      fields("422224", 0x02014b50, 0x314, 20, flags, method),
      zip64 ? fields("444", crc, SEE_ZIP64, SEE_ZIP64) : facts,
      fields("22824", name.length, extra.length, 0, mode, zip64 ? SEE_ZIP64 : offset),
      name,
      extra,
    );
    offset += local.length;
  }

  const directory = Buffer.concat(records);
  const count = zip64 ? 0xffff : entries.length & 0xffff;
  const end64 = [
    fields("482288888", 0x06064b50, 44, 45, 45, 0, entries.length, entries.length, directory.length, offset),
    fields("4484", 0x07064b50, 0, offset + directory.length, 1),
  ];
  const end = fields("442244", 0x06054b50, 0, count, count, directory.length, zip64 ? SEE_ZIP64 : offset);
  const remark = Buffer.from(comment);
  return Buffer.concat([...body, directory, ...(zip64 ? end64 : []), end, fields("2", remark.length), remark]);
}
