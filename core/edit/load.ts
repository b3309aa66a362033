import { constants, type Stats } from "node:fs";
import { access, open, realpath, stat } from "node:fs/promises";
import { relative } from "node:path";
import type { TextFile } from "../contract/writing.ts";
import { configuredEncoding, describeBinary, describeUndecodable, encodingOf, isBinary } from "../encoding.ts";
import { resolvePath } from "../paths.ts";
import { readWhole } from "../read/input.ts";
import { isUrl } from "../read/request.ts";
import type { Registry } from "../registry.ts";
import { formatBytes } from "../text/words.ts";
import { createTextFile, parse } from "../text-file.ts";

/** A file that a call names. */
export interface Place {
  readonly path: string;
  readonly absolutePath: string;
  readonly realPath: string;
}

export interface Loaded {
  readonly place: Place;
  readonly file: TextFile;
  readonly bytes: Buffer;
  readonly encoding: string;
  readonly stats: Stats;
}

export async function locate(path: string, cwd: string): Promise<Place> {
  if (path === "") throw new Error("the path is empty. Send a file's path.");
  if (isUrl(path)) throw new Error("a URL is read-only.");
  const absolutePath = resolvePath(path, cwd);
  return { path, absolutePath, realPath: await realpath(absolutePath) };
}

/** Reads a file for editing. Whatever could not be written back unharmed is refused here. */
export async function load(place: Place, fileBytes: number, { setup, host }: Registry): Promise<Loaded> {
  const { realPath } = place;
  const seen = await stat(realPath);
  if (!seen.isFile())
    throw new Error(`it is ${seen.isDirectory() ? "a folder" : "not a regular file"}. Send a file's path.`);
  // Root may write anything, and a rename ignores the mode, but a file marked read-only is meant to stay as it is.
  if (!(seen.mode & 0o222)) throw new Error("it is read-only. Ask the user before making it writable.");
  await access(realPath, constants.W_OK);
  const { bytes, stats } = await readFileUpTo(realPath, fileBytes);
  if (!bytes)
    throw new Error(`${formatBytes(stats.size)} is over the limit of ${formatBytes(fileBytes)}. Use a shell tool.`);

  const name = relative(host.cwd, place.absolutePath);
  const encoding = encodingOf(bytes, configuredEncoding(setup.encodings, host.cwd, place.absolutePath));
  if (isBinary(bytes, encoding)) throw new Error(`it is ${describeBinary(bytes, name)}.`);
  const parsed = await parse(bytes, encoding, setup.bounds);
  if (!parsed.exact) throw new Error(`it is ${describeUndecodable(encoding, name)}.`);
  const file = createTextFile({ ...place, links: stats.nlink }, parsed, setup.bounds);
  return { place, file, bytes, encoding, stats };
}

/** The bytes are absent if there are too many. A link or FIFO that has taken the file's place is never followed. */
export async function readFileUpTo(realPath: string, limit: number): Promise<{ bytes?: Buffer; stats: Stats }> {
  const handle = await open(realPath, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
  try {
    const stats = await handle.stat();
    if (!stats.isFile()) throw new Error("it is not a regular file.");
    return { stats, bytes: stats.size > limit ? undefined : await readWhole(handle.fd, stats.size) };
  } finally {
    await handle.close();
  }
}
