// One call in the log, whole: a line of JSON, then for each file its old bytes and the bytes that its splice puts in.

import type { Hunk } from "../../text/hunks.ts";
import { commonPrefix, commonSuffix, type Rewrite } from "../in-place.ts";
import { digestOf } from "../text-file.ts";

/** Version 1 has none of the keys that came later, and is read as it is. */
export const VERSION = 2;
const NOTHING = Buffer.alloc(0);

export interface LoggedFile extends Rewrite {
  /** As the call named it, before links were followed. */
  readonly absolutePath: string;
  readonly keys: readonly string[];
  readonly encoding: string;
  /** Why the bytes are not text, if they are not. */
  readonly opaque?: string;
  readonly hunks: readonly Hunk[];
  /** SHA-256 of the old bytes and the new. They also show whether the entry is whole. */
  readonly digests: readonly [before: string, after: string];
}

export interface Call<File = LoggedFile> {
  readonly cwd: string;
  readonly conversation: string;
  /** The finished call that this one takes back. */
  readonly undoes?: string;
  /** The process that made the call, if Pi does not save its conversation. Once finished, the entry ends with it. */
  readonly endsWith?: string;
  readonly files: readonly File[];
}

interface FileHeader extends Omit<LoggedFile, "before" | "after"> {
  /** The sizes, or null where there is no file. */
  readonly sizes: readonly [before: number | null, after: number | null];
  /** The bytes at the start and at the end that the splice leaves. */
  readonly kept: readonly [start: number, end: number];
}

export type Header = Call<FileHeader>;

export function encodeCall(call: Call): Buffer[] {
  const parts: Buffer[] = [];
  const files = call.files.map(({ before, after, ...rest }): FileHeader => {
    const [old, next] = [before ?? NOTHING, after ?? NOTHING];
    const start = commonPrefix(old, next);
    const end = commonSuffix(old.subarray(start), next.subarray(start));
    parts.push(old, next.subarray(start, next.length - end));
    return { ...rest, sizes: [before?.length ?? null, after?.length ?? null], kept: [start, end] };
  });
  return [Buffer.from(`${JSON.stringify({ version: VERSION, ...call, files })}\n`), ...parts];
}

/** "foreign" is a later version's entry, which is that version's to judge. */
export function headerOf(entry: Buffer): Header | "foreign" | "cut short" {
  try {
    const header = JSON.parse(entry.toString("utf8", 0, entry.indexOf("\n") + 1));
    return header.version <= VERSION ? header : "foreign";
  } catch {
    return "cut short";
  }
}

/** Undefined unless every byte is as it was logged. */
export function decodeCall(entry: Buffer): Call | undefined {
  const header = headerOf(entry);
  if (typeof header === "string") return undefined;
  let at = entry.indexOf("\n") + 1;
  const take = (size: number): Buffer => {
    at += size;
    return entry.subarray(at - size, at);
  };
  const files = header.files.map(({ sizes, kept: [start, end], ...rest }): LoggedFile => {
    const old = take(sizes[0] ?? 0);
    const next = [old.subarray(0, start), take((sizes[1] ?? 0) - start - end), old.subarray(old.length - end)];
    return {
      ...rest,
      before: sizes[0] === null ? undefined : old,
      after: sizes[1] === null ? undefined : Buffer.concat(next),
    };
  });
  const isWhole = ({ before, after, digests }: LoggedFile): boolean =>
    digestOf(before) === digests[0] && digestOf(after) === digests[1];
  return files.every(isWhole) ? { ...header, files } : undefined;
}
