import { basename } from "node:path";
import type { CoreBounds } from "../../contract/config.ts";
import type { Call } from "./entry.ts";
import type { Store } from "./store.ts";

const MOST_FILES = 10_000;
const MOST_DAYS = 30;
/** Listing the log costs more than an edit does, so other Pis' additions are counted only this often. */
const CALLS_PER_LISTING = 100;
/** TIME.CONVERSATION.SIZE, so that a listing is enough to keep the bounds. Kept content adds its file's name. */
const NAME = /^(?:done|kept)\/(\d+)\.(\w+)\.(\d+)/;

interface Stored {
  readonly name: string;
  /** In microseconds. */
  readonly time: number;
  readonly conversation: string;
  readonly size: number;
}

/** The finished calls of every conversation, within their bounds. The oldest go first. */
export class History {
  hasForgotten = false;
  private readonly store: Store;
  private readonly conversation: string;
  private stored: Stored[] = [];
  private untilListing = 0;
  /** At least what the finished calls hold. While that is within the bounds, there is nothing to prune. */
  private totals = { own: Infinity, all: Infinity };

  constructor(store: Store, conversation: string) {
    this.store = store;
    this.conversation = conversation;
  }

  latest(): string | undefined {
    this.list();
    return this.stored.findLast(({ conversation }) => conversation === this.conversation)?.name;
  }

  /** Moves a call whose files are all written out of `active/`. An undo takes its target along, and leaves no entry. */
  add(name: string, { conversation, undoes }: Call<unknown>, size: number): void {
    if (undoes) {
      this.remove(undoes);
      this.store.remove(name);
    } else this.place("done", conversation, size, "", (to) => this.store.move(name, to));
  }

  /** Stores a file's old content as a plain file, and returns its name. */
  keep(realPath: string, bytes: Buffer): string {
    const ending = `.${[...basename(realPath)].slice(-48).join("")}`;
    return this.place("kept", "old", bytes.length, ending, (to) => this.store.write(to, [bytes]));
  }

  remove(name: string): void {
    this.store.remove(name);
    this.stored = this.stored.filter((stored) => stored.name !== name);
  }

  prune({ undoBytes, logBytes }: CoreBounds): void {
    const { totals } = this;
    if (totals.own < undoBytes && totals.all < logBytes && this.stored.length <= MOST_FILES) return;
    const oldest = (Date.now() - MOST_DAYS * 86_400_000) * 1000;
    const staying: Stored[] = [];
    let [own, all] = [0, 0];
    for (const stored of this.stored.toReversed()) {
      const isOwn = stored.conversation === this.conversation;
      if (isOwn) own += stored.size;
      const isOverOwn = isOwn && own > undoBytes;
      // Kept content may be the only copy, so only its age removes it.
      const isDone = stored.name.startsWith("done");
      if (isDone && !isOverOwn) all += stored.size;
      this.hasForgotten ||= isOverOwn;
      const isOverAll = isDone && (all > logBytes || staying.length >= MOST_FILES);
      if (isOverOwn || isOverAll || stored.time < oldest) this.store.remove(stored.name);
      else staying.push(stored);
    }
    this.stored = staying.reverse();
    this.totals = { own, all };
  }

  private place(shelf: string, conversation: string, size: number, ending: string, put: (to: string) => void): string {
    if (this.untilListing-- <= 0) this.list();
    // Later than all others, even if the clock was set back.
    const time = Math.max(Date.now() * 1000, (this.stored.at(-1)?.time ?? 0) + 1);
    const name = `${shelf}/${time}.${conversation}.${size}${ending}`;
    put(name);
    this.stored.push({ name, time, conversation, size });
    this.totals.own += size;
    this.totals.all += size;
    return name;
  }

  private list(): void {
    this.stored = [...this.store.list("done"), ...this.store.list("kept")]
      .flatMap((name) => {
        const [, time, conversation, size] = NAME.exec(name) ?? [];
        return conversation ? { name, time: Number(time), conversation, size: Number(size) } : [];
      })
      .sort((a, b) => a.time - b.time);
    this.totals = { own: Infinity, all: Infinity };
    this.untilListing = CALLS_PER_LISTING;
  }
}
