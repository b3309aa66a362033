import type { Range, Splice } from "../../../core/api.ts";
import { type Hunk, mapSpan } from "../../../core/editing.ts";
import type { Step, Version } from "./history.ts";
import { countBefore, covers, touching } from "./lookup.ts";
import type { Memory } from "./memory.ts";

/** Where a splice is in the live file, or else why it is lost and about where its lines were last known. */
export interface Followed {
  readonly startLine: number;
  readonly lost?: string;
}

/** Carries splices along a route: exactly through our own writes, and by their text through any other change. */
export function follow(splices: readonly Splice[], route: readonly Step[], memory: Memory): Followed[] {
  const followed: Followed[] = splices.map(({ startLine }) => ({ startLine }));
  for (const step of route) {
    const { hunks } = step;
    const recovery = hunks ? undefined : memory.recovery(step);
    for (const [index, { deleteCount }] of splices.entries()) {
      const { startLine } = followed[index]!;
      const next = hunks
        ? (mapSpan(hunks, startLine, deleteCount) ?? "an earlier edit touched that place")
        : (recovery?.follow(startLine, deleteCount) ?? "its old text is no longer held");
      if (typeof next === "number") {
        followed[index] = { startLine: next };
        continue;
      }
      followed[index] = { startLine, lost: hunks ? next : `the file changed on disk, and ${next}` };
      return followed;
    }
  }
  return followed;
}

/**
 * How much of a place must have come through unchanged: all its `text`; the `lines` themselves, though indented anew;
 * or only its `ends`, each maybe rewritten in place.
 */
export type Survival = "text" | "lines" | "ends";

/** Where some lines of a version are in the live file, if they survive. */
export function followLines(lines: Range, version: Version, memory: Memory, survival: Survival): Range | undefined {
  let [first, last] = lines;
  if (last > version.lineCount) return undefined;
  for (const step of memory.route(version)) {
    const length = last - first + 1;
    const loose = step.hunks && survival === "ends";
    const start = step.hunks
      ? mapThrough(step, survival, first, loose ? 1 : length)
      : memory.recovery(step)?.follow(first, length);
    const end = loose ? mapThrough(step, survival, last, 1) : Number(start) + length - 1;
    if (typeof start !== "number" || end === undefined) return undefined;
    [first, last] = [start, end];
  }
  return [first, last];
}

/** Whether nothing has shifted these lines since a version, so that their numbers have one meaning. */
export function isUnshifted([first, last]: Range, version: Version, memory: Memory): boolean {
  return memory.route(version).every((step) => {
    if (!step.hunks) return memory.recovery(step)?.isInPlace(first, last) ?? false;
    const cutsShuffled = touching(step.shuffled ?? [], [first, last]).some(([from, to]) => from < first || to > last);
    return !cutsShuffled && mapThrough(step, "numbers", first, last - first + 1) === first;
  });
}

/** The lines that the hunks of a write add ahead of each of them, and in all. */
const shiftsOf = new WeakMap<readonly Hunk[], number[]>();

/** The new place of some lines after one of our writes, if every hunk among them leaves what must survive. */
function mapThrough(step: Step, survival: Survival | "numbers", first: number, length: number): number | undefined {
  const hunks = step.hunks!;
  const above = countBefore(hunks, ({ start, removed }) => start + removed > first);
  for (let index = above; index < hunks.length && hunks[index]!.start < first + length; index++)
    if (!keeps(hunks[index]!, step, survival)) return undefined;
  if (!shiftsOf.has(hunks)) {
    let shift = 0;
    shiftsOf.set(hunks, [0, ...hunks.map(({ removed, added }) => (shift += added - removed))]);
  }
  return first + shiftsOf.get(hunks)![above]!;
}

function keeps({ start, removed, added }: Hunk, step: Step, survival: Survival | "numbers"): boolean {
  const { indented = [], shuffled = [] } = step;
  // One line that left as another came is no line rewritten in place.
  if (removed !== added || survival === "text" || (removed === 1 && covers(shuffled, start))) return false;
  return (
    survival === "numbers" || (survival === "ends" && removed === 1) || covers(indented, start, start + removed - 1)
  );
}
