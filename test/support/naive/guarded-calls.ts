// Calls to the two editors that need no tag, each with what the naive model expects of it.
import type { Author } from "./author.ts";
import { applyCuts, type Cut, type Text } from "./naive.ts";
import type { Random } from "./random.ts";

export interface GuardedCall {
  readonly tool: string;
  readonly args: object;
  /** The text after the call, or undefined if it must be refused. */
  expect(live: Text): Text | undefined;
}

/** Up to three cuts that neither overlap nor touch. They start where `pickIndex` says. */
export function someCuts(text: Text, random: Random, author: Author, pickIndex: () => number): Cut[] {
  const cuts: Cut[] = [];
  for (const at of random.several(1, random.pick([1, 3]), pickIndex)) {
    const count = Math.min(random.pick([0, 1, 1, 1, 2, 4]), text.lines.length - at);
    const texts = [...author.lines(count ? 0 : 1, 3), ...(random.chance(2) ? ["😀"] : [])];
    if (cuts.every((other) => other.at + other.count < at || at + count < other.at)) cuts.push({ at, count, texts });
  }
  return cuts;
}

/** `basis` is what the caller believes the file to be. */
export function quickCall(path: string, basis: Text, random: Random, author: Author): GuardedCall {
  const cuts = someCuts(basis, random, author, () => random.below(basis.lines.length + 1));
  const spans = cuts.filter((cut) => cut.count > 0);
  const appended = cuts.filter((cut) => cut.count === 0).flatMap((cut) => cut.texts);
  const edits = spans.map(({ at, count, texts }) => ({
    start: at + 1,
    end: at + count,
    expectedStartLine: basis.lines[at]!.text,
    expectedEndLine: basis.lines[at + count - 1]!.text,
    lines: texts,
  }));
  return {
    tool: "quick_edit",
    args: { path, edits: appended.length ? [...edits, { start: "eof", lines: appended }] : edits },
    expect(live) {
      const holds = (line: number, text: string): boolean => live.lines[line - 1]?.text === text;
      if (!edits.every((edit) => holds(edit.start, edit.expectedStartLine) && holds(edit.end, edit.expectedEndLine)))
        return undefined;
      return applyCuts(live, [...spans, { at: live.lines.length, count: 0, texts: appended }]);
    },
  };
}

export function targetCall(path: string, basis: Text, random: Random, author: Author): GuardedCall {
  const ops = random.several(1, random.pick([1, 3]), () => {
    const at = random.below(basis.lines.length);
    const aim = { target: basis.lines[at]?.text.trim() || "x", line: at + 1 };
    if (random.chance(40))
      return { ...aim, type: random.pick(["insert_before", "insert_after"]), lines: author.lines(1, 3) };
    const replacement = random.several(1, 2, () => author.word()).join("\n");
    return { ...aim, type: "replace", replacement, line: random.chance(30) ? undefined : aim.line };
  });

  const apply = (text: Text, op: (typeof ops)[number]): Text | undefined => {
    const hits = text.lines.flatMap((line, at) =>
      (op.line ?? at + 1) === at + 1 ? Array<number>(line.text.split(op.target).length - 1).fill(at) : [],
    );
    const [at] = hits;
    if (at === undefined) return undefined;
    if ("lines" in op)
      return applyCuts(text, [{ at: op.type === "insert_after" ? at + 1 : at, count: 0, texts: op.lines }]);
    if (hits.length > 1) return undefined;
    const texts = text.lines[at]!.text.split(op.target).join(op.replacement).split("\n");
    return applyCuts(text, [{ at, count: 1, texts }]);
  };
  return {
    tool: "target_edit",
    args: { path, ops },
    expect: (live) => ops.reduce<Text | undefined>((text, op) => text && apply(text, op), live),
  };
}
