import { pauseDeadline } from "../async/deadline.ts";

/** A process that runs or waits, for the hook that was given `signal`. */
interface Claim {
  readonly signal: AbortSignal;
  grant(): void;
}

/** Lets so many processes run at once. The wait for a slot does not count against a hook's deadline. */
export class Slots {
  private readonly size: number;
  private readonly running = new Set<Claim>();
  private readonly waiting = new Set<Claim>();

  constructor(size: number) {
    this.size = size;
  }

  get free(): number {
    return this.size - this.running.size;
  }

  /** Waits for a slot, and gives the function that frees it. */
  async take(signal: AbortSignal): Promise<() => void> {
    signal.throwIfAborted();
    const { promise: granted, resolve, reject } = Promise.withResolvers<void>();
    const claim = { signal, grant: resolve };
    const release = (): void => {
      this.running.delete(claim);
      this.waiting.delete(claim);
      this.advance(signal);
    };
    const onAbort = (): void => reject(signal.reason);
    signal.addEventListener("abort", onAbort);
    this.waiting.add(claim);
    this.advance(signal);
    try {
      await granted;
      signal.throwIfAborted();
      return release;
    } catch (error) {
      release();
      throw error;
    } finally {
      signal.removeEventListener("abort", onAbort);
    }
  }

  private advance(changed: AbortSignal): void {
    const { running, waiting } = this;
    for (const claim of waiting) {
      if (this.free === 0) break;
      waiting.delete(claim);
      running.add(claim);
      pauseDeadline(claim.signal, false);
      claim.grant();
    }
    // A hook's deadline keeps running while it holds any slot, so every slot is freed in the end.
    const isIn = (claims: Set<Claim>): boolean => [...claims].some(({ signal }) => signal === changed);
    pauseDeadline(changed, isIn(waiting) && !isIn(running));
  }
}
