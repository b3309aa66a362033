import { basename, relative, sep } from "node:path";
import type { Encodings } from "./encoding.ts";
import { globMatcher } from "./glob.ts";
import { realPathOf } from "./paths.ts";

/** The encoding that the config gives a file. It has one, whichever link leads to it. */
export function configuredEncoding(encodings: Encodings, cwd: string, path: string): string | undefined {
  const byName = (from: string, file: string): string | undefined =>
    encodings.find(([pattern]) => applies(pattern, from, file))?.[1];
  return byName(realPathOf(cwd), realPathOf(path)) ?? byName(cwd, path);
}

function applies(pattern: string, cwd: string, file: string): boolean {
  const matches = globMatcher(pattern.replace(/\/$/, "/**"), { nocase: true });
  if (!pattern.includes("/")) return matches(basename(file));
  const name = relative(cwd, file);
  return [name, `/${name}`, file].some((spelling) => matches(spelling.replaceAll(sep, "/")));
}
