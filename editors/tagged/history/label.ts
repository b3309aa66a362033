import type { Change, Document, Journal, Range, Shown } from "../../../core/api.ts";
import { mapRanges, mergeRanges } from "../../../core/editing.ts";
import type { TaggedBounds } from "../arguments.ts";
import { Alignment } from "./alignment.ts";
import type { Version } from "./history.ts";
import { Ledger } from "./ledger.ts";
import { fingerprints, type TagRecord, tagOf, type Write } from "./records.ts";
import { snapshots } from "./snapshots.ts";

/** What a planner knows of its change, and core does not pass on. */
export interface Remarks extends Pick<Write, "indented" | "renewed">, Pick<TagRecord, "pieces"> {
  /** The distances by which the result tells the model that lines have moved. */
  readonly shifts?: readonly number[];
}

export const remarks = new WeakMap<Change, Remarks>();

/** Hands out the tag for what the model is about to see, and records which lines it covers. */
export function label(header: string, shown: Shown, journal: Journal, { snapshotBytes }: TaggedBounds): string {
  const { file, lines: seen, wrote, write, pieces, headless } = shown;
  const { realPath: path, digest, document } = file;
  const record: TagRecord = { version: 2, path, digest, lineCount: document.lineCount, seen, wrote };
  if (!write) journal.add({ ...record, by: headless ? "rows" : undefined, pieces: pieces && fingerprints(pieces) });
  else {
    const { previous, change } = write;
    const { shifts = [], pieces, ...rest } = remarks.get(change) ?? {};
    const { latest } = Ledger.of(journal).history(path);
    let carried: Range[] | undefined;
    if (latest && latest.digest !== previous.digest && !previous.untagged) {
      carried = mapRanges(change.hunks, stillKnown(latest, previous.document, shifts));
      snapshots.keep(previous.digest, previous.document, snapshotBytes);
    }
    journal.add({ ...record, carried, pieces, write: { from: previous.digest, hunks: change.hunks, ...rest } });
  }
  if (!file.untagged) snapshots.keep(digest, document, snapshotBytes);
  return `${header}#${tagOf(digest)}`;
}

/**
 * The seen lines that survived an outside change at a number that the model can know: their old one, or that moved by
 * a distance it was told. A line that moved unannounced is not counted, since the model would aim at its old number.
 */
function stillKnown({ digest, seen }: Version, live: Document, shifts: readonly number[]): Range[] {
  const old = snapshots.get(digest);
  if (!old) return [];
  const alignment = new Alignment(old, live);
  const told = new Set([0, ...shifts]);
  const known: Range[] = [];
  for (const [first, last] of seen) {
    for (let line = first; line <= last; line++) {
      const place = alignment.placeOf(line);
      if (place !== undefined && told.has(place - line)) known.push([place, place]);
    }
  }
  return mergeRanges(known);
}
