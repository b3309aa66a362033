// The rules of sight, for places that are pieces. A piece is known by its text, since any edit may renumber it.
import type { Located, Piece } from "../../../core/api.ts";
import type { History, Sight, Step, Version } from "../history/history.ts";
import type { Memory } from "../history/memory.ts";
import { fingerprint, REMOVED } from "../history/records.ts";
import type { Refusal } from "./refusal.ts";
import { isInsertion, type Use } from "./spots.ts";

export type LocatedPiece = Exclude<Located, { lines: unknown }>;

export interface PieceSpot {
  readonly label: string;
  readonly place: string;
  readonly use: Use;
  readonly located: LocatedPiece;
}

const isNumbered = ({ place, located }: PieceSpot): boolean =>
  place.replace(/s?\s*=\s*/, "=") === located.pieces[located.index]?.name || /^\D+=\s*\d+$/.test(place);

/** Tells `refusal` of any number that could mean two pieces, and of any piece that may not be changed unseen. */
export function checkPieces(
  spots: readonly PieceSpot[],
  tagged: Version | undefined,
  memory: Memory,
  refusal: Refusal,
): void {
  const { pieces } = spots[0]!.located;
  const prints = pieces.map(({ text }) => fingerprint(text));
  const { sights } = memory.history;
  const holders = Map.groupBy(prints.keys(), (index) => prints[index]!);
  const routeFrom = ({ digest }: Sight): Step[] => memory.route(memory.history.versions.get(digest)!);
  /** Where a piece that had a number may be now. -1 stands for a place that cannot be told. */
  const follow = (name: string, index: number, sight: Sight): number[] => {
    const route = routeFrom(sight);
    if (route.every((step) => step.keepsPieces)) return [index];
    // An edit of one piece says nothing of another with the same text.
    const texts = new Set([printIn(sight, name)!]);
    for (const { renewed = {} } of route) for (const old in renewed) if (texts.has(old)) texts.add(renewed[old]!);
    const found = [...texts].flatMap((print) => holders.get(print) ?? []);
    return found.length > 0 && !texts.has(REMOVED) ? found : [...found, -1];
  };

  const meant = spots.map((spot) => {
    const { index } = spot.located;
    const name = pieces[index]?.name;
    if (!name || !isNumbered(spot)) return [index];
    const sources = sourcesOf(name, tagged, sights);
    const isUntold = tagged && sources.length === 0 && !memory.route(tagged).every((step) => step.keepsPieces);
    return [...new Set([index, ...(isUntold ? [-1] : sources.flatMap((sight) => follow(name, index, sight)))])];
  });
  const shown = (indexes: readonly number[]): Piece[] =>
    [...new Set(indexes)].sort((a, b) => a - b).flatMap((index) => pieces[index] ?? []);
  const doubtful = spots.findIndex((_, at) => meant[at]!.length > 1);
  if (doubtful >= 0) {
    const advice = "is not what you saw there. Resend with this tag, and the numbers of those that you mean";
    refusal.add(
      memory,
      () => `${spots[doubtful]!.label} ${advice}:\n${refusal.showPieces(memory, shown(meant.flat()))}`,
    );
    return;
  }

  const known = knownPrints(memory.history);
  const isSeen = (index: number): boolean => known.has(prints[index]!);
  const unseen = spots.flatMap((spot) => {
    const {
      use,
      located: { index },
    } = spot;
    const needsSight = use === "replace" || (isNumbered(spot) && use !== "search" && use !== "copy");
    const beside = isInsertion(use) && isSeen(index + (use === "before" ? -1 : 1));
    return needsSight && !isSeen(index) && !beside ? [index] : [];
  });
  if (unseen.length === 0) return;
  const names = shown(unseen).map(({ name }) => name);
  refusal.add(
    memory,
    () =>
      `you have not seen ${names.join(", ")}. If it is what you meant, resend this call.\n${refusal.showPieces(memory, shown(unseen))}`,
  );
}

const printIn = ({ pieces, citedPieces }: Sight, name: string): string | undefined =>
  pieces?.[name] ?? citedPieces?.[name];

/** The pieces that were shown or typed, and what our own edits have made of them. */
function knownPrints({ sights, writes }: History): Set<string> {
  const known = new Set(sights.flatMap(({ pieces = {} }) => Object.values(pieces)));
  for (const { renewed = {} } of writes) for (const old in renewed) if (known.has(old)) known.add(renewed[old]!);
  return known;
}

/** The sights that a piece's number may be from: back to the last look at it, or to the tag's own. */
function sourcesOf(name: string, tagged: Version | undefined, sights: readonly Sight[]): Sight[] {
  const sources: Sight[] = [];
  for (const sight of sights.toReversed()) {
    const isOwn = sight.digest === tagged?.digest;
    if (printIn(sight, name) && (!tagged || isOwn || sight.isLook)) {
      sources.push(sight);
      if (tagged ? isOwn : sight.isLook) break;
    } else if (isOwn && sight.by === "result") break;
  }
  return sources;
}
