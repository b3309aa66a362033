// Real changes to real files, from a git repository or from two releases of an npm package.
import { isUtf8 } from "node:buffer";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { userPath } from "./user-path.ts";

export interface FileChange {
  readonly path: string;
  readonly before: string;
  readonly after: string;
}

/** The files of one commit or release. A new one has nothing `before`. */
export type Commit = readonly FileChange[];

export const modified = (commit: Commit): FileChange[] => commit.filter(({ before }) => before !== "");

/** `NAME@OLD..NEW`, and optionally `:FOLDER`. These folders hold the source as its authors wrote it. */
export const DEFAULT_SOURCES = [
  "eslint@9.10.0..9.17.0:lib",
  "undici@6.19.0..6.21.0:lib",
  "fastify@5.0.0..5.2.0",
  "mongoose@8.6.0..8.9.0:lib",
  "rxjs@7.5.0..7.8.1:src",
  "node-gyp@10.0.0..11.0.0",
];

/** Refactors are rare, so they are also looked for in the years before. */
export const EARLIER_SOURCES = [
  "eslint@7.0.0..9.10.0:lib",
  "undici@5.0.0..6.19.0:lib",
  "fastify@4.0.0..5.0.0:lib",
  "mongoose@6.0.0..8.6.0:lib",
  "node-gyp@8.0.0..10.0.0",
];

const RELEASES = /^((?:@\w[\w.-]*\/)?\w[\w.-]*)@(\d[\w.+-]*?)\.\.(\d[\w.+-]*)(?::(.+))?$/;
const GENERATED = /(^|\/)(dist\/|package-lock\.json$|(configValidator|error-serializer)\.js$)|\.(min\.\w+|map|lock)$/;
const MAX_FILE_BYTES = 1 << 20;
const CHANGES_PER_REPOSITORY = 300;
const NOTHING = Buffer.alloc(0);
const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "pi-splice-bench");

function run(command: string, args: readonly string[], cwd: string): Buffer {
  return execFileSync(command, args, { cwd, maxBuffer: 1 << 30, stdio: ["ignore", "pipe", "pipe"] });
}

/** The change, if it is to UTF-8 text that a person may have written. Both sides come back with LF and no BOM. */
function textChange(path: string, ...sides: [Buffer, Buffer]): FileChange[] {
  const isText = (bytes: Buffer): boolean => bytes.length <= MAX_FILE_BYTES && !bytes.includes(0) && isUtf8(bytes);
  if (GENERATED.test(path) || !sides.every(isText)) return [];
  const [before, after] = sides.map((bytes) => new TextDecoder().decode(bytes).replaceAll("\r\n", "\n"));
  // Pi would take the @ of a package's scope for a mention, and drop it.
  return after && before !== after ? [{ path: path.replace(/^@/, ""), before: before!, after }] : [];
}

function unpacked(name: string, version: string): string {
  const home = join(CACHE, `${name.replace("/", "+")}@${version}`);
  if (existsSync(home)) return home;
  mkdirSync(CACHE, { recursive: true });
  const scratch = mkdtempSync(join(CACHE, "fetching-"));
  try {
    console.error(`Fetching ${name}@${version} into ${CACHE}`);
    run("npm", ["pack", "--ignore-scripts", "--loglevel=error", `${name}@${version}`], scratch);
    const tarball = readdirSync(scratch)[0]!;
    mkdirSync(join(scratch, "files"));
    run("tar", ["-xzf", tarball, "-C", "files", "--strip-components=1"], scratch);
    renameSync(join(scratch, "files"), home);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return home;
}

function releaseChanges(name: string, older: string, newer: string, folder = ""): Commit {
  const [from, to] = [join(unpacked(name, older), folder), join(unpacked(name, newer), folder)];
  const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
  const bytesOf = (path: string): Buffer => (isFile(path) ? readFileSync(path) : NOTHING);
  return readdirSync(to, { recursive: true, encoding: "utf8" })
    .sort()
    .flatMap((path) => textChange(join(name, folder, path), bytesOf(join(from, path)), bytesOf(join(to, path))));
}

function isRepository(path: string): boolean {
  return spawnSync("git", ["-C", path, "rev-parse", "--git-dir"]).status === 0;
}

/** The latest commits, newest first, until they have modified enough regular files. */
function repositoryChanges(repository: string): Commit[] {
  const git = (...args: string[]): Buffer => run("git", args, repository);
  const blob = (id: string): Buffer => (/^0+$/.test(id) ? NOTHING : git("cat-file", "blob", id));
  const flags = ["-n2000", "--no-merges", "--diff-filter=AM", "--raw", "--no-abbrev", "-z", "--format=%x01"];
  const commits: Commit[] = [];
  for (const entry of git("log", ...flags)
    .toString()
    .split("\x01")) {
    const files = [...entry.matchAll(/:(?:100\d+|0+) 100\d+ (\w+) (\w+) [AM]\0([^\0]+)\0/g)];
    commits.push(files.flatMap(([, older, newer, path]) => textChange(path!, blob(older!), blob(newer!))));
    if (modified(commits.flat()).length >= CHANGES_PER_REPOSITORY) break;
  }
  return commits;
}

export const SOURCE_HELP = `A SOURCE is a git repository's path, or two npm releases as NAME@OLD..NEW[:FOLDER]. By default:
${DEFAULT_SOURCES.map((source) => `  ${source}`).join("\n")}`;

/** A source is a git repository's path, or two releases written as in `DEFAULT_SOURCES`. */
export function loadCommits(sources: readonly string[] = []): Commit[] {
  const commits = (sources.length ? sources : DEFAULT_SOURCES).flatMap((source) => {
    const path = userPath(source);
    if (isRepository(path)) return repositoryChanges(path);
    const [, name, older, newer, folder] = RELEASES.exec(source) ?? [];
    if (!name) throw new Error(`${source} is neither a git repository's path nor NAME@OLD..NEW[:FOLDER].`);
    return [releaseChanges(name, older!, newer!, folder)];
  });
  if (modified(commits.flat()).length === 0) throw new Error(`No text file was modified in ${sources.join(" or ")}.`);
  return commits;
}

/** A path comes once for each commit that changed it. */
export async function loadChanges(sources: readonly string[] = []): Promise<FileChange[]> {
  return modified(loadCommits(sources).flat());
}
