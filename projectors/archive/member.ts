import { isUtf8 } from "node:buffer";
import iconv from "iconv-lite";
import { formatBytes, type ReadBounds } from "../../core/api.ts";
import type { Chunks } from "./bytes.ts";

export interface ArchiveBounds extends ReadBounds {
  /** The size of one member, and of a whole tar once it is decompressed. */
  readonly expandedBytes: number;
  readonly members: number;
  /** More members are listed by folder. So is a whole archive whose rows would pass `listingBytes`. */
  readonly plainListing: number;
  /** The room for a listing by folder, and the most subfolders that it names in one folder. */
  readonly listingBytes: number;
  readonly folders: number;
}

export interface Member {
  /** As the archive spells it. A folder's ends in a slash. */
  readonly name: string;
  readonly size?: number;
  readonly link?: { readonly target: string; readonly hard?: boolean };
  readonly comment?: string;
  /** Why it cannot be read, in words that follow "it is". */
  readonly problem?: string;
  bytes(): Chunks;
}

export interface Archive {
  readonly kind: string;
  readonly members: readonly Member[];
  readonly comment?: string;
}

export const isFolder = (member: Member): boolean => member.name.endsWith("/");

/** What all spellings of a path share: `./a//b/` and `a\b` give `a/b`, and macOS's split accents are joined. */
export function keyOf(path: string): string {
  // Nearly every path is its own key.
  if (!/[^ -~]|\\|(^|\/)\.?(\/|$)/.test(path)) return path;
  const segments = path.normalize().split(/[/\\]/);
  return segments.filter((segment) => segment !== "" && segment !== ".").join("/");
}

/** A name as a selector must spell it, quoted if it could pass for more or less than one name. */
export function spell(name: string): string {
  const bare = name.replace(/^(\.\/)+/, "");
  // Core takes these for selectors of its own.
  const path = /^(raw|source|\d[\d ,+@-]*)$/.test(bare) ? `./${bare}` : bare;
  return /[\p{Cc}\p{Zl}\p{Zp}]|^[\s"]|\s$| -> /u.test(path) ? JSON.stringify(path) : path;
}

/** Decodes the names of one archive, and remembers whether any was not UTF-8. */
export class Names {
  usedLegacy = false;
  readonly legacy: string;

  constructor(legacy: string) {
    if (!iconv.encodingExists(legacy))
      throw new Error(`${JSON.stringify(legacy)} is no known encoding (nameEncoding).`);
    this.legacy = legacy;
  }

  decode(bytes: Buffer): string {
    if (isUtf8(bytes)) return bytes.toString();
    this.usedLegacy = true;
    return iconv.decode(bytes, this.legacy);
  }
}

export function assertSize(size: number, { expandedBytes }: ArchiveBounds): void {
  if (size > expandedBytes) throw new Error(`it unpacks to over ${formatBytes(expandedBytes)} (expandedBytes).`);
}

export function assertCount(count: number, { members }: ArchiveBounds): void {
  if (count > members) throw new Error(`it has over ${members} members (members).`);
}
