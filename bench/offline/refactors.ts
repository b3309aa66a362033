// The refactors in real commits. Each is cut out of its commit and made alone, so that the rest does not blur its cost.
import { formatRanges, lengthOf, type Range } from "../../core/text/ranges.ts";
import { type Commit, type FileChange, modified } from "../history.ts";
import { type Block, blocksOf, type Gap, movesBetween, within } from "./blocks.ts";
import { hunksOf, linesOf, withEndings } from "./diff.ts";
import { indentOf } from "./place-call.ts";
import { wordHunksOf } from "./quoting.ts";
import type { Call } from "./rig.ts";
import { smallestCall } from "./stock-call.ts";
import { type Job, lookAround, readWindows, type Way } from "./ways.ts";
import type { Worker } from "./worker.ts";

/** The least that counts as a block, and as a rename. */
export const [BLOCK_LINES, RENAMED_USES] = [10, 3];

/** A file that was sorted anew holds a hundred moves, which would drown the rest. */
const PER_FILE = 3;

const DECLARED =
  /^\s*(?:(?:export|async|static|function|class|def|const|let|var|type|interface)\s+)*([\w.]+) ?[(=:<{]/m;

const isBlock = ({ from }: Gap): boolean => lengthOf(from) >= BLOCK_LINES;
const edit = (path: string, ...edits: object[]): Call => ({ tool: "edit", args: { path, edits } });

/** The change with only these gaps made. */
function only({ path, before, after }: FileChange, ...gaps: Gap[]): FileChange {
  const [lines, now] = [withEndings(before), withEndings(after)];
  for (const { from, to } of gaps.sort((a, b) => b.from[0] - a.from[0] || b.from[1] - a.from[1]))
    lines.splice(from[0] - 1, lengthOf(from), ...within(now, to));
  return { path, before, after: lines.join("") };
}

const removal = (from: Range): Gap => ({ from, to: [1, 0] });

/** A block that is one whole declaration needs no read: the call that names it is used if it gives the same bytes. */
function byNameOr(changes: FileChange[], lines: Range, call: (name: string) => Call, otherwise: Job["work"]): Job {
  const name = DECLARED.exec(within(linesOf(changes[0]!.before), lines).join("\n"))?.[1];
  const work = async (worker: Worker): Promise<void> => {
    if (name && !worker.stock && (await worker.wouldMake(changes, call(name)))) await worker.send(call(name));
    else await otherwise(worker);
  };
  return { changes, work };
}

const byNumber = (change: FileChange): Job => ({ changes: [change], work: (worker) => readWindows(change, worker) });

/** An indented block, with the lines that were added or taken away on both sides of it. */
function wraps(change: FileChange): Job[] {
  const { indents, gaps } = blocksOf(change);
  return indents.filter(isBlock).flatMap((block) => {
    const beside = gaps.filter(({ from }) => from[1] === block.from[0] - 1 || from[0] === block.from[1] + 1);
    return beside.length > 0 ? byNumber(only(change, block, ...beside)) : [];
  });
}

function moves(change: FileChange): Job[] {
  const { moves, gaps } = blocksOf(change);
  return moves.filter(isBlock).flatMap(({ from, to }) => {
    const [line] = gaps.find((gap) => gap.to[0] <= to[0] && to[0] <= gap.to[1])!.from;
    const alone = only(change, removal(from), { from: [line, line - 1], to });
    return line < from[0] || line > from[1] + 1 ? byNumber(alone) : [];
  });
}

/** The block may have gone to another file, which is then no part of the job. */
function deletions(change: FileChange): Job[] {
  const isMoved = ([first, last]: Range): boolean =>
    blocksOf(change).moves.some(({ from }) => first <= from[1] && from[0] <= last);
  return hunksOf(change).flatMap(({ startLine, deleteCount, newLines }) => {
    const lines: Range = [startLine, startLine + deleteCount - 1];
    if (newLines.length > 0 || deleteCount < BLOCK_LINES || isMoved(lines)) return [];
    const alone = only(change, removal(lines));
    return byNameOr([alone], lines, (at) => edit(change.path, { at, newText: "" }), byNumber(alone).work);
  });
}

/** A block that leaves its file for a new one. Pi makes that with `write`. */
function extractions(change: FileChange, commit: Commit): Job[] {
  const removed = blocksOf(change).gaps.filter(isBlock);
  const jobOf = ({ path, after }: FileChange, block: Block): Job => {
    const source = only(change, removal(block.from));
    const content = within(withEndings(after), block.to).join("").replace(/\n*$/, "\n");
    const lines: Range = [block.from[0], block.from[0] + linesOf(content).length - 1];
    const move = (place: string): object => ({ after: "end", move: `${change.path}:${place}`, ...indentOf(block) });
    const blanks: Range = [lines[1] + 1, block.from[1]];
    const tidy = lengthOf(blanks) ? [{ paths: [change.path], at: formatRanges([blanks]), newText: "" }] : [];
    const work = async (worker: Worker): Promise<void> => {
      await lookAround(source, worker);
      if (worker.stock) await worker.send({ tool: "write", args: { path, content } }, smallestCall(source));
      else await worker.send(edit(path, move(formatRanges([lines])), ...tidy));
    };
    return byNameOr([source, { path, before: "", after: content }], lines, (name) => edit(path, move(name)), work);
  };
  const [before, sources] = [linesOf(change.before), removed.map(({ from }) => from)];
  return commit
    .filter((file) => file.before === "" && sources.length > 0)
    .flatMap((file) => {
      const lines = linesOf(file.after);
      const blocks = movesBetween(before, sources, lines, [[1, lines.length]]);
      return blocks.filter(isBlock).map((block) => jobOf(file, block));
    });
}

/** A name that gives way to a new one wherever it stood in a file. Both sides grep for it first. */
function renames(commit: Commit): Job[] {
  const found = modified(commit).flatMap((change) => {
    const { path, before } = change;
    const swaps = wordHunksOf(change)
      .flatMap(({ parts }) => parts)
      .map(({ from, to, text }) => `${before.slice(from, to)} ${text}`)
      .filter((swap) => /^[a-z_]\w{2,} [a-z_]\w{2,}$/i.test(swap));
    return [...Map.groupBy(swaps, String)].flatMap(([swap, { length: uses }]) => {
      const [old, now] = swap.split(" ") as [string, string];
      const pieces = before.split(new RegExp(`(?<![\\w$])${old}(?![\\w$])`));
      return pieces.length === uses + 1 ? { swap, uses, change: { path, before, after: pieces.join(now) } } : [];
    });
  });
  return [...Map.groupBy(found, ({ swap }) => swap)].flatMap(([swap, files]) => {
    const [oldText, newText] = swap.split(" ") as [string, string];
    const changes = files.map(({ change }) => change);
    const paths = changes.map(({ path }) => path);
    const work = async (worker: Worker): Promise<void> => {
      await worker.grep("-nw", [oldText], ...paths);
      const all = edit(paths[0]!, { ...(paths.length > 1 && { paths }), oldText, newText, all: true });
      await worker.send(...(worker.stock ? changes.map(smallestCall) : [all]));
    };
    return files.reduce((total, { uses }) => total + uses, 0) >= RENAMED_USES ? { changes, work } : [];
  });
}

const inFiles = (title: string, find: (change: FileChange, commit: Commit) => Job[]): Way => ({
  title,
  jobs: (commit) => modified(commit).flatMap((change) => find(change, commit).slice(0, PER_FILE)),
});

export const REFACTORS = {
  wrap: inFiles("Wrap or unwrap a block", wraps),
  move: inFiles("Move a block", moves),
  delete: inFiles("Delete a block", deletions),
  extract: inFiles("Extract a block to a new file", extractions),
  rename: { title: "Rename", jobs: renames },
} satisfies Record<string, Way>;
