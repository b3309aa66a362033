import type { Journal } from "../../../core/api.ts";
import { History } from "./history.ts";
import type { TagRecord } from "./records.ts";

const ledgers = new WeakMap<Journal["records"], Ledger>();

/** An index over the journal of one branch, which takes in each record once. */
export class Ledger {
  private readonly files = new Map<string, { history: History; indexes: number[] }>();
  private indexed = 0;

  static of({ records }: Journal): Ledger {
    const ledger = ledgers.get(records) ?? new Ledger();
    ledgers.set(records, ledger);
    for (; ledger.indexed < records.length; ledger.indexed++) {
      const record = records[ledger.indexed] as TagRecord | undefined;
      if (record?.version !== 1 && record?.version !== 2) continue;
      const file = ledger.files.get(record.path) ?? { history: new History(), indexes: [] };
      ledger.files.set(record.path, file);
      file.history.take(record);
      file.indexes.push(ledger.indexed);
    }
    return ledger;
  }

  history(path: string): History {
    return this.files.get(path)?.history ?? new History();
  }

  /** A file's history as the model knew it when it wrote the running call. */
  historyKnown(path: string, journal: Journal): History {
    const indexes = this.files.get(path)?.indexes ?? [];
    if (indexes.every((index) => (journal.standing?.(index) ?? "delivered") === "delivered")) return this.history(path);
    const history = new History();
    for (const index of indexes) history.take(journal.records[index] as TagRecord, journal.standing?.(index));
    return history;
  }

  ownerOf(tag: string): string | undefined {
    return [...this.files].find(([, { history }]) => history.tagged(tag).length > 0)?.[0];
  }
}
