import Papa from "papaparse";
import { clip } from "../../core/api.ts";

const NUMBER = /^[-+]?(\d+([.,]\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const GUESS_CHARACTERS = 256 << 10;

export interface Table {
  /** Below the header. */
  readonly rows: number;
  readonly hasHeader: boolean;
  readonly delimiter: string;
  /** Each one's name, and what it holds in the first `sampled` rows. */
  readonly columns: readonly string[];
}

export function scanCsv(saved: string, sampled: number): Table {
  // Excel's way to name the delimiter.
  const text = saved.replace(/^"?sep=."?\r?\n/, "");
  const sample: string[][] = [];
  let rows = 0;
  // The library guesses by the first ten rows, so notes above the table would mislead it.
  const start = Math.max(0, text.search(/^.*[,;\t|]/m));
  const { delimiter } = Papa.parse(text.slice(start, start + GUESS_CHARACTERS), { skipEmptyLines: true }).meta;
  // The library takes one kind of line ending for a whole file.
  Papa.parse<string[]>(text.replaceAll("\r\n", "\n"), {
    delimiter,
    skipEmptyLines: "greedy",
    step({ data }) {
      if (rows++ <= sampled) sample.push(data.map((cell) => cell.trim()));
    },
  });
  // An export may start with a title or notes, in rows that are narrower than the table.
  const usual = sample.map(({ length }) => length).sort((a, b) => a - b)[sample.length >> 1] ?? 0;
  const header = Math.max(
    0,
    sample.findIndex(({ length }) => length >= usual),
  );
  const first = sample[header] ?? [];
  // A first row of numbers alone is taken for data.
  const hasHeader = first.some((cell) => kindOf(cell) === "text");
  const names = hasHeader ? first : first.map((_, column) => `column ${column + 1}`);
  const body = sample.slice(header + Number(hasHeader));
  const describe = (name: string, column: number): string => {
    const kinds = new Set(body.map((row) => kindOf(row[column])));
    return `${clip(name.replace(/\s+/g, " "), 60)}: ${[...kinds].sort().reverse().join("|") || "empty"}`;
  };
  return { rows: Math.max(0, rows - header - Number(hasHeader)), hasHeader, delimiter, columns: names.map(describe) };
}

function kindOf(cell: string | undefined): string {
  return !cell ? "empty" : NUMBER.test(cell) ? "number" : "text";
}
