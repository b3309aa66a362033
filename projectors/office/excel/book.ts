import type { Part } from "../file/package.ts";
import { Cells } from "./cells.ts";
import type { Cell, Row } from "./rows.ts";
import { stringsFor } from "./strings.ts";

export interface Sheet {
  readonly name: string;
  readonly path: string;
  readonly isHidden: boolean;
}

/** A workbook, and what the selector asks of it. */
export class Book {
  readonly part: Part;
  /** The one that was asked for, or all. */
  readonly sheets: readonly Sheet[];
  readonly firstRow: number;
  readonly isOverview: boolean;
  readonly showsFormulas: boolean;
  private readonly cells: Cells;

  static async open(part: Part): Promise<Book> {
    return new Book(part, new Cells(part, (await part.open("styles"))?.root));
  }

  private constructor(part: Part, cells: Cells) {
    const all = (part.root.child("sheets")?.children ?? []).map((entry) => ({
      name: entry.attribute("name") ?? "",
      path: part.target(entry.attribute("id")) ?? "this sheet's file",
      isHidden: /hidden/i.test(entry.attribute("state") ?? ""),
    }));
    const asked = part.file.input.part ?? "full";
    // Excel allows no "?" in a sheet's name.
    const [, view = "sheet", name, row] = /^(?:(sheet|formulas)=)?([^?]*)(?:\?row=(\d+))?$/s.exec(asked) ?? [];
    const fold = (text = ""): string => text.trim().normalize().toLowerCase();
    const sheet = all.find((each) => each.name === name) ?? all.find((each) => fold(each.name) === fold(name));
    this.isOverview = asked === "full" || asked === "outline";
    if (!sheet && !this.isOverview) {
      const selectors = all.map(({ name }) => `${view}=${name}`).join(", ");
      throw new Error(`no such sheet. Send ${selectors}. Add ?row=N to start at a row.`);
    }
    this.part = part;
    this.cells = cells;
    this.sheets = this.isOverview ? all : [sheet!];
    this.firstRow = Math.max(1, Number(row ?? 1));
    this.showsFormulas = view === "formulas";
  }

  selectorOf({ name }: Sheet, row: number, showsFormulas = this.showsFormulas): string {
    return `${showsFormulas ? "formulas" : "sheet"}=${name}${row > 1 ? `?row=${row}` : ""}`;
  }

  /** The function that gives the text of any cell in `rows`. */
  async viewOf(rows: readonly Row[]): Promise<(cell: Cell) => string> {
    const strings = await stringsFor(rows, this.part);
    return (cell) => (this.showsFormulas ? this.cells.entered(cell, strings) : this.cells.shown(cell, strings));
  }
}
