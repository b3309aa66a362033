// Puts line numbers into the live file, unless they could mean two places or lines that were never seen.
import type { Range } from "../../../core/api.ts";
import { covers, intersectRanges, mergeRanges, touching } from "../../../core/editing.ts";
import { unseenOf } from "./coverage.ts";
import { followLines } from "./follow.ts";
import type { KnownFile } from "./known-file.ts";
import {
  distinct,
  isSame,
  type Meaning,
  meaningsOf,
  misnumberedAs,
  settle,
  sourcesOf,
  wasCounted,
} from "./meanings.ts";
import { anchored, follow, type NumberedPlace } from "./numbered-place.ts";
import type { Version } from "./timeline.ts";
import type { Excerpt, Listing, Verdict } from "./verdicts.ts";

/** How much of its surroundings to show when a place is lost. */
const MARGIN = 3;
const MAX_CHOICES = 3;

/** The live lines of each place of one file under one tag, or none. */
export function placeNumbers(
  places: readonly NumberedPlace[],
  tagged: Version | undefined,
  known: KnownFile,
): Range[] | Verdict {
  const own = tagged ?? known.live;
  const meanings = places.map((place) => meaningsOf(place, tagged, known));
  let settled = places.map((place, index) => settle(place, meanings[index]!, known));
  // If an `oldText` shows that one number is another version's, so may the others be.
  const proven = new Set(settled.flatMap((meaning) => (meaning && meaning.version !== own ? meaning.version : [])));
  if (proven.size > 0) {
    for (const [index, place] of places.entries())
      meanings[index]!.push(...[...proven].map((version) => ({ version, lines: follow(place, version, known) })));
    settled = places.map((place, index) => settle(place, meanings[index]!, known));
  }
  const placed = settled.map((meaning) => meaning?.lines);
  const doubtful = placed.indexOf(undefined);
  if (doubtful >= 0) {
    const [place, possible] = [places[doubtful]!, distinct(meanings[doubtful]!)];
    const { label } = place;
    if (possible.length === 1 && place.lines[1] > own.lineCount + Number(place.use === "before"))
      return { code: "past-the-end", label, lineCount: own.lineCount, isTagged: Boolean(tagged) };
    const choices = possible.length > 1 ? choicesOf(possible, places, known) : [];
    if (choices.length > 0) return { code: "two-places", label, choices };
    const byUs = own !== known.live && known.route(own).every((step) => step.hunks);
    return { code: "stale", label, byUs, listing: afresh(place, places, own, known) };
  }

  const misnumbered = findMisnumbered(places, placed as Range[], known);
  if (misnumbered) return misnumbered;

  const excerpts = places.flatMap((sent, index): Excerpt[] => {
    const shift = placed[index]![0] - sent.lines[0];
    const place = anchored(sent, own);
    const seen = tagged ? tagged.seen : seenInPlace(place, known);
    const unseen = unseenOf(place, { ...own, seen }, known.file.document, shift);
    return unseen.map((lines) => ({ lines, shift }));
  });
  const listing = { version: own, excerpts, places: placed as Range[] };
  return excerpts.length > 0 ? { code: "unseen", listing } : listing.places;
}

function findMisnumbered(
  places: readonly NumberedPlace[],
  placed: readonly Range[],
  known: KnownFile,
): Verdict | undefined {
  const { live, file } = known;
  for (const [index, { lines, label, fits, isSplice }] of places.entries()) {
    for (const side of isSplice ? [] : [0, 1]) {
      const meaning = misnumberedAs(lines[side]!, known);
      const line = meaning?.lines?.[0];
      if (!meaning || (line === placed[index]![side] && !meaning.isGuess)) continue;
      const shift = (line ?? placed[index]![side]!) - lines[side]!;
      const other: Range = [Math.max(1, lines[0] + shift), Math.min(lines[1] + shift, live.lineCount)];
      if (line && fits?.(other, file.document) === false) continue;
      const within = [...placed, other].filter(([, last]) => last <= live.lineCount);
      const excerpts = within.map((lines) => ({ lines, endsOnly: covers(live.seen, ...lines) }));
      const settles = endsOf([...placed, other]);
      return { code: "misnumbered", label, line, listing: { version: live, excerpts, settles } };
    }
  }
  return undefined;
}

const endsOf = (ranges: readonly Range[]): Range[] => mergeRanges(ranges.flat().map((end) => [end, end]));

/** The lines around each end of these places whose number was never printed. Undefined if there is none. */
export function countedEnds(
  places: readonly NumberedPlace[],
  placed: readonly Range[],
  own: Version,
  known: KnownFile,
): Listing | undefined {
  const excerpts = places.flatMap(({ lines, use, isSplice, isOpen }, index) =>
    lines.flatMap((end, side): Excerpt[] => {
      if (use === "search" || isSplice || (isOpen && side === 1) || end === 1 || end > own.lineCount) return [];
      if (!wasCounted(end, own, known)) return [];
      const shift = placed[index]![side]! - end;
      // Only those neighbours that are still beside it can be shown under its tag.
      const isBeside = (line: number): boolean =>
        line >= 1 && followLines([line, line], own, known, "text")?.[0] === line + shift;
      return [{ lines: [isBeside(end - 1) ? end - 1 : end, isBeside(end + 1) ? end + 1 : end], shift }];
    }),
  );
  return excerpts.length > 0
    ? { version: own, excerpts, settles: endsOf(places.map(({ lines }) => lines)) }
    : undefined;
}

/** The lines seen at their present numbers: in the live version, or before an outside change that left them alone. */
function seenInPlace({ lines, use }: NumberedPlace, known: KnownFile): readonly Range[] {
  const { live, timeline } = known;
  if (use === "search" || covers(live.seen, ...lines)) return live.seen;
  const kept = sourcesOf(lines, timeline).filter((version) =>
    isSame(followLines(lines, version, known, "text"), lines),
  );
  // Only the place itself is known to be as it was.
  const within = kept.flatMap(({ seen }) => intersectRanges([lines], seen));
  return mergeRanges([...touching(live.seen, [lines[0] - 1, lines[1] + 1]), ...within]);
}

/** All the call's places under each tag that would land, since a tag holds for them all. */
function choicesOf(meanings: readonly Meaning[], places: readonly NumberedPlace[], known: KnownFile): Listing[] {
  const settles = endsOf(places.map(({ lines }) => lines));
  const { document } = known.file;
  const choices = meanings.flatMap(({ version }) => {
    const placed = places.map((place) => follow(place, version, known));
    if (placed.some((lines, index) => !lines || places[index]!.fits?.(lines, document) === false)) return [];
    const excerpts = places.flatMap((sent, index): Excerpt[] => {
      const [above, below] = placed[index]!.map((end, side) => end - sent.lines[side]!) as [number, number];
      const place = anchored(sent, version);
      const [first, last] = place.lines;
      const end = (line: number, shift: number): Excerpt => ({ lines: [line, line], shift, endsOnly: true });
      if (above !== below) return [end(first, above), end(last, below)];
      const endsOnly = last > first + 2 && unseenOf(place, version, document, above).length === 0;
      return document.lineCount > 0 ? [{ lines: place.lines, shift: above, endsOnly }] : [];
    });
    return { version, excerpts, settles, places: placed as Range[] };
  });
  return choices.slice(0, MAX_CHOICES);
}

/** No tag would land, so the model must number its edits anew. */
function afresh(lost: NumberedPlace, places: readonly NumberedPlace[], own: Version, known: KnownFile): Listing {
  const { live } = known;
  const drift = live.lineCount - own.lineCount;
  const reach = Math.min(Math.abs(drift), 10 * MARGIN);
  const within = (line: number): number => Math.max(1, Math.min(line, live.lineCount));
  const excerpts = places.map((place): Excerpt => {
    const [first, last] = place.lines;
    const lines = place !== lost && follow(place, own, known);
    if (lines) return { lines: [within(lines[0]), within(lines[1])], endsOnly: true };
    return {
      lines: [within(first - MARGIN - (drift < 0 ? reach : 0)), within(last + MARGIN + (drift > 0 ? reach : 0))],
    };
  });
  return { version: live, excerpts: live.lineCount ? excerpts : [], renumbers: true };
}
