/** One way to read a row of output as a line of a file. With no `name`, the command must name the file. */
export interface NumberedRow {
  readonly name?: string;
  readonly line: number;
  readonly text: string;
}

/** A name may hold what looks like a number and its separators, so each split is tried, up to this many. */
const MAX_SPLITS = 4;
const MAX_NAME = 1024;

/**
 * The ways to parse a row of `grep -n`, `rg -n`, `cat -n` or `nl`, named ones first. `gap` is what the tool puts between
 * the separator and the text.
 */
export function parsesOfRow(row: string, gap = ""): NumberedRow[] {
  const splits = [...row.slice(0, MAX_NAME).matchAll(/(?<=.)([:=-])(?=([1-9]\d{0,8})\1)/g)].slice(0, MAX_SPLITS);
  const named = splits.map(({ index, 2: number }) => ({
    name: row.slice(0, index),
    line: Number(number),
    text: row.slice(index + number!.length + 2 + gap.length),
  }));
  const bare = /^([1-9]\d{0,8})[:-]|^ {0,8}([1-9]\d{0,8})\t/.exec(row);
  return bare ? [...named, { line: Number(bare[1] ?? bare[2]), text: row.slice(bare[0].length) }] : named;
}
