import type { Change, Document, EditContext, Journal, Plan, Range, Shown, TextFile } from "../../core/api.ts";
import { mapRanges, mergeRanges } from "../../core/editing.ts";
import { Alignment } from "./alignment.ts";
import type { Args, TaggedBounds } from "./arguments.ts";
import { planExact } from "./exact.ts";
import { Ledger, type TagRecord, tagOf, type Version } from "./ledger.ts";
import { type Memory, planFile } from "./plan.ts";
import { Recovery } from "./recover.ts";
import { Snapshots } from "./snapshots.ts";

// Both outlive a conversation, which is harmless: one is keyed by content, the other by a single write.
const snapshots = new Snapshots();
const reportedShifts = new WeakMap<Change, readonly number[]>();

export function plan(args: Args, files: readonly TextFile[], { bounds, journal, readCall }: EditContext): Plan[] {
  if (args.files.length === 0) return [planExact(args.edits ?? [], files[0]!)];
  const changes = args.files.reduce((sum, { edits = [] }) => sum + edits.length, 0);
  if (changes > bounds.changes)
    throw new Error(`${changes} changes are over the limit of ${bounds.changes}. Split the call.`);
  const ledger = Ledger.of(journal);
  const plans: Plan[] = [];
  const refusals: string[] = [];
  for (const [file, entries] of Map.groupBy(args.files, (_, index) => files[index]!)) {
    try {
      const planned = planFile(entries, file, { ledger, readCall, recovery: recoveriesFor(file) });
      reportedShifts.set(planned.change, planned.shifts);
      plans.push(planned);
    } catch (error) {
      // Every file's problem at once saves the model a round for each.
      refusals.push(`${file.path}: ${(error as Error).message}`);
    }
  }
  if (refusals.length > 0) throw new Error(refusals.join("\n"));
  return plans;
}

/** Comparing two versions takes time, and every entry of a call may ask for the same two. */
function recoveriesFor(live: TextFile): Memory["recovery"] {
  const made = new Map<string, Recovery>();
  return ({ from, to }) => {
    const [old, now] = [from, to].map((digest) => (digest === live.digest ? live.document : snapshots.get(digest)));
    if (old && now && !made.has(from + to)) made.set(from + to, new Recovery(old, now));
    return made.get(from + to);
  };
}

/** Hands out the tag for what the model is about to see, and records which lines it covers. */
export function label(
  header: string,
  { file, lines, write }: Shown,
  journal: Journal,
  { snapshotBytes }: TaggedBounds,
): string {
  const { realPath: path, digest, document } = file;
  let record: TagRecord = { version: 1, path, digest, lineCount: document.lineCount, seen: lines };
  if (write) {
    const { previous, change } = write;
    const latest = Ledger.of(journal).latest(path);
    let carried: Range[] = [];
    if (latest && latest.digest !== previous.digest) {
      carried = mapRanges(change.hunks, stillKnown(latest, previous.document, reportedShifts.get(change) ?? []));
      snapshots.keep(previous.digest, previous.document, snapshotBytes);
    }
    record = {
      ...record,
      seen: mergeRanges([...lines, ...carried]),
      write: { from: previous.digest, hunks: change.hunks },
    };
  }
  snapshots.keep(digest, document, snapshotBytes);
  journal.add(record);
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
