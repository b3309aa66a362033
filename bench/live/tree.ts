import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { sha256 } from "./fixture.ts";

/** Files by their path, with `/` on every system. */
export type Tree = ReadonlyMap<string, Buffer>;

/** Every file under a folder, sorted. A link or a device is never opened: it stands as a note, and so matches nothing. */
export function readTree(folder: string): Tree {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry): [string, Buffer] => {
      const path = join(entry.parentPath, entry.name);
      const bytes = entry.isFile() ? readFileSync(path) : Buffer.from("Not a regular file.\n");
      return [relative(folder, path).replaceAll(sep, "/"), bytes];
    });
  return new Map(files.sort(([one], [other]) => (one < other ? -1 : 1)));
}

export function writeTree(folder: string, files: Iterable<readonly [string, string | Buffer]>): void {
  for (const [path, content] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

export function digestsOf(tree: Tree): Record<string, string> {
  return Object.fromEntries([...tree].map(([path, bytes]) => [path, sha256(bytes)]));
}
