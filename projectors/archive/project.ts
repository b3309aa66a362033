import { posix } from "node:path";
import { clip, type Input, type Projection } from "../../core/api.ts";
import { AR_MAGIC, openAr } from "./ar.ts";
import { between, type Chunks, peek } from "./bytes.ts";
import { codecOf } from "./codecs.ts";
import { Contents, readingsOf } from "./contents.ts";
import { list } from "./listing.ts";
import { type Archive, type ArchiveBounds, assertSize, keyOf, Names } from "./member.ts";

type ArchiveInput = Input<ArchiveBounds>;

const TAR_BLOCK = 512;
const TAR_NAME = /\.(tar(\.\w+)?|tgz|tbz2?|txz|tzst)$/i;
const DOCUMENT_NAME = /\.(docx|xlsx|pptx|epub)$/i;
const DOCUMENT_PARTS = ["word/document.xml", "xl/workbook.xml", "ppt/presentation.xml", "META-INF/container.xml"];

/** Runs in the isolated process. The bytes decide the format, since names often lie about it. */
export default async function project(input: ArchiveInput, options: { nameEncoding?: string }): Promise<Projection> {
  const { name, part, bounds } = input;
  const namesOr = (legacy: string): Names => new Names(options.nameEncoding ?? legacy);
  if (Buffer.from(input.head).indexOf(AR_MAGIC) === 0) {
    const names = namesOr("latin1");
    return select(await openAr(input, names, bounds), names, input);
  }
  const isPlainTar = isTar(Buffer.from(input.head), name);
  const codec = isPlainTar ? undefined : codecOf(Buffer.from(input.head));
  if (!isPlainTar && !codec) {
    const names = namesOr("cp437");
    const zip = await (await import("./zip.ts")).openZip(input, names);
    if (!zip) throw new Error("not zip, tar, gzip, bzip2, xz, zstd or ar data, or damaged past telling.");
    return select(zip, names, input);
  }

  const [head, chunks] = await peek(codec ? codec(input) : input.stream(), TAR_BLOCK);
  if (!isTar(head, name)) {
    return { inner: { name: name.replace(/\.(gz|bz2|xz|zst)$/i, ""), bytes: bounded(chunks, bounds), part } };
  }
  const wanted = new Set(readingsOf(part ?? "").map(({ key }) => key));
  const tar = {
    chunks,
    range: (start: number, end: number) => (codec ? between(codec(input), start, end) : input.stream(start, end)),
    wanted: (member: string) => part !== undefined && wanted.has(keyOf(member)),
  };
  const names = namesOr("latin1");
  return select(await (await import("./tar.ts")).openTar(tar, names, bounds), names, input);
}

/** The oldest tars have no signature, so a header's checksum tells. An empty one is all zeros: only its name does. */
function isTar(head: Buffer, name: string): boolean {
  if (head.length < TAR_BLOCK) return false;
  const block = head.subarray(0, TAR_BLOCK);
  if (block.every((byte) => byte === 0)) return TAR_NAME.test(name);
  const sum = block.reduce((total, byte, at) => total + (at >= 148 && at < 156 ? 0x20 : byte), 0);
  return block.includes(0) && sum === Number.parseInt(block.toString("latin1", 148, 156), 8);
}

async function* bounded(chunks: Chunks, bounds: ArchiveBounds): Chunks {
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    assertSize(size, bounds);
    yield chunk;
  }
}

/** Hands a member on to core, or lists a folder. */
function select(
  { kind, members, comment }: Archive,
  names: Names,
  { name, part = "", bounds }: ArchiveInput,
): Projection {
  const contents = new Contents(members);
  const found = contents.find(part);
  if (found.member) {
    assertSize(found.member.size ?? 0, bounds);
    // Of a link's name and its target's, the one with an extension tells the format.
    const path = posix.extname(found.sent) ? found.sent : found.key;
    return { inner: { name: posix.basename(path), bytes: found.member.bytes(), part: found.rest } };
  }
  const isDocument = kind === "zip" && (DOCUMENT_NAME.test(name) || DOCUMENT_PARTS.some((key) => contents.has(key)));
  const notes = [
    ...(isDocument && !found.key
      ? ["To read it as a document, the user can install pi-splice's examples/pi-splice-office"]
      : []),
    ...(comment?.trim() && !found.key ? [`Comment: ${JSON.stringify(clip(comment.trim(), 300))}`] : []),
    ...(names.usedLegacy ? [`Names that are not UTF-8 are read as ${names.legacy} (nameEncoding)`] : []),
  ];
  return { kind, ...list(contents, found, notes, bounds) };
}
