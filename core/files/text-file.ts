import { createHash } from "node:crypto";
import type { CoreBounds } from "../contract/config.ts";
import type { TextFile } from "../contract/shown.ts";
import { formatBytes } from "../messages/words.ts";
import { Document } from "../text/document.ts";
import { decode } from "./encoding.ts";

export interface Parsed {
  readonly bytes: Buffer;
  readonly encoding: string;
  readonly document: Document;
  /** Whether encoding the document again gives the same bytes. */
  readonly exact: boolean;
  digest?: string;
}

/** It is found by content, so it may outlive a conversation. */
let latest: Parsed | undefined;

/** An edit mostly follows a read of the same bytes, and to compare them is far cheaper than to parse and hash again. */
export async function parse(bytes: Buffer, encoding: string, bounds: CoreBounds): Promise<Parsed> {
  if (latest?.encoding === encoding && latest.bytes.equals(bytes)) return latest;
  const { text, exact } = await decode(bytes, encoding);
  const parsed = { bytes, encoding, exact, document: Document.parse(text) };
  if (bytes.length <= bounds.taggedBytes) latest = parsed;
  return parsed;
}

/** Why a file of this kind gets no tag, if it gets none. */
export function whyUntagged(file: { size: number; lines?: number }, bounds: CoreBounds): string | undefined {
  if (file.size > bounds.taggedBytes) return `over ${formatBytes(bounds.taggedBytes)}`;
  return (file.lines ?? 0) > bounds.taggedLines ? `over ${bounds.taggedLines} lines` : undefined;
}

export function digestOf(bytes: Buffer = Buffer.alloc(0)): string {
  return createHash("sha256").update(bytes).digest("hex").toUpperCase();
}

export function createTextFile(
  place: { path: string; realPath: string },
  content: Pick<Parsed, "bytes" | "encoding" | "document" | "digest">,
  bounds: CoreBounds,
): TextFile {
  const { bytes, document } = content;
  content.digest ??= digestOf(bytes);
  return {
    path: place.path,
    realPath: place.realPath,
    document,
    size: bytes.length,
    encoding: content.encoding,
    digest: content.digest,
    untagged: whyUntagged({ size: bytes.length, lines: document.lineCount }, bounds),
  };
}
