import type { Document } from "../text/document.ts";
import { type Range, subtractRanges } from "../text/ranges.ts";
import { countBefore } from "../text/sorted.ts";
import type { Selection } from "./selection.ts";

export interface PageLayout {
  readonly lines: number;
  readonly bytes: number;
  /** Absent for rows without numbers. */
  readonly numbers?: Numbering;
}

interface Numbering {
  readonly width: number;
  /** By default a short page numbers every line, and a long one every third and both ends of each stretch. */
  readonly every?: number;
  /** A line that gets its number in any case. */
  readonly also?: number;
}

/** Lines that one row stands for. */
export interface LeftOut {
  readonly lines: Range;
  readonly row: string;
}

interface Row {
  /** Zero for one that stands for lines left out. */
  readonly line: number;
  readonly column: number;
  readonly text: string;
}

const SHORT_PAGE = 40;
/** No line is then more than one from a number. */
const LONG_PAGE_EVERY = 3;
/** Text that could pass for a numbered row, or for one that stands for lines left out, always gets its real number. */
const LOOKS_NUMBERED = /^\s{0,20}\d{1,20}(@\d{1,20})?:|^\[\d{1,20}-\d/;

/** Room for a header and a closing notice, not counting the path and selectors in them. */
const FRAME_BYTES = 400;

export function roomForRows(pageBytes: number, reserved: number): number {
  return Math.max(pageBytes - FRAME_BYTES - reserved, pageBytes >> 1);
}

/** Fills one read's budget with selected lines. Feed it line `wanted` until that is `Infinity` or the text ends. */
export class Page {
  /** The lines shown whole. */
  readonly seen: [number, number][] = [];
  /** What is shown, with no numbers and with its own endings. */
  plain = "";
  /** The next line to feed, and the column to feed it from. */
  wanted: number;
  column: number;
  /** What the budget left out. */
  rest: Selection | undefined;
  lastShown = 0;
  readonly layout: PageLayout;
  private filled: Row[] = [];
  private leftOut: readonly Range[] = [];
  private readonly ranges: readonly Range[];
  private rangeIndex = 0;
  private bytes = 0;

  constructor(selection: Selection, layout: PageLayout) {
    this.layout = layout;
    this.ranges = selection.ranges;
    this.wanted = selection.ranges[0]![0];
    this.column = selection.column;
  }

  get rowCount(): number {
    return this.filled.length;
  }

  get rows(): string[] {
    const { filled } = this;
    return filled.map((row, at) => this.prefix(row, filled[at - 1], filled[at + 1]?.line !== row.line + 1) + row.text);
  }

  /** The lines that are shown whole and not left out. */
  get printed(): Range[] {
    return subtractRanges(this.seen, this.leftOut);
  }

  /** Every line whose number this divides has that number printed. */
  get numberedEvery(): number {
    return this.layout.numbers?.every ?? (this.filled.length > SHORT_PAGE ? LONG_PAGE_EVERY : 1);
  }

  /** Takes sorted stretches off a page that is full. */
  leaveOut(stretches: readonly LeftOut[]): void {
    this.leftOut = stretches.map(({ lines }) => lines);
    this.filled = this.filled.flatMap((row) => {
      const stretch = stretches[countBefore(stretches, ({ lines }) => lines[1] >= row.line)];
      if (!stretch || row.line < stretch.lines[0]) return row;
      return row.line === stretch.lines[0] ? { line: 0, column: 1, text: stretch.row } : [];
    });
  }

  /** `text` need not be the whole rest of the line, so long as it is longer than the byte budget. */
  add(text: string, ending: string): void {
    const line = this.wanted;
    const row = { line, column: this.column, text };
    const prefix = this.prefix(row, this.filled.at(-1), line === this.ranges[this.rangeIndex]![1]);
    const size = prefix.length + Buffer.byteLength(text) + 1;
    if (this.filled.length >= this.layout.lines || this.bytes + size > this.layout.bytes) {
      if (this.filled.length === 0) this.addStart(prefix, row);
      this.rest = {
        ranges: [[line, this.ranges[this.rangeIndex]![1]], ...this.ranges.slice(this.rangeIndex + 1)],
        column: this.column,
      };
      this.wanted = Infinity;
      return;
    }
    this.filled.push(row);
    this.plain += text + ending;
    this.bytes += size;
    this.lastShown = line;
    if (this.column === 1) {
      const run = this.seen.at(-1);
      if (run?.[1] === line - 1) run[1] = line;
      else this.seen.push([line, line]);
    }
    this.column = 1;
    this.wanted =
      line < this.ranges[this.rangeIndex]![1] ? line + 1 : (this.ranges[++this.rangeIndex]?.[0] ?? Infinity);
  }

  fill(document: Document): this {
    while (this.wanted <= document.lineCount) {
      this.add(document.line(this.wanted).slice(this.column - 1), document.ending(this.wanted));
    }
    return this;
  }

  /** Shows as many whole characters of an overlong line as fit. */
  private addStart(prefix: string, row: Row): void {
    const { text } = row;
    const room = new Uint8Array(Math.max(4, this.layout.bytes - prefix.length - 1));
    const { read } = new TextEncoder().encodeInto(text, room);
    this.plain = text.slice(0, read);
    this.filled.push({ ...row, text: this.plain });
    this.lastShown = this.wanted;
    this.column += read;
  }

  private prefix({ line, column, text }: Row, previous: Row | undefined, endsStretch: boolean): string {
    const { numbers } = this.layout;
    if (!numbers || line === 0) return "";
    if (column > 1) return `${line}@${column}:`;
    const isEdge =
      previous?.line !== line - 1 || line === 1 || line === numbers.also || (endsStretch && !numbers.every);
    const isBare = !isEdge && line % this.numberedEvery !== 0 && !LOOKS_NUMBERED.test(text);
    return isBare ? "" : `${String(line).padStart(numbers.width)}:`;
  }
}
