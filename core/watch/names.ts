import { basename, relative, sep } from "node:path";
import type { Naming } from "./mentions.ts";

const FOLDERS = /[^\s"'`()<>[\]{}=,;|:]*$/;

/**
 * Makes a function that finds these files in a row of `text`. A tool may print a path from any folder, so a name that
 * leads to no file counts if the file's path ends in it. `resolve` gives the real paths that a name leads to.
 */
export function nameFinder(
  realPaths: readonly string[],
  text: string,
  cwd: string,
  resolve: (name: string) => string[],
): ((row: string) => Naming[]) | undefined {
  const named = [...Map.groupBy(realPaths, (path) => basename(path))].filter(([name]) => text.includes(name));
  if (named.length === 0) return undefined;
  const slashed = (path: string): string =>
    `/${path
      .replaceAll("\\", "/")
      .replaceAll(sep, "/")
      .replace(/^(\.{0,2}\/)+/, "")}`;

  return (row) =>
    named.flatMap(([name, paths]) => {
      const found: Naming[] = [];
      for (let at = row.indexOf(name); at >= 0 && found.length < 8; at = row.indexOf(name, at + name.length)) {
        const rest = row.slice(at + name.length, at + name.length + 1024);
        const folders = FOLDERS.exec(row.slice(Math.max(0, at - 300), at))![0];
        if (/^\.?\w/.test(rest) || !/(^|[\\/])$/.test(folders)) continue;
        const [spelt, existing] = [slashed(folders + name), resolve(folders + name)];
        const isMeant = (path: string): boolean =>
          existing.length > 0
            ? existing.includes(path)
            : slashed(path).endsWith(spelt) || spelt.endsWith(slashed(relative(cwd, path)));
        found.push(...paths.filter(isMeant).map((realPath) => ({ realPath, rest })));
      }
      return found;
    });
}
