/** What lay between a tagged edit's tag and the live file, from the easiest to the hardest. */
export const ROUTES = [
  "nothing",
  "own edits",
  "outside changes, most lines distinct",
  "outside changes, most lines repeated",
] as const;

export type Route = (typeof ROUTES)[number];

/** The counts of a run. A wrong write is not among them: it throws. */
export class Tally {
  readonly operations: Record<string, number> = {};
  /** Tagged edits whose lines had been seen and were still there, and how many of them were refused all the same. */
  readonly safe = new Map(ROUTES.map((route) => [route, { sent: 0, refused: 0 }]));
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
