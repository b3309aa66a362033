// The rules on seen lines, for places that are pieces. A piece is known by its text, since any edit may renumber it.
import type { LocatedPiece, Piece } from "../../../core/api.ts";
import type { KnownFile } from "./known-file.ts";
import { isInsertion, type Use } from "./numbered-place.ts";
import { fingerprint, REMOVED } from "./records.ts";
import type { Showing, Timeline, Transition, Version } from "./timeline.ts";
import type { Verdict } from "./verdicts.ts";

export interface PiecePlace {
  readonly label: string;
  readonly place: string;
  readonly use: Use;
  readonly located: LocatedPiece;
}

/** Whether a place names its piece by position, however that is spelt, and not by an id. */
export const isPosition = ({ place, located }: PiecePlace): boolean =>
  place === located.pieces[located.index]?.name || /^\D+=\s*\d+$/.test(place);

/** Objects to a number that could mean two pieces, and to a piece that may not be changed unseen. */
export function checkPieces(
  places: readonly PiecePlace[],
  tagged: Version | undefined,
  known: KnownFile,
): Verdict | undefined {
  const { pieces } = places[0]!.located;
  const prints = pieces.map(({ text }) => fingerprint(text));
  const { showings } = known.timeline;
  const holders = Map.groupBy(prints.keys(), (index) => prints[index]!);
  const routeFrom = ({ digest }: Showing): Transition[] => known.route(known.timeline.versions.get(digest)!);
  /** Where a piece that had a number may be now. -1 stands for a place that cannot be told. */
  const follow = (name: string, index: number, showing: Showing): number[] => {
    const route = routeFrom(showing);
    if (route.every((step) => step.keepsPieces)) return [index];
    // An edit of one piece says nothing of another with the same text.
    const texts = new Set([printIn(showing, name)!]);
    for (const { renewed = {} } of route) for (const old in renewed) if (texts.has(old)) texts.add(renewed[old]!);
    const found = [...texts].flatMap((print) => holders.get(print) ?? []);
    return found.length > 0 && !texts.has(REMOVED) ? found : [...found, -1];
  };

  const meant = places.map((place) => {
    const { index } = place.located;
    const name = pieces[index]?.name;
    if (!name || !isPosition(place)) return [index];
    const sources = sourcesOf(name, tagged, showings);
    const isUntold = tagged && sources.length === 0 && !known.route(tagged).every((step) => step.keepsPieces);
    return [...new Set([index, ...(isUntold ? [-1] : sources.flatMap((showing) => follow(name, index, showing)))])];
  });
  const shown = (indexes: readonly number[]): Piece[] =>
    [...new Set(indexes)].sort((a, b) => a - b).flatMap((index) => pieces[index] ?? []);
  const doubtful = places.findIndex((_, at) => meant[at]!.length > 1);
  if (doubtful >= 0) return { code: "moved-pieces", label: places[doubtful]!.label, pieces: shown(meant.flat()) };

  const seen = knownPrints(known.timeline);
  const isSeen = (index: number): boolean => seen.has(prints[index]!);
  const unseen = places.flatMap((place) => {
    const { use } = place;
    const { index } = place.located;
    const mustBeSeen = use === "replace" || (isPosition(place) && use !== "search" && use !== "copy");
    const beside = isInsertion(use) && isSeen(index + (use === "before" ? -1 : 1));
    return mustBeSeen && !isSeen(index) && !beside ? [index] : [];
  });
  return unseen.length > 0 ? { code: "unseen-pieces", pieces: shown(unseen) } : undefined;
}

const printIn = ({ pieces, citedPieces }: Showing, name: string): string | undefined =>
  pieces?.[name] ?? citedPieces?.[name];

/** The pieces that were shown or typed, and what our own edits have made of them. */
export function knownPrints({ showings, writes }: Timeline): Set<string> {
  const known = new Set(showings.flatMap(({ pieces = {} }) => Object.values(pieces)));
  for (const { renewed = {} } of writes) for (const old in renewed) if (known.has(old)) known.add(renewed[old]!);
  return known;
}

/** The showings that a piece's number may be from: back to the last read of it, or to the tag's own. */
function sourcesOf(name: string, tagged: Version | undefined, showings: readonly Showing[]): Showing[] {
  const sources: Showing[] = [];
  for (const showing of showings.toReversed()) {
    const isOwn = showing.digest === tagged?.digest;
    if (printIn(showing, name) && (!tagged || isOwn || showing.isRequested)) {
      sources.push(showing);
      if (tagged ? isOwn : showing.isRequested) break;
    } else if (isOwn && showing.by === "result") break;
  }
  return sources;
}
