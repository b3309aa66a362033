// Puts line numbers into the live file, or refuses where they could mean two places or lines that were never seen.
import type { Range } from "../../../core/api.ts";
import { formatRanges, mergeRanges, subtractRanges } from "../../../core/editing.ts";
import { followLines, isUnshifted } from "../history/follow.ts";
import type { Version } from "../history/history.ts";
import type { Memory } from "../history/memory.ts";
import { rivalOf, sourcesOf } from "./readings.ts";
import type { Excerpt, Refusal } from "./refusal.ts";
import { unseenOf } from "./seen.ts";
import { follow, isInsertion, pastTheEnd, type Spot } from "./spots.ts";

/** How much of its surroundings to show when a place is lost. */
const MARGIN = 3;
const MAX_OFFERS = 3;

/** Where a spot is if its numbers are those of one version. Nowhere, if those lines have changed. */
interface Reading {
  readonly version: Version;
  readonly lines: Range | undefined;
}

const isSame = (a: Range | undefined, b: Range | undefined): boolean => String(a) === String(b);

/** The live lines of each spot of one file under one tag, or none. Undefined once `refusal` has been told why not. */
export function placeNumbers(
  spots: readonly Spot[],
  tagged: Version | undefined,
  memory: Memory,
  refusal: Refusal,
): Range[] | undefined {
  const refuse = (explain: () => string): undefined => void refusal.add(memory, explain);
  const own = tagged ?? memory.live;
  const readings = spots.map((spot) => (tagged ? readingsUnder(tagged, spot, memory) : readingsOf(spot, memory)));
  const placed = spots.map((spot, index) => settle(spot, readings[index]!));
  const doubtful = placed.indexOf(undefined);
  if (doubtful >= 0) {
    const [spot, rivals] = [spots[doubtful]!, readings[doubtful]!];
    if (rivals.length === 1 && spot.lines[1] > own.lineCount)
      return refuse(() => pastTheEnd(spot, own, Boolean(tagged)));
    return refuse(
      () => offerTags(spot, rivals, spots, memory, refusal) ?? showAfresh(spot, spots, own, memory, refusal),
    );
  }

  const unseen = spots.flatMap((spot, index): Excerpt[] => {
    const shift = placed[index]![0] - spot.lines[0];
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

/** The numbers as they stand come first, and then wherever else the model may have had them from. */
function readingsOf(spot: Spot, memory: Memory): Reading[] {
  const shifted = sourcesOf(spot.lines, memory.history).filter((version) => !isUnshifted(spot.lines, version, memory));
  return distinct([memory.live, ...shifted].map((version) => ({ version, lines: follow(spot, version, memory) })));
}

function readingsUnder(tagged: Version, spot: Spot, memory: Memory): Reading[] {
  const own = { version: tagged, lines: follow(spot, tagged, memory) };
  const rival = rivalOf(spot.lines, tagged, memory.history);
  const lines = rival && follow(spot, rival.version, memory);
  return rival && (lines || rival.isNewer) ? distinct([own, { version: rival.version, lines }]) : [own];
}

function distinct(readings: readonly Reading[]): Reading[] {
  return readings.filter(({ lines }, index) => readings.findIndex((other) => isSame(other.lines, lines)) === index);
}

/** The one place that the readings allow. An `oldText` rules out those that lack it, but says nothing of a lost one. */
function settle({ fits }: Spot, readings: readonly Reading[]): Range | undefined {
  if (readings.length === 1) return readings[0]!.lines;
  if (!fits || readings.some(({ lines }) => !lines)) return undefined;
  const fitting = readings.filter(({ lines }) => fits(lines!));
  return fitting.length > 1 ? undefined : (fitting[0] ?? readings[0]!).lines;
}

/** The lines seen at their present numbers: in the live version, or before an outside change that left them alone. */
function seenInPlace({ lines, use }: Spot, memory: Memory): readonly Range[] {
  const { live, history } = memory;
  if (use === "search" || subtractRanges([lines], live.seen).length === 0) return live.seen;
  const kept = sourcesOf(lines, history).filter((version) =>
    isSame(followLines(lines, version, memory, "text"), lines),
  );
  // Only the spot itself is known to be as it was.
  const within = ({ seen }: Version): Range[] => subtractRanges([lines], subtractRanges([lines], seen));
  return mergeRanges([...live.seen, ...kept.flatMap(within)]);
}

/** Shows all the call's places under each tag that would land, since a tag holds for them all. */
function offerTags(
  doubtful: Spot,
  readings: readonly Reading[],
  spots: readonly Spot[],
  memory: Memory,
  refusal: Refusal,
): string | undefined {
  const offers = readings.flatMap(({ version }) => {
    const placed = spots.map((spot) => follow(spot, version, memory));
    if (placed.some((lines, index) => !lines || spots[index]!.fits?.(lines) === false)) return [];
    const excerpts = spots.flatMap((spot, index): Excerpt[] => {
      const { lines } = spot;
      const [first, last] = placed[index]!;
      const shift = first - lines[0];
      if (last - lines[1] !== shift) return [{ lines: [lines[0], lines[0]], shift, glimpse: true }];
      return [
        {
          lines,
          shift,
          glimpse:
            unseenOf(spot, version.seen, memory.file.document, shift).length === 0 &&
            !isInsertion(spot.use) &&
            lines[1] > lines[0] + 2,
        },
      ];
    });
    return [() => refusal.showLines(memory, version, excerpts)];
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
    return lines && spot !== lost ? { lines, glimpse: true } : { lines: around };
  });
  const cause =
    memory.route(own).every((step) => step.hunks) && own !== live
      ? "an earlier edit changed those lines"
      : "the file changed on disk";
  return `${lost.label} is stale: ${cause}. Resend with this tag and its numbers:\n${refusal.showLines(memory, live, live.lineCount ? excerpts : [])}`;
}
