// Rows as a table, under Excel's own numbers and letters. Empty rows and columns are passed over.
import type { Element } from "../file/xml.ts";
import { lettersOf } from "./addresses.ts";
import type { Cell, Row } from "./rows.ts";

export class Grid {
  private readonly rows: { label: string; texts: Map<number, string> }[] = [];
  private readonly columns = new Set<number>();
  private readonly show: (cell: Cell) => string;
  private textBytes = 0;

  constructor(show: (cell: Cell) => string) {
    this.show = show;
  }

  get length(): number {
    return this.rows.length;
  }

  /** About the size of its lines. */
  get bytes(): number {
    return this.textBytes + this.rows.length * (10 + 3 * this.columns.size);
  }

  add({ number, isHidden, cells }: Row): void {
    const texts = new Map<number, string>();
    for (const cell of cells) {
      const text = this.show(cell).trimEnd();
      if (!text) continue;
      texts.set(cell.column, /[|\r\n]/.test(text) ? text.replaceAll("|", "\\|").replace(/\r\n?|\n/g, "<br>") : text);
      this.columns.add(cell.column);
      this.textBytes += Buffer.byteLength(text);
    }
    if (texts.size > 0) this.rows.push({ label: isHidden ? `${number} (hidden)` : String(number), texts });
  }

  /** `widths` are the sheet's settings of columns. */
  head(widths: readonly Element[]): string[] {
    const hidden = widths.filter((each) => each.isOn("hidden") || each.attribute("width") === "0");
    const isHidden = (column: number): boolean =>
      hidden.some(({ attributes: { min, max } }) => Number(min) <= column + 1 && column < Number(max));
    const letters = this.order().map((column) => lettersOf(column) + (isHidden(column) ? " (hidden)" : ""));
    return letters.length > 0 ? [lineOf(["", ...letters]), `|${"-|".repeat(letters.length + 1)}`] : [];
  }

  body(): string[] {
    const columns = this.order();
    return this.rows.map(({ label, texts }) => lineOf([label, ...columns.map((column) => texts.get(column) ?? "")]));
  }

  private order(): number[] {
    return [...this.columns].sort((one, other) => one - other);
  }
}

function lineOf(cells: readonly string[]): string {
  return `| ${cells.join(" | ")} |`;
}
