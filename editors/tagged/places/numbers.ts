// Puts line numbers into the live file, or refuses where they could mean two places or lines that were never seen.
import type { Range } from "../../../core/api.ts";
import { formatRanges, mergeRanges, subtractRanges } from "../../../core/editing.ts";
import { followLines } from "../history/follow.ts";
import type { Version } from "../history/history.ts";
import { covers, touching } from "../history/lookup.ts";
import type { Memory } from "../history/memory.ts";
import { distinct, isSame, type Reading, readingsOf, settle, sourcesOf } from "./readings.ts";
import type { Excerpt, Refusal } from "./refusal.ts";
import { unseenOf } from "./seen.ts";
import { anchored, follow, pastTheEnd, type Spot } from "./spots.ts";

/** How much of its surroundings to show when a place is lost. */
const MARGIN = 3;
const MAX_OFFERS = 3;

/** The live lines of each spot of one file under one tag, or none. Undefined once `refusal` has been told why not. */
export function placeNumbers(
  spots: readonly Spot[],
  tagged: Version | undefined,
  memory: Memory,
  refusal: Refusal,
): Range[] | undefined {
  const refuse = (explain: () => string): undefined => void refusal.add(memory, explain);
  const own = tagged ?? memory.live;
  const readings = spots.map((spot) => readingsOf(spot, tagged, memory));
  const placed = spots.map((spot, index) => settle(spot, readings[index]!, memory));
  const doubtful = placed.indexOf(undefined);
  if (doubtful >= 0) {
    const [spot, rivals] = [spots[doubtful]!, distinct(readings[doubtful]!)];
    if (rivals.length === 1 && spot.lines[1] > own.lineCount)
      return refuse(() => pastTheEnd(spot, own, Boolean(tagged)));
    return refuse(
      () => offerTags(spot, rivals, spots, memory, refusal) ?? showAfresh(spot, spots, own, memory, refusal),
    );
  }

  const unseen = spots.flatMap((sent, index): Excerpt[] => {
    const shift = placed[index]![0] - sent.lines[0];
    const spot = anchored(sent, own);
    const seen = tagged ? tagged.seen : seenInPlace(spot, memory);
    return unseenOf(spot, seen, memory.file.document, shift).map((lines) => ({ lines, shift }));
  });
  if (unseen.length === 0) return placed as Range[];
  const numbers = formatRanges(mergeRanges(unseen.map(({ lines }) => lines)));
  return refuse(
    () =>
      `you have not seen line ${numbers}. If it is what you meant, resend this call.\n${refusal.showLines(memory, own, unseen)}`,
  );
}

/** The lines seen at their present numbers: in the live version, or before an outside change that left them alone. */
function seenInPlace({ lines, use }: Spot, memory: Memory): readonly Range[] {
  const { live, history } = memory;
  if (use === "search" || covers(live.seen, ...lines)) return live.seen;
  const kept = sourcesOf(lines, history).filter((version) =>
    isSame(followLines(lines, version, memory, "text"), lines),
  );
  // Only the spot itself is known to be as it was.
  const within = ({ seen }: Version): Range[] =>
    subtractRanges([lines], subtractRanges([lines], touching(seen, lines)));
  return mergeRanges([...touching(live.seen, [lines[0] - 1, lines[1] + 1]), ...kept.flatMap(within)]);
}

/** Shows all the call's places under each tag that would land, since a tag holds for them all. */
function offerTags(
  doubtful: Spot,
  readings: readonly Reading[],
  spots: readonly Spot[],
  memory: Memory,
  refusal: Refusal,
): string | undefined {
  const cited = mergeRanges(spots.flatMap(({ lines }) => lines.map((end): Range => [end, end])));
  const { document } = memory.file;
  const offers = readings.flatMap(({ version }) => {
    const placed = spots.map((spot) => follow(spot, version, memory));
    if (placed.some((lines, index) => !lines || spots[index]!.fits?.(lines, document) === false)) return [];
    const excerpts = spots.flatMap((sent, index): Excerpt[] => {
      const [above, below] = placed[index]!.map((end, side) => end - sent.lines[side]!) as [number, number];
      const spot = anchored(sent, version);
      const [first, last] = spot.lines;
      const end = (line: number, shift: number): Excerpt => ({ lines: [line, line], shift, glimpse: true });
      if (above !== below) return [end(first, above), end(last, below)];
      const glimpse = last > first + 2 && unseenOf(spot, version.seen, document, above).length === 0;
      return document.lineCount > 0 ? [{ lines: spot.lines, shift: above, glimpse }] : [];
    });
    return [() => refusal.showLines(memory, version, excerpts, cited)];
  });
  if (offers.length === 0 || readings.length === 1) return undefined;
  const shown = offers.slice(0, MAX_OFFERS).map((show) => show());
  const advice =
    shown.length > 1
      ? "could mean two places, as lines have moved. Resend with the tag of the one you mean"
      : "is not where you saw it. If you mean these lines, resend with their tag";
  return [`${doubtful.label} ${advice}:`, ...shown].join("\n");
}

/** No tag would land, so the model must number its edits anew. */
function showAfresh(lost: Spot, spots: readonly Spot[], own: Version, memory: Memory, refusal: Refusal): string {
  const { live } = memory;
  const drift = live.lineCount - own.lineCount;
  const within = (line: number): number => Math.max(1, Math.min(line, live.lineCount));
  const excerpts = spots.map((spot): Excerpt => {
    const [first, last] = spot.lines;
    const lines = follow(spot, own, memory);
    const reach = Math.min(Math.abs(drift), 10 * MARGIN);
    const around: Range = [
      within(first - MARGIN - (drift < 0 ? reach : 0)),
      within(last + MARGIN + (drift > 0 ? reach : 0)),
    ];
    return lines && spot !== lost ? { lines: [within(lines[0]), within(lines[1])], glimpse: true } : { lines: around };
  });
  const cause =
    memory.route(own).every((step) => step.hunks) && own !== live
      ? "an earlier edit changed those lines"
      : "the file changed on disk";
  return `${lost.label} is stale: ${cause}. Resend with this tag and its numbers:\n${refusal.showLines(memory, live, live.lineCount ? excerpts : [])}`;
}
