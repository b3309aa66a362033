import type { Range, Standing } from "../../../core/api.ts";
import { mapRanges, mergeRanges } from "../../../core/editing.ts";
import type { TagRecord, Write } from "./records.ts";

/** A version of a file that the model has seen some of. */
export interface Version {
  readonly digest: string;
  readonly lineCount: number;
  readonly seen: readonly Range[];
  /** How many of the file's writes came before it was last shown. */
  readonly since: number;
}

/** A step from one version to another: one of our own writes, or, with no hunks, a change from outside. */
export interface Transition extends Partial<Write> {
  readonly from: string;
  readonly to: string;
}

/** One time that the model was given line numbers, or pieces. */
export interface Showing {
  readonly digest: string;
  readonly lines: readonly Range[];
  /** The same, less the lines that a result left for the model to count. */
  readonly listed: readonly Range[];
  readonly pieces?: TagRecord["pieces"];
  readonly citedPieces?: TagRecord["pieces"];
  readonly by: "read" | "rows" | "result" | "refusal";
  /** The model asked for these lines, so it goes by their numbers from then on. */
  readonly isRequested: boolean;
}

/** Each version holds its own seen ranges, so thousands of scattered edits would otherwise take quadratic memory. */
const MAX_CARRIED_RANGES = 256;

/** What the records say of one file. */
export class Timeline {
  /** By digest. */
  readonly versions = new Map<string, Version>();
  readonly writes: Transition[] = [];
  readonly showings: Showing[] = [];
  latest: Version | undefined;

  take(record: TagRecord, standing: Standing = "delivered"): void {
    const {
      digest,
      lineCount,
      carried = [],
      cited = [],
      write,
      pieces,
      citedPieces,
      by = write ? "result" : "read",
    } = record;
    const pending = standing === "pending";
    const seen = pending ? (record.wrote ?? []) : record.seen;
    const earlier = this.versions.get(digest);
    const known = [earlier?.seen ?? [], seen, carried];
    if (write) {
      this.writes.push({ ...write, to: digest });
      known.push(longest(mapRanges(write.hunks, this.versions.get(write.from)?.seen ?? [])));
    }
    // A refusal may show lines under an old tag, which does not bring that version back.
    const recalled = by === "refusal" && earlier;
    const version = {
      digest,
      lineCount,
      seen: mergeRanges(known.flat()),
      since: recalled ? earlier.since : this.writes.length,
    };
    this.versions.set(digest, version);
    if (!recalled || this.latest === earlier) this.latest = version;

    const isRequested = (by === "read" || by === "rows") && standing !== "scripted";
    const lines = mergeRanges([...seen, ...cited]);
    if (!pending)
      this.showings.push({ digest, lines, listed: record.listed ?? lines, pieces, citedPieces, by, isRequested });
    else if (by === "rows") this.showings.push({ digest, lines, listed: lines, by, isRequested });
  }

  /** The versions whose digest starts with a tag. */
  tagged(tag: string): Version[] {
    return tag.length < 4 ? [] : [...this.versions.values()].filter(({ digest }) => digest.startsWith(tag));
  }

  /** How the file got from a version to its live one. */
  route(version: Version, live: string): Transition[] {
    if (version.digest === live) return [];
    const steps: Transition[] = [];
    let at = version.digest;
    for (const write of this.writes.slice(firstWriteAfter(version, this.writes, live))) {
      if (write.from !== at) steps.push({ from: at, to: write.from });
      steps.push(write);
      at = write.to;
    }
    return at === live ? steps : [...steps, { from: at, to: live }];
  }
}

function longest(ranges: Range[]): Range[] {
  if (ranges.length <= MAX_CARRIED_RANGES) return ranges;
  return ranges.sort((a, b) => b[1] - b[0] - (a[1] - a[0])).slice(0, MAX_CARRIED_RANGES);
}

function firstWriteAfter({ digest, since }: Version, writes: readonly Transition[], live: string): number {
  const last = writes.findLastIndex((write) => write.from === digest);
  if (last < 0 || last >= since) return Math.max(last, since);
  // A read that raced some writes is recorded after them, yet shows the version before them. So does a read of a file
  // that was put back from outside, but then those writes do not lead on to what came next.
  const raced = writes.slice(last, since).every(({ to }, index) => to === (writes[last + index + 1]?.from ?? live));
  return raced ? last : since;
}
