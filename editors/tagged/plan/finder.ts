// Finds a place that is not numbers: a name, the text of a line, or a run from one of those to another.
import { type Document, isRefusal, type LocatedPiece, type Range, Refusal } from "../../../core/api.ts";
import { formatRanges, lengthOf, mergeRanges } from "../../../core/editing.ts";
import { closingLine, isCloser, reopens } from "./closers.ts";
import { isBlank } from "./indent.ts";
import { ambiguous, type FoundLines, LineFinder, LONGEST_END, quote } from "./line-finder.ts";
import { headOf, leaderOf } from "./names/entries.ts";

export const ELLIPSIS = /(?<=\S) (?:\.\.\.|…) (?=\S)/;
const MAX_ENDS = 8;

/** Each run of a call asks for the same. */
const codeOf = new WeakMap<Document, Document>();

export class Finder extends LineFinder {
  /** With `partly`, a part of a line will do. */
  async find(place: string, partly: boolean): Promise<FoundLines | LocatedPiece> {
    const named = await this.named(place);
    if (named && !(named instanceof Error)) return "pieces" in named ? named : this.unlessCalled(place, named);
    if (named && (await this.hasPieces())) throw named;
    const isRun = ELLIPSIS.test(place) && this.wholeLines(place).length === 0;
    return isRun ? this.run(place) : { lines: this.byText(place, partly, named), by: "text" };
  }

  /** A run that names just these lines, apart from blank ones at their edges. */
  async runFor([first, last]: Range): Promise<string | undefined> {
    const { document } = this.file;
    while (first < last && isBlank(document.line(first))) first++;
    while (first < last && isBlank(document.line(last))) last--;
    const entries = (await this.context.outline(this.file).catch(() => undefined))?.entries ?? [];
    // A declaration that a run starts with takes its comments along.
    if (entries.some((entry) => headOf(entry) === first && entry.lines[0] < first)) return undefined;
    const spellings = (line: number, side: 0 | 1): string[] =>
      [
        entries.find(({ lines }) => lines[side] === line)?.place ?? [],
        document.line(line).trim().slice(0, LONGEST_END),
      ].flat();
    for (const from of spellings(first, 0)) {
      for (const to of spellings(last, 1)) {
        const run = from === to ? from : `${from} ... ${to}`;
        const found = await this.find(run, false).catch(() => undefined);
        if (found && "lines" in found && String(found.lines) === String([first, last])) return run;
      }
    }
    return undefined;
  }

  /** Each end is looked for after the one before it, so `if (a) { ... } else { ... }` is a run too. */
  private async run(place: string): Promise<FoundLines> {
    const ends = place.split(ELLIPSIS);
    if (ends.length > MAX_ENDS) throw new Error("a run is FIRST ... LAST.");
    // An end may itself hold the ellipsis.
    const splits =
      ends.length === 2
        ? []
        : ends.slice(1).map((_, at) => [ends.slice(0, at + 1), ends.slice(at + 1)].map((part) => part.join(" ... ")));
    const tried = await Promise.allSettled([ends, ...splits].map((parts) => this.through(parts)));
    const runs = tried.flatMap((one) => (one.status === "fulfilled" ? one.value : []));
    if (runs.length === 0) throw (tried[0] as PromiseRejectedResult).reason;
    const places = [...new Map(runs.map(({ lines }) => [String(lines), lines])).values()];
    if (places.length > 1) throw ambiguous("it can be read in two ways", places);
    return runs[0]!;
  }

  private async through(ends: readonly string[]): Promise<FoundLines> {
    const first = await this.end(ends[0]!, 1).catch((error) => this.refuseStarts(error, ends));
    return this.from(first, ends);
  }

  /** For a run whose first end is in several places, offers the whole run from each. */
  private async refuseStarts(error: unknown, ends: readonly string[]): Promise<never> {
    const starts = (isRefusal(error) && error.code !== "absent" && error.facts.offers) || [];
    if (starts.length === 0) throw error;
    const sorted = starts.toSorted((a, b) => a[0] - b[0]);
    const tried = await Promise.allSettled(sorted.map((lines) => this.from({ lines, by: "text" }, ends)));
    const runs = tried.flatMap((one) => (one.status === "fulfilled" ? [one.value.lines] : []));
    const fault = `${quote(ends[0]!)} could be at line ${formatRanges(sorted)}`;
    throw runs.length === starts.length ? ambiguous(fault, runs) : new Refusal("place", `${fault}. Send line numbers.`);
  }

  private async from(first: FoundLines, ends: readonly string[]): Promise<FoundLines> {
    let last = first;
    for (const [index, text] of ends.entries()) {
      if (index === 0) continue;
      last = isCloser(text)
        ? await this.closer(first.lines[0], last, ends.slice(0, index), text, index === ends.length - 1)
        : await this.end(text, last.lines[1] + 1, first.lines[0]);
    }
    const lines: Range = [first.lines[0], last.lines[1]];
    if (first.by !== "name" || last.by !== "name") return { lines, by: "run", ends: [ends[0]!, ends.at(-1)!] };
    return { lines, by: "name", mend: first.mend, named: first.named && leaderOf(first.named, lines) };
  }

  /** One end of a run, from line `top` on. What a refusal offers for a later end is the whole run, from `start`. */
  private async end(text: string, top: number, start?: number): Promise<FoundLines> {
    try {
      const named = await this.named(text);
      if (!named || named instanceof Error) return { lines: this.byText(text, true, named, top), by: "text" };
      if ("pieces" in named || named.part) throw new Error("a run is made of whole lines. Send an edit for each part.");
      if (named.lines[0] < top)
        throw new Error(`${quote(text)} does not come after the start of the run. Send FIRST ... LAST.`);
      return this.unlessCalled(text, named, top);
    } catch (error) {
      if (!start || !isRefusal(error) || !error.facts.offers?.length || error.code === "absent") throw error;
      const later = error.facts.offers.filter(([line]) => line >= top);
      if (later.length === 0) throw new Refusal("place", `${quote(text)} does not come after the start of the run.`);
      throw ambiguous(
        `${quote(text)} is not sure to end the run at one place`,
        later.map(([, line]) => [start, line]),
      );
    }
  }

  private async closer(
    start: number,
    opener: FoundLines,
    before: string[],
    closer: string,
    isLast: boolean,
  ): Promise<FoundLines> {
    const { document } = this.file;
    const code = await this.withoutStrings();
    const closeFrom = (line: number): number | undefined => closingLine(code, line, closer);
    const line = opener.by === "name" ? opener.lines[1] : closeFrom(opener.lines[1]);
    if (closer === "end" && !/^\s*end\W*$|; end$/m.test(document.text)) {
      const rest: Range = [start, document.lineCount];
      const places = line && line < rest[1] ? [[start, line] as const, rest] : [rest];
      throw ambiguous(`no "end" closes it, so it may run to the end of the file`, places);
    }
    if (!line)
      throw new Error(
        `no ${quote(closer)} surely closes line ${opener.lines[1]}. End the run with a line that occurs once, or send numbers.`,
      );
    const rest = [document.line(line).trim()];
    if (rest[0] === closer && !(isLast && reopens(closer))) return { ...opener, lines: [line, line] };
    let last = line;
    while (reopens(rest.at(-1)!)) {
      last = closeFrom(last) ?? 0;
      if (!last) throw new Error(`line ${line} closes that block and opens another. Send numbers.`);
      rest.push(document.line(last).trim());
    }
    const run = JSON.stringify([...before, ...rest].join(" ... "));
    const fault = `line ${line} closes that block, and is ${quote(rest[0]!)}. For the whole statement, send ${run}.`;
    throw new Refusal("place", fault, { offers: [[start, last]] });
  }

  /** The text with a blank for each line that lies within a string, where a closer is only text. */
  private async withoutStrings(): Promise<Document> {
    const { document } = this.file;
    if (!codeOf.has(document)) {
      const { strings = [] } = (await this.context.conventions(this.file, [[1, document.lineCount]])) ?? {};
      // A string's last line goes on with code.
      const inner = mergeRanges(strings.map(({ lines: [first, last] }) => [first, last - 1]));
      const blanks = inner.map((lines) => ({
        startLine: lines[0],
        deleteCount: lengthOf(lines),
        newLines: Array<string>(lengthOf(lines)).fill(""),
      }));
      codeOf.set(document, blanks.length > 0 ? document.splice(blanks).after : document);
    }
    return codeOf.get(document)!;
  }
}
