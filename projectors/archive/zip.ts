import { crc32 } from "node:zlib";
import type { Input } from "../../core/api.ts";
import { bytesAt, type Chunks, collect, cutShort, damaged, type Span, slice } from "./bytes.ts";
import { bzip2, type Codec, deflate, zstd } from "./codecs.ts";
import type { Archive, ArchiveBounds, Member, Names } from "./member.ts";
import { xz } from "./xz.ts";
import { type Entry, findDirectory, listEntries } from "./zip-directory.ts";

const HEADER = "PK\x03\x04";
const HEADER_BYTES = 30;
const PATH_MAX = 4096;

const CODECS: Record<number, Codec> = { 0: (stored) => stored.stream(), 8: deflate, 12: bzip2, 93: zstd, 95: xz };
const OTHER_METHODS: Record<number, string> = { 9: "Deflate64", 14: "LZMA", 98: "PPMd" };

/** Undefined if the input is no zip at all. */
export async function openZip(input: Input<ArchiveBounds>, names: Names): Promise<Archive | undefined> {
  const directory = await findDirectory(input);
  // A cut zip can end in the directory of a zip stored inside it, which would seem to follow a launcher.
  if (startsWithHeader(Buffer.from(input.head)) && directory?.prefix !== 0) throw cutShort("zip");
  if (!directory) return undefined;

  const zip = slice(input, directory.prefix, input.size - directory.prefix);
  const members: Member[] = [];
  for (const entry of listEntries(directory.records, names, input.bounds)) {
    const { name, size, comment } = entry;
    const member = { name, size, comment, problem: problemOf(entry), bytes: () => unpack(zip, entry) };
    const isLink = entry.symlink && !member.problem && entry.size <= PATH_MAX;
    members.push(isLink ? await asLink(member, names) : member);
  }
  return { kind: "zip", members, comment: names.decode(directory.comment) };
}

const startsWithHeader = (bytes: Buffer): boolean => bytes.toString("latin1", 0, 4) === HEADER;

function problemOf({ encrypted, method }: Entry): string | undefined {
  if (encrypted) return "encrypted";
  return CODECS[method] ? undefined : `packed with unsupported ${OTHER_METHODS[method] ?? `method ${method}`}`;
}

/** A link's content is its target. */
function asLink(member: Member, names: Names): Promise<Member> {
  return collect(member.bytes()).then(
    (target) => ({ ...member, link: { target: names.decode(target) } }),
    () => ({ ...member, problem: "a damaged link" }),
  );
}

/** unzipper's streams check neither name, size nor checksum, and inflate whatever the method. */
async function* unpack(zip: Span, entry: Entry): Chunks {
  const { pathBuffer, offsetToLocalFileHeader: offset, compressedSize, crc32: declaredCrc } = await entry.record();
  const header = await bytesAt(zip, offset, HEADER_BYTES + pathBuffer.length);
  if (header.length < HEADER_BYTES || !startsWithHeader(header)) throw damaged("zip", "the member has no header");
  const nameEnd = HEADER_BYTES + header.readUInt16LE(26);
  const slashed = (name: Buffer): string => name.toString("latin1").replaceAll("\\", "/");
  if (nameEnd !== header.length || slashed(header.subarray(HEADER_BYTES)) !== slashed(pathBuffer)) {
    throw new Error("the member is refused: it is an alias for data stored under another name.");
  }

  const packed = slice(zip, offset + nameEnd + header.readUInt16LE(28), compressedSize);
  let size = 0;
  let crc = 0;
  for await (const chunk of CODECS[packed.size === 0 ? 0 : entry.method]!(packed)) {
    size += chunk.length;
    if (size > entry.size) break;
    crc = crc32(chunk, crc);
    yield chunk;
  }
  if (size !== entry.size) throw damaged("zip", "the member is not the size that it declares");
  if (crc !== declaredCrc) throw damaged("zip", "the member fails its CRC check");
}
