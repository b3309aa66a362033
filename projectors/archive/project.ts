import { posix } from "node:path";
import { clip, type Input, type Projection } from "../../core/api.ts";
import type { Chunks } from "./bytes.ts";
import { Contents, splitsOf } from "./contents.ts";
import { list } from "./listing.ts";
import { type Archive, type ArchiveBounds, assertSize, keyOf, type Names } from "./member.ts";
import { open } from "./open.ts";

type ArchiveInput = Input<ArchiveBounds>;

/** Runs in the isolated process. */
export default async function project(input: ArchiveInput, options: { nameEncoding?: string }): Promise<Projection> {
  const { name, part, bounds } = input;
  const wanted = new Set(splitsOf(part ?? "").map(({ key }) => key));
  const opened = await open(input, options, { wanted: (member) => part !== undefined && wanted.has(keyOf(member)) });
  if ("archive" in opened) return select(opened.archive, opened.names, input);
  return { inner: { name: name.replace(/\.(gz|bz2|xz|zst)$/i, ""), bytes: bounded(opened.chunks, bounds), part } };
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
function select({ kind, members, comment }: Archive, names: Names, { part = "", bounds }: ArchiveInput): Projection {
  const contents = new Contents(members);
  const found = contents.find(part);
  if (found.member) {
    assertSize(found.member.size ?? 0, bounds);
    // Of a link's name and its target's, the one with an extension tells the format.
    const path = posix.extname(found.sent) ? found.sent : found.key;
    return { inner: { name: posix.basename(path), bytes: found.member.bytes(), part: found.rest } };
  }
  const notes = [
    ...(comment?.trim() && !found.key ? [`Comment: ${JSON.stringify(clip(comment.trim(), 300))}`] : []),
    ...(names.usedLegacy ? [`Names that are not UTF-8 are read as ${names.legacy} (nameEncoding)`] : []),
  ];
  return { kind, ...list(contents, found, notes, bounds) };
}
