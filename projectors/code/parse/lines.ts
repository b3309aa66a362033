import { countBefore } from "../../../core/api.ts";

/** Finds lines, counted from 1, in LF text. */
export class Lines {
  readonly text: string;
  readonly all: readonly string[];
  private readonly starts: number[] = [0];

  constructor(text: string) {
    this.text = text;
    this.all = text.split("\n");
    for (const line of this.all) this.starts.push(this.starts.at(-1)! + line.length + 1);
  }

  line(number: number): string {
    return this.all[number - 1] ?? "";
  }

  /** -1 for a blank line. */
  indentOf(number: number): number {
    return this.line(number).search(/\S/);
  }

  startOf(number: number): number {
    return this.starts[number - 1]!;
  }

  at(offset: number): number {
    return Math.min(
      Math.max(
        1,
        countBefore(this.starts, (start) => start > offset),
      ),
      this.all.length,
    );
  }

  /** An offset, moved back over whitespace. */
  trimmed(offset: number): number {
    while (offset > 0 && /\s/.test(this.text[offset - 1] ?? " ")) offset--;
    return offset;
  }
}
