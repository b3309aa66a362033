// A finished call in the log, cut down to what undo needs: a line of JSON, then that line's SHA-256.

import { ChangeOf } from "../../text/change.ts";
import { Document } from "../../text/document.ts";
import { decode } from "../encoding.ts";
import { digestOf } from "../text-file.ts";
import { type Call, type LoggedFile, VERSION } from "./entry.ts";
import { type Stretch, stretchesOf } from "./stretches.ts";

export interface ShrunkFile extends Omit<LoggedFile, "before" | "after" | "keys"> {
  /** The size of the new content. Absent if the call removed the file. */
  readonly size?: number;
  /** The content of a file that the call removed, in base64. */
  readonly removed?: string;
  /** Absent if the call created or removed the file. */
  readonly stretches?: readonly Stretch[];
}

export async function shrinkCall({ files }: Call): Promise<ShrunkFile[]> {
  const shrunk: ShrunkFile[] = [];
  for (const file of files) shrunk.push(await shrinkFile(file));
  return shrunk;
}

async function shrinkFile({ before, after, keys: _, ...file }: LoggedFile): Promise<ShrunkFile> {
  if (!after) return { ...file, removed: before?.toString("base64") };
  if (!before) return { ...file, size: after.length };
  if (before.equals(after)) return { ...file, size: after.length, stretches: [] };
  const parse = async (bytes: Buffer): Promise<Document> => Document.parse((await decode(bytes, file.encoding)).text);
  const stretches = stretchesOf(new ChangeOf(await parse(before), await parse(after), file.hunks));
  return { ...file, size: after.length, stretches };
}

export function encodeShrunk(files: readonly ShrunkFile[]): Buffer {
  const line = Buffer.from(`${JSON.stringify({ version: VERSION, files })}\n`);
  return Buffer.concat([line, Buffer.from(digestOf(line))]);
}

/** Undefined unless every byte is as this version logged it. */
export function decodeShrunk(entry: Buffer): ShrunkFile[] | undefined {
  const line = entry.subarray(0, entry.indexOf("\n") + 1);
  if (digestOf(line) !== entry.toString("latin1", line.length)) return undefined;
  const { version, files } = JSON.parse(line.toString());
  return version === VERSION ? files : undefined;
}
