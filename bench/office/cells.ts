// Compares two readings of a sheet, cell by cell.
import { lettersOf } from "../../projectors/office/excel/addresses.ts";

export const VERDICTS = [
  "The same",
  "The same number, to more digits",
  "The same date, as ISO",
  "No stored value",
  "Other",
] as const;

/** By address, the cells of the tables in our text. */
export function ourCells(text: string): Map<string, string> {
  const cells = new Map<string, string>();
  let letters: string[] = [];
  for (const line of text.split("\n")) {
    const [label, ...texts] = line.slice(2, -2).split(" | ");
    if (/^\| {2}\| [A-Z]+ /.test(line) && texts.every((each) => /^[A-Z]{1,3}( \(hidden\))?$/.test(each)))
      letters = texts.map((each) => each.split(" ")[0]!);
    else if (letters.length > 0 && /^\| \d+ /.test(line))
      for (const [at, each] of texts.entries())
        if (each) cells.set(`${letters[at]}${Number.parseInt(label!, 10)}`, each);
        // Later tables are those of charts.
        else if (letters.length > 0 && !line.startsWith("|")) break;
  }
  return cells;
}

export function theirCells(rows: readonly (readonly string[])[]): Map<string, string> {
  return new Map(
    rows.flatMap((cells, row) =>
      cells.flatMap((text, at) => (text.trim() ? [[`${lettersOf(at)}${row + 1}`, text] as const] : [])),
    ),
  );
}

export function verdictOn(ours: string, theirs: string): (typeof VERDICTS)[number] {
  const bare = (text: string): string => text.replace(/[_^]\((.*?\)?)\)/g, "$1").replace(/<br>|~~|[\s\\^_]/g, "");
  if (bare(ours) === bare(theirs)) return "The same";
  if (ours.startsWith("[no stored value")) return "No stored value";
  const [, digits, exponent = "0"] = /^-?\d+\.?(\d*)(?:E([+-]\d+))?$/.exec(theirs) ?? [];
  const unit = 10 ** (Number(exponent) - (digits?.length ?? Number.NaN));
  const isLonger = ours.length > theirs.length || exponent !== "0";
  if (ours && isLonger && Math.abs(Number(ours) - Number(theirs)) <= unit * 0.51)
    return "The same number, to more digits";
  const iso = theirs.replace(
    /^(\d+)\/(\d+)\/(\d{4})/,
    (_, month, day, year) => `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`,
  );
  return iso === ours ? "The same date, as ISO" : "Other";
}
