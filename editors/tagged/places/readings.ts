// Which versions of a file the model may have taken a line number from.
import type { Range } from "../../../core/api.ts";
import { subtractRanges } from "../../../core/editing.ts";
import { isUnshifted } from "../history/follow.ts";
import type { History, Version } from "../history/history.ts";
import { covers, touching } from "../history/lookup.ts";
import type { Memory } from "../history/memory.ts";
import { follow, type Spot } from "./spots.ts";

/** Each is followed through every edit since, so a number that more versions gave is taken as lost. */
const MAX_SOURCES = 32;

/** Where a spot is if its numbers are those of one version. Nowhere, if those lines have changed. */
export interface Reading {
  readonly version: Version;
  readonly lines: Range | undefined;
}

export const isSame = (a: Range | undefined, b: Range | undefined): boolean => String(a) === String(b);

/** The numbers as the call has them come first, and then wherever else the model may have had them from. */
export function readingsOf(spot: Spot, tagged: Version | undefined, memory: Memory): Reading[] {
  const { history, live } = memory;
  const own = tagged ?? live;
  const others = tagged
    ? spot.lines.flatMap((end) => rivalOf(end, tagged, history) ?? [])
    : withoutSteady(sourcesOf(spot.lines, history), spot, memory);
  const readings = others.slice(0, MAX_SOURCES + 1).map((version, index): Reading => {
    if (index === MAX_SOURCES) return { version, lines: undefined };
    return { version, lines: follow(spot, isUnshifted(spot.lines, version, memory) ? live : version, memory) };
  });
  return [{ version: own, lines: follow(spot, own, memory) }, ...readings];
}

/** The one place that the readings allow. An `oldText` rules out those that lack it, and lacked it when shown. */
export function settle({ lines: sent, fits }: Spot, readings: readonly Reading[], memory: Memory): Range | undefined {
  const isPossible = ({ version, lines }: Reading): boolean => {
    const then = memory.document(version.digest);
    return !fits || !then || fits(sent, then) || (lines !== undefined && fits(lines, memory.file.document));
  };
  const [place, another] = distinct(distinct(readings).length > 1 ? readings.filter(isPossible) : readings);
  return another ? undefined : (place ?? readings[0]!).lines;
}

export function distinct(readings: readonly Reading[]): Reading[] {
  return readings.filter(({ lines }, index) => readings.findIndex((other) => isSame(other.lines, lines)) === index);
}

/** If nothing has shifted a spot since its oldest source, the many versions on the way from there add nothing. */
function withoutSteady(sources: Version[], { lines }: Spot, memory: Memory): Version[] {
  const oldest = sources.at(-1)!;
  if (sources.length <= MAX_SOURCES || !isUnshifted(lines, oldest, memory)) return sources;
  const passed = new Set(memory.route(oldest).map(({ to }) => to));
  return sources.filter(({ digest }) => !passed.has(digest));
}

/** For numbers with no tag: each version that showed one of them, back to the last look at them all. Newest first. */
export function sourcesOf(lines: Range, { sights, versions }: History): Version[] {
  const digests = new Set<string>();
  // The model may also count one line on from a number that it was given.
  for (const wanted of [lines, [lines[0] - 1, lines[1] + 1] as const]) {
    let open: Range[] = [wanted];
    for (let index = sights.length - 1; index >= 0 && open.length > 0; index--) {
      const sight = sights[index]!;
      const given = touching(sight.lines, wanted);
      if (!given.some((range) => touching(open, range).length > 0)) continue;
      digests.add(sight.digest);
      if (sight.isLook) open = subtractRanges(open, given);
    }
    if (digests.size > 0) break;
  }
  return [...digests].map((digest) => versions.get(digest)!);
}

/**
 * For a number under a tag: another version that it may be from. That is a look at it since the tag was handed out,
 * or rows that gave it last, which came with no tag to send.
 */
function rivalOf(line: number, tagged: Version, { sights, versions }: History): Version | undefined {
  let isNewer = true;
  for (let index = sights.length - 1; index >= 0; index--) {
    const { digest, listed, by, isLook } = sights[index]!;
    if (digest === tagged.digest) {
      if (covers(listed, line)) return undefined;
      if (by === "read" || by === "result") isNewer = false;
    } else if (covers(listed, line)) {
      if (isNewer ? isLook : by === "rows") return versions.get(digest);
      if (!isNewer) return undefined;
    }
  }
  return undefined;
}
