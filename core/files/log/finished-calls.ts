import { basename } from "node:path";
import type { CoreBounds } from "../../contract/config.ts";
import type { Call } from "./entry.ts";
import { SHRUNK, type Store } from "./store.ts";

const MOST_FILES = 10_000;
const MOST_DAYS = 30;
/** Listing the log costs more than an edit does, so other Pis' additions are counted only this often. */
const CALLS_PER_LISTING = 100;
/** A name says all that the bounds and the order of undo need, so a listing is enough to keep them. */
const CALL = /^done\/(\d+)\.(\w+)\.(\d+)(\.undo)?(\.shrunk)?(?:\.(\w+-\w*-\w+))?$/;
const KEPT = /^kept\/(\d+)\.(\w+)\.(\d+)/;

/** A finished call, or old content that recovery kept. */
export interface Stored {
  readonly name: string;
  /** In microseconds. With the conversation, it identifies a call under both of its names, whole and shrunk. */
  readonly time: number;
  readonly conversation: string;
  readonly size: number;
  /** The call was an undo, so to take it back is to redo. */
  readonly isUndo?: boolean;
  readonly isShrunk?: boolean;
  /** See `Call.endsWith`. */
  readonly endsWith?: string;
}

function parse(name: string): Stored | undefined {
  const [, time, conversation, size, undo, shrunk, endsWith] = CALL.exec(name) ?? KEPT.exec(name) ?? [];
  if (!conversation) return undefined;
  return { name, time: Number(time), conversation, size: Number(size), isUndo: !!undo, isShrunk: !!shrunk, endsWith };
}

export function nameOf({ time, conversation, size, isUndo, isShrunk, endsWith }: Omit<Stored, "name">): string {
  return `done/${time}.${conversation}.${size}${isUndo ? ".undo" : ""}${isShrunk ? SHRUNK : ""}${endsWith ? `.${endsWith}` : ""}`;
}

const isCall = ({ name }: Stored): boolean => name.startsWith("done");
const isSame = (a: Stored, b: Stored | undefined): boolean => a.time === b?.time && a.conversation === b.conversation;

/** The finished calls of every conversation, within their bounds. The oldest go first. */
export class FinishedCalls {
  /** Why this conversation has lost calls that it could have undone, if it has. */
  lost: "within the limit undoBytes" | "since the disk ran full" | undefined;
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

  /** Oldest first, as they are on disk now. */
  list(): Stored[] {
    this.stored = [...this.store.list("done"), ...this.store.list("kept")]
      .flatMap((name) => parse(name) ?? [])
      .sort((a, b) => a.time - b.time);
    this.totals = { own: Infinity, all: Infinity };
    this.untilListing = CALLS_PER_LISTING;
    return this.stored.filter(isCall);
  }

  readonly isOwn = ({ conversation }: { conversation: string }): boolean => conversation === this.conversation;

  /** Moves a call whose files are all written out of `active/`. It takes the place of the call that it took back. */
  add(name: string, { conversation, undoes, endsWith }: Call<unknown>, size: number): void {
    const target = undoes ? parse(undoes) : undefined;
    // A new edit ends what could be redone, as in any editor.
    const goes = (stored: Stored): boolean =>
      target ? isSame(stored, target) : stored.conversation === conversation && stored.isUndo === true;
    const time = this.nextTime();
    if (target || this.stored.some(goes)) this.remove(this.list().filter(goes));
    const call = { time, conversation, size, isUndo: target && !target.isUndo, endsWith };
    this.store.move(name, nameOf(call));
    this.count({ ...call, name: nameOf(call) });
  }

  /** Stores a file's old content as a plain file, and returns its name. */
  keep(realPath: string, bytes: Buffer): string {
    const time = this.nextTime();
    const name = `kept/${time}.old.${bytes.length}.${[...basename(realPath)].slice(-48).join("")}`;
    this.store.write(name, [bytes]);
    this.count(parse(name)!);
    return name;
  }

  remove(calls: readonly Stored[]): void {
    const gone = new Set(calls);
    for (const { name } of calls) this.store.remove(name);
    this.stored = this.stored.filter((stored) => !gone.has(stored));
  }

  /** Frees disk space: removes the older half, except the call that is being undone. False if there was none. */
  giveWay(undoes = ""): boolean {
    const spared = parse(undoes);
    const calls = this.list().filter((call) => !isSame(call, spared));
    const older = calls.slice(0, Math.ceil(calls.length / 2));
    if (older.some(this.isOwn)) this.lost = "since the disk ran full";
    this.remove(older);
    return older.length > 0;
  }

  prune({ undoBytes, logBytes }: CoreBounds): void {
    const { totals } = this;
    if (totals.own < undoBytes && totals.all < logBytes && this.stored.length <= MOST_FILES) return;
    const oldest = (Date.now() - MOST_DAYS * 86_400_000) * 1000;
    const staying: Stored[] = [];
    let [own, all] = [0, 0];
    for (const stored of this.stored.toReversed()) {
      if (this.isOwn(stored)) own += stored.size;
      const isOverOwn = this.isOwn(stored) && own > undoBytes;
      // Kept content may be the only copy, so only its age removes it.
      if (isCall(stored) && !isOverOwn) all += stored.size;
      if (isOverOwn) this.lost = "within the limit undoBytes";
      const isOverAll = isCall(stored) && (all > logBytes || staying.length >= MOST_FILES);
      if (isOverOwn || isOverAll || stored.time < oldest) this.store.remove(stored.name);
      else staying.push(stored);
    }
    this.stored = staying.reverse();
    this.totals = { own, all };
  }

  /** Later than all others, even if the clock was set back. */
  private nextTime(): number {
    if (this.untilListing-- <= 0) this.list();
    return Math.max(Date.now() * 1000, (this.stored.at(-1)?.time ?? 0) + 1);
  }

  private count(stored: Stored): void {
    this.stored.push(stored);
    this.totals.own += stored.size;
    this.totals.all += stored.size;
  }
}
