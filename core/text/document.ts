import { ChangeOf, type Replacement, type Splice } from "./change.ts";
import type { Range } from "./ranges.ts";
import { toSplices } from "./replace.ts";
import { indexesOf, placesOfLines } from "./search.ts";
import { countBefore } from "./sorted.ts";

const BOM = "\uFEFF";
const ENDINGS = ["\n", "\r\n", "\r"] as const;
const [LF, CRLF, CR] = [0, 1, 2];

/** A CR ends a line only in a text with no LF, as old Mac programs save it. This gives such a text LF endings. */
export function crToLf(text: string): string {
  return text.includes("\n") ? text : text.replaceAll("\r", "\n");
}

/** What every editor returns. */
export type Change = ChangeOf<Document>;

/**
 * An immutable text file as lines, counted from 1. Editors see plain LF text; the BOM and each line's own ending are
 * kept aside and put back by `toString`, so no editor can get them wrong.
 */
export class Document {
  /** The content with LF for every ending, and no BOM. */
  readonly text: string;
  readonly bom: boolean;
  /** Where each line begins in `text`, and where one more would, as if the last line had an ending. */
  private readonly starts: Uint32Array;
  /** Each line's index in `ENDINGS`. A last line with no ending holds the one that it would get. */
  private readonly ends: Uint8Array;

  private constructor(text: string, bom: boolean, starts: Uint32Array, ends: Uint8Array) {
    this.text = text;
    this.bom = bom;
    this.starts = starts;
    this.ends = ends;
  }

  static parse(content: string): Document {
    const bom = content.startsWith(BOM);
    const saved = bom ? content.slice(1) : content;
    const body = crToLf(saved);
    const unterminated = body !== "" && !body.endsWith("\n");
    let lineCount = unterminated ? 1 : 0;
    for (let at = body.indexOf("\n"); at >= 0; at = body.indexOf("\n", at + 1)) lineCount++;

    const starts = new Uint32Array(lineCount + 1);
    const ends = new Uint8Array(lineCount).fill(body === saved ? LF : CR);
    let returns = 0;
    for (let line = 0, at = body.indexOf("\n"); at >= 0; line++, at = body.indexOf("\n", at + 1)) {
      if (body.charCodeAt(at - 1) === 13) {
        ends[line] = CRLF;
        returns++;
      }
      starts[line + 1] = at + 1 - returns;
    }
    if (unterminated) {
      starts[lineCount] = body.length + 1 - returns;
      ends[lineCount - 1] = ends[lineCount - 2] ?? LF;
    }
    return new Document(returns ? body.replaceAll("\r\n", "\n") : body, bom, starts, ends);
  }

  get lineCount(): number {
    return this.ends.length;
  }

  /** True for an empty document too, so that its first lines get endings. */
  get finalNewline(): boolean {
    return this.starts[this.lineCount] === this.text.length;
  }

  get endings(): "LF" | "CRLF" | "CR" | "mixed" {
    const written = this.finalNewline ? this.ends : this.ends.subarray(0, -1);
    if (written[0] === CR) return "CR";
    if (!written.includes(CRLF)) return "LF";
    return written.includes(LF) ? "mixed" : "CRLF";
  }

  /** A line that exists, without its ending. */
  line(number: number): string {
    return this.text.slice(this.starts[number - 1], this.starts[number]! - 1);
  }

  lines([first, last]: Range): string[] {
    return Array.from({ length: last - first + 1 }, (_, index) => this.line(first + index));
  }

  /** Some lines as they stand in `text`. */
  slice([first, last]: Range): string {
    return this.text.slice(this.offsetOf(first), this.offsetOf(last + 1));
  }

  ending(number: number): "" | (typeof ENDINGS)[number] {
    if (number === this.lineCount && !this.finalNewline) return "";
    return ENDINGS[this.ends[number - 1] ?? LF]!;
  }

  /** Where a line begins in `text`. Past the last line, that is the end of `text`. */
  offsetOf(line: number): number {
    return line > this.lineCount ? this.text.length : this.starts[line - 1]!;
  }

  /** The line that holds an offset of `text`. After a final newline, that is `lineCount + 1`. */
  lineAt(offset: number): number {
    return countBefore(this.starts, (start) => start > offset);
  }

  /** The offset of each occurrence of some text within lines `top` to `bottom`. They may overlap. */
  *find(target: string, top = 1, bottom = this.lineCount): Iterable<number> {
    const start = this.offsetOf(top);
    for (const at of indexesOf(this.slice([top, bottom]), target)) yield start + at;
  }

  /** The first line of each run of these whole lines. `trim` ignores the edge whitespace of the document's. */
  *findLines(lines: readonly string[], { top = 1, bottom = this.lineCount, trim = false } = {}): Iterable<number> {
    for (const index of placesOfLines(this.slice([top, bottom]), lines, trim)) yield top + index;
  }

  /** The exact content, with its BOM and endings. */
  toString(): string {
    const bom = this.bom ? BOM : "";
    if (this.endings === "LF") return bom + this.text;
    if (this.endings !== "mixed") return bom + this.text.replaceAll("\n", this.ending(1));
    let line = 0;
    return bom + this.text.replaceAll("\n", () => this.ending(++line));
  }

  /** Replaces characters of `text`, literally. The replacements must not overlap. */
  replace(replacements: readonly Replacement[]): Change {
    const { splices, finalNewline } = toSplices(this, replacements);
    return this.splice(splices, finalNewline);
  }

  /** Applies splices, all numbered by this document. The final newline stays as it is unless `finalNewline` is given. */
  splice(requested: readonly Splice[], finalNewline?: boolean): Change {
    const atEachCr = (splice: Splice): Splice => ({
      ...splice,
      newLines: splice.newLines.flatMap((line) => line.split("\r")),
    });
    const split = this.ends[0] === CR ? requested.map(atEachCr) : requested;
    const splices = split.toSorted((a, b) => a.startLine - b.startLine || a.deleteCount - b.deleteCount);
    const hunks = splices.map(({ startLine: start, deleteCount: removed, newLines }) => ({
      start,
      removed,
      added: newLines.length,
    }));
    let after = this.withLines(splices);
    const tail = hunks[writerOfLastLine(splices, this.lineCount)];
    if (finalNewline === undefined && !this.finalNewline && tail && after.line(after.lineCount) === "") {
      // An empty last line with no ending is the same bytes as a final newline.
      after = new Document(after.text.slice(0, -1), this.bom, after.starts.slice(0, -1), after.ends.slice(0, -1));
      tail.added--;
    } else if (!(finalNewline ?? this.finalNewline) && after.lineCount > 0) {
      // A blank line is nothing but its ending, so taking that away would delete a line that nobody named.
      if (after.line(after.lineCount) !== "")
        after = new Document(after.text.slice(0, -1), this.bom, after.starts, after.ends);
      else if (finalNewline === false) throw new Error("The last line is blank. Delete it to end without a newline.");
    }
    if (after.text.startsWith(BOM) && !this.text.startsWith(BOM) && (this.bom || after.text === BOM)) {
      const what = this.bom ? "start with a second BOM" : "be a BOM alone";
      throw new Error(`line 1 would ${what}. Send that line without U+FEFF; a file keeps its own.`);
    }
    // To the next reader, a CR that now meets an LF is an ending, as is each in a text with no LF left, and a U+FEFF
    // that now comes first is a BOM.
    const breaksAtCr = crToLf(after.text) !== after.text;
    if (breaksAtCr || after.text.includes("\r\n") || after.text.startsWith(BOM))
      after = Document.parse(after.toString());
    const made = breaksAtCr ? [{ start: 1, removed: this.lineCount, added: after.lineCount }] : hunks;
    return new ChangeOf<Document>(
      this,
      after,
      made.filter((hunk) => hunk.removed + hunk.added > 0),
    );
  }

  /** The result of sorted splices, with an ending on every line. */
  private withLines(splices: readonly Splice[]): Document {
    const lineCount = splices.reduce(
      (sum, splice) => sum + splice.newLines.length - splice.deleteCount,
      this.lineCount,
    );
    const starts = new Uint32Array(Math.max(0, lineCount) + 1);
    const ends = new Uint8Array(Math.max(0, lineCount));
    const source = this.finalNewline ? this.text : `${this.text}\n`;
    let text = "";
    let [read, written] = [0, 0];

    const keepUpTo = (end: number): void => {
      const shift = text.length - this.starts[read]!;
      text += source.slice(this.starts[read], this.starts[end]);
      ends.set(this.ends.subarray(read, end), written);
      while (read < end) starts[++written] = this.starts[++read]! + shift;
    };

    for (const { startLine, deleteCount, newLines } of splices) {
      const [first, end] = [startLine - 1, startLine - 1 + deleteCount];
      const fits =
        Number.isInteger(first) && Number.isInteger(end) && first >= read && end >= first && end <= this.lineCount;
      if (!fits) throw new RangeError("Splices must lie in the document and not overlap");
      keepUpTo(first);
      newLines.forEach((line, index) => {
        if (line.includes("\n")) throw new RangeError("A new line must not hold a line break");
        // New lines pair off with the removed ones, last with last. An insertion follows the line above it.
        const model = index === newLines.length - 1 ? end - 1 : Math.min(first + index, end - 1);
        ends[written] = this.ends[Math.max(0, model)] ?? LF;
        text += `${line}\n`;
        starts[++written] = text.length;
      });
      read = end;
    }
    keepUpTo(this.lineCount);
    return new Document(text, this.bom, starts, ends);
  }
}

/** The index of the sorted splice whose new lines end the document, or -1 if a kept line ends it. */
function writerOfLastLine(splices: readonly Splice[], lineCount: number): number {
  let end = lineCount + 1;
  for (let index = splices.length - 1; index >= 0; index--) {
    const { startLine, deleteCount, newLines } = splices[index]!;
    if (startLine + deleteCount < end) break;
    if (newLines.length > 0) return index;
    end = startLine;
  }
  return -1;
}

/** What a reader of LF text would not expect of a document. */
export function describeLayout(document: Document): string[] {
  return [
    document.endings === "CRLF" && "CRLF",
    document.endings === "CR" && "CR",
    document.endings === "mixed" && "mixed LF and CRLF",
    document.text.includes("\r") && "has a lone CR, which ends no line",
    document.bom && "BOM",
    !document.finalNewline && "no final newline",
  ].filter((note) => note !== false);
}
