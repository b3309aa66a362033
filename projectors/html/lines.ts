/** Deeper lists and quotes indent no further, or their margins could outweigh the page. */
const WIDEST_MARGIN = 24;

/** Collects running text into lines, folding white space as a browser does. */
export class Lines {
  private readonly done: string[] = [];
  private line = "";
  private margin = "";
  /** Stands in for the margin on the first line of a list item. */
  private opening: string | undefined;
  /** The blank line that is due, which inside a quote still has its margin. */
  private blank: string | undefined;

  add(text: string): void {
    this.line += text;
  }

  endLine(): void {
    const line = this.line.replaceAll("\u00AD", "").replace(/\s+/g, " ").trim();
    // Code outside a `pre` is indented with no-break spaces.
    const indent = /^[ \t\n]*(\u00A0[ \u00A0]+)/.exec(this.line)?.[1]?.replace(/ +/g, " ").length ?? 0;
    this.line = "";
    if (line) this.push(" ".repeat(indent) + line);
  }

  /** Within a list, paragraphs only end their line: blank lines there cost more than they tell. */
  endParagraph(): void {
    this.endLine();
    if (this.margin.endsWith("  ") || this.opening !== undefined || this.done.length === 0) return;
    if (this.blank === undefined || this.margin.length < this.blank.length) this.blank = this.margin.trimEnd();
  }

  addVerbatim(text: string): void {
    this.endLine();
    for (const line of text.split("\n")) this.push(line);
  }

  /** Whatever `write` adds starts with `first`, and has `rest` before each later line. */
  indent(first: string, rest: string, write: () => void): void {
    this.endLine();
    const outer = this.margin;
    this.opening = (this.opening ?? outer).slice(0, WIDEST_MARGIN) + first;
    this.margin = outer.slice(0, WIDEST_MARGIN) + rest;
    write();
    this.endLine();
    this.margin = outer;
    this.opening = undefined;
  }

  join(separator: string): string {
    this.endLine();
    return (separator === "\n" ? this.done : this.done.filter(Boolean)).join(separator).replace(/^ +/, "");
  }

  private push(line: string): void {
    if (this.blank !== undefined) this.done.push(this.blank);
    this.done.push(line ? (this.opening ?? this.margin) + line : this.margin.trimEnd());
    this.blank = undefined;
    this.opening = undefined;
  }
}
