// The search for the fewest tokens that say a change. Both sides use it, each with the forms that its `edit` takes.
import type { Replacement } from "../../core/text/change.ts";
import type { FileChange } from "../history.ts";
import { diff, joined, remembered, withEndings } from "./diff.ts";
import { sum } from "./statistics.ts";
import { tokensOf } from "./tokens.ts";

/** Restating more kept characters than this is never cheaper than starting another edit. */
const MAX_BRIDGE = 200;

type Split = (text: string) => string[];

const words: Split = (text) => text.match(/\w+|[ \t]+|./gsu) ?? [];

/** One item of `edits`, and the span of the file that it claims. */
export interface Form {
  readonly from: number;
  readonly to: number;
  readonly edit: object;
}

/** The forms in which a replacement can be said. */
export type Forms = (core: Replacement) => Form[];

interface Choice extends Form {
  readonly core: Replacement;
  readonly tokens: number;
}

export function cheapest<Item>(items: readonly Item[], price: (item: Item) => number = tokensOf): Item {
  const prices = items.map((item) => price(item));
  return items[prices.indexOf(Math.min(...prices))]!;
}

/** Pi counts occurrences with look-alike characters made equal and without trailing whitespace. */
function fold(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/(?<![^\S\n])[^\S\n]+(?=\n|$)/g, "")
    .replace(/[‘-‛]/g, "'")
    .replace(/[“-‟]/g, '"')
    .replace(/[‐-―−]/g, "-");
}

function replacements(before: string, after: string, split: Split, base = 0): Replacement[] {
  const pieces = split(before);
  const offsets = offsetsOf(pieces);
  return diff(pieces, split(after)).map(({ startLine, deleteCount, newLines }) => ({
    from: base + offsets[startLine - 1]!,
    to: base + offsets[startLine - 1 + deleteCount]!,
    text: newLines.join(""),
  }));
}

/** Whole lines that differ, and the words that differ in them. */
export interface Hunk extends Replacement {
  readonly parts: readonly Replacement[];
}

export function inWords(before: string, hunk: Replacement): Hunk {
  return { ...hunk, parts: replacements(before.slice(hunk.from, hunk.to), hunk.text, words, hunk.from) };
}

export const wordHunksOf = remembered(({ before, after }) =>
  replacements(before, after, withEndings).map((hunk) => inWords(before, hunk)),
);

export function offsetsOf(pieces: readonly string[]): number[] {
  const offsets = [0];
  for (const piece of pieces) offsets.push(offsets.at(-1)! + piece.length);
  return offsets;
}

/** The least count up to `most` that is enough, given that any larger one is too. */
export function least(most: number, isEnough: (count: number) => boolean): number | undefined {
  let [low, high] = [0, 0];
  for (; !isEnough(high); high = Math.min(most, high * 2 + 1)) {
    if (high === most) return undefined;
    low = high + 1;
  }
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isEnough(middle)) high = middle;
    else low = middle + 1;
  }
  return high;
}

/** `oldText` with enough context to be unique, in the pieces that `split` gives: from above, below or both. */
export function quoting(text: string, split = words): Forms {
  const folded = fold(text);
  const cuts = offsetsOf(split(text));
  const isUnique = (from: number, to: number): boolean => {
    const needle = fold(text.slice(from, to));
    if (to - from === text.length) return true;
    return needle !== "" && folded.indexOf(needle, folded.indexOf(needle) + 1) < 0;
  };
  return (core) => {
    const [first, last] = [core.from, core.to].map((at) => least(cuts.length - 1, (index) => cuts[index]! >= at)!);
    return [[1, 0] as const, [0, 1] as const, [1, 1] as const].flatMap(([up, down]) => {
      const span = (count: number): [number, number] => [
        cuts[first! - count * up] ?? 0,
        cuts[last! + count * down] ?? text.length,
      ];
      const count = least(cuts.length, (count) => isUnique(...span(count)));
      if (count === undefined) return [];
      const [from, to] = span(count);
      const newText = text.slice(from, core.from) + core.text + text.slice(core.to, to);
      return { from, to, edit: { oldText: text.slice(from, to), newText } };
    });
  };
}

/** Both sides search the whole file for the same quotes, which takes most of the bench's own time. */
export const quotesIn = remembered(({ before }: FileChange): Forms => {
  const [quote, found] = [quoting(before), new Map<string, Form[]>()];
  return (core) => {
    const key = `${core.from} ${core.to} ${core.text}`;
    return found.get(key) ?? found.set(key, quote(core)).get(key)!;
  };
});

/**
 * The edits that make `hunks`. Each hunk is said whole, or in parts if that is cheaper, and neighbours are
 * joined likewise. There are none if some hunk has no form.
 */
export function editsFor(before: string, hunks: readonly Hunk[], forms: Forms): object[] | undefined {
  const choose = (core: Replacement): Choice | undefined => {
    const choices = forms(core).map((form) => ({ ...form, core, tokens: tokensOf(form.edit) }));
    return cheapest(choices, ({ tokens }) => tokens);
  };
  const across = (first: Replacement, last: Replacement, text: string): Choice | undefined =>
    choose({ from: first.from, to: last.to, text });
  const join = (choices: readonly Choice[]): Choice[] =>
    joined(choices, (first, second) => {
      if (second.from - first.to > MAX_BRIDGE) return undefined;
      const text = first.core.text + before.slice(first.core.to, second.core.from) + second.core.text;
      const both = across(first.core, second.core, text);
      return both && (second.from < first.to || both.tokens <= first.tokens + second.tokens) ? both : undefined;
    });
  const optionsFor = ({ parts, ...hunk }: Hunk): Choice[][] => {
    const [first, last] = [parts[0]!, parts.at(-1)!];
    const middle = hunk.text.slice(first.from - hunk.from, hunk.text.length - (hunk.to - last.to));
    const options = [parts.map(choose), [across(first, last, middle)], [choose(hunk)]];
    return options.filter((choices) => choices.every(Boolean)).map((choices) => join(choices as Choice[]));
  };
  const best = hunks.map((hunk) => cheapest(optionsFor(hunk), (choices) => sum(choices.map(({ tokens }) => tokens))));
  return best.every(Boolean) ? join(best.flat()).map(({ edit }) => edit) : undefined;
}
