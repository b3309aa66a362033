import type { Change, Document, Journal, Range, Shown } from "../../../core/api.ts";
import { mapRanges, mergeRanges } from "../../../core/editing.ts";
import type { TaggedBounds } from "../bounds.ts";
import { Alignment } from "./alignment.ts";
import { fingerprints, type TagRecord, tagOf, VERSION, type Write } from "./records.ts";
import { snapshots } from "./snapshots.ts";
import type { Version } from "./timeline.ts";
import { Timelines } from "./timelines.ts";

/** What the planner knows of its change. */
export interface WriteFacts extends Omit<Write, "from" | "hunks">, Pick<TagRecord, "pieces" | "citedPieces"> {
  /** The distances by which the result tells the model that lines have moved. */
  readonly shifts?: readonly number[];
}

/** What a refusal shows. Its numbers may be those of an older version. */
export type RefusalFacts = Pick<
  TagRecord,
  "digest" | "lineCount" | "seen" | "cited" | "offered" | "renumbers" | "pieces" | "citedPieces"
>;

/** Hands out the tag for what the model is about to see, and records which lines it covers. */
export function label(header: string, shown: Shown, journal: Journal, { snapshotBytes }: TaggedBounds): string {
  const { file, lines: seen, wrote, listed, write, pieces, headless, refused, facts } = shown;
  const { realPath: path, digest, document } = file;
  const record: TagRecord = { version: VERSION, path, digest, lineCount: document.lineCount, seen, wrote };
  if (refused) journal.add({ ...record, by: "refusal", ...(facts as RefusalFacts) });
  else if (!write) {
    const { cited, suggested, misnumbered, numberedEvery = 1 } = shown;
    journal.add({
      ...record,
      by: !headless ? undefined : seen.length > 0 || wrote ? "rows" : "mention",
      listed: String(listed) === String(seen) ? undefined : listed,
      numberedEvery: numberedEvery > 1 ? numberedEvery : undefined,
      pieces: pieces && fingerprints(pieces),
      cited,
      suggested,
      misnumbered,
    });
  } else {
    const { previous, change } = write;
    const { shifts = [], pieces, citedPieces, ...rest } = (facts ?? {}) as WriteFacts;
    const { latest } = Timelines.of(journal).timeline(previous.realPath);
    let carried: Range[] | undefined;
    if (latest && latest.digest !== previous.digest && !previous.untagged) {
      carried = mapRanges(change.hunks, stillKnown(latest, previous.document, shifts));
      snapshots.keep(previous.digest, previous.document, snapshotBytes);
    }
    const shuffled = mergeRanges([...(rest.shuffled ?? []), ...shuffledBy(change)]);
    const made = {
      from: previous.digest,
      hunks: change.hunks,
      ...rest,
      shuffled: shuffled.length ? shuffled : undefined,
    };
    const renamedFrom = previous.realPath === path ? undefined : previous.realPath;
    journal.add({ ...record, listed, carried, pieces, citedPieces, write: made, renamedFrom });
  }
  if (!file.untagged) snapshots.keep(digest, document, snapshotBytes);
  return `${header}#${tagOf(digest)}`;
}

/** A block that is typed again may keep its length while its lines change places. */
function shuffledBy(change: Change): Range[] {
  return change.ranges().flatMap(({ removed, added }) => {
    if (removed[1] - removed[0] !== added[1] - added[0] || removed[1] === removed[0]) return [];
    const [old, now] = [change.before.lines(removed), change.after.lines(added)];
    const displaced = (lines: string[], others: string[]): string[] =>
      lines.map((line) => line.trim()).filter((line, index) => line !== "" && line !== others[index]!.trim());
    const arrived = new Set(displaced(now, old));
    return displaced(old, now).some((line) => arrived.has(line)) ? [removed] : [];
  });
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
