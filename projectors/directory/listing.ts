import type { Dirent } from "node:fs";
import { lstat, opendir, readlink, stat } from "node:fs/promises";
import { join } from "node:path";
import { formatBytes, type Input, type ReadBounds, type TextProjection } from "../../core/api.ts";

export interface DirectoryBounds extends ReadBounds {
  /** Entries shown by one call. */
  readonly entries: number;
  /** A larger folder is sorted in a child process, where that cannot stall Pi. */
  readonly inProcessEntries: number;
}

interface Entry {
  readonly name: string;
  readonly isFolder: boolean;
  readonly sortKey: string;
}

/** One page of a folder's entries, or nothing if it holds over `mostEntries`. */
export default async function list(
  { localPath, part, bounds }: Input<DirectoryBounds>,
  mostEntries = Infinity,
): Promise<TextProjection | undefined> {
  const entries: Entry[] = [];
  for await (const entry of await opendir(localPath!, { bufferSize: 1024 })) {
    if (entries.length >= mostEntries) return undefined;
    const [name, isFolder] = [entry.name, entry.isDirectory()];
    // The name itself breaks ties, so that pages agree on one order.
    entries.push({ name, isFolder, sortKey: [isFolder ? 0 : 1, name.toLowerCase(), name].join("\0") });
  }
  entries.sort((a, b) => (a.sortKey < b.sortKey ? -1 : 1));

  const first = part ? Number(part.slice("from=".length)) : 1;
  if (first < 1 || first > Math.max(entries.length, 1)) {
    throw new Error(`no entry ${first}: they count from 1, and it has ${entries.length}.`);
  }
  const shown = entries.slice(first - 1, first - 1 + bounds.entries);
  const rows = await Promise.all(shown.map((entry) => describe(entry, join(localPath!, entry.name))));
  const last = first - 1 + shown.length;
  const rest = entries.length - last;
  return {
    text: rows.join("\n"),
    next: rest > 0 ? { what: `${rest} more of ${entries.length} entries`, part: `from=${last + 1}` } : undefined,
  };
}

async function describe({ name, isFolder }: Entry, path: string): Promise<string> {
  if (isFolder) return `${quoteIfOdd([name, ...(await chainBelow(path))].join("/"))}/`;
  const label = quoteIfOdd(name);
  try {
    const stats = await lstat(path);
    if (stats.isSymbolicLink()) return `${label} -> ${await describeTarget(path)}`;
    if (stats.isFile()) return `${label} (${formatBytes(stats.size)})`;
    return `${label} (${stats.isFIFO() ? "FIFO" : stats.isSocket() ? "socket" : "device"})`;
  } catch (error) {
    return `${label} (${name.includes("\uFFFD") ? "the name is not UTF-8" : (error as NodeJS.ErrnoException).code})`;
  }
}

/** The folders that follow one another with nothing beside them, as in `org/acme/app`. */
async function chainBelow(folder: string): Promise<string[]> {
  let only: Dirent | undefined;
  try {
    for await (const entry of await opendir(folder, { bufferSize: 2 })) {
      if (only || !entry.isDirectory()) return [];
      only = entry;
    }
  } catch {
    // A read of that folder says what is wrong with it.
  }
  return only ? [only.name, ...(await chainBelow(join(folder, only.name)))] : [];
}

async function describeTarget(link: string): Promise<string> {
  const target = quoteIfOdd(await readlink(link));
  const stats = await stat(link).catch(() => undefined);
  if (!stats) return `${target} (broken)`;
  return stats.isDirectory() ? target.replace(/\/?$/, "/") : target;
}

/** A name must not pass for two rows, or for a link, nor hide its edges. */
function quoteIfOdd(name: string): string {
  return /\p{Cc}|^[\s"]|\s$| -> /u.test(name) ? JSON.stringify(name) : name;
}
