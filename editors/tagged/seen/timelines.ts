import type { Journal } from "../../../core/api.ts";
import { type TagRecord, VERSION } from "./records.ts";
import { Timeline } from "./timeline.ts";

const byJournal = new WeakMap<Journal["records"], Timelines>();

/** The timeline of each file in the journal of one branch. It takes in each record once. */
export class Timelines {
  private readonly files = new Map<string, { timeline: Timeline; indexes: number[] }>();
  private indexed = 0;
  /** A result has told the model how to spare itself a long `oldText`. */
  hasTaught = false;

  static of({ records }: Journal): Timelines {
    const timelines = byJournal.get(records) ?? new Timelines();
    byJournal.set(records, timelines);
    for (; timelines.indexed < records.length; timelines.indexed++) {
      const record = records[timelines.indexed] as TagRecord | undefined;
      if (!record || !(record.version >= 1 && record.version <= VERSION)) continue;
      timelines.hasTaught ||= record.write?.taught === true;
      const { path, renamedFrom } = record;
      const file = timelines.files.get(renamedFrom ?? path) ?? { timeline: new Timeline(), indexes: [] };
      if (renamedFrom) timelines.files.delete(renamedFrom);
      timelines.files.set(path, file);
      file.timeline.take(record);
      file.indexes.push(timelines.indexed);
    }
    return timelines;
  }

  timeline(path: string): Timeline {
    return this.files.get(path)?.timeline ?? new Timeline();
  }

  /** A file's timeline as the model knew it when it wrote the running call. */
  delivered(path: string, journal: Journal): Timeline {
    const indexes = this.files.get(path)?.indexes ?? [];
    if (indexes.every((index) => (journal.standing?.(index) ?? "delivered") === "delivered"))
      return this.timeline(path);
    const timeline = new Timeline();
    for (const index of indexes) timeline.take(journal.records[index] as TagRecord, journal.standing?.(index));
    return timeline;
  }

  paths(): string[] {
    return [...this.files.keys()];
  }

  ownerOf(tag: string): string | undefined {
    return [...this.files].find(([, { timeline }]) => timeline.tagged(tag).length > 0)?.[0];
  }
}
