// Finds a place that is not numbers: a name, the text of a line, or a run from one of those to another.
import {
  clip,
  count,
  type Document,
  type EditContext,
  isRefusal,
  type LocatedPiece,
  type Range,
  Refusal,
  type TextFile,
} from "../../../core/api.ts";
import { formatRanges, lengthOf, mergeRanges, missHints } from "../../../core/editing.ts";
import { splitPath } from "../input/places.ts";
import { closingLine, isCloser, reopens } from "./closers.ts";
import { isBlank } from "./indent.ts";
import { headOf, leaderOf } from "./names/entries.ts";
import type { PlacedLines } from "./placed.ts";

type FoundLines = Omit<PlacedLines, "use">;

export const ELLIPSIS = /(?<=\S) (?:\.\.\.|…) (?=\S)/;
const COULD_BE_NAME = /^[.#@]?[\p{L}_$][\p{L}\p{N}_$-]*((\.|::?|#)[\p{L}\p{N}_$-]+|\[\d+\])*[?!]?(\(\))?$/u;
const MAX_OFFERS = 6;
const MAX_ENDS = 8;
const LONGEST_END = 120;

/** Each run of a call asks for the same. */
const codeOf = new WeakMap<Document, Document>();

const quote = (text: string): string => JSON.stringify(clip(text, LONGEST_END));

export class Finder {
  private readonly file: TextFile;
  private readonly context: EditContext;

  constructor(file: TextFile, context: EditContext) {
    this.file = file;
    this.context = context;
  }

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

  /** What the projectors make of a place. An error is returned if the place may still be text, and otherwise thrown. */
  private async named(place: string): Promise<FoundLines | LocatedPiece | Error | undefined> {
    try {
      const located = await this.context.locate(place, this.file);
      if (!located || "pieces" in located) return located;
      if ("lines" in located) return { ...located, by: "name" };
      return { lines: located.named.lines, named: located.named, mend: located.mend, part: located, by: "name" };
    } catch (error) {
      this.context.signal.throwIfAborted();
      const isNoName = isRefusal(error, "absent") || isRefusal(error, "near");
      if (isNoName || !(isRefusal(error, "ambiguous") || COULD_BE_NAME.test(place))) return error as Error;
      throw error;
    }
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

  private async hasPieces(): Promise<boolean> {
    const end = await this.context.locate("end", this.file).catch(() => undefined);
    return end !== undefined && "pieces" in end;
  }

  /** `main()` is a way to spell a name, and may also be the line that calls it. */
  private unlessCalled(place: string, named: FoundLines, top?: number): FoundLines {
    const [first, last] = named.lines;
    // A bare name is a name, unless it ends a run, where a wrong guess takes much more with it.
    const spellings = top || /\);?$/.test(place) ? [place, `${place};`] : [];
    const calls = spellings
      .flatMap((text) => this.wholeLines(text, top))
      .filter(([line]) => line < first || line > last);
    if (calls.length > 0) throw ambiguous("it is a declaration, and the text of a line", [named.lines, ...calls]);
    return named;
  }

  private wholeLines(text: string, top = 1): Range[] {
    const lines = text.split(/\r?\n/).map((line) => line.trim());
    const found: Range[] = [];
    for (const first of this.file.document.findLines(lines, { top, trim: true }))
      if (found.push([first, first + lines.length - 1]) > MAX_OFFERS) break;
    return found;
  }

  private linesHolding(text: string, top: number): Range[] {
    const { document } = this.file;
    const found = new Set<number>();
    for (const at of text.includes("\n") ? [] : document.find(text, top))
      if (found.add(document.lineAt(at)).size > MAX_OFFERS) break;
    return [...found].map((line) => [line, line]);
  }

  /** The one line, from line `top` on, that has this text. `absent` is why it is no name. */
  private byText(text: string, partly: boolean, absent: Error | undefined, top = 1): Range {
    const whole = this.wholeLines(text, top);
    // A run ends at the first line that fits, so a nearer line that holds the text is as likely as a whole one.
    const holding = whole.length === 0 || top > 1 ? this.linesHolding(text, top) : [];
    const found = [...holding.filter(([line]) => line < (whole[0]?.[0] ?? Infinity)), ...whole];
    const couldBeName = COULD_BE_NAME.test(text) || isRefusal(absent, "near");
    if (whole.length > 0 || (found.length > 0 && partly && !couldBeName)) {
      if (found.length === 1) return found[0]!;
      throw ambiguous(
        `${quote(text)} is on ${found.length > MAX_OFFERS ? "many lines" : count(found.length, "line")}`,
        found,
      );
    }
    if (found.length === 0 || isRefusal(absent, "near"))
      throw this.missing(text, couldBeName || !isRefusal(absent) ? absent : undefined, top);
    const offers = found.slice(0, MAX_OFFERS);
    const { document } = this.file;
    const isOnce = document.text.indexOf(text) === document.text.lastIndexOf(text);
    const byOldText = isOnce
      ? `To change just that, send {"oldText":${JSON.stringify(text)},"newText":…} with no place. `
      : "";
    const what = couldBeName ? "no declaration, and only part of a line" : "only part of a line";
    throw new Refusal("part-of-line", `it is ${what}. ${byOldText}For a whole line, send its number:`, { offers });
  }

  private missing(text: string, absent: Error | undefined, top: number): Error {
    if (absent) return absent;
    if (splitPath(text, this.file.path).path !== undefined && !/\s/.test(text))
      return new Error("only move and copy take a path. Send the file in path or paths.");
    if (/^[\d\s,:-]+$/.test(text))
      return new Error('a place is one span, such as "12" or "12-20". Send an edit for each.');
    const hints = missHints(text, this.file.document, top);
    if (/\S(\.\.\.|…)\S/.test(text)) hints.unshift('For a run, put a space on each side of "...".');
    const where = top > 1 ? ` after line ${top - 1}` : "";
    return new Refusal(
      "absent",
      [`no line${where} has ${quote(text)}. Send a line's text or number.`, ...hints].join("\n"),
    );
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
}

function ambiguous(fault: string, places: readonly Range[]): Refusal {
  const offers = places.slice(0, MAX_OFFERS);
  const spelt = offers.map((lines) => `"${formatRanges([lines])}"`).join(" or ");
  return new Refusal("several-lines", `${fault}. Send ${spelt}:`, { offers });
}
