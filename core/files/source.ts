import { type BigIntStats, constants, fstatSync, statSync } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { basename } from "node:path";
import { Refusal } from "../contract/refusal.ts";
import { encodingOf, HEAD_BYTES, isBinary } from "./encoding.ts";
import { nameIn, realPathOf } from "./paths.ts";

/** What is known of a source without reading on. It is plain data, so that it can go to an isolated process. */
export interface SourceFacts {
  readonly name: string;
  readonly size: number;
  readonly head: Buffer;
  readonly encoding: string;
  readonly mediaType?: string;
  readonly url?: string;
  readonly localPath?: string;
  /** A local file as a call would name it. */
  readonly projectPath?: string;
}

/** A file, folder, member or download, open on the one descriptor that every reader shares. */
export interface Source extends SourceFacts {
  readonly kind: "text" | "binary" | "folder" | "FIFO" | "socket" | "device";
  /** Where the bytes lie: the real path, or a scratch file. */
  readonly file: string;
  readonly handle?: FileHandle;
  readonly stats: BigIntStats;
}

export async function openLocal(path: string, cwd: string): Promise<Source> {
  // /dev/stdin and its like resolve to names that do not exist, so they keep their own.
  const localPath = realPathOf(path);
  return openSource(localPath, { name: basename(path), localPath, projectPath: nameIn(cwd, path) }, undefined);
}

/** A file that was opened before its encoding was known. */
export function inEncoding(source: Omit<Source, "encoding" | "kind">, named: string | undefined): Source {
  const encoding = encodingOf(source.head, named);
  return { ...source, encoding, kind: isBinary(source.head, encoding) ? "binary" : "text" };
}

export async function openSource(
  file: string,
  facts: Pick<SourceFacts, "name" | "mediaType" | "url" | "localPath" | "projectPath">,
  encoding: string | undefined,
): Promise<Source> {
  // Opening a device can have effects of its own, so look first.
  const seen = statSync(file, { bigint: true });
  if (!seen.isFile()) {
    const kind = seen.isDirectory() ? "folder" : seen.isFIFO() ? "FIFO" : seen.isSocket() ? "socket" : "device";
    return { ...facts, file, kind, stats: seen, size: 0, head: Buffer.alloc(0), encoding: "" };
  }
  // Non-blocking, in case a FIFO has taken the file's place since.
  const handle = await open(file, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(handle.fd, { bigint: true });
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(HEAD_BYTES), 0, HEAD_BYTES, 0);
    const head = buffer.subarray(0, bytesRead);
    return inEncoding({ ...facts, file, handle, stats, size: Number(stats.size), head }, encoding);
  } catch (error) {
    await handle.close();
    throw error;
  }
}

export async function assertUnchanged({ handle, stats }: Source): Promise<void> {
  const now = await handle?.stat({ bigint: true });
  if (now && (now.size !== stats.size || now.mtimeNs !== stats.mtimeNs)) throw changedMeanwhile();
}

export function changedMeanwhile(): Refusal {
  return new Refusal("changed", "the file changed while it was read. Read it again.");
}

export function identityOf({ dev, ino }: BigIntStats): string {
  return `${dev}:${ino}`;
}
