// Finds the blocks that a change moves or indents, which a line diff shows as removed and typed again.
import type { Splice } from "../../core/text/change.ts";
import { lengthOf, type Range, subtractRanges } from "../../core/text/ranges.ts";
import type { FileChange } from "../history.ts";
import { diff, linesOf, remembered } from "./diff.ts";

/** Shorter text is cheaper to type than to point at. */
const MIN_CHARACTERS = 80;

/** Old lines that reappear as new ones, shifted by some levels. */
export interface Block {
  readonly from: Range;
  readonly to: Range;
  readonly levels: number;
}

/** Old lines, and the new ones in their place. Either may be empty. */
export interface Gap {
  readonly from: Range;
  readonly to: Range;
}

export interface Blocks {
  readonly indents: readonly Block[];
  readonly moves: readonly Block[];
  /** All that differs but the indents. */
  readonly gaps: readonly Gap[];
}

export const within = <Line>(lines: readonly Line[], [first, last]: Range): Line[] => lines.slice(first - 1, last);

const marginOf = (line: string): string => /^[ \t]*/.exec(line)![0];

/** The commonest step inwards from one line to the next. */
function unitOf(lines: readonly string[]): string {
  const margins = lines.filter((line) => /^\s*[^\s*]/.test(line)).map(marginOf);
  const steps = margins.map((margin, index) => margin.slice(margins[index - 1]?.length)).filter(Boolean);
  return [...Map.groupBy(steps, String)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0] ?? "  ";
}

/** Gives the block that starts at two lines, as far as it goes up to two others. */
function matcher(before: readonly string[], after: readonly string[]): (from: Range, to: Range) => Block | undefined {
  const unit = unitOf(before);
  return ([from, lastFrom], [to, lastTo]) => {
    const levels = Math.trunc((after[to - 1]!.length - before[from - 1]!.length) / unit.length);
    const prefix = unit.repeat(Math.abs(levels));
    const fits = (old: string, now: string): boolean =>
      old.trim() === "" ? old === now : levels > 0 ? prefix + old === now : old === prefix + now;
    let length = 0;
    while (
      from + length <= lastFrom &&
      to + length <= lastTo &&
      fits(before[from + length - 1]!, after[to + length - 1]!)
    )
      length++;
    const block: Block = { from: [from, from + length - 1], to: [to, to + length - 1], levels };
    return within(before, block.from).join("\n").length >= MIN_CHARACTERS ? block : undefined;
  };
}

/** The blocks of `removed` that turn up in `added`, each as long as it can be. No two share a line. */
export function movesBetween(
  before: readonly string[],
  removed: readonly Range[],
  after: readonly string[],
  added: readonly Range[],
): Block[] {
  const match = matcher(before, after);
  const moves: Block[] = [];
  for (const [first, last] of added) {
    for (let line = first; line <= last; line++) {
      const text = after[line - 1]!.trim();
      const found = (text ? removed : []).flatMap(([from, to]) =>
        within(before, [from, to]).flatMap((old, index) =>
          old.includes(text) ? (match([from + index, to], [line, last]) ?? []) : [],
        ),
      );
      const [longest] = found.sort((a, b) => lengthOf(b.from) - lengthOf(a.from));
      if (!longest) continue;
      moves.push(longest);
      removed = subtractRanges(removed, [longest.from]);
      line = longest.to[1];
    }
  }
  return moves;
}

function gapsOf(splices: readonly Splice[]): Gap[] {
  let shift = 0;
  return splices.map(({ startLine, deleteCount, newLines }) => {
    const start = startLine + shift;
    shift += newLines.length - deleteCount;
    return { from: [startLine, startLine + deleteCount - 1], to: [start, start + newLines.length - 1] };
  });
}

export const blocksOf = remembered((change: FileChange): Blocks => {
  const [before, after] = [linesOf(change.before), linesOf(change.after)];
  const match = matcher(before, after);
  const bare = (lines: string[]): string[] => lines.map((line) => line.trimStart());
  const end: Gap = { from: [before.length + 1, before.length], to: [after.length + 1, after.length] };
  const indents: Block[] = [];
  const gaps: Gap[] = [];
  const differs = (gap: Gap): void => {
    const open = gaps.at(-1)?.from[1] === gap.from[0] - 1 ? gaps.pop()! : gap;
    gaps.push({ from: [open.from[0], gap.from[1]], to: [open.to[0], gap.to[1]] });
  };
  let [from, to] = [1, 1];
  for (const gap of [...gapsOf(diff(bare(before), bare(after))), end]) {
    while (from < gap.from[0]) {
      const isSame = before[from - 1] === after[to - 1];
      const block = isSame ? undefined : match([from, gap.from[0] - 1], [to, gap.to[0] - 1]);
      if (block) indents.push(block);
      else if (!isSame) differs({ from: [from, from], to: [to, to] });
      const length = block ? lengthOf(block.from) : 1;
      [from, to] = [from + length, to + length];
    }
    if (gap !== end) differs(gap);
    [from, to] = [gap.from[1] + 1, gap.to[1] + 1];
  }
  const sides = (side: keyof Gap): Range[] => gaps.map((gap) => gap[side]).filter((range) => lengthOf(range) > 0);
  return { indents, gaps, moves: movesBetween(before, sides("from"), after, sides("to")) };
});
