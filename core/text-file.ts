import { createHash } from "node:crypto";
import type { CoreBounds } from "./contract/config.ts";
import type { TextFile } from "./contract/writing.ts";
import type { Document } from "./text/document.ts";
import { formatBytes } from "./text/words.ts";

/** Why a file of this kind gets no tag, if it gets none. */
export function whyUntagged(
  file: { size: number; links: number; lines?: number },
  bounds: CoreBounds,
): string | undefined {
  if (file.size > bounds.taggedBytes) return `over ${formatBytes(bounds.taggedBytes)}`;
  if ((file.lines ?? 0) > bounds.taggedLines) return `over ${bounds.taggedLines} lines`;
  // A tag follows one real path, and would miss edits made through another name.
  return file.links > 1 ? "hard-linked" : undefined;
}

export function createTextFile(
  place: { path: string; realPath: string; links: number },
  bytes: Buffer,
  document: Document,
  bounds: CoreBounds,
): TextFile {
  return {
    path: place.path,
    realPath: place.realPath,
    document,
    digest: createHash("sha256").update(bytes).digest("hex").toUpperCase(),
    untagged: whyUntagged({ size: bytes.length, links: place.links, lines: document.lineCount }, bounds),
  };
}
