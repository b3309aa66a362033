import { join, sep } from "node:path";
import type { CoreBounds } from "../../contract/config.ts";
import { causeOf, type FilePath } from "../paths.ts";
import { Busy, type Claim, claim, keysOf } from "./claim.ts";
import { type Call, decodeCall, encodeCall, type Header, headerOf, type LoggedFile } from "./entry.ts";
import { History } from "./history.ts";
import { type Active, activeName, isAlive, parseActive, shortHash } from "./owner.ts";
import { settle } from "./recovery.ts";
import { quietly, type Store } from "./store.ts";

/** A dead Pi's files are locked only by one that is recovering them, which is worth a short wait. */
const OTHER_RECOVERY_MS = 2000;

/** A logged call whose files may now be written. Unless it is finished or dropped, recovery will judge it. */
export interface Transaction {
  finish(bounds: CoreBounds): void;
  /** Says that the files are about to be put back. */
  revert(): void;
  drop(): void;
}

interface Unfinished {
  readonly active: Active;
  readonly header: Header;
}

const keysIn = ({ files }: Header): string[] => files.flatMap(({ keys }) => keys);

/** One conversation's view of the write log: its locks, its recovery and its undo history. */
export class WriteLog {
  private readonly store: Store;
  private readonly cwd: string;
  private readonly conversation: string;
  private readonly warn: (message: string) => void;
  private readonly history: History;
  /** Another project's abandoned call may lie here for long, and is to be read only once. */
  private headers = new Map<string, ReturnType<typeof headerOf>>();

  constructor(store: Store, cwd: string, conversation: string, warn: (message: string) => void) {
    this.store = store;
    this.cwd = cwd;
    this.conversation = shortHash(conversation);
    this.warn = warn;
    this.history = new History(store, this.conversation);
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
      calls = this.unfinished(parseActive(this.store.list("active")).filter(({ kind }) => kind !== "lock"));
    });
    if (calls.length === 0) return;
    const keys = new Set(paths?.flatMap(keysOf));
    const isWanted = (header: Header): boolean =>
      paths
        ? keysIn(header).some((key) => keys.has(key))
        : header.cwd === this.cwd || header.files.some(({ realPath }) => realPath.startsWith(join(this.cwd, sep)));
    for (const call of calls.filter(({ header }) => isWanted(header))) {
      const waitMs = isAlive(call.active) ? 0 : OTHER_RECOVERY_MS;
      await this.end(call, waitMs).catch((error) => error instanceof Busy || this.warn(causeOf(error)));
    }
  }

  async begin(files: readonly LoggedFile[], undoes?: string): Promise<Transaction> {
    const call: Call = { cwd: this.cwd, conversation: this.conversation, undoes, files };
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
          this.history.add(name, call, size);
          this.history.prune(bounds);
        }),
    };
  }

  /** This conversation's last finished call. Throws if there is none to undo. */
  latest(): Call & { readonly name: string } {
    const name = this.history.latest();
    const entry = name && this.store.read(name);
    if (!entry)
      throw new Error(`There is no edit to undo${this.history.hasForgotten ? " within the limit undoBytes" : ""}.`);
    const call = decodeCall(entry);
    if (call) return { ...call, name };
    throw new Error(
      `Nothing written. The log of the last edit is damaged, or another version's: ${join(this.store.root, name)}`,
    );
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
    const keys = header.files.flatMap(({ realPath }) => keysOf(realPath));
    const { release } = await this.claim(keys, waitMs, signal);
    try {
      const outcome = settle(active, header, this.store, this.history, this.cwd);
      if (outcome) this.warn(outcome);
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
    return claim(this.store, keys, waitMs, signal).catch((error) => {
      throw error instanceof Busy ? error : this.unusable(error);
    });
  }

  private unusable(cause: unknown): Error {
    return new Error(`The write log in ${this.store.root} cannot be written: ${causeOf(cause)}. Tell the user.`, {
      cause,
    });
  }
}
