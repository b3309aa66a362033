import type { Omission } from "../../contract/reading.ts";
import { clip } from "../../messages/words.ts";

const EXAMPLES = 3;
const REASONS = 5;

/** Counts what a search leaves out, by reason, and keeps the first few names of each. */
export class Skips {
  private readonly tallies = new Map<string, { count: number; names: string[] }>();

  get isEmpty(): boolean {
    return this.tallies.size === 0;
  }

  add(why: string, name: string): void {
    const reason = this.tallies.has(why) || this.tallies.size < REASONS ? why : "other reasons";
    const tally = this.tallies.get(reason) ?? { count: 0, names: [] };
    this.tallies.set(reason, tally);
    if (tally.count++ < EXAMPLES && name) tally.names.push(clip(name, 120));
  }

  clear(): void {
    this.tallies.clear();
  }

  omissions(): Omission[] {
    return [...this.tallies].map(([why, { count, names }]) => {
      const examples = names.length > 0 ? `: ${names.join(", ")}` : "";
      const total = count > Math.max(1, names.length) ? `, ${count} in all` : "";
      return { what: clip(why, 200).replace(/\.$/, "") + examples + total };
    });
  }
}
