// Which versions of a file the model may have taken a line number from.
import type { Range } from "../../../core/api.ts";
import { covers, subtractRanges, touching } from "../../../core/editing.ts";
import { followLines, isUnshifted, wasEditedAway } from "./follow.ts";
import type { KnownFile } from "./known-file.ts";
import { follow, type NumberedPlace } from "./numbered-place.ts";
import type { Showing, Timeline, Version } from "./timeline.ts";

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
    ? [...new Set(place.lines.flatMap((end) => otherSourcesOf(end, tagged, known)))]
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
): Meaning | undefined {
  const isPossible = ({ version, lines }: Meaning): boolean => {
    const then = known.document(version.digest);
    return !fits || !then || fits(sent, then) || (lines !== undefined && fits(lines, known.file.document));
  };
  const [place, another] = distinct(distinct(meanings).length > 1 ? meanings.filter(isPossible) : meanings);
  return another ? undefined : (place ?? meanings[0]!);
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

/** For numbers with no tag: each version that showed one of them, back to the last read or grep of both ends. Newest first. */
export function sourcesOf(lines: Range, { showings, versions }: Timeline): Version[] {
  const digests = new Set<string>();
  // The model may also count one line on from a number that it was given.
  for (const wanted of [lines, [lines[0] - 1, lines[1] + 1] as const]) {
    let open: Range[] = [wanted];
    for (let index = showings.length - 1; index >= 0 && wanted.some((end) => covers(open, end)); index--) {
      const showing = showings[index]!;
      const given = touching(showing.lines, wanted);
      if (!given.some((range) => touching(open, range).length > 0)) continue;
      digests.add(showing.digest);
      if (showing.isRequested) open = subtractRanges(open, touching(showing.listed, wanted));
    }
    if (digests.size > 0) break;
  }
  return [...digests].map((digest) => versions.get(digest)!);
}

/**
 * For a number under a tag: the other versions that it may be from, back to the last read or grep of it. If the tag
 * gave that number itself, only what the model has since fetched or been offered can compete.
 */
function otherSourcesOf(line: number, tagged: Version, known: KnownFile): Version[] {
  const { showings, versions } = known.timeline;
  const isOwn = ({ digest }: Showing): boolean => digest === tagged.digest;
  const given = showings.findLastIndex((showing) => isOwn(showing) && covers(showing.listed, line));
  const handedOut = showings.findLastIndex((showing) => isOwn(showing) && hasTag(showing));
  const sources = new Set<Version>();
  for (let index = showings.length - 1; index > given && sources.size <= MAX_SOURCES; index--) {
    const showing = showings[index]!;
    if (isOwn(showing) || !covers(showing.invites ? showing.lines : showing.listed, line)) continue;
    if (given >= 0 && !showing.isRequested && !showing.invites) continue;
    const version = versions.get(showing.digest)!;
    // A model that has an older tag for a line, and has edited that line away, does not mean it.
    const isGone = index < handedOut && hasTag(showing) && wasEditedAway(line, version, known);
    if (!isGone) sources.add(version);
    if (showing.isRequested) break;
  }
  return [...sources];
}

const hasTag = ({ by }: Showing): boolean => by === "read" || by === "result" || by === "refusal";

/** The line to which another tool gave this number, behind a pipe say, since the model was last shown it. */
export function misnumberedAs(number: number, known: KnownFile): (Meaning & { isGuess?: boolean }) | undefined {
  const { showings, versions } = known.timeline;
  for (let index = showings.length - 1; index >= 0; index--) {
    const { misnumbered, listed, digest, by } = showings[index]!;
    const [, line, isGuess] = misnumbered?.find(([given]) => given === number) ?? [];
    const version = versions.get(digest)!;
    if (line) return { version, lines: followLines([line, line], version, known, "ends"), isGuess };
    if (by !== "mention" && covers(listed, number)) return undefined;
  }
  return undefined;
}

/** Whether the model had to count its way to a number of a version, as nothing has printed it there. */
export function wasCounted(line: number, version: Version, known: KnownFile): boolean {
  return !known.timeline.showings.some(({ digest, listed, numberedEvery = 1, by }) => {
    const [range] = by === "write" ? [] : touching(listed, [line, line]);
    if (!range || (line % numberedEvery !== 0 && !range.includes(line))) return false;
    const source = known.timeline.versions.get(digest)!;
    return source === version || (version === known.live && isUnshifted([line, line], source, known));
  });
}
