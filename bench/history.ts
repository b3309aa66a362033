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

/** `NAME@OLD..NEW`, and optionally `:FOLDER`. These folders hold the source as its authors wrote it. */
const DEFAULT_SOURCES = [
  "eslint@9.10.0..9.17.0:lib",
  "undici@6.19.0..6.21.0:lib",
  "fastify@5.0.0..5.2.0",
  "mongoose@8.6.0..8.9.0:lib",
  "rxjs@7.5.0..7.8.1:src",
  "node-gyp@10.0.0..11.0.0",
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
  return before && after && before !== after ? [{ path, before, after }] : [];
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

function releaseChanges(name: string, older: string, newer: string, folder = ""): FileChange[] {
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
function repositoryChanges(repository: string): FileChange[] {
  const git = (...args: string[]): Buffer => run("git", args, repository);
  const blob = (id: string): Buffer => git("cat-file", "blob", id);
  const flags = ["-n2000", "--no-merges", "--diff-filter=M", "--raw", "--no-abbrev", "-z", "--format=%x01"];
  const changes: FileChange[] = [];
  for (const entry of git("log", ...flags)
    .toString()
    .split("\x01")) {
    const files = [...entry.matchAll(/:100\d+ 100\d+ (\w+) (\w+) M\0([^\0]+)\0/g)];
    changes.push(...files.flatMap(([, older, newer, path]) => textChange(path!, blob(older!), blob(newer!))));
    if (changes.length >= CHANGES_PER_REPOSITORY) break;
  }
  return changes;
}

/** A source is a git repository's path, or two releases written as in `DEFAULT_SOURCES`. */
export async function loadChanges(sources: readonly string[] = []): Promise<FileChange[]> {
  const changes = (sources.length ? sources : DEFAULT_SOURCES).flatMap((source) => {
    const path = userPath(source);
    if (isRepository(path)) return repositoryChanges(path);
    const [, name, older, newer, folder] = RELEASES.exec(source) ?? [];
    if (!name) throw new Error(`${source} is neither a git repository's path nor NAME@OLD..NEW[:FOLDER].`);
    return releaseChanges(name, older!, newer!, folder);
  });
  if (changes.length === 0) throw new Error(`No text file was modified in ${sources.join(" or ")}.`);
  return changes;
}
