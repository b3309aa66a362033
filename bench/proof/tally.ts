/** What lay between a tagged edit's tag and the live file. */
export type Route = "nothing" | "own edits" | "outside changes";

/** The counts of a run. A wrong write is not among them: it ends the run. */
export class Tally {
  readonly operations: Record<string, number> = {};
  /** Tagged edits whose lines had been seen and were still there, and how many of them were refused all the same. */
  readonly safe: Record<Route, { sent: number; refused: number }> = {
    nothing: { sent: 0, refused: 0 },
    "own edits": { sent: 0, refused: 0 },
    "outside changes": { sent: 0, refused: 0 },
  };
  writes = 0;
  refusals = 0;
  /** Tagged edits that landed across an outside change. */
  recovered = 0;
  /** Those that landed on other lines with the same text, where the bytes suggested another history than the real one. */
  lookalikes = 0;

  get total(): number {
    return Object.values(this.operations).reduce((sum, amount) => sum + amount, 0);
  }

  count(operation: string): void {
    this.operations[operation] = (this.operations[operation] ?? 0) + 1;
  }
}
