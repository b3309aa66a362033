import type { Document } from "../../core/api.ts";

const MAX_NEIGHBOURS = 8;

/** A version as numbers, equal for equal lines. Index 0 and the last index stand for the file's two ends. */
interface Side {
  readonly ids: readonly number[];
  readonly places: ReadonlyMap<number, readonly number[]>;
}

/** A place that holds the wanted lines, and how many of their old neighbours it has above and below. */
interface Sighting {
  readonly at: number;
  readonly above: number;
  readonly below: number;
}

/** Follows lines across a change that we did not make, by their text alone. When in doubt, it does not. */
export class Recovery {
  private readonly old: Side;
  private readonly now: Side;

  constructor(old: Document, now: Document) {
    const ids = new Map<string, number>();
    const sideOf = (document: Document): Side => {
      const list = [-1];
      for (let line = 1; line <= document.lineCount; line++) {
        const text = document.line(line);
        if (!ids.has(text)) ids.set(text, ids.size);
        list.push(ids.get(text)!);
      }
      list.push(-2);
      return { ids: list, places: Map.groupBy(list.keys(), (line) => list[line]!) };
    };
    this.old = sideOf(old);
    this.now = sideOf(now);
  }

  /** The new place of `length` lines from `start`, or of the boundary before it. A string says why there is none. */
  follow(start: number, length: number): number | string {
    // A boundary is its two neighbours, so it is lost if anything came between them.
    const [first, size] = length === 0 ? [start - 1, 2] : [start, length];
    const candidates = this.sightings(this.now, first, size);
    if (candidates.length === 0) return length === 0 ? "the lines around it changed" : "those lines changed";
    const originals = this.sightings(this.old, first, size);

    const places = new Set<number>();
    for (let above = 0; above <= MAX_NEIGHBOURS; above++) {
      for (let below = above === 0 && length > 0 ? 1 : 0; above + below <= MAX_NEIGHBOURS; below++) {
        const fits = (sighting: Sighting): boolean => sighting.above >= above && sighting.below >= below;
        const fitting = candidates.filter(fits);
        if (fitting.length === 1 && originals.filter(fits).length === 1) places.add(fitting[0]!.at);
      }
    }
    const [at] = places;
    const certain =
      at !== undefined && places.size === 1 && this.agrees(first, size, at, -1) && this.agrees(first, size, at, 1);
    return certain ? at + start - first : "their context is no longer unique and unchanged";
  }

  /** Only one or several matters, so at most two sightings are kept for each amount of context. */
  private sightings(side: Side, first: number, size: number): Sighting[] {
    const wanted = this.old.ids;
    const placesOf = (offset: number): readonly number[] => side.places.get(wanted[first + offset]!) ?? [];
    let rarest = 0;
    for (let offset = 1; offset < size; offset++)
      if (placesOf(offset).length < placesOf(rarest).length) rarest = offset;

    const sightings: Sighting[] = [];
    const counts = new Uint32Array((MAX_NEIGHBOURS + 1) ** 2);
    for (const place of placesOf(rarest)) {
      const at = place - rarest;
      const run = (from: number, step: number, limit: number): number => {
        let length = 0;
        for (let offset = from; length < limit && wanted[first + offset] !== undefined; offset += step, length++) {
          if (side.ids[at + offset] !== wanted[first + offset]) break;
        }
        return length;
      };
      if (run(0, 1, size) < size) continue;
      const [above, below] = [run(-1, -1, MAX_NEIGHBOURS), run(size, 1, MAX_NEIGHBOURS)];
      if (counts[above * (MAX_NEIGHBOURS + 1) + below]!++ < 2) sightings.push({ at, above, below });
      if (counts.at(-1)! >= 2) break;
    }
    return sightings;
  }

  /**
   * Unique context can still be a fresh copy of lines whose original was changed. So look one way to the nearest line
   * that both versions hold once. It must still lie that way, and if the distance grew, the lines in between must not
   * have gained the neighbour from the far side, which is what a changed original would leave there.
   */
  private agrees(first: number, size: number, at: number, step: 1 | -1): boolean {
    const { old, now } = this;
    const [oldEdge, newEdge] = step < 0 ? [first, at] : [first + size - 1, at + size - 1];
    let anchor = oldEdge + step;
    const isAnchor = (id: number): boolean => old.places.get(id)!.length === 1 && now.places.get(id)?.length === 1;
    while (old.ids[anchor] !== undefined && !isAnchor(old.ids[anchor]!)) anchor += step;
    if (old.ids[anchor] === undefined) return true;
    const moved = now.places.get(old.ids[anchor]!)![0]!;
    if ((moved - newEdge) * step <= 0) return false;
    if (moved - newEdge === anchor - oldEdge) return true;

    const farNeighbour = old.ids[step < 0 ? first + size : first - 1];
    const copies = (side: Side, a: number, b: number): number =>
      side.ids.slice(Math.min(a, b) + 1, Math.max(a, b)).filter((id) => id === farNeighbour).length;
    return copies(now, moved, newEdge) <= copies(old, anchor, oldEdge);
  }
}
