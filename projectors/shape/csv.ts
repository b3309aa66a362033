import Papa from "papaparse";
import { clip } from "../../core/api.ts";

const NUMBER = /^[-+]?(\d+([.,]\d*)?|\.\d+)(e[-+]?\d+)?$/i;

/** The first row is taken for the columns' names, and the `sampled` rows after it tell what each holds. */
export function scanCsv(text: string, sampled: number): { rows: number; delimiter: string; columns: string[] } {
  let [names, rows, delimiter]: [string[] | undefined, number, string] = [undefined, 0, ","];
  const kinds: Set<string>[] = [];
  Papa.parse<string[]>(text, {
    skipEmptyLines: true,
    step({ data, meta }) {
      delimiter = meta.delimiter;
      if (!names) names = data;
      else if (++rows <= sampled) {
        for (const [column, cell] of data.entries()) {
          kinds[column] ??= new Set();
          kinds[column].add(cell.trim() === "" ? "empty" : NUMBER.test(cell.trim()) ? "number" : "text");
        }
      }
    },
  });
  const describe = (name: string, column: number): string =>
    `${clip(name.replace(/\s+/g, " "), 60)}: ${[...(kinds[column] ?? ["empty"])].sort().reverse().join("|")}`;
  return { rows, delimiter, columns: (names ?? []).map(describe) };
}
