// Finds a stretch of lines again in a text that has changed elsewhere, from digests alone.
import { createHash } from "node:crypto";
import { crc32 } from "node:zlib";
import type { Document } from "../../text/document.ts";

/** How many letters and digits a landmark spans. It takes the fewest that tell the stretch from every other. */
const REACHES = [16, 128, 1024];
/** A landmark that is in more places says little, and each place would cost a digest. */
const MOST_PLACES = 64;
const WORD = /[\p{L}\p{N}]+/u;
const SIDES = ["above", "below"] as const;

type Side = (typeof SIDES)[number];

/** A checksum of the letters and digits on one side of a stretch. A formatter changes spaces and punctuation, not these. */
type Landmark = readonly [reach: number, checksum: number];

export interface Landmarks extends Partial<Record<Side, Landmark>> {
  /** A digest of the stretch itself. */
  readonly digest: string;
  /** How often its longest line is in the text. Absent if it has no word. */
  readonly copies?: number;
}

/** One version of a text, in which to take landmarks or to look for them. */
export class LandmarkIndex {
  private readonly document: Document;
  /** The letters and digits of all lines. */
  private readonly words: string;
  /** Where each line begins in `words`, and where one more would. Lines count from 1. */
  private readonly starts = [0, 0];
  private readonly tables = new Map<string, Map<number, number[]>>();
  private copies: Map<string, string[]> | undefined;

  constructor(document: Document) {
    this.document = document;
    const rows = document.text.replace(/[^\p{L}\p{N}\n]+/gu, "").split("\n", document.lineCount);
    for (const row of rows) this.starts.push(this.starts.at(-1)! + row.length);
    this.words = rows.join("");
  }

  /** The landmarks that lead to `count` lines from `line` and to no others. With none, it is the gap before `line`. */
  take(line: number, count: number): Landmarks {
    const digest = this.digestOf(line, count);
    const [above, below] = SIDES.map((side) => {
      const edge = side === "above" ? line : line + count;
      // The start or end of the file makes a poor landmark. A stretch with words can do with its other side.
      if (this.hasWords(line, count) && this.beside(side, edge, 1) === "") return undefined;
      return REACHES.map((reach): Landmark => [reach, crc32(this.beside(side, edge, reach))]).find(
        (landmark) => this.follow(side, landmark, count, digest) === line,
      );
    });
    return { digest, above, below, copies: this.copiesOf(line, count) };
  }

  /** The stretch's first line now. One side is enough if it has words, and no copy of it has come or gone. */
  find(count: number, landmarks: Landmarks): number | undefined {
    const [above, below] = SIDES.map(
      (side) => landmarks[side] && this.follow(side, landmarks[side], count, landmarks.digest),
    );
    if (above && below) return above === below ? above : undefined;
    const line = above ?? below;
    return line && landmarks.copies && landmarks.copies === this.copiesOf(line, count) ? line : undefined;
  }

  /** The one line at which the stretch stands beside this landmark, if there is just one. */
  private follow(side: Side, [reach, checksum]: Landmark, count: number, digest: string): number | undefined {
    const edges = this.tableOf(side, reach).get(checksum) ?? [];
    if (edges.length > MOST_PLACES) return undefined;
    const lines = edges
      .map((edge) => (side === "above" ? edge : edge - count))
      .filter((line) => line >= 1 && line + count < this.starts.length && this.digestOf(line, count) === digest);
    return lines.length === 1 ? lines[0] : undefined;
  }

  /** For each checksum, the lines that have it on this side of their start. */
  private tableOf(side: Side, reach: number): Map<number, number[]> {
    const key = `${side} ${reach}`;
    const edges = (): number[] => Array.from({ length: this.document.lineCount + 1 }, (_, index) => index + 1);
    const table = this.tables.get(key) ?? Map.groupBy(edges(), (edge) => crc32(this.beside(side, edge, reach)));
    this.tables.set(key, table);
    return table;
  }

  private beside(side: Side, edge: number, reach: number): string {
    const at = this.starts[edge]!;
    return side === "above" ? this.words.slice(Math.max(0, at - reach), at) : this.words.slice(at, at + reach);
  }

  private copiesOf(line: number, count: number): number | undefined {
    if (!this.hasWords(line, count)) return undefined;
    this.copies ??= Map.groupBy(this.document.lines([1, this.document.lineCount]), (text) => text);
    const lines = this.document.lines([line, line + count - 1]);
    return this.copies.get(lines.reduce((best, text) => (text.length > best.length ? text : best)))!.length;
  }

  private hasWords(line: number, count: number): boolean {
    return this.starts[line + count]! > this.starts[line]!;
  }

  private digestOf(line: number, count: number): string {
    const own = this.document.lines([line, line + count - 1]);
    const around = this.hasWords(line, count) ? [] : [this.signs(line - 1, -1), this.signs(line + count, 1)];
    return createHash("sha256")
      .update(JSON.stringify([own, around]))
      .digest("hex")
      .slice(0, 16);
  }

  /**
   * Words cannot place a stretch among brackets and blank lines. So this gives what lies between it and the next word
   * on one side: the blank lines, the depth of the first other line, and the signs that a formatter leaves alone.
   */
  private signs(from: number, step: 1 | -1): string[] {
    const { document } = this;
    let [blanks, depth, signs] = [0, "", ""];
    for (let line = from; line >= 1 && line <= document.lineCount; line += step) {
      const text = document.line(line);
      const parts = text.replace(/[\s;,'"]/g, "").split(WORD);
      if (signs === "" && parts.length === 1 && parts[0] === "") blanks++;
      else if (signs === "") depth = /^\s*/.exec(text)![0];
      signs = step > 0 ? signs + parts[0] : parts.at(-1) + signs;
      if (parts.length > 1) break;
    }
    return [`${blanks}`, depth, signs];
  }
}
