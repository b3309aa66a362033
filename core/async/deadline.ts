/**
 * Runs `task` until it ends, `timeoutMs` passes or `signal` fires. The task's own signal then fires too, and the
 * answer does not wait for a task that ignores it.
 */
export async function withDeadline<Result>(
  timeoutMs: number,
  signal: AbortSignal,
  task: (signal: AbortSignal) => Result | Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  const stop = new AbortController();
  const { promise: stopped, reject } = Promise.withResolvers<never>();
  const fail = (reason: unknown): void => {
    reject(reason);
    stop.abort(reason);
  };
  const onAbort = (): void => fail(signal.reason);
  const late = (): void =>
    fail(new Error(`no answer within the ${Number((timeoutMs / 1000).toFixed(1))} s limit (timeoutMs).`));
  // A longer delay overflows, and Node then fires the timer at once.
  const timer = setTimeout(late, Math.min(timeoutMs, 2 ** 31 - 1));
  signal.addEventListener("abort", onAbort);
  try {
    return await Promise.race([stopped, task(stop.signal)]);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", onAbort);
    // Ends whatever the task left running, such as an unread download.
    stop.abort();
  }
}

/** Nested plugins share one clock, which runs for as long as the most patient of them allows. */
export function createClock(): (timeoutMs: number) => number {
  const started = performance.now();
  let budgetMs = 0;
  return (timeoutMs) => {
    const elapsed = budgetMs ? performance.now() - started : 0;
    budgetMs = Math.max(budgetMs, timeoutMs);
    return Math.max(0, Math.min(timeoutMs, budgetMs - elapsed));
  };
}
