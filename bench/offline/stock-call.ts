// The call with which Pi's own `edit` makes a change, kept as short as a search of the whole file can make it.
import type { Replacement } from "../../core/text/change.ts";
import type { FileChange } from "../history.ts";
import { diff, joined, remembered, withEndings } from "./diff.ts";
import type { Call } from "./rig.ts";
import { tokensOf } from "./tokens.ts";

/** Restating more kept characters than this is never cheaper than starting another edit. */
const MAX_BRIDGE = 200;

type Split = (text: string) => string[];

const words: Split = (text) => text.match(/\w+|[ \t]+|./gsu) ?? [];

/** Pi counts occurrences with look-alike characters made equal and without trailing whitespace. */
function fold(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/(?<![^\S\n])[^\S\n]+(?=\n|$)/g, "")
    .replace(/[‘-‛]/g, "'")
    .replace(/[“-‟]/g, '"')
    .replace(/[‐-―−]/g, "-");
}

/** A replacement, and the edit that makes it: the same with enough context to be unique. */
interface Anchored {
  readonly core: Replacement;
  readonly from: number;
  readonly to: number;
  readonly edit: { readonly oldText: string; readonly newText: string };
  readonly tokens: number;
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

function offsetsOf(pieces: readonly string[]): number[] {
  const offsets = [0];
  for (const piece of pieces) offsets.push(offsets.at(-1)! + piece.length);
  return offsets;
}

/** The least count up to `most` that is enough, given that any larger one is too. */
function least(most: number, isEnough: (count: number) => boolean): number | undefined {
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

/** Context comes in the pieces that `split` gives: from above, from below or from both, whichever is cheapest. */
function anchorIn(text: string, split: Split): (core: Replacement) => Anchored {
  const folded = fold(text);
  const cuts = offsetsOf(split(text));
  const isUnique = (from: number, to: number): boolean => {
    const needle = fold(text.slice(from, to));
    if (to - from === text.length) return true;
    return needle !== "" && folded.indexOf(needle, folded.indexOf(needle) + 1) < 0;
  };
  return (core) => {
    const [first, last] = [core.from, core.to].map((at) => least(cuts.length - 1, (index) => cuts[index]! >= at)!);
    const choices = [[1, 0] as const, [0, 1] as const, [1, 1] as const].flatMap(([up, down]) => {
      const span = (count: number): [number, number] => [
        cuts[first! - count * up] ?? 0,
        cuts[last! + count * down] ?? text.length,
      ];
      const count = least(cuts.length, (count) => isUnique(...span(count)));
      if (count === undefined) return [];
      const [from, to] = span(count);
      const newText = text.slice(from, core.from) + core.text + text.slice(core.to, to);
      const edit = { oldText: text.slice(from, to), newText };
      return { core, from, to, edit, tokens: tokensOf(edit) };
    });
    return choices.reduce((best, choice) => (choice.tokens < best.tokens ? choice : best));
  };
}

function callOf({ path, before }: FileChange, cores: readonly Replacement[], split: Split): Call {
  const anchor = anchorIn(before, split);
  const anchored = joined(cores.map(anchor), (first, second) => {
    if (second.from - first.to > MAX_BRIDGE) return undefined;
    const text = first.core.text + before.slice(first.core.to, second.core.from) + second.core.text;
    const both = anchor({ from: first.core.from, to: second.core.to, text });
    return second.from < first.to || both.tokens <= first.tokens + second.tokens ? both : undefined;
  });
  return { tool: "edit", args: { path, edits: anchored.map(({ edit }) => edit) } };
}

/** Whole lines, and the fewest that are unique. */
export const wholeLineCall = remembered((change) =>
  callOf(change, replacements(change.before, change.after, withEndings), withEndings),
);

/** Only the words that changed, and the fewest beside them that are unique. */
export const smallestCall = remembered((change): Call => {
  const { before, after } = change;
  const byHunk = replacements(before, after, withEndings).map(({ from, to, text }) =>
    replacements(before.slice(from, to), text, words, from),
  );
  return [callOf(change, byHunk.flat(), words), wholeLineCall(change)].reduce((best, call) =>
    tokensOf(call.args) < tokensOf(best.args) ? call : best,
  );
});
