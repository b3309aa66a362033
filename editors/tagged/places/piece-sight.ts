// The rules of sight, for places that are pieces. A piece is known by its text, since any edit may renumber it.
import type { Located, Piece } from "../../../core/api.ts";
import type { Sight, Version } from "../history/history.ts";
import type { Memory } from "../history/memory.ts";
import { fingerprint } from "../history/records.ts";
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
  const { sights, writes } = memory.history;
  /** What a fingerprint became through our own edits since a sight. */
  const renew = (print: string, { digest }: Sight): string => {
    const start = writes.findLastIndex((write) => write.to === digest) + 1;
    return writes.slice(start).reduce((now, { renewed }) => renewed?.[now] ?? now, print);
  };

  const meant = spots.map((spot) => {
    const { index } = spot.located;
    const name = pieces[index]?.name;
    if (!name || !isNumbered(spot)) return [index];
    const seenThere = sourcesOf(name, tagged, sights).map((sight) => renew(sight.pieces![name]!, sight));
    if (tagged && tagged !== memory.live && seenThere.length === 0) return [index, -1];
    return [
      ...new Set([index, ...seenThere.map((print) => (print === prints[index] ? index : prints.indexOf(print)))]),
    ];
  });
  const shown = (indexes: readonly number[]): Piece[] => pieces.filter((_, index) => indexes.includes(index));
  const doubtful = spots.findIndex((_, at) => meant[at]!.length > 1);
  if (doubtful >= 0) {
    const advice = "is not what you saw there. Resend with this tag, and the numbers of those that you mean";
    refusal.add(
      memory,
      () => `${spots[doubtful]!.label} ${advice}:\n${refusal.showPieces(memory, shown(meant.flat()))}`,
    );
    return;
  }

  const known = new Set(
    sights.flatMap((sight) => Object.values(sight.pieces ?? {}).flatMap((print) => [print, renew(print, sight)])),
  );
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

/** The sights that a piece's number may be from: back to the last look at it, or to the tag's own. */
function sourcesOf(name: string, tagged: Version | undefined, sights: readonly Sight[]): Sight[] {
  const sources: Sight[] = [];
  for (const sight of sights.toReversed()) {
    const isOwn = sight.digest === tagged?.digest;
    if (sight.pieces?.[name] && (!tagged || isOwn || sight.isLook)) {
      sources.push(sight);
      if (tagged ? isOwn : sight.isLook) break;
    } else if (isOwn && sight.by === "result") break;
  }
  return sources;
}
