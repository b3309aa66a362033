// The calls here are synchronous, as the write's are: for most files, a trip to the thread pool takes longer.
import { accessSync, constants, lstatSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isUrl } from "../address/selector.ts";
import type { TextFile } from "../contract/shown.ts";
import { describeBinary, describeUndecodable, encodingOf, isBinary } from "../files/encoding.ts";
import { encodingFor } from "../files/encoding-choice.ts";
import { statAndRead } from "../files/in-place.ts";
import { type FilePath, isMention, nameIn, resolvePath, withoutLabel } from "../files/paths.ts";
import { createTextFile, parse } from "../files/text-file.ts";
import { overLimit } from "../messages/words.ts";
import type { Registry } from "../plugins/registry.ts";
import { Document } from "../text/document.ts";

/** A file that a call names, and what becomes of that name. */
export interface Target extends FilePath {
  /** The call renames it to this. */
  readonly to?: FilePath;
  readonly isRemoved?: boolean;
}

export interface Loaded {
  readonly place: Target;
  readonly file: TextFile;
  readonly bytes: Buffer;
  readonly encoding: string;
  /** Absent for a file that is to be created. */
  readonly stats?: Stats;
}

export function resolveFile(
  name: string,
  cwd: string,
  labels: readonly RegExp[],
  creatable: boolean,
  realPathOf = (path: string, creatable: boolean): string => (creatable ? futureRealPath : realpathSync.native)(path),
): FilePath {
  if (name === "") throw new Error("the path is empty. Send a file's path.");
  if (isUrl(name)) throw new Error("a URL is read-only.");
  const path = withoutLabel(name, labels, cwd);
  const absolutePath = resolvePath(path, cwd);
  if (creatable && /[\\/]$/.test(path)) throw new Error("it names a folder. Send a file's path.");
  if (creatable && isMention(path, cwd))
    throw new Error(`send "${path.slice(1)}" for the file that exists, or "./${path}" for a new one.`);
  return { path, absolutePath, creatable, realPath: realPathOf(absolutePath, creatable) };
}

export function futureRealPath(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })) return join(futureRealPath(dirname(path)), basename(path));
  if (!statSync(path, { throwIfNoEntry: false })) throw new Error("it leads through a link to nothing.");
  return realpathSync.native(path);
}

export async function assertWritable({ stats, place }: Loaded): Promise<void> {
  if (!stats?.isFile()) return;
  // Root may write anything, but a file marked read-only is meant to stay as it is.
  if (!(stats.mode & 0o222)) throw new Error("it is read-only. Ask the user before making it writable.");
  accessSync(place.realPath, constants.W_OK);
}

/** Reads a file for editing. Whatever could not be written back unharmed is refused here. */
export async function load(place: Target, fileBytes: number, registry: Registry, named?: string): Promise<Loaded> {
  const { setup, host } = registry;
  const encodingIn = async (bytes: Buffer) => encodingOf(bytes, named ?? (await encodingFor(place, [bytes], registry)));
  const { realPath } = place;
  const isLink = place.isEntry && statAndRead(realPath, -1)?.stats.isSymbolicLink();
  const found = statAndRead(realPath, fileBytes, isLink);
  if (!found) {
    if (!place.creatable) throw Object.assign(new Error("no such file"), { code: "ENOENT" });
    const bytes = Buffer.alloc(0);
    const encoding = await encodingIn(bytes);
    const file = createTextFile(place, { bytes, encoding, document: Document.parse("") }, setup.bounds);
    return { place, file: { ...file, missing: true }, bytes, encoding };
  }
  const { bytes, stats } = found;
  if (stats.isDirectory() && place.isEntry) throw new Error("it is a folder. Name its files, or use a shell tool.");
  if (!stats.isFile() && !isLink)
    throw new Error(`it is ${stats.isDirectory() ? "a folder" : "not a regular file"}. Send a file's path.`);
  if (!bytes) throw new Error(`${overLimit(stats.size, fileBytes)}. Use a shell tool.`);

  const name = nameIn(host.cwd, place.absolutePath);
  const encoding = await encodingIn(bytes);
  const binary = isLink ? "a link" : isBinary(bytes, encoding) && describeBinary(bytes, name);
  const parsed = binary ? undefined : await parse(bytes, encoding, setup.bounds);
  const opaque = parsed?.exact ? undefined : binary || describeUndecodable(encoding, name);
  if (opaque && !place.isEntry) throw new Error(`it is ${opaque}.`);
  const content = parsed?.exact ? parsed : { bytes, encoding, document: Document.parse("") };
  const file = createTextFile(place, content, setup.bounds);
  return { place, file: place.isEntry ? { ...file, opaque, renamedTo: place.to?.path } : file, bytes, encoding, stats };
}
