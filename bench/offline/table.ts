export type Cell = string | number;

const format = (cell: Cell): string => (typeof cell === "string" ? cell : Math.round(cell).toLocaleString("en"));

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

export const times = (ratio: number): string => `${ratio.toFixed(2)}x`;

/** A row for a table of targets, each of which is a ceiling. */
export function targetRow(measure: string, value: number, ceiling: number, show = times): Cell[] {
  return [measure, show(value), show(ceiling), value <= ceiling ? "met" : "missed"];
}

export const TARGET_HEADING = ["Target", "Measured", "At most", "Verdict"];
