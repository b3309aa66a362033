// The notes of a result on where its lines were found, and on those that it carried.
import type { Document, Range } from "../../../core/api.ts";
import { formatRanges } from "../../../core/editing.ts";
import type { Block } from "./blocks.ts";
import { isBlank } from "./indent.ts";

const MAX_MOVES = 4;

/** Where a number that was sent lies in the live file. */
export interface Move {
  readonly from: number;
  readonly to: number;
  /** The file has changed from outside since the number's tag. */
  readonly outside: boolean;
}

/** An old tag that maps through our own edits needs no note, but a splice has always had one. */
export function notesOnMoves(moves: readonly Move[], isSplice: boolean): string[] {
  if (!isSplice) {
    const shifts = [...new Set(moves.flatMap(({ from, to, outside }) => (outside ? to - from : [])))];
    const found = shifts.map((shift) => (shift ? `${Math.abs(shift)} ${shift > 0 ? "lower" : "higher"}` : "in place"));
    return found.length > 0
      ? [`the file changed on disk since that tag; your lines were found ${found.join(" and ")}`]
      : [];
  }
  const moved = [...new Set(moves.flatMap(({ from, to }) => (from === to ? [] : `${from} to ${to}`)))];
  const listed = moved.slice(0, MAX_MOVES).join(", ") + (moved.length > MAX_MOVES ? ", …" : "");
  if (!moves.some(({ outside }) => outside)) return listed ? [`older tag; mapped line ${listed}`] : [];
  return [`the file changed on disk since that tag; ${listed ? `moved line ${listed}` : "your lines had not moved"}`];
}

export function noteOn({ origin, unshifted }: Block, [placed]: readonly Range[], after: Document): string[] {
  if (!placed) return [];
  let [first, last] = placed;
  while (first < last && isBlank(after.line(first))) first++;
  while (first < last && isBlank(after.line(last))) last--;
  return [`${formatRanges([[first, last]])} ${origin} unchanged${unshifted ? " but for indentation" : ""}`];
}
