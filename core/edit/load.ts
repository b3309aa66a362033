import { constants, type Stats } from "node:fs";
import { access, realpath, stat } from "node:fs/promises";
import { relative } from "node:path";
import type { TextFile } from "../contract/sight.ts";
import { configuredEncoding, describeBinary, describeUndecodable, encodingOf, isBinary } from "../files/encoding.ts";
import { readFileUpTo } from "../files/input.ts";
import { type FilePath, resolvePath } from "../files/paths.ts";
import { createTextFile, parse } from "../files/text-file.ts";
import type { Registry } from "../plugins/registry.ts";
import { isUrl } from "../text/selector.ts";
import { formatBytes } from "../text/words.ts";

export interface Loaded {
  readonly place: FilePath;
  readonly file: TextFile;
  readonly bytes: Buffer;
  readonly encoding: string;
  readonly stats: Stats;
}

export async function locate(path: string, cwd: string): Promise<FilePath> {
  if (path === "") throw new Error("the path is empty. Send a file's path.");
  if (isUrl(path)) throw new Error("a URL is read-only.");
  const absolutePath = resolvePath(path, cwd);
  return { path, absolutePath, realPath: await realpath(absolutePath) };
}

/** Reads a file for editing. Whatever could not be written back unharmed is refused here. */
export async function load(place: FilePath, fileBytes: number, { setup, host }: Registry): Promise<Loaded> {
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
