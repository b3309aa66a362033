// Finds the lines that numbered rows really show, where the numbers are not the file's.
import type { Shown } from "../contract/shown.ts";
import type { Document } from "../text/document.ts";
import type { Range } from "../text/ranges.ts";
import { countBefore } from "../text/sorted.ts";

type Row = readonly [number: number, text: string];

interface Output {
  readonly rows: readonly Row[];
  /** Spans in the command. The rows may be counted from the start of one. */
  readonly asked: readonly Range[];
  /** The rows were numbered after a pipe, so one that fits its own number may do so by chance. */
  readonly isRenumbered: boolean;
}

type Misnumbered = NonNullable<Shown["misnumbered"]>[number];

const MAX_SHIFTS = 100;

/** Each number that was given to the text of another line, with that line. */
export function misnumberedIn({ rows, asked, isRenumbered }: Output, document: Document): Misnumbered[] {
  const textOf = (line: number): string | undefined =>
    line >= 1 && line <= document.lineCount ? document.line(line).trim() : undefined;
  const fits = ([number, text]: Row, shift = 0): boolean => textOf(number + shift) === text.trim();
  const odd = rows.filter((row) => !fits(row) && (isRenumbered || row[1].trim() !== ""));
  const suspects = odd.length === 0 && isRenumbered ? rows.slice(0, 1) : odd;
  if (suspects.length === 0) return [];

  const places = Map.groupBy(
    Array.from({ length: document.lineCount }, (_, index) => index + 1),
    textOf,
  );
  /** How far a row is from each other line with its text, the closest to `guess` first. */
  const shiftsOf = ([number, text]: Row, guess = 0): number[] => {
    const lines = places.get(text.trim()) ?? [];
    const at = countBefore(lines, (line) => line >= number + guess);
    return lines
      .slice(Math.max(0, at - MAX_SHIFTS / 2), at + MAX_SHIFTS / 2)
      .flatMap((line) => line - number || [])
      .sort((a, b) => Math.abs(a - guess) - Math.abs(b - guess));
  };
  const telling = suspects.find((row) => shiftsOf(row).length > 0);
  if (!telling) return [];
  const shifts = shiftsOf(telling);
  const common = [...asked.map(([first]) => first - 1), ...shifts].find(
    (shift) => shift !== 0 && rows.every((row) => fits(row, shift)),
  );
  if (common) return rows.map(([number]) => [number, number + common]);
  // A filter has taken lines out, so each row lies at a distance of its own.
  return (odd.length > 0 ? rows : []).flatMap((row): Misnumbered[] => {
    const [shift, another] = shiftsOf(row, shifts[0]);
    return shift ? [[row[0], row[0] + shift, another !== undefined]] : [];
  });
}
