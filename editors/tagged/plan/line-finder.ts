// Finds a place that is a name, or the text of a line.
import {
  clip,
  count,
  type EditContext,
  isRefusal,
  type LocatedPiece,
  type Range,
  Refusal,
  type TextFile,
} from "../../../core/api.ts";
import { formatRanges, missHints } from "../../../core/editing.ts";
import { splitPath } from "../input/places.ts";
import type { PlacedLines } from "./placed.ts";

export type FoundLines = Omit<PlacedLines, "use">;

const COULD_BE_NAME = /^[.#@]?[\p{L}_$][\p{L}\p{N}_$-]*((\.|::?|#)[\p{L}\p{N}_$-]+|\[\d+\])*[?!]?(\(\))?$/u;
const MAX_OFFERS = 6;
export const LONGEST_END = 120;

export const quote = (text: string): string => JSON.stringify(clip(text, LONGEST_END));

export class LineFinder {
  protected readonly file: TextFile;
  protected readonly context: EditContext;

  constructor(file: TextFile, context: EditContext) {
    this.file = file;
    this.context = context;
  }

  /** What the projectors make of a place. An error is returned if the place may still be text, and otherwise thrown. */
  protected async named(place: string): Promise<FoundLines | LocatedPiece | Error | undefined> {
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

  protected async hasPieces(): Promise<boolean> {
    const end = await this.context.locate("end", this.file).catch(() => undefined);
    return end !== undefined && "pieces" in end;
  }

  /** `main()` is a way to spell a name, and may also be the line that calls it. */
  protected unlessCalled(place: string, named: FoundLines, top?: number): FoundLines {
    const [first, last] = named.lines;
    // A bare name is a name, unless it ends a run, where a wrong guess takes much more with it.
    const spellings = top || /\);?$/.test(place) ? [place, `${place};`] : [];
    const calls = spellings
      .flatMap((text) => this.wholeLines(text, top))
      .filter(([line]) => line < first || line > last);
    if (calls.length > 0) throw ambiguous("it is a declaration, and the text of a line", [named.lines, ...calls]);
    return named;
  }

  protected wholeLines(text: string, top = 1): Range[] {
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
  protected byText(text: string, partly: boolean, absent: Error | undefined, top = 1): Range {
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
}

export function ambiguous(fault: string, places: readonly Range[]): Refusal {
  const offers = places.slice(0, MAX_OFFERS);
  const spelt = offers.map((lines) => `"${formatRanges([lines])}"`).join(" or ");
  return new Refusal("several-lines", `${fault}. Send ${spelt}:`, { offers });
}
