import { setImmediate } from "node:timers/promises";

const TURN_MS = 20;

/** For a long loop that never waits. Awaiting the result in each round lets timers and aborts fire. */
export function createPacer(signal: AbortSignal): () => Promise<void> {
  let began = performance.now();
  return async () => {
    if (performance.now() - began > TURN_MS) {
      await setImmediate();
      began = performance.now();
    }
    signal.throwIfAborted();
  };
}
