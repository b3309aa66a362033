import type { ChildProcess } from "node:child_process";
import { pauseDeadline } from "../async/deadline.ts";

/** The warm child of `compute` makes four. It has a place of its own, so that an edit never queues behind reads. */
const SLOTS = 3;

/** A process that runs or waits, for the hook that was given `signal`. */
interface Claim {
  readonly signal: AbortSignal;
  grant(): void;
}

const running = new Set<Claim>();
const waiting = new Set<Claim>();

/** Calls `start` once there is a free slot, which stays taken until the process exits. */
export async function startInTurn<Started extends { readonly process: ChildProcess }>(
  signal: AbortSignal,
  start: () => Started,
): Promise<Started> {
  signal.throwIfAborted();
  const { promise: granted, resolve, reject } = Promise.withResolvers<void>();
  const claim = { signal, grant: resolve };
  const release = (): void => {
    running.delete(claim);
    waiting.delete(claim);
    advance(signal);
  };
  const onAbort = (): void => reject(signal.reason);
  signal.addEventListener("abort", onAbort);
  waiting.add(claim);
  advance(signal);
  try {
    await granted;
    signal.throwIfAborted();
    const started = start();
    // A process that could not be started has no pid, and never exits.
    started.process.once(started.process.pid === undefined ? "error" : "exit", release);
    return started;
  } catch (error) {
    release();
    throw error;
  } finally {
    signal.removeEventListener("abort", onAbort);
  }
}

function advance(changed: AbortSignal): void {
  for (const claim of waiting) {
    if (running.size >= SLOTS) break;
    waiting.delete(claim);
    running.add(claim);
    pauseDeadline(claim.signal, false);
    claim.grant();
  }
  // A hook that holds a slot is always on the clock, so every slot comes free in the end.
  const isIn = (claims: Set<Claim>): boolean => [...claims].some(({ signal }) => signal === changed);
  pauseDeadline(changed, isIn(waiting) && !isIn(running));
}
