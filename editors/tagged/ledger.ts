import type { Journal, Range } from "../../core/api.ts";
import { type Hunk, mapRanges, mergeRanges } from "../../core/editing.ts";

export const tagOf = (digest: string): string => digest.slice(0, 16);

/** What is stored in Pi's conversation file each time a tag is handed out. Released: extend it only under a new version. */
export interface TagRecord {
  readonly version: 1;
  /** The real path. */
  readonly path: string;
  readonly digest: string;
  readonly lineCount: number;
  /** The lines shown or written. After a write, those that survive it are added on reading. */
  readonly seen: readonly Range[];
  readonly write?: { readonly from: string; readonly hunks: readonly Hunk[] };
}

/** A version of a file that the model holds a tag for. */
export interface Version {
  readonly digest: string;
  readonly lineCount: number;
  readonly seen: readonly Range[];
  /** How many of the file's writes came before this tag was last handed out. */
  readonly since: number;
}

/** A step from one version to another: one of our own writes, or, with no hunks, a change from outside. */
export interface Step {
  readonly from: string;
  readonly to: string;
  readonly hunks?: readonly Hunk[];
}

interface History {
  readonly versions: Map<string, Version>;
  readonly writes: Required<Step>[];
  latest?: Version;
}

/** Each version holds its own seen ranges, so thousands of scattered edits would otherwise take quadratic memory. */
const MAX_CARRIED_RANGES = 256;

const ledgers = new WeakMap<Journal["records"], Ledger>();

/** An index over the journal of one branch, which takes in each record once. */
export class Ledger {
  private readonly files = new Map<string, History>();
  private indexed = 0;

  static of({ records }: Journal): Ledger {
    const ledger = ledgers.get(records) ?? new Ledger();
    ledgers.set(records, ledger);
    for (; ledger.indexed < records.length; ledger.indexed++) {
      const record = records[ledger.indexed] as TagRecord | undefined;
      if (record?.version === 1) ledger.take(record);
    }
    return ledger;
  }

  version(path: string, digest: string): Version | undefined {
    return this.files.get(path)?.versions.get(digest);
  }

  tagged(path: string, tag: string): Version | undefined {
    return [...(this.files.get(path)?.versions.values() ?? [])].findLast(({ digest }) => tagOf(digest) === tag);
  }

  latest(path: string): Version | undefined {
    return this.files.get(path)?.latest;
  }

  ownerOf(tag: string): string | undefined {
    return [...this.files.keys()].find((path) => this.tagged(path, tag));
  }

  /** How a file got from a tagged version to its live one. */
  route(path: string, version: Version, live: string): Step[] {
    if (version.digest === live) return [];
    const { writes } = this.files.get(path)!;
    const start = firstWriteAfter(version, writes, live);
    const steps: Step[] = [];
    let at = version.digest;
    for (const write of writes.slice(start)) {
      if (write.from !== at) steps.push({ from: at, to: write.from });
      steps.push(write);
      at = write.to;
    }
    return at === live ? steps : [...steps, { from: at, to: live }];
  }

  private take({ path, digest, lineCount, seen, write }: TagRecord): void {
    const history: History = this.files.get(path) ?? { versions: new Map(), writes: [] };
    this.files.set(path, history);
    const seenOf = (of: string): readonly Range[] => history.versions.get(of)?.seen ?? [];
    const known = [seenOf(digest), seen];
    if (write) {
      history.writes.push({ from: write.from, to: digest, hunks: write.hunks });
      known.push(longest(mapRanges(write.hunks, seenOf(write.from))));
    }
    history.latest = { digest, lineCount, seen: mergeRanges(known.flat()), since: history.writes.length };
    history.versions.set(digest, history.latest);
  }
}

function longest(ranges: Range[]): Range[] {
  if (ranges.length <= MAX_CARRIED_RANGES) return ranges;
  return ranges.sort((a, b) => b[1] - b[0] - (a[1] - a[0])).slice(0, MAX_CARRIED_RANGES);
}

function firstWriteAfter({ digest, since }: Version, writes: readonly Step[], live: string): number {
  const last = writes.findLastIndex((write) => write.from === digest);
  if (last < 0 || last >= since) return Math.max(last, since);
  // A read that raced some writes is recorded after them, yet shows the version before them. So does a read of a file
  // that was put back from outside, but then those writes do not lead on to what came next.
  const raced = writes.slice(last, since).every(({ to }, index) => to === (writes[last + index + 1]?.from ?? live));
  return raced ? last : since;
}
