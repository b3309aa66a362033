// Which versions of a file the model may have taken a line number from.
import type { Range } from "../../../core/api.ts";
import { covers, subtractRanges, touching } from "../../../core/editing.ts";
import { isUnshifted } from "./follow.ts";
import type { KnownFile } from "./known-file.ts";
import { follow, type NumberedPlace } from "./numbered-place.ts";
import type { Timeline, Version } from "./timeline.ts";

/** Each is followed through every edit since, so a number that more versions gave is taken as lost. */
const MAX_SOURCES = 32;

/** Where a place is if its numbers are those of one version. Nowhere, if those lines have changed. */
export interface Meaning {
  readonly version: Version;
  readonly lines: Range | undefined;
}

export const isSame = (a: Range | undefined, b: Range | undefined): boolean => String(a) === String(b);

/** The numbers as the call has them come first, and then wherever else the model may have had them from. */
export function meaningsOf(place: NumberedPlace, tagged: Version | undefined, known: KnownFile): Meaning[] {
  const { timeline, live } = known;
  const own = tagged ?? live;
  if (place.isSplice) return [{ version: own, lines: follow(place, own, known) }];
  const others = tagged
    ? place.lines.flatMap((end) => otherSourceOf(end, tagged, timeline) ?? [])
    : withoutSteady(sourcesOf(place.lines, timeline), place, known);
  const meanings = others.slice(0, MAX_SOURCES + 1).map((version, index): Meaning => {
    if (index === MAX_SOURCES) return { version, lines: undefined };
    return { version, lines: follow(place, isUnshifted(place.lines, version, known) ? live : version, known) };
  });
  return [{ version: own, lines: follow(place, own, known) }, ...meanings];
}

/** The one place that the meanings allow. An `oldText` rules out those that lack it, and lacked it when shown. */
export function settle(
  { lines: sent, fits }: NumberedPlace,
  meanings: readonly Meaning[],
  known: KnownFile,
): Range | undefined {
  const isPossible = ({ version, lines }: Meaning): boolean => {
    const then = known.document(version.digest);
    return !fits || !then || fits(sent, then) || (lines !== undefined && fits(lines, known.file.document));
  };
  const [place, another] = distinct(distinct(meanings).length > 1 ? meanings.filter(isPossible) : meanings);
  return another ? undefined : (place ?? meanings[0]!).lines;
}

export function distinct(meanings: readonly Meaning[]): Meaning[] {
  return meanings.filter(({ lines }, index) => meanings.findIndex((other) => isSame(other.lines, lines)) === index);
}

/** If nothing has shifted a place since its oldest source, the many versions on the way from there add nothing. */
function withoutSteady(sources: Version[], { lines }: NumberedPlace, known: KnownFile): Version[] {
  const oldest = sources.at(-1)!;
  if (sources.length <= MAX_SOURCES || !isUnshifted(lines, oldest, known)) return sources;
  const passed = new Set(known.route(oldest).map(({ to }) => to));
  return sources.filter(({ digest }) => !passed.has(digest));
}

/** For numbers with no tag: each version that showed one of them, back to the last read or grep of them all. Newest first. */
export function sourcesOf(lines: Range, { showings, versions }: Timeline): Version[] {
  const digests = new Set<string>();
  // The model may also count one line on from a number that it was given.
  for (const wanted of [lines, [lines[0] - 1, lines[1] + 1] as const]) {
    let open: Range[] = [wanted];
    for (let index = showings.length - 1; index >= 0 && open.length > 0; index--) {
      const showing = showings[index]!;
      const given = touching(showing.lines, wanted);
      if (!given.some((range) => touching(open, range).length > 0)) continue;
      digests.add(showing.digest);
      if (showing.isRequested) open = subtractRanges(open, given);
    }
    if (digests.size > 0) break;
  }
  return [...digests].map((digest) => versions.get(digest)!);
}

/**
 * For a number under a tag: another version that it may be from. That is a read or grep of it since the tag was handed out,
 * or rows that gave it last, which came with no tag to send.
 */
function otherSourceOf(line: number, tagged: Version, { showings, versions }: Timeline): Version | undefined {
  let isNewer = true;
  for (let index = showings.length - 1; index >= 0; index--) {
    const { digest, listed, by, isRequested } = showings[index]!;
    if (digest === tagged.digest) {
      if (covers(listed, line)) return undefined;
      if (by === "read" || by === "result") isNewer = false;
    } else if (covers(listed, line)) {
      if (isNewer ? isRequested : by === "rows") return versions.get(digest);
      if (!isNewer) return undefined;
    }
  }
  return undefined;
}
