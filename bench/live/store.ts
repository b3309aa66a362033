import { existsSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { messageOf } from "../../core/messages/words.ts";
import { userPath } from "../user-path.ts";
import { sha256 } from "./fixture.ts";
import { FORMATS, type Run, runShape } from "./format.ts";
import { renderReport } from "./report.ts";
import { readTree } from "./tree.ts";

export const RAW = "run.json";
export const REPORT = "report.md";
export const SUMS = "SHA256SUMS";

export const runFolder = (home: string, id: string): string => join(home, "runs", id);
export const bundleFolder = (home: string, id: string): string => join(home, "published", id);

/** The home that a run or bundle lies in, unless it was copied out of one. */
export function homeOf(folder: string): string | undefined {
  return ["runs", "published"].includes(basename(dirname(folder))) ? dirname(dirname(folder)) : undefined;
}

/** Where a run keeps what the trial at this index left behind. */
export const workspacePath = (index: number): string => `workspaces/${index + 1}`;

export const serialized = (run: Run): string => `${JSON.stringify(run, null, 2)}\n`;

/** Writes the raw data, the report and the checksums of all that is in the folder. */
export function save(folder: string, run: Run): void {
  const put = (name: string, text: string): void => {
    writeFileSync(join(folder, `${name}.new`), text);
    renameSync(join(folder, `${name}.new`), join(folder, name));
  };
  put(RAW, serialized(run));
  put(REPORT, renderReport(run));
  const summed = [...readTree(folder)].filter(([path]) => path !== SUMS);
  put(SUMS, summed.map(([path, bytes]) => `${sha256(bytes)}  ${path}\n`).join(""));
}

export function load(folder: string): Run {
  const path = join(folder, RAW);
  try {
    const raw = JSON.parse(readFileSync(path, "utf8"));
    if (FORMATS.includes(raw?.format)) return runShape(raw, "run");
    const found = raw?.format === undefined ? "no format version" : `format version ${JSON.stringify(raw.format)}`;
    throw new Error(`it has ${found}, and this pi-splice reads only versions ${FORMATS.join(" and ")}`);
  } catch (error) {
    throw new Error(`Cannot read ${path}: ${messageOf(error)}.`);
  }
}

/** The folder that an id or a path names. With neither, the latest run's. */
export function locate(home: string, name: string | undefined): string {
  const holdsRun = (folder: string): boolean => existsSync(join(folder, RAW));
  if (name === undefined) {
    const runs = join(home, "runs");
    const folders = (existsSync(runs) ? readdirSync(runs).sort() : []).map((id) => runFolder(home, id));
    const latest = folders.findLast((folder) => statSync(folder).isDirectory() && holdsRun(folder));
    if (latest) return latest;
    throw new Error(`There is no run in ${runs}. Make one with: npm run bench -- live`);
  }
  const path = userPath(name);
  const found = [basename(path) === RAW ? dirname(path) : path, runFolder(home, name), bundleFolder(home, name)];
  const folder = found.find(holdsRun);
  if (folder) return folder;
  throw new Error(`"${name}" is neither a folder with a ${RAW} nor the id of a run in ${home}.`);
}
