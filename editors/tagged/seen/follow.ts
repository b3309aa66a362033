// Follows lines from an earlier version to the live file: exactly through our own writes, and by text through others'.
import type { Range } from "../../../core/api.ts";
import { covers, type Hunk, lengthOf, mapSpan, touching } from "../../../core/editing.ts";
import type { KnownFile } from "./known-file.ts";
import type { Transition, Version } from "./timeline.ts";

/**
 * How much of a place must have come through unchanged: all its `text`; the `lines` themselves, though indented anew;
 * only its `ends`, each maybe rewritten in place; or just its `numbers`.
 */
export type Survival = "text" | "lines" | "ends" | "numbers";

/** The step in which some lines were lost, and where they began before it. */
interface Loss {
  readonly step: Transition;
  readonly first: number;
}

/** Where some lines of a version are in the live file, if they survive. An empty range is the gap before its start. */
export function followLines(lines: Range, version: Version, known: KnownFile, survival: Survival): Range | undefined {
  const traced = lines[1] > version.lineCount ? undefined : trace(lines, version, known, survival);
  return traced && "step" in traced ? undefined : traced;
}

/**
 * Whether the model has seen its own write take a line away. One that was moved or indented, or lost in an outside
 * change, may be there still.
 */
export function wasEditedAway(line: number, version: Version, known: KnownFile): boolean {
  const traced = trace([line, line], version, known, "ends");
  if (!("step" in traced)) return false;
  const { hunks, isPending, moved = [], indented = [] } = traced.step;
  return hunks !== undefined && !isPending && ![moved, indented].some((kept) => covers(kept, traced.first));
}

function trace(lines: Range, version: Version, known: KnownFile, survival: Survival): Range | Loss {
  let [first, last] = lines;
  for (const step of known.route(version)) {
    const length = last - first + 1;
    const byEnds = step.hunks && survival === "ends";
    const start = step.hunks
      ? mapThrough(step, survival, first, byEnds ? 1 : length)
      : known.outsideChange(step)?.follow(first, length);
    const end = byEnds ? mapThrough(step, survival, last, 1) : Number(start) + length - 1;
    if (start === undefined || end === undefined) return { step, first };
    [first, last] = [start, end];
  }
  return [first, last];
}

/** Whether nothing has shifted these lines since a version, so that their numbers have one meaning. */
export function isUnshifted(lines: Range, version: Version, known: KnownFile): boolean {
  const [first, last] = lines;
  return known.route(version).every((step) => {
    if (!step.hunks) return known.outsideChange(step)?.isInPlace(first, last) ?? false;
    const cutsShuffled = touching(step.shuffled ?? [], lines).some(([from, to]) => from < first || to > last);
    return !cutsShuffled && mapThrough(step, "numbers", first, lengthOf(lines)) === first;
  });
}

function mapThrough(step: Transition, survival: Survival, first: number, length: number): number | undefined {
  return mapSpan(step.hunks!, first, length, (hunk) => keeps(hunk, step, survival));
}

function keeps({ start, removed, added }: Hunk, step: Transition, survival: Survival): boolean {
  const { indented = [], shuffled = [] } = step;
  // A deletion plus an unrelated insertion looks like a replacement. Do not map through it.
  if (removed !== added || survival === "text" || (removed === 1 && covers(shuffled, start))) return false;
  return (
    survival === "numbers" || (survival === "ends" && removed === 1) || covers(indented, start, start + removed - 1)
  );
}
