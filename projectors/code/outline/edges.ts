import type { Range } from "../../../core/api.ts";
import type { Lines } from "../parse/lines.ts";
import { isFence } from "./fences.ts";

/** Tells whether a stretch of text has its first and last lines to itself, comments apart. */
export class Edges {
  private readonly lines: Lines;
  private readonly startByEnd = new Map<number, number>();
  private readonly endByStart = new Map<number, number>();

  constructor(lines: Lines) {
    this.lines = lines;
  }

  addComment(start: number, end: number): void {
    this.addDecorator(start, end);
    this.endByStart.set(start, this.lines.trimmed(end));
  }

  /** It may stand before a declaration. After one, it belongs to the next. */
  addDecorator(start: number, end: number): void {
    this.startByEnd.set(this.lines.trimmed(end), start);
  }

  /** `first` is the line where the comments above it begin. */
  beginsLine(start: number, first: number): boolean {
    const { text } = this.lines;
    for (let at: number | undefined = start; at !== undefined; at = this.startByEnd.get(at)) {
      while (text[at - 1] === " " || text[at - 1] === "\t") at--;
      if (at < this.lines.startOf(first)) return false;
      if (at === 0 || text[at - 1] === "\n") return true;
    }
    return false;
  }

  /** Its own separator may follow it. */
  endsLine(end: number): boolean {
    const { text } = this.lines;
    const last = this.lines.at(end);
    for (let at: number | undefined = end; at !== undefined; at = this.endByStart.get(at)) {
      if (this.lines.at(at) > last) return false;
      while (at < text.length && " \t\r,;".includes(text[at]!)) at++;
      if (at === text.length || text[at] === "\n") return true;
    }
    return false;
  }

  /** The comments that have their lines to themselves, from the line `first` up to the line `end`. */
  commentsBetween(first: number, end: number): Range[] {
    const { lines } = this;
    const comments: Range[] = [];
    for (let line = first; line < end; line++) {
      const stop = this.endByStart.get(lines.startOf(line) + lines.indentOf(line));
      if (stop === undefined || lines.at(stop) >= end || !this.endsLine(stop)) continue;
      comments.push([line, lines.at(stop)]);
      line = lines.at(stop);
    }
    return comments;
  }

  /** The first line of the comments that stand alone, directly above a line. Deeper ones end the block above. */
  firstLineAbove(line: number): number {
    const { lines } = this;
    const indent = lines.indentOf(line);
    while (line > 1 && lines.indentOf(line - 1) >= 0) {
      const start = this.startByEnd.get(lines.trimmed(lines.startOf(line)));
      if (start === undefined || !this.beginsLine(start, lines.at(start))) break;
      if (lines.indentOf(lines.at(start)) > indent || isFence(lines.line(line - 1))) break;
      line = lines.at(start);
    }
    return line;
  }
}
