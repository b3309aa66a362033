import { countBefore } from "../../../core/api.ts";

/** Where each line occurs in one version, so that no splice has to search the whole of it. Lines are ids. */
export class Occurrences {
  private readonly side: readonly number[];
  private readonly places = new Map<number, number[]>();

  constructor(side: readonly number[]) {
    this.side = side;
    for (const [line, id] of side.entries()) {
      if (!this.places.get(id)?.push(line)) this.places.set(id, [line]);
    }
  }

  /** How many lines strictly between `a` and `b` are among `ids`. */
  countBetween(ids: ReadonlySet<number>, a: number, b: number): number {
    const [from, to] = [Math.min(a, b) + 1, Math.max(a, b)];
    let count = 0;
    for (const id of ids) count += countBelow(this.placesOf(id), to) - countBelow(this.placesOf(id), from);
    return count;
  }

  /** How often a run is here: never, once, or 2 for more. Undefined if it is so repetitive that a search is cheaper. */
  copiesOf(run: readonly number[]): number | undefined {
    const lists = run.map((id) => this.placesOf(id));
    const rarest = lists.reduce((best, list, index) => (list.length < lists[best]!.length ? index : best), 0);
    const candidates = lists[rarest];
    if (!candidates || candidates.length * run.length > 8 * this.side.length) return undefined;
    let count = 0;
    for (const line of candidates) {
      if (run.every((id, offset) => this.side[line - rarest + offset] === id) && ++count === 2) break;
    }
    return count;
  }

  private placesOf(id: number): readonly number[] {
    return this.places.get(id) ?? [];
  }
}

export function countBelow(sorted: readonly number[], limit: number): number {
  return countBefore(sorted, (line) => line >= limit);
}
