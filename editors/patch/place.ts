// Finds the one place of each hunk of a file.
import type { Document } from "../../core/api.ts";
import { missHints, quoteLine } from "../../core/editing.ts";
import type { Hunk } from "./hunks.ts";
import { quote } from "./sections.ts";

const SHOWN_PLACES = 5;
const MOST_PLACES = 10_000;

/** The line at which each hunk starts. Their order may settle that, if it leaves only one way to place them all. */
export function placeHunks(hunks: readonly Hunk[], document: Document): number[] {
  const finder = new HunkFinder(document);
  const places = hunks.map((hunk, index) => {
    try {
      return finder.placesOf(hunk, index === hunks.length - 1);
    } catch (error) {
      throw new Error(`hunk ${index + 1} ${(error as Error).message}`);
    }
  });
  const [earliest, latest] = [[] as (number | undefined)[], [] as (number | undefined)[]];
  for (let index = 0, from = 1; index < hunks.length; index++) {
    earliest[index] = places[index]!.find((line) => line >= from);
    from = (earliest[index] ?? Infinity) + hunks[index]!.old.length;
  }
  for (let index = hunks.length - 1, to = Infinity; index >= 0; index--) {
    latest[index] = places[index]!.findLast((line) => line + hunks[index]!.old.length <= to);
    to = latest[index] ?? -Infinity;
  }
  const isInOrder = earliest.at(-1) !== undefined;
  return hunks.map(({ splices }, index) => {
    const fitting = places[index]!.filter((line) => !isInOrder || (line >= earliest[index]! && line <= latest[index]!));
    if (fitting.length === 1 || splices.length === 0) return fitting[0]!;
    const advice = "Add context, or the line that opens its block after @@. They start at:";
    const rows = fitting.slice(0, SHOWN_PLACES).map((line) => quoteLine(document, line));
    throw new Error([`hunk ${index + 1} fits ${fitting.length} places. ${advice}`, ...rows].join("\n"));
  });
}

class HunkFinder {
  private readonly document: Document;
  /** The numbers of the lines, by their text without its edge whitespace. */
  private readonly lines: Map<string, number[]>;

  constructor(document: Document) {
    this.document = document;
    const numbers = Array.from({ length: document.lineCount }, (_, index) => index + 1);
    this.lines = Map.groupBy(numbers, (line) => document.line(line).trim());
  }

  /** Every line at which a hunk could start, in order. Throws if there is none. */
  placesOf({ scopes, old, splices, endsFile, isNumbered }: Hunk, isLast: boolean): number[] {
    const { document } = this;
    if (old.length === 0) {
      if (document.lineCount === 0 || endsFile || (isLast && scopes.length === 0 && !isNumbered))
        return [document.lineCount + 1];
      throw new Error("has no context. Add the line above or below the new ones, after a space.");
    }
    let starts = this.startsOf(old);
    // A blank last row may stand for the final newline, or only part two hunks.
    const { startLine = 0, deleteCount = 0 } = splices.at(-1) ?? {};
    if (starts.length === 0 && old.length > Math.max(1, startLine + deleteCount) && old.at(-1) === "") {
      old.pop();
      starts = this.startsOf(old);
    }
    if (starts.length === 0)
      throw new Error(["is not in the file.", ...missHints(`${old.join("\n")}\n`, document)].join("\n"));
    const scoped = this.within(scopes, starts);
    const found = endsFile ? scoped.filter((line) => line + old.length - 1 === document.lineCount) : scoped;
    if (found.length > 0) return found;
    const misfit = scoped.length > 0 ? "at the end of the file" : `under ${quote(scopes.at(-1)!)}`;
    throw new Error(`is not ${misfit}, but at line ${starts.slice(0, SHOWN_PLACES).join(", ")}.`);
  }

  /** Blanks at the end of a line cannot be seen, so they count for nothing. Indentation does: new lines rely on it. */
  private startsOf(lines: readonly string[]): number[] {
    const { document } = this;
    const found = lines.map((text) => this.lines.get(text.trim()) ?? []);
    const rarest = found.reduce((best, { length }, index) => (length < found[best]!.length ? index : best), 0);
    if (found[rarest]!.length > MOST_PLACES)
      throw new Error(`has only lines that are in the file over ${MOST_PLACES} times. Add context.`);
    const fits = (start: number): boolean =>
      start >= 1 &&
      start + lines.length - 1 <= document.lineCount &&
      lines.every((text, index) => text.trimEnd() === document.line(start + index).trimEnd());
    return found[rarest]!.map((line) => line - rarest).filter(fits);
  }

  /** Those of `starts` that follow the scopes. If some lie in the block that the last scope opens, only they count. */
  private within(scopes: readonly string[], starts: readonly number[]): number[] {
    if (scopes.length === 0) return [...starts];
    let openers: number[] | undefined;
    for (const scope of scopes) {
      const lines = this.linesLike(scope);
      if (lines.length === 0) throw new Error(`has @@ ${quote(scope)}, and no line of the file holds that.`);
      openers = openers ? this.under(openers, lines) : lines;
    }
    return this.under(openers!, starts);
  }

  private under(openers: readonly number[], lines: readonly number[]): number[] {
    const inBlocks = new Set<number>();
    for (const opener of openers) for (let line = this.blockEnd(opener); line >= opener; line--) inBlocks.add(line);
    const inside = lines.filter((line) => inBlocks.has(line));
    const [first = Infinity] = openers;
    return inside.length > 0 ? inside : lines.filter((line) => line >= first && !this.isInSibling(first, line));
  }

  /** As in git's diffs, a hunk may lie below the block that its `@@` line opens. But it is not then inside the next one. */
  private isInSibling(opener: number, line: number): boolean {
    const depthOf = (at: number): number => this.document.line(at).search(/\S/);
    if (this.blockEnd(opener) === opener) return false;
    let first = line;
    while (first < this.document.lineCount && depthOf(first) < 0) first++;
    return depthOf(first) > depthOf(opener);
  }

  /** The lines that are this text or, if none is, those that hold it as whole words. */
  private linesLike(text: string): number[] {
    const { document } = this;
    const whole = this.lines.get(text);
    if (whole) return whole;
    const splitsWord = (at: number): boolean => /^\w\w$/.test(document.text.slice(Math.max(0, at - 1), at + 1));
    const offsets = [...document.find(text)].filter((at) => !splitsWord(at) && !splitsWord(at + text.length));
    return [...new Set(offsets.map((at) => document.lineAt(at)))];
  }

  /** The last of the lines below that are indented further, or that only carry on the opening line's brackets. */
  private blockEnd(opener: number): number {
    const { document } = this;
    const depth = document.line(opener).search(/\S/);
    let end = opener;
    for (let line = opener + 1; line <= document.lineCount; line++) {
      const text = document.line(line);
      const own = text.search(/\S/);
      if (own < 0) continue;
      if (own < depth || (own === depth && !/^\s*[{})\]]/.test(text))) break;
      end = line;
    }
    return end;
  }
}
