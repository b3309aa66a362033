/** What lay between a tagged edit's tag and the live file, from the easiest to the hardest. */
export const ROUTES = [
  "nothing",
  "own edits",
  "outside changes, most lines distinct",
  "outside changes, most lines repeated",
] as const;

export type Route = (typeof ROUTES)[number];

const CAUSES = /two places|not where you saw|not what you saw|stale|not seen/;

export const share = (part: number, whole: number): string =>
  `${part} of ${whole} (${((100 * part) / Math.max(1, whole)).toFixed(2)}%)`;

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
  /** Safe calls with places, by where their numbers came from, and those refused all the same, by cause. */
  readonly places = new Map<string, { sent: number; refused: Record<string, number> }>();
  /** Calls with places that the bytes misled in that way. Each ends its conversation. */
  misled = 0;
  /** Reads that left lines out. */
  abridged = 0;
  /** Calls sent again as their refusal advised. */
  resent = 0;

  get total(): number {
    return Object.values(this.operations).reduce((sum, amount) => sum + amount, 0);
  }

  sent(kind: string, refusal: string | undefined): void {
    const counts = this.places.get(kind) ?? { sent: 0, refused: {} };
    this.places.set(kind, counts);
    counts.sent++;
    if (refusal === undefined) return;
    const cause = CAUSES.exec(refusal)?.[0] ?? "other";
    counts.refused[cause] = (counts.refused[cause] ?? 0) + 1;
  }

  /** For each kind of safe call, how many were refused, and why. A digit before its name gives its order. */
  refusalRows(): string[] {
    return [...this.places].sort().map(([kind, { sent, refused }]) => {
      const causes = Object.entries(refused).map(([cause, amount]) => `; ${cause}: ${amount}`);
      const total = Object.values(refused).reduce((sum, amount) => sum + amount, 0);
      return `${kind.replace(/^\d /, "")}: ${share(total, sent)}${causes.join("")}`;
    });
  }

  count(operation: string): void {
    this.operations[operation] = (this.operations[operation] ?? 0) + 1;
  }
}
