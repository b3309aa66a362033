import type { Range, Standing } from "../../../core/api.ts";
import { mapRanges, mergeRanges } from "../../../core/editing.ts";
import type { TagRecord, Write } from "./records.ts";

/** A version of a file that the model has seen some of. */
export interface Version {
  readonly digest: string;
  readonly lineCount: number;
  readonly seen: readonly Range[];
  /** Lines that an outline or a refusal gave by number alone. That is enough for an edit that loses none of them. */
  readonly outlined: readonly Range[];
  readonly offered: readonly Range[];
  /** How many of the file's writes came before it was last shown. */
  readonly since: number;
}

/** A step from one version to another: one of our own writes, or, with no hunks, a change from outside. */
export interface Transition extends Partial<Write> {
  readonly from: string;
  readonly to: string;
  /** Another call of the running message made it, so the model chose its numbers without seeing the result. */
  readonly isPending?: boolean;
}

/** One time that the model was given line numbers, or pieces. */
export interface Showing
  extends Pick<TagRecord, "digest" | "pieces" | "citedPieces" | "numberedEvery" | "misnumbered"> {
  /** The numbers that the model may have from it, and those of them that it surely got. */
  readonly lines: readonly Range[];
  readonly listed: readonly Range[];
  readonly by: "read" | "rows" | "write" | "mention" | "result" | "refusal";
  /** The model asked for these lines, so it goes by their numbers from then on. */
  readonly isRequested: boolean;
  /** They invite an edit, as a compiler's numbers and a refusal's offers do, which may come with an older tag. */
  readonly invites: boolean;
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
    const { digest, lineCount, carried = [], cited = [], suggested = [], offered = [], write, wrote } = record;
    const by = write ? "result" : record.by === "rows" && wrote ? "write" : (record.by ?? "read");
    const pending = standing === "pending";
    const earlier = this.versions.get(digest);
    const carry = (key: "seen" | "outlined"): readonly Range[] =>
      write ? longest(mapRanges(write.hunks, this.versions.get(write.from)?.[key] ?? [])) : [];
    const outlined = pending || by === "mention" ? [] : cited;
    if (write) this.writes.push({ ...write, to: digest, isPending: pending });
    // A refusal may show lines under an old tag, which does not bring that version back.
    const recalled = by === "refusal" && earlier;
    const version = {
      digest,
      lineCount,
      seen: mergeRanges([
        ...(earlier?.seen ?? []),
        ...(pending ? (wrote ?? []) : record.seen),
        ...carried,
        ...carry("seen"),
      ]),
      outlined: mergeRanges([...(earlier?.outlined ?? []), ...outlined, ...carry("outlined")]),
      offered: [...(earlier?.offered ?? []), ...(pending ? [] : offered)],
      since: recalled ? earlier.since : this.writes.length,
    };
    this.versions.set(digest, version);
    if ((!recalled && by !== "mention") || this.latest === earlier) this.latest = version;

    // What the model has yet to get gives it no numbers. It knows those of a file that it writes.
    if (pending && by !== "write") return;
    const seen = pending ? (wrote ?? []) : record.seen;
    const listed = mergeRanges(pending ? seen : [...(record.listed ?? seen), ...cited]);
    const lines = mergeRanges([...listed, ...suggested, ...(write || by === "read" ? seen : [])]);
    const isRequested = ["read", "rows", "write"].includes(by) && standing !== "scripted";
    const { pieces, citedPieces, numberedEvery, misnumbered } = record;
    const invites = by === "mention" || offered.length > 0 || record.renumbers === true;
    this.showings.push({
      digest,
      lines,
      listed,
      pieces,
      citedPieces,
      numberedEvery,
      misnumbered,
      by,
      isRequested,
      invites,
    });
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
