/** A line, or a stretch of a long one. */
export interface Row {
  readonly line: number;
  readonly column: number;
  readonly text: string;
  /** The line goes on. */
  readonly cut?: boolean;
}

export interface Hit {
  /** The lines that hold the phrase. */
  readonly rows: readonly Row[];
  /** The lines before and after, unless they are blank or long. */
  readonly context: readonly Row[];
}

/** A line is shown to its end if that is this near the phrase. Otherwise `WINDOW` characters are. */
const REACH = 200;
const WINDOW = 80;
/** What is kept on either side of a chunk's edge: more than any phrase with its context. */
const MARGIN = 8192;

/** Finds the lines that hold a pattern, in text that arrives in chunks cut anywhere. Memory stays flat. */
export class LineSearch {
  /** The line that the search has reached. */
  line: number;
  private readonly pattern: RegExp;
  private readonly onHit: (line: number, hit: () => Hit) => void;
  private text = "";
  /** Places in `text`. A long line may have started before it. */
  private searched = 0;
  private lineStart = 0;
  private lineEnd = 0;

  /** `hit` costs more than a count does, and is valid only during `onHit`. */
  constructor(pattern: RegExp, firstLine: number, onHit: LineSearch["onHit"]) {
    this.pattern = pattern;
    this.line = firstLine;
    this.onHit = onHit;
  }

  write(chunk: string, isLast: boolean): void {
    this.text += chunk;
    const { text, pattern } = this;
    const safe = isLast ? text.length : text.length - MARGIN;
    if (safe <= this.searched) return;
    this.lineEnd = this.endOfLine(Math.max(0, this.lineStart));
    for (;;) {
      pattern.lastIndex = this.searched;
      const match = pattern.exec(text);
      if (!match || match.index >= safe) break;
      this.report(match.index, match.index + match[0].length);
    }
    if (isLast) return;
    this.countTo(safe);
    const dropped = Math.max(0, safe - MARGIN);
    this.text = text.slice(dropped);
    this.searched = Math.max(this.searched, safe) - dropped;
    this.lineStart -= dropped;
  }

  private report(start: number, end: number): void {
    this.countTo(start);
    const { text, line, lineStart } = this;
    const lastEnd = end - 1 <= this.lineEnd ? this.lineEnd : this.endOfLine(end - 1);
    const cut = lastEnd - end > REACH;
    const isNear = start - lineStart <= REACH;
    const from = this.whole(Math.max(this.searched, isNear ? lineStart : start - WINDOW));
    const to = cut ? this.whole(end + WINDOW) : lastEnd;
    // A hit that the cut runs through is found again from there.
    this.searched = cut ? this.afterWindow(end, to) : to + 1;
    this.onHit(line, () => {
      const rows = text
        .slice(from, to)
        .split("\n")
        .map((row, at, { length }) => ({
          line: line + at,
          column: at === 0 ? from - lineStart + 1 : 1,
          text: row.replace(/\r$/, ""),
          cut: cut && at === length - 1,
        }));
      const before = from === lineStart && from > 0 ? text.slice(Math.max(0, from - REACH - 2), from - 1) : "";
      const after = cut ? "" : text.slice(to + 1, to + REACH + 2);
      const context = [
        { line: line - 1, column: 1, text: before.split("\n").at(-1)! },
        { line: line + rows.length, column: 1, text: after.split("\n")[0]! },
      ].filter((row) => row.text.length <= REACH && row.text.trim());
      return { rows, context: context.map((row) => ({ ...row, text: row.text.replace(/\r$/, "") })) };
    });
  }

  /** Where to search on in a long line: at `to`, or at a match that starts before it and ends after it. */
  private afterWindow(end: number, to: number): number {
    const { pattern } = this;
    const near = this.text.slice(end, to + MARGIN / 4);
    pattern.lastIndex = 0;
    for (let match = pattern.exec(near); match && end + match.index < to; match = pattern.exec(near)) {
      if (end + pattern.lastIndex > to) return end + match.index;
    }
    return to;
  }

  private countTo(place: number): void {
    while (this.lineEnd < place) {
      this.line++;
      this.lineStart = this.lineEnd + 1;
      this.lineEnd = this.endOfLine(this.lineStart);
    }
  }

  private endOfLine(from: number): number {
    const newline = this.text.indexOf("\n", from);
    return newline < 0 ? this.text.length : newline;
  }

  /** Steps back from the middle of a surrogate pair. */
  private whole(place: number): number {
    return (this.text.charCodeAt(place) & 0xfc00) === 0xdc00 ? place - 1 : place;
  }
}
