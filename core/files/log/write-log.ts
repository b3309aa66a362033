import { join, sep } from "node:path";
import { createQueue } from "../../async/queue.ts";
import type { CoreBounds } from "../../contract/config.ts";
import { causeOf, type FilePath } from "../paths.ts";
import { pathsOf } from "../rewrites.ts";
import { Busy, type Claim, claim, keysOf } from "./claim.ts";
import { type Call, decodeCall, encodeCall, type Header, headerOf, type LoggedFile } from "./entry.ts";
import { FinishedCalls } from "./finished-calls.ts";
import { type Active, activeName, hasEnded, isAlive, isCall, parseActive, SELF, shortHash } from "./owner.ts";
import { type Notice, settle } from "./recovery.ts";
import { shrink } from "./shrink.ts";
import { decodeShrunk, type ShrunkFile, shrinkCall } from "./shrunk-entry.ts";
import { DiskFull, failureAt, quietly, type Store } from "./store.ts";

/** A dead Pi's files are locked only by one that is recovering them, which is worth a short wait. */
const OTHER_RECOVERY_MS = 2000;

/** A logged call whose files may now be written. Unless it is finished or dropped, recovery will judge it. */
export interface Transaction {
  finish(bounds: CoreBounds): void;
  /** Says that the files are about to be put back. */
  revert(): void;
  drop(): void;
}

/** The conversation that a log serves. */
export interface LogUser {
  readonly cwd: string;
  readonly id: string;
  /** Pi does not save it, so its finished calls are of no use once this process has ended. */
  readonly isTemporary?: boolean;
  tell(notice: Notice): void;
  /** A call has finished, so `tidy` has work to do. */
  onFinish?(): void;
}

/** A finished call that can be taken back. */
export interface Reversible {
  readonly name: string;
  /** When it finished, in milliseconds. */
  readonly time: number;
  readonly files: readonly ShrunkFile[];
}

/** To redo is to take back an undo. */
export type Direction = "undo" | "redo";

interface Unfinished {
  readonly active: Active;
  readonly header: Header;
}

const keysIn = ({ files }: Header): string[] => files.flatMap(({ keys }) => keys);

/** One conversation's view of the write log: its locks, its recovery and its undo history. */
export class WriteLog {
  private readonly store: Store;
  private readonly user: LogUser;
  private readonly conversation: string;
  private readonly finished: FinishedCalls;
  /** Another project's abandoned call may lie here for long, and is to be read only once. */
  private headers = new Map<string, ReturnType<typeof headerOf>>();
  private readonly inTurn = createQueue();
  private tidyUntil = Infinity;

  constructor(store: Store, user: LogUser) {
    this.store = store;
    this.user = user;
    this.conversation = shortHash(user.id);
    this.finished = new FinishedCalls(store, this.conversation);
  }

  /** Runs `task` while no other Pi has these files, and after any interrupted call on them has been ended. */
  async hold<Result>(
    places: readonly FilePath[],
    waitMs: number,
    signal: AbortSignal,
    task: () => Promise<Result>,
  ): Promise<Result> {
    for (;;) {
      const names = new Map(places.flatMap(({ path, realPath }) => keysOf(realPath).map((key) => [key, path])));
      const { calls, release } = await this.claim([...names.keys()], waitMs, signal).catch((error) => {
        throw error instanceof Busy ? new Error(`${names.get(error.key)}: ${error.message}`) : error;
      });
      let abandoned: Unfinished | undefined;
      try {
        abandoned = this.unfinished(calls).find(({ header }) => keysIn(header).some((key) => names.has(key)));
        if (!abandoned) return await task();
      } finally {
        release();
      }
      await this.end(abandoned, waitMs, signal);
    }
  }

  /** Ends the interrupted calls on these files or, with none given, in this project. It does not throw. */
  async recover(paths?: readonly string[]): Promise<void> {
    let calls: Unfinished[] = [];
    quietly(() => {
      calls = this.unfinished(parseActive(this.store.list("active")).filter(isCall));
    });
    if (calls.length === 0) return;
    const { cwd } = this.user;
    const keys = new Set(paths?.flatMap(keysOf));
    const isWanted = (header: Header): boolean =>
      paths
        ? keysIn(header).some((key) => keys.has(key))
        : header.cwd === cwd || header.files.some(({ realPath }) => realPath.startsWith(join(cwd, sep)));
    for (const call of calls.filter(({ header }) => isWanted(header))) {
      const waitMs = isAlive(call.active) ? 0 : OTHER_RECOVERY_MS;
      await this.end(call, waitMs).catch(
        (error) => error instanceof Busy || this.user.tell({ user: causeOf(error), model: causeOf(error) }),
      );
    }
  }

  async begin(files: readonly LoggedFile[], undoes?: string): Promise<Transaction> {
    const endsWith = this.user.isTemporary ? SELF : undefined;
    const call: Call = { cwd: this.user.cwd, conversation: this.conversation, undoes, endsWith, files };
    const parts = encodeCall(call);
    let name = activeName("call");
    const drop = (): void => quietly(() => this.store.remove(name));
    await this.store.writeDurably(name, parts).catch((error) => {
      drop();
      throw this.unusable(error);
    });
    return {
      drop,
      revert: () =>
        quietly(() => {
          const next = activeName("reverting");
          this.store.move(name, next);
          name = next;
        }),
      finish: (bounds) =>
        quietly(() => {
          const size = parts.reduce((sum, part) => sum + part.length, 0);
          this.finished.add(name, call, size);
          this.user.onFinish?.();
          this.finished.prune(bounds);
        }),
    };
  }

  /** Retries `task` while it finds the disk full, and removing finished calls can free space on that disk. */
  async withRoom<Result>(task: () => Promise<Result>, undoes?: string): Promise<Result> {
    for (;;) {
      try {
        return await task();
      } catch (error) {
        const isOurs = error instanceof DiskFull && this.store.sharesDiskWith(error.path);
        if (!isOurs || !this.finished.giveWay(undoes)) throw error;
      }
    }
  }

  /** The call that this conversation would take back next. Throws if there is none. */
  async latest(direction: Direction): Promise<Reversible> {
    const { finished, store } = this;
    const stored = finished.list().findLast((call) => finished.isOwn(call) && call.isUndo === (direction === "redo"));
    const entry = stored && store.read(stored.name);
    if (!entry) throw new Error(`There is no edit to ${direction}${finished.lost ? ` ${finished.lost}` : ""}.`);
    const whole = stored.isShrunk ? undefined : decodeCall(entry);
    const files = whole ? await shrinkCall(whole) : decodeShrunk(entry);
    if (files) return { name: stored.name, time: stored.time / 1000, files };
    throw new Error(
      `Nothing written. The log of the last edit is damaged, or another version's: ${join(store.root, stored.name)}`,
    );
  }

  /**
   * Shrinks every finished call, and removes those of unsaved conversations that have ended. After `othersMs` it goes
   * on with this conversation's alone. It does not throw: what it leaves is found again next time.
   */
  tidy(othersMs = Infinity): Promise<void> {
    const { finished, store } = this;
    this.tidyUntil = performance.now() + othersMs;
    return this.inTurn(async () => {
      for (const draft of parseActive(store.list("active")))
        if (draft.kind === "draft" && !isAlive(draft)) store.remove(draft.name);
      finished.remove(finished.list().filter(({ endsWith, time }) => endsWith && hasEnded(endsWith, time / 1000)));
      for (const call of finished.list().reverse()) {
        if (call.isShrunk || (!finished.isOwn(call) && performance.now() > this.tidyUntil)) continue;
        const notice = await shrink(call, store, finished).catch(() => undefined);
        if (notice) this.user.tell(notice);
      }
      // The bounds count what the entries hold now.
      finished.list();
    }).catch(() => {});
  }

  /** Removes this conversation's finished calls. */
  forget(): void {
    quietly(() => this.finished.remove(this.finished.list().filter(this.finished.isOwn)));
  }

  private unfinished(calls: readonly Active[]): Unfinished[] {
    const known = this.headers;
    this.headers = new Map();
    return calls.flatMap((active) => {
      // Asked first: once its owner is dead, an entry grows no more.
      const mayGrow = isAlive(active);
      const header = known.get(active.name) ?? headerOf(this.store.read(active.name) ?? Buffer.alloc(0));
      if (header !== "cut short") this.headers.set(active.name, header);
      else if (!mayGrow) this.store.remove(active.name);
      return typeof header === "string" ? [] : { active, header };
    });
  }

  /** A live call holds its files' locks, so getting them proves that this one was abandoned. */
  private async end({ active, header }: Unfinished, waitMs: number, signal?: AbortSignal): Promise<void> {
    const keys = header.files.flatMap(pathsOf).flatMap(keysOf);
    const { release } = await this.claim(keys, waitMs, signal);
    try {
      const notice = settle(active, header, this.store, this.finished, this.user.cwd);
      this.user.onFinish?.();
      if (notice) this.user.tell(notice);
    } catch (cause) {
      const paths = header.files.map(({ realPath }) => realPath).join(", ");
      const advice = "They may be half written. The next read or edit of one tries again.";
      throw new Error(`An interrupted edit of ${paths} could not be taken back: ${causeOf(cause)}. ${advice}`, {
        cause,
      });
    } finally {
      release();
    }
  }

  private claim(keys: readonly string[], waitMs: number, signal?: AbortSignal): Promise<Claim> {
    return this.withRoom(() =>
      claim(this.store, keys, waitMs, signal).catch((error) => {
        throw error instanceof Busy ? error : this.unusable(error);
      }),
    );
  }

  private unusable(cause: unknown): Error {
    const { root } = this.store;
    return failureAt(root, `The write log in ${root} cannot be written: ${causeOf(cause)}. Tell the user.`, cause);
  }
}
