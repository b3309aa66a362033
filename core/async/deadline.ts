import { Refusal } from "../contract/refusal.ts";

/** For each running task's signal, what stops and restarts its timer. */
const timers = new WeakMap<AbortSignal, (paused: boolean) => void>();

/** Made once, since the default reason takes a stack trace at the end of every task. */
const ENDED = new DOMException("This operation was aborted", "AbortError");

/**
 * Runs `task` until it ends, `timeoutMs` passes or `signal` fires. The task's own signal then fires too, and the
 * answer does not wait for a task that ignores it.
 */
export async function withDeadline<Result>(
  timeoutMs: number,
  signal: AbortSignal,
  task: (signal: AbortSignal) => Result | Promise<Result>,
  clock?: Clock,
): Promise<Result> {
  signal.throwIfAborted();
  const stop = new AbortController();
  const { promise: stopped, reject } = Promise.withResolvers<never>();
  const fail = (reason: unknown): void => {
    reject(reason);
    stop.abort(reason);
  };
  const onAbort = (): void => fail(signal.reason);
  let end = performance.now() + timeoutMs;
  // A longer delay overflows, and Node then fires the timer at once.
  const start = (): NodeJS.Timeout =>
    setTimeout(() => fail(tooLate(timeoutMs)), Math.max(0, Math.min(end - performance.now(), 2 ** 31 - 1)));
  let timer = start();
  let pausedAt: number | undefined;
  timers.set(stop.signal, (paused) => {
    if (paused) {
      pausedAt ??= performance.now();
      clearTimeout(timer);
    } else if (pausedAt !== undefined) {
      const waited = performance.now() - pausedAt;
      end += waited;
      // For a nested task the outer deadline kept running, so the shared clock is not credited.
      if (!timers.has(signal)) clock?.excuse(waited);
      [pausedAt, timer] = [undefined, start()];
    }
  });
  signal.addEventListener("abort", onAbort);
  try {
    return await Promise.race([stopped, task(stop.signal)]);
  } finally {
    timers.delete(stop.signal);
    clearTimeout(timer);
    signal.removeEventListener("abort", onAbort);
    // Ends whatever the task left running, such as an unread download.
    stop.abort(ENDED);
  }
}

/** Stops or restarts the timer of the task that was given `signal`. */
export function pauseDeadline(signal: AbortSignal, paused: boolean): void {
  timers.get(signal)?.(paused);
}

function tooLate(timeoutMs: number): Refusal {
  return new Refusal("timeout", `no answer within the ${Number((timeoutMs / 1000).toFixed(1))} s limit (timeoutMs).`);
}

/** The plugins of one read share a clock, which runs for the longest of their timeouts. */
export class Clock {
  private started = performance.now();
  private budgetMs = 0;

  timeFor(timeoutMs: number): number {
    const elapsed = this.budgetMs ? performance.now() - this.started : 0;
    this.budgetMs = Math.max(this.budgetMs, timeoutMs);
    return Math.max(0, Math.min(timeoutMs, this.budgetMs - elapsed));
  }

  /** Time in a queue does not count. */
  excuse(waitedMs: number): void {
    this.started += waitedMs;
  }

  assertTimeLeft(): void {
    if (this.budgetMs && this.timeFor(this.budgetMs) === 0) throw tooLate(this.budgetMs);
  }
}
