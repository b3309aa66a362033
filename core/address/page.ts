import type { Document } from "../text/document.ts";
import type { Range } from "../text/ranges.ts";
import type { Selection } from "./selection.ts";

export interface PageLayout {
  readonly lines: number;
  readonly bytes: number;
  /** Absent for rows without numbers. `also` is a line that gets its number in any case. */
  readonly numbers?: { readonly every: number; readonly width: number; readonly also?: number };
}

/** Room for a header and a closing notice, not counting the path and selectors in them. */
const FRAME_BYTES = 400;

export function roomForRows(pageBytes: number, reserved: number): number {
  return Math.max(pageBytes - FRAME_BYTES - reserved, pageBytes >> 1);
}

/** Fills one read's budget with selected lines. Feed it line `wanted` until that is `Infinity` or the text ends. */
export class Page {
  readonly rows: string[] = [];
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
  private readonly ranges: readonly Range[];
  private rangeIndex = 0;
  private bytes = 0;

  constructor(selection: Selection, layout: PageLayout) {
    this.layout = layout;
    this.ranges = selection.ranges;
    this.wanted = selection.ranges[0]![0];
    this.column = selection.column;
  }

  /** `text` need not be the whole rest of the line, so long as it is longer than the byte budget. */
  add(text: string, ending: string): void {
    const line = this.wanted;
    const prefix = this.prefix(text);
    const size = Buffer.byteLength(prefix) + Buffer.byteLength(text) + 1;
    if (this.rows.length >= this.layout.lines || this.bytes + size > this.layout.bytes) {
      if (this.rows.length === 0) this.addStart(prefix, text);
      this.rest = {
        ranges: [[line, this.ranges[this.rangeIndex]![1]], ...this.ranges.slice(this.rangeIndex + 1)],
        column: this.column,
      };
      this.wanted = Infinity;
      return;
    }
    this.rows.push(prefix + text);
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
  private addStart(prefix: string, text: string): void {
    const room = new Uint8Array(Math.max(4, this.layout.bytes - prefix.length - 1));
    const { read } = new TextEncoder().encodeInto(text, room);
    this.plain = text.slice(0, read);
    this.rows.push(prefix + this.plain);
    this.lastShown = this.wanted;
    this.column += read;
  }

  private prefix(text: string): string {
    const { numbers } = this.layout;
    const line = this.wanted;
    if (!numbers) return "";
    if (this.column > 1) return `${line}@${this.column}:`;
    const follows = this.rows.length > 0 && line === this.lastShown + 1;
    // Text that could pass for a numbered row always gets its real number.
    const bare = follows && line % numbers.every !== 0 && line !== numbers.also && !/^\s{0,20}\d{1,20}:/.test(text);
    return bare ? "" : `${String(line).padStart(numbers.width)}:`;
  }
}
