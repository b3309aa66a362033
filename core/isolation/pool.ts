// Children stay warm between calls, since starting one and loading a parser costs a hundred times a small parse.
import type { ChildProcess } from "node:child_process";
import { Refusal } from "../contract/refusal.ts";
import { type Call, Child, type Reply } from "./child-process.ts";
import { Slots } from "./slots.ts";

export const DEFAULT_MEMORY_BYTES = 1 << 30;
const IDLE_MS = 10 * 60_000;

/** A number of processes that is never passed, idle children included. */
class Pool {
  private readonly slots: Slots;
  /** A child that has grown past this is not kept: WebAssembly's memory never shrinks. */
  private readonly keepBytes: number;
  /** Each with the timer that ends it. The last to answer is last. */
  private readonly idle = new Map<Child, NodeJS.Timeout>();

  constructor(size: number, keepBytes: number) {
    this.slots = new Slots(size);
    this.keepBytes = keepBytes;
  }

  /** Makes a call in a child, which is killed on abort and at the call's memory bound. */
  async call(call: Call, signal: AbortSignal, onBatch?: (file: string) => void): Promise<unknown> {
    const release = await this.slots.take(signal);
    let hasBegun = false;
    const tryIn = (child: Child): Promise<Reply> =>
      this.callIn(child, call, signal, (file) => {
        hasBegun = true;
        onBatch?.(file);
      });
    try {
      const warm = this.takeIdle(call.module);
      const { value, error, refusal } = await tryIn(warm ?? new Child()).catch((cause) => {
        // What earlier calls left behind may have ended a warm child, or filled its memory.
        if (!warm || hasBegun || signal.aborted) throw cause;
        return tryIn(new Child());
      });
      if (error === undefined) return value;
      throw refusal ? new Refusal(refusal.code, error, { offers: refusal.offers }) : new Error(error);
    } finally {
      release();
    }
  }

  /** Starts some other program in a slot, which stays taken until it exits. */
  async run<Process extends ChildProcess>(start: () => Process, signal: AbortSignal): Promise<Process> {
    const release = await this.slots.take(signal);
    try {
      if (this.idle.size > this.slots.free) await this.end([...this.idle.keys()][0]!);
      signal.throwIfAborted();
      const process = start();
      // A process that could not be started has no pid, and never exits.
      return process.once(process.pid === undefined ? "error" : "exit", release);
    } catch (error) {
      release();
      throw error;
    }
  }

  async endIdle(): Promise<void> {
    await Promise.all([...this.idle.keys()].map((child) => this.end(child)));
  }

  private async callIn(child: Child, call: Call, signal: AbortSignal, onBatch: (file: string) => void): Promise<Reply> {
    let reply: Reply | undefined;
    try {
      reply = await child.call(call, signal, onBatch);
      return reply;
    } finally {
      const { spent, residentBytes = Infinity } = reply ?? {};
      if (spent || residentBytes > Math.min(this.keepBytes, call.memoryBytes * 0.75)) await child.stop();
      else this.idle.set(child, setTimeout(() => this.end(child), IDLE_MS).unref());
    }
  }

  private takeIdle(module: string): Child | undefined {
    for (const child of this.idle.keys()) if (!child.isAlive) this.forget(child);
    const children = [...this.idle.keys()];
    const child = children.findLast(({ modules }) => modules.has(module)) ?? children.at(-1);
    if (child) this.forget(child);
    return child;
  }

  private end(child: Child): Promise<void> {
    this.forget(child);
    return child.stop();
  }

  private forget(child: Child): void {
    clearTimeout(this.idle.get(child));
    this.idle.delete(child);
  }
}

/** For `isolate` and for programs. */
export const readPool = new Pool(3, 384 << 20);
/** `compute` has a process of its own, so that an edit never queues behind reads. */
const computePool = new Pool(1, Infinity);

/** Calls the default export of a module in a child, with JSON in and out. */
export function compute<Result>(
  module: URL,
  argument: unknown,
  signal: AbortSignal,
  memoryBytes = DEFAULT_MEMORY_BYTES,
): Promise<Result> {
  return computePool.call({ module: String(module), argument, memoryBytes }, signal) as Promise<Result>;
}

/** A child keeps the code that it has loaded, so a reload of the plugins needs new ones. */
export async function endIdleChildren(): Promise<void> {
  await Promise.all([readPool.endIdle(), computePool.endIdle()]);
}
