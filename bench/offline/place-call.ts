// The shortest call of our `edit` for a change: Pi's own, or one that names lines where that is cheaper.
import type { Replacement } from "../../core/text/change.ts";
import { formatRanges, lengthOf, type Range, subtractRanges } from "../../core/text/ranges.ts";
import type { FileChange } from "../history.ts";
import { type Block, blocksOf, type Gap, within } from "./blocks.ts";
import { withEndings } from "./diff.ts";
import { cheapest, editsFor, type Form, inWords, least, offsetsOf, quotesIn, quoting, wordHunksOf } from "./quoting.ts";
import type { Call } from "./rig.ts";
import { smallestCall } from "./stock-call.ts";

/** What the model knows of the file's numbers. */
export interface Sight {
  /** The lines that it may name, as they now lie. */
  readonly seen: readonly Range[];
  /** After an edit: the tag of its numbers, and how far those lines have moved since. */
  readonly tag?: string;
  readonly shift?: number;
}

/** The last newline is optional, but for that of a blank line. */
const asNewText = (lines: string): string => lines.replace(/(?<=[^\n])\n$/, "");

export const indentOf = ({ levels }: Block): object => (levels ? { indent: levels } : {});

class Places {
  private readonly change: FileChange;
  private readonly sight: Sight;
  private readonly offsets: number[];

  constructor(change: FileChange, sight: Sight) {
    this.change = change;
    this.sight = sight;
    this.offsets = offsetsOf(withEndings(change.before));
  }

  /** With nothing but new text. */
  typed(): object[] | undefined {
    return editsFor(this.change.before, wordHunksOf(this.change), (core) => this.formsOf(core));
  }

  /** With `move` and `indent` for every block that has them. */
  carried(): object[] | undefined {
    const { before, after } = this.change;
    const { indents, moves, gaps } = blocksOf(this.change);
    if (indents.length + moves.length === 0 || !before.endsWith("\n") || !after.endsWith("\n")) return undefined;
    const holds = ([first, last]: Range, [line]: Range): boolean => first <= line && line <= last;
    const isBusy = (gap: Gap): boolean => moves.some(({ from, to }) => holds(gap.from, from) || holds(gap.to, to));
    const busy = gaps.filter(isBusy);
    const named = [...indents, ...busy].map(({ from }) => from);
    if (!named.every((lines) => this.isSeen(lengthOf(lines) ? lines : [lines[1], lines[1]]))) return undefined;

    const lines = withEndings(after);
    const taken = named.map((range) => this.spanOf(range));
    const isFree = (form: Form): boolean => taken.every(({ from, to }) => form.to <= from || to <= form.from);
    const hunks = gaps
      .filter((gap) => !busy.includes(gap))
      .map((gap) => inWords(before, { ...this.spanOf(gap.from), text: within(lines, gap.to).join("") }));
    const rest = editsFor(before, hunks, (core) => this.formsOf(core).filter(isFree));
    const shifted = indents.map((block) => ({ at: this.name(block.from), ...indentOf(block) }));
    return rest && [...shifted, ...busy.flatMap((gap) => this.refill(gap, moves, lines)), ...rest];
  }

  /** Empties a gap of what does not move away, and fills it with what arrives and what is typed, in order. */
  private refill({ from, to }: Gap, moves: readonly Block[], lines: readonly string[]): object[] {
    const sides = (side: "from" | "to"): Range[] => moves.map((move) => move[side]).sort(([a], [b]) => a - b);
    const rest = (side: "from" | "to", all: Range): Range[] =>
      lengthOf(all) ? subtractRanges([all], sides(side)) : [];
    const place = from[0] > 1 ? { after: this.name([from[0] - 1, from[0] - 1]) } : { before: this.name([1, 1]) };
    const arrivals = [
      ...moves
        .filter((move) => to[0] <= move.to[0] && move.to[0] <= to[1])
        .map((move) => ({ line: move.to[0], edit: { move: this.name(move.from), ...indentOf(move) } })),
      ...rest("to", to).map((range) => ({
        line: range[0],
        edit: { newText: asNewText(within(lines, range).join("")) },
      })),
    ];
    return [
      ...rest("from", from).map((range) => ({ at: this.name(range), newText: "" })),
      ...arrivals.sort((a, b) => a.line - b.line).map(({ edit }) => ({ ...place, ...edit })),
    ];
  }

  private formsOf(core: Replacement): Form[] {
    const first = this.lineAt(core.from);
    const lines: Range = [first, Math.max(first, this.lineAt(core.to - 1))];
    return [...quotesIn(this.change)(core), ...this.quotedWithin(lines, core), ...this.wholeLines(first, core)];
  }

  private quotedWithin(lines: Range, core: Replacement): Form[] {
    if (!this.isSeen(lines)) return [];
    const { from: base, to: end } = this.spanOf(lines);
    const forms = quoting(this.change.before.slice(base, end));
    return forms({ ...core, from: core.from - base, to: core.to - base }).map(({ from, to, edit }) => ({
      from: base + from,
      to: base + to,
      edit: { at: this.name(lines), ...edit },
    }));
  }

  private wholeLines(first: number, core: Replacement): Form[] {
    const { before } = this.change;
    const head = before.slice(this.offsets[first - 1], core.from) + core.text;
    const isClosed = /(^|\n)$/.test(head) && this.offsets[this.lineAt(core.to) - 1] === core.to;
    const lines: Range = [first, this.lineAt(core.to) - (isClosed ? 1 : 0)];
    const named: Range = lengthOf(lines) ? lines : [first - 1, first - 1];
    if (!this.isSeen(named)) return [];
    const span = this.spanOf(lines);
    const text = head + before.slice(core.to, span.to);
    // Whole lines cannot change how the file ends.
    if (/[^\n]$/.test(text) || (span.to === before.length && !before.endsWith("\n"))) return [];
    return [{ ...span, edit: { [named === lines ? "at" : "after"]: this.name(named), newText: asNewText(text) } }];
  }

  private lineAt(offset: number): number {
    return least(this.offsets.length, (index) => (this.offsets[index] ?? Infinity) > offset)!;
  }

  private spanOf([first, last]: Range): { from: number; to: number } {
    return { from: this.offsets[first - 1]!, to: this.offsets[last]! };
  }

  private isSeen(lines: Range): boolean {
    return lines[1] < this.offsets.length && subtractRanges([lines], this.sight.seen).length === 0;
  }

  private name([first, last]: Range): string {
    const { shift = 0 } = this.sight;
    return formatRanges([[first - shift, last - shift]]);
  }
}

export function placeCall(change: FileChange, sight: Sight): Call {
  const places = new Places(change, sight);
  const calls = [places.typed(), places.carried()].flatMap((edits) =>
    edits ? { tool: "edit", args: { path: change.path, tag: sight.tag, edits } } : [],
  );
  return cheapest([smallestCall(change), ...calls]);
}
