// The ways in which a model gets from a file that it has not seen to the change.
import type { Range } from "../../core/text/ranges.ts";
import { type Commit, type FileChange, modified } from "../history.ts";
import { within } from "./blocks.ts";
import { spansOf, windowsAround } from "./calls.ts";
import { hunksOf, linesOf } from "./diff.ts";
import { cheapest } from "./quoting.ts";
import type { Worker } from "./worker.ts";

export const FEW_HUNKS = 6;
export const LONG_FILE = 300;
/** The lines read on each side of a change. */
const MARGIN = 20;
/** The lines that grep shows on each side of a match. */
const CONTEXT = 3;
const OUTLINED = /\.([cm]?[jt]sx?|py|go|rs|java|c|cc|cpp|h|cs|rb|php|sh|md)$/;

/** Something to do, and how each side goes about it. */
export interface Job {
  readonly changes: readonly FileChange[];
  work(worker: Worker): Promise<void>;
}

export interface Way {
  readonly title: string;
  jobs(commit: Commit): Job[];
}

type Work = (change: FileChange, worker: Worker) => Promise<void>;

function way(title: string, work: Work, suits: (change: FileChange) => boolean = () => true): Way {
  const jobOf = (change: FileChange): Job => ({ changes: [change], work: (worker) => work(change, worker) });
  return { title, jobs: (commit) => modified(commit).filter(suits).map(jobOf) };
}

const readWhole: Work = async (change, worker) => {
  await worker.read(change.path);
  await worker.edit(change);
};

/** Searches for a word near each hunk, and reads the lines around them. */
export const lookAround: Work = async (change, worker) => {
  const lines = linesOf(change.before);
  const windows = windowsAround(spansOf(change), MARGIN, lines.length);
  const patterns = windows.map((window) => longestWord(within(lines, window).join("\n")));
  await worker.grep("-nE", patterns, change.path);
  await worker.read(change.path, windows);
};

export const readWindows: Work = async (change, worker) => {
  await lookAround(change, worker);
  await worker.edit(change);
};

const grepOnly: Work = async (change, worker) => {
  await worker.grep(`-nwEC${CONTEXT}`, wordsShowing(change), change.path);
  await worker.edit(change);
};

/** Pi's own tools have no outline, so they read the whole file. */
const readSymbols: Work = async (change, worker) => {
  if (worker.stock) return readWhole(change, worker);
  const [text] = await worker.send({ tool: "read", args: { path: change.path, selector: "outline" } });
  const lineCount = linesOf(change.before).length;
  await worker.read(change.path, windowsAround(symbolsHolding(spansOf(change), text!), 0, lineCount));
  await worker.edit(change);
};

/** From the top down, a hunk a call. Every number is that of the one read, under its tag. */
const editInRounds: Work = async (change, worker) => {
  await worker.read(change.path);
  let [shift, untouched] = [0, 1];
  for (const [index, step] of hunkByHunk(change).entries()) {
    await worker.edit(step, { seen: [[untouched, Infinity]], shift, tag: index > 0 ? worker.tag : undefined });
    const { startLine, deleteCount, newLines } = hunksOf(step).at(-1)!;
    shift += newLines.length - deleteCount;
    untouched = startLine + newLines.length;
  }
};

export const isSmall = (change: FileChange): boolean => hunksOf(change).length <= FEW_HUNKS;
export const isLong = ({ path, before }: FileChange): boolean =>
  OUTLINED.test(path) && linesOf(before).length > LONG_FILE;

export const WAYS = {
  grep: way("Grep, then edit with no read", grepOnly),
  window: way("Search, read a window, edit", readWindows),
  outline: way("Outline, read symbols, edit", readSymbols, isLong),
  whole: way("Whole read, then edit", readWhole),
  rounds: way(
    "Whole read, then rounds of edits",
    editInRounds,
    (change) => hunksOf(change).length > 1 && isSmall(change),
  ),
};

/** Rare words whose matches, with their context, show every line that changes. */
function wordsShowing(change: FileChange): string[] {
  const lines = linesOf(change.before).map((line): string[] => line.match(/\w+/g) ?? []);
  const uses = lines.flatMap((words, index) => words.map((word) => ({ word, line: index + 1 })));
  const byWord = Map.groupBy(uses, ({ word }) => word);
  const chosen: string[] = [];
  const shown = new Set<number>();
  for (const [first, last] of spansOf(change)) {
    for (let line = first; line <= last; line++) {
      // The furthest down shows the most of what follows.
      const near = shown.has(line)
        ? []
        : within(lines, [Math.max(1, line - CONTEXT), line + CONTEXT])
            .flat()
            .reverse();
      const word = cheapest(near, (word) => byWord.get(word)!.length);
      if (!word) continue;
      chosen.push(word);
      for (const use of byWord.get(word)!)
        for (let step = -CONTEXT; step <= CONTEXT; step++) shown.add(use.line + step);
    }
  }
  return chosen.length > 0 ? chosen : [".*"];
}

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
