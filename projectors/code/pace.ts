import { setImmediate } from "node:timers/promises";

const TURN_MS = 15;

/** Cuts long work into turns, so that Pi's screen stays alive and a deadline can fire. */
export class Pace {
  private readonly signal: AbortSignal | undefined;
  private turnEnds = performance.now() + TURN_MS;

  constructor(signal?: AbortSignal) {
    this.signal = signal;
  }

  get due(): boolean {
    return performance.now() > this.turnEnds;
  }

  /** Lets the event loop run. Throws if the work is no longer wanted. */
  async rest(): Promise<void> {
    await setImmediate();
    this.signal?.throwIfAborted();
    this.turnEnds = performance.now() + TURN_MS;
  }
}
