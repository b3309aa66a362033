import type { Input } from "../../core/api.ts";
import { AR_MAGIC, openAr } from "./ar.ts";
import { between, type Chunks, peek } from "./bytes.ts";
import { codecOf } from "./codecs.ts";
import { type Archive, type ArchiveBounds, Names } from "./member.ts";
import type { Tar } from "./tar.ts";

const TAR_BLOCK = 512;
const TAR_NAME = /\.(tar(\.\w+)?|tgz|tbz2?|txz|tzst)$/i;

/** An archive, or the content of one compressed file. The bytes decide the format, since names often lie about it. */
export async function open(
  input: Input<ArchiveBounds>,
  options: { nameEncoding?: string },
  passing: Pick<Tar, "wanted" | "visit">,
): Promise<{ archive: Archive; names: Names } | { chunks: Chunks }> {
  const { name, bounds } = input;
  const namesOr = (legacy: string): Names => new Names(options.nameEncoding ?? legacy);
  if (Buffer.from(input.head).indexOf(AR_MAGIC) === 0) {
    const names = namesOr("latin1");
    return { archive: await openAr(input, names, bounds), names };
  }
  const isPlainTar = isTar(Buffer.from(input.head), name);
  const codec = isPlainTar ? undefined : codecOf(Buffer.from(input.head));
  if (!isPlainTar && !codec) {
    const names = namesOr("cp437");
    const zip = await (await import("./zip.ts")).openZip(input, names);
    if (!zip) throw new Error("not zip, tar, gzip, bzip2, xz, zstd or ar data, or damaged past telling.");
    return { archive: zip, names };
  }

  const [head, chunks] = await peek(codec ? codec(input) : input.stream(), TAR_BLOCK);
  if (!isTar(head, name)) return { chunks };
  const tar = {
    chunks,
    range: (start: number, end: number) => (codec ? between(codec(input), start, end) : input.stream(start, end)),
    ...passing,
  };
  const names = namesOr("latin1");
  return { archive: await (await import("./tar.ts")).openTar(tar, names, bounds), names };
}

/** The oldest tars have no signature, so a header's checksum tells. An empty one is all zeros: only its name does. */
function isTar(head: Buffer, name: string): boolean {
  if (head.length < TAR_BLOCK) return false;
  const block = head.subarray(0, TAR_BLOCK);
  if (block.every((byte) => byte === 0)) return TAR_NAME.test(name);
  const sum = block.reduce((total, byte, at) => total + (at >= 148 && at < 156 ? 0x20 : byte), 0);
  return block.includes(0) && sum === Number.parseInt(block.toString("latin1", 148, 156), 8);
}
