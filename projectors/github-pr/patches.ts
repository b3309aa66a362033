import { createHash } from "node:crypto";
import { posix } from "node:path";
import { clip, count, type Omission, type TextProjection } from "../../core/api.ts";
import { type Gh, parseJson } from "./gh.ts";
import { quoted } from "./render.ts";

export interface Patch {
  readonly filename: string;
  readonly previous_filename?: string;
  readonly status: string;
  readonly changes: number;
  /** Absent for a binary file, a very large change, and a plain rename. */
  readonly patch?: string;
}

const PAGE = 100;
/** GitHub lists no more files than this. */
export const LISTED_FILES = 3_000;

/**
 * The diff of `diff:PATH`, a file or folder, or of `diff-HASH`, which is how GitHub's own links name a file.
 * It comes from the list of files, which GitHub serves even when it refuses the whole diff.
 */
export async function patches(gh: Gh, part: string): Promise<TextProjection> {
  const hash = /^diff-([\da-f]{64})/.exec(part)?.[1];
  const path = posix.join("/", part.slice("diff:".length), ".").slice(1);
  const isNamed = ({ filename, previous_filename }: Patch): boolean =>
    hash ? createHash("sha256").update(filename).digest("hex") === hash : [filename, previous_filename].includes(path);

  const files: Patch[] = [];
  for await (const listed of pagesOfFiles(gh)) {
    const named = listed.filter(isNamed);
    if (named.length) return show(named, []);
    files.push(...listed);
  }

  const unlisted = files.length < LISTED_FILES ? [] : [{ what: `files past the ${LISTED_FILES} that GitHub lists` }];
  const inside = files.filter(({ filename }) => !path || filename.startsWith(`${path}/`));
  if (inside.length) return show(inside, unlisted);
  const alike = files.filter(({ filename }) => posix.basename(filename) === posix.basename(path)).slice(0, 5);
  const hint = alike.length
    ? `Send selector ${alike.map(({ filename }) => JSON.stringify(`diff:${filename}`)).join(" or ")}.`
    : "Read with no selector for the list.";
  const wanted = hash ? "the linked file" : JSON.stringify(clip(path, 200));
  throw new Error(`${wanted} is not among the ${count(files.length, "changed file")}. ${hint}`);
}

export async function* pagesOfFiles(gh: Gh): AsyncIterable<Patch[]> {
  for (let page = 1; page <= LISTED_FILES / PAGE; page++) {
    const listed: Patch[] = parseJson(await gh.rest(`/files?per_page=${PAGE}&page=${page}`));
    yield listed;
    if (listed.length < PAGE) return;
  }
}

function show(files: readonly Patch[], omissions: readonly Omission[]): TextProjection {
  const withheld = files
    .filter(({ patch, changes }) => !patch && changes > 0)
    .map(({ filename }) => ({ what: `the patch of ${filename}, too large for GitHub to list`, part: "diff" }));
  const text = files.map(render).join("\n");
  return { kind: "diff", text, omissions: [...omissions, ...withheld, ...undecoded(text)] };
}

export function undecoded(diff: string): Omission[] {
  return diff.includes("\uFFFD") ? [{ what: "any bytes that are not UTF-8, shown as \uFFFD" }] : [];
}

export function render({ filename, previous_filename = filename, status, changes, patch }: Patch): string {
  return [
    `--- ${status === "added" ? "/dev/null" : quoted(`a/${previous_filename}`)}`,
    `+++ ${status === "removed" ? "/dev/null" : quoted(`b/${filename}`)}`,
    patch ??
      (changes
        ? `(${count(changes, "changed line")})`
        : `(${status}; GitHub gives no lines: binary, empty, unchanged or huge)`),
  ].join("\n");
}
