// Four ways in which a model gets from a file that it has not seen to the change.
import type { Range } from "../../core/text/ranges.ts";
import type { FileChange } from "../history.ts";
import { spansOf, windowsAround } from "./calls.ts";
import { hunksOf, linesOf } from "./diff.ts";
import type { Worker } from "./worker.ts";

export const FEW_HUNKS = 6;
export const LONG_FILE = 300;
/** The lines read on each side of a change. */
const MARGIN = 20;
const OUTLINED = /\.([cm]?[jt]sx?|py|go|rs|java|c|cc|cpp|h|cs|rb|php|sh|md)$/;

export interface Way {
  readonly title: string;
  suits(change: FileChange): boolean;
  work(change: FileChange, worker: Worker): Promise<void>;
}

const whole: Way = {
  title: "Whole read, then edit",
  suits: () => true,
  async work(change, worker) {
    await worker.read(change.path);
    await worker.edit(change);
  },
};

const window: Way = {
  title: "Search, read a window, edit",
  suits: () => true,
  async work(change, worker) {
    const lines = linesOf(change.before);
    const windows = windowsAround(spansOf(change), MARGIN, lines.length);
    const patterns = new Set(windows.map(([first, last]) => longestWord(lines.slice(first - 1, last).join("\n"))));
    const command = `grep -nE '${[...patterns].join("|")}' '${change.path.replaceAll("'", "'\\''")}'`;
    await worker.send({ tool: "bash", args: { command } });
    await worker.read(change.path, windows);
    await worker.edit(change);
  },
};

/** Pi's own tools have no outline, so they read the whole file. */
const outline: Way = {
  title: `Outline, read symbols, edit (files over ${LONG_FILE} lines)`,
  suits: ({ path, before }) => OUTLINED.test(path) && linesOf(before).length > LONG_FILE,
  async work(change, worker) {
    if (worker.stock) return whole.work(change, worker);
    const [text] = await worker.send({ tool: "read", args: { path: change.path, selector: "outline" } });
    const lineCount = linesOf(change.before).length;
    await worker.read(change.path, windowsAround(symbolsHolding(spansOf(change), text!), 0, lineCount));
    await worker.edit(change);
  },
};

const rounds: Way = {
  title: `Whole read, then 2 to ${FEW_HUNKS} rounds of edits`,
  suits: (change) => hunksOf(change).length > 1 && hunksOf(change).length <= FEW_HUNKS,
  async work(change, worker) {
    await worker.read(change.path);
    for (const step of hunkByHunk(change)) await worker.edit(step);
  },
};

export const WAYS = { whole, window, outline, rounds };

function longestWord(text: string): string {
  return (text.match(/\w+/g) ?? ["^"]).reduce((longest, word) => (word.length > longest.length ? word : longest));
}

/**
 * Each span grown to the innermost declarations of the outline that hold its ends, or else to a window. One that is
 * itself as long as a long file, such as a large class, is read only between the members that the outline lists.
 */
export function symbolsHolding(spans: readonly Range[], outline: string): Range[] {
  const rows = [...outline.matchAll(/^ *(\d+)(?:-(\d+))? /gm)].map(
    ([, first, last]): Range => [Number(first), Number(last ?? first)],
  );
  const edges = rows.flat().sort((a, b) => a - b);
  const holder = (line: number): Range => {
    const [first, last] = rows.findLast((row) => row[0] <= line && line <= row[1]) ?? [line - MARGIN, line + MARGIN];
    if (last - first < LONG_FILE) return [first, last];
    const [above, below] = [edges.findLast((edge) => edge < line), edges.find((edge) => edge > line)];
    return [Math.max(first, above ?? first), Math.min(last, below ?? last)];
  };
  return spans.map(([first, last]) => [holder(first)[0], holder(last)[1]]);
}

function hunkByHunk(change: FileChange): FileChange[] {
  const lines = linesOf(change.before);
  const versions = [change.before];
  let shift = -1;
  for (const { startLine, deleteCount, newLines } of hunksOf(change).slice(0, -1)) {
    lines.splice(startLine + shift, deleteCount, ...newLines);
    shift += newLines.length - deleteCount;
    versions.push(lines.join("\n") + (change.before.endsWith("\n") ? "\n" : ""));
  }
  return versions.map((before, index) => ({ path: change.path, before, after: versions[index + 1] ?? change.after }));
}
