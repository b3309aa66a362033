import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import tarStream, { type Header as PublishedHeader } from "tar-stream";
import { type Chunks, cutShort, damaged } from "./bytes.ts";
import { type Archive, type ArchiveBounds, assertCount, assertSize, type Member, type Names } from "./member.ts";

const BLOCK = 512;

/** With the fields that the published types lack. */
type Header = PublishedHeader & { byteOffset: number; pax: Record<string, string> | null };

export interface Tar {
  readonly chunks: Chunks;
  /** Reads a part of it again. */
  range(start: number, end: number): Chunks;
  /** Whether this member is likely to be read next. If it is small, keeping it saves decompressing twice. */
  wanted(name: string): boolean;
  /** Is given each member that is no folder as it passes. Its bytes can be read only until this settles. */
  visit?(member: Member): Promise<void>;
}

/** Reads to the very end, since a later member may repeat a name, and only there is the checksum known. */
export async function openTar(tar: Tar, names: Names, bounds: ArchiveBounds): Promise<Archive> {
  const members: Member[] = [];
  let last: Header | undefined;
  // Latin-1 keeps the bytes of names as they are.
  const parser = tarStream.extract({ filenameEncoding: "latin1", allowUnknownFormat: true } as object);
  parser.on("entry", (headers, content, next) => {
    const header = headers as Header;
    const facts = describe(header, names);
    const kept: unknown[] | undefined = header.size <= bounds.outputBytes && tar.wanted(facts.name) ? [] : undefined;
    const { byteOffset, size } = header;
    members.push({ ...facts, bytes: () => (kept ? Readable.from(kept) : tar.range(byteOffset, byteOffset + size)) });
    last = header;
    // A folder has no content to end, whatever size it declares. Any other entry hangs the parser unless drained.
    if (header.type === "directory") next();
    else if (tar.visit) {
      content.on("error", () => {});
      tar.visit({ ...facts, bytes: () => content as Chunks }).then(() => {
        content.resume();
        next();
      });
    } else content.on("data", (chunk) => kept?.push(chunk)).on("end", next);
  });

  const contentEnd = (): number => (last ? last.byteOffset + (last.type === "directory" ? 0 : last.size) : 0);
  let size = 0;
  let tail = Buffer.alloc(0);
  async function* checked(): Chunks {
    for await (const chunk of tar.chunks) {
      size += chunk.length;
      assertSize(Math.max(size, contentEnd()), bounds);
      assertCount(members.length, bounds);
      tail = Buffer.concat([tail, chunk.subarray(-BLOCK)]).subarray(-BLOCK);
      yield chunk;
    }
  }

  await pipeline(checked, parser).catch((error: Error) => {
    if (error.message === "Unexpected end of data") throw cutShort("tar");
    if (!/^(Invalid (tar )?header|Header exceeds)/.test(error.message)) throw error;
    // tar-stream loses its place in a GNU sparse file that has many holes.
    if (last?.type === null) throw new Error("it holds a sparse file that only tar itself can read past.");
    throw damaged("tar", `header ${members.length + 1} does not parse`);
  });
  assertCount(members.length, bounds);
  // The parser takes a cut between two members for the end, which is really marked by a blank block.
  if (tail.some((byte) => byte !== 0) || size < contentEnd() + BLOCK) throw cutShort("tar");
  return { kind: "tar", members };
}

function describe({ name: rawName, linkname, type, size, pax }: Header, names: Names): Omit<Member, "bytes"> {
  const decode = (text: string): string => names.decode(Buffer.from(text, "latin1"));
  const name = pax?.["GNU.sparse.name"] || pax?.path || decode(rawName);
  if (type === "directory" || name.endsWith("/")) return { name: name.replace(/\/?$/, "/") };
  if (type === "link" || type === "symlink") {
    return { name, link: { target: pax?.linkpath || decode(linkname ?? ""), hard: type === "link" } };
  }
  // tar-stream would hand out a sparse file's map and data, without the holes, as its content.
  if (pax && Object.keys(pax).some((key) => key.startsWith("GNU.sparse."))) return { name, problem: "a sparse file" };
  if (type === "file" || type === "contiguous-file") return { name, size };
  return { name, problem: type ? `a ${type.replace("-", " ")}` : "a sparse or special file" };
}
