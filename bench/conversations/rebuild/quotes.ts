// Edits as Pi's own tool takes them.
import type { Range } from "../../../core/text/ranges.ts";
import type { PiRecord } from "../../../test/support/scripted/rpc.ts";
import { type Splice, withEndings } from "../../offline/diff.ts";

export interface Quote {
  readonly oldText: string;
  readonly newText: string;
}

const hasOnly = (value: object, ...keys: string[]): boolean => Object.keys(value).every((key) => keys.includes(key));

const isQuote = (edit: PiRecord): boolean =>
  typeof edit?.oldText === "string" && typeof edit.newText === "string" && hasOnly(edit, "oldText", "newText");

/** A call's `edits`, if they are all plain. An early Pi's call, with one edit and no list, becomes today's. */
export function quotesIn(args: PiRecord | undefined): Quote[] | undefined {
  const { path: _, edits, ...single } = args ?? ({} as PiRecord);
  const list = edits ?? [single];
  return Array.isArray(list) && list.length > 0 && list.every(isQuote) ? list : undefined;
}

/** Each splice's whole lines, with the fewest around them that make them unique. */
export function quotesFor(before: string, splices: readonly Splice[]): Quote[] {
  const lines = withEndings(before);
  const textOf = ([first, last]: Range): string => lines.slice(first - 1, last).join("");
  const isUnique = (text: string): boolean => text.trim() !== "" && before.indexOf(text) === before.lastIndexOf(text);
  const spans: [number, number][] = [];
  for (const { startLine, deleteCount } of splices) {
    const span: [number, number] = [startLine, startLine + deleteCount - 1];
    for (let step = 0; !isUnique(textOf(span)) && (span[0] > 1 || span[1] < lines.length); step++) {
      if (step % 2) span[1] = Math.min(lines.length, span[1] + 1);
      else span[0] = Math.max(1, span[0] - 1);
    }
    // Spans that touch are joined, so that each insertion belongs to one.
    while (spans.length > 0 && spans.at(-1)![1] + 1 >= span[0]) {
      const [first, last] = spans.pop()!;
      [span[0], span[1]] = [Math.min(first, span[0]), Math.max(last, span[1])];
    }
    spans.push(span);
  }
  return spans.map(([first, last]) => {
    const changed = lines.slice(first - 1, last);
    for (const { startLine, deleteCount, newLines } of splices.toReversed()) {
      if (first <= startLine && startLine <= last + 1)
        changed.splice(startLine - first, deleteCount, newLines.map((line) => `${line}\n`).join(""));
    }
    return { oldText: textOf([first, last]), newText: changed.join("") };
  });
}
