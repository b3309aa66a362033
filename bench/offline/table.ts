export type Cell = string | number;

/** For a mean of no changes. */
const NONE = "-";

function format(cell: Cell): string {
  if (typeof cell === "string") return cell;
  return Number.isNaN(cell) ? NONE : Math.round(cell).toLocaleString("en");
}

/** Markdown that also lines up in a terminal. The first row is the heading. */
export function table(rows: readonly (readonly Cell[])[]): string {
  const texts = rows.map((row) => row.map(format));
  const widths = texts[0]!.map((_, column) => Math.max(3, ...texts.map((row) => row[column]!.length)));
  texts.splice(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  return texts.map((row) => `| ${row.map((text, column) => text.padEnd(widths[column]!)).join(" | ")} |`).join("\n");
}

export const times = (ratio: number): string => (Number.isNaN(ratio) ? NONE : `${ratio.toFixed(2)}x`);

export const mebibytes = (bytes: number): string => `${Math.round(bytes / 2 ** 20)} MiB`;

export function verdict(value: number, ceiling: number): string {
  if (Number.isNaN(value)) return NONE;
  return value <= ceiling ? "met" : "missed";
}
