// A recording's paths, from whichever system it was made on.
import { posix } from "node:path";

const withSlashes = (path: string): string => path.replaceAll("\\", "/").replace(/^([a-z]):\//i, "/$1/");

/** A recording does not name the home folder, but its own folder mostly lies there. */
export const homeOf = (cwd: string): string =>
  /^(\/[a-z])?\/(Users|home)\/[^/]+|^\/root\b/i.exec(withSlashes(cwd))?.[0] ?? "/home/user";

/** An absolute path with no `..` in it, so that it can be put below another folder. */
export function locate(path: string, cwd: string): string {
  const plain = withSlashes(path.replace(/^@|^file:\/\//, "")).replace(/^~(?=\/|$)/, () => homeOf(cwd));
  return posix.resolve("/", withSlashes(cwd), plain);
}
