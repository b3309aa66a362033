import assert from "node:assert/strict";
import type { Author } from "./author.ts";
import { someCuts } from "./guarded-calls.ts";
import type { Knowledge, View } from "./knowledge.ts";
import { applyCuts, type Cut, contentOf, placeOf, type Text } from "./naive.ts";
import type { Random } from "./random.ts";
import type { Route, Tally } from "./tally.ts";

/** One file's part of a tagged edit, and the naive model's verdict on what became of it. */
export class TaggedEntry {
  readonly path: string;
  private readonly tag: string;
  private readonly cuts: readonly Cut[];

  constructor(path: string, { tag, text, seen }: View, random: Random, author: Author) {
    this.path = path;
    this.tag = tag;
    this.cuts = someCuts(text, random, author, () =>
      seen.size > 0 && random.chance(85) ? random.pick([...seen]) : random.below(text.lines.length + 1),
    );
  }

  get args(): object {
    const edits = this.cuts.map(({ at, count, texts }) => ({ startLine: at + 1, deleteCount: count, newLines: texts }));
    return { path: this.path, tag: this.tag, edits };
  }

  /** If nothing is wrong with the entry, what it would make of the file, and what lies between that and its tag. */
  ifSafe(knowledge: Knowledge, live: Text): { after: Text; route: Route } | undefined {
    const view = knowledge.views.get(this.tag);
    if (!view || view.isAwaited || !this.staysWithin(view.seen, view.text)) return undefined;
    const cuts = this.cuts.map((cut) => ({ ...cut, at: rightPlace(cut, view, live) ?? Number.NaN }));
    const idle = ({ at, count, texts }: Cut): boolean =>
      count === texts.length && texts.every((text, index) => text === live.lines[at + index]!.text);
    if (cuts.some((cut) => Number.isNaN(cut.at) || idle(cut))) return undefined;
    return { after: applyCuts(live, cuts), route: routeOf(knowledge, view, live) };
  }

  /** Checks the places that an accepted entry's result names, and returns the text that they lead to. */
  landed(result: string, knowledge: Knowledge, live: Text, tally: Tally): Text {
    const view = knowledge.views.get(this.tag);
    assert(view, "an edit went through under a tag that this branch never saw");
    assert(this.staysWithin(view.known, view.text), "an edit touched a line that was never seen");
    const note = /^Note: .*(?:moved|mapped) line (.*)$/m.exec(result)?.[1] ?? "";
    const moves = new Map([...note.matchAll(/(\d+) to (\d+)/g)].map(([, from, to]) => [Number(from), Number(to)]));
    const cuts = this.cuts.map((cut) => ({ ...cut, at: (moves.get(cut.at + 1) ?? cut.at + 1) - 1 }));

    if (routeOf(knowledge, view, live).startsWith("outside")) tally.recovered++;
    if (this.cuts.some((cut, index) => rightPlace(cut, view, live) !== cuts[index]!.at)) {
      assert(knowledge.misleads(view, live), "an edit landed on other lines than it named");
      const removed = (text: Text, from: readonly Cut[]): string[][] =>
        from.map(({ at, count }) => text.lines.slice(at, at + count).map((line) => line.text));
      assert.deepEqual(removed(live, cuts), removed(view.text, this.cuts), "an edit removed other text than it named");
      tally.lookalikes++;
    }
    return applyCuts(live, cuts);
  }

  private staysWithin(allowed: ReadonlySet<number>, { lines }: Text): boolean {
    return this.cuts.every(({ at, count }) =>
      count === 0
        ? lines.length === 0 || allowed.has(at - 1) || allowed.has(at)
        : Array.from({ length: count }, (_, index) => at + index).every((index) => allowed.has(index)),
    );
  }
}

/** A tag names bytes, so while the file holds those very bytes its numbers stand. */
function rightPlace(cut: Cut, view: View, live: Text): number | undefined {
  return contentOf(view.text) === contentOf(live) ? cut.at : placeOf(cut, view.text, live);
}

function routeOf(knowledge: Knowledge, view: View, live: Text): Route {
  if (contentOf(view.text) === contentOf(live)) return "nothing";
  const outside = knowledge.gaps(view, live).some(([from, to]) => contentOf(from) !== contentOf(to));
  if (!outside) return "own edits";
  const texts = view.text.lines.map((line) => line.text);
  const distinct = texts.filter((text) => texts.indexOf(text) === texts.lastIndexOf(text));
  return `outside changes, most lines ${2 * distinct.length >= texts.length ? "distinct" : "repeated"}`;
}
