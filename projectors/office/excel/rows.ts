import type { Package, Part } from "../file/package.ts";
import type { Element } from "../file/xml.ts";
import { columnOf, shifted } from "./addresses.ts";
import { LongList } from "./long-list.ts";

const HAS_CONTENT = /<([\w.-]+:)?(v|is|f)[\s>]/;

/** A cell as it is stored. */
export interface Cell {
  readonly column: number;
  readonly type?: string;
  readonly style: number;
  readonly value?: string;
  readonly inline?: Element;
  /** Empty if it was filled from a row that was not parsed. */
  readonly formula?: string;
  /** Its value is a picture or linked data, and what is stored is an error for older versions of Excel. */
  readonly isRich: boolean;
}

/** A row that has something in it. */
export interface Row {
  readonly number: number;
  readonly isHidden: boolean;
  readonly cells: readonly Cell[];
}

/** One pass through a sheet. */
export class Rows {
  /** The number of the last row, once the pass is over. */
  last = 0;
  private readonly file: Package;
  private readonly path: string;
  private readonly list: LongList;
  /** Formulas that are stored once and filled into other cells, by their id. */
  private readonly fills = new Map<string | undefined, { formula: string; column: number; row: number }>();

  constructor(file: Package, path: string) {
    this.file = file;
    this.path = path;
    this.list = new LongList(file, path, { list: "sheetData", item: "row" });
  }

  /** The rows from `first` on, some at a time, until `isFull`. The rest is only passed. */
  async *read(first: number, { isFull = () => false, withFills = false }: ReadOptions = {}): AsyncIterable<Row[]> {
    let reached = 0;
    let unparsed = "";
    for await (const block of this.list.blocks()) {
      const lastTag = block.slice(block.lastIndexOf(this.list.opening));
      // A row need not give its number. Then it has to be counted.
      const end = Number(/^[^>]*\sr=["'](\d+)/.exec(lastTag)?.[1]);
      if (end && (isFull() || (end < first && !(withFills && block.includes(" ref="))))) {
        if (HAS_CONTENT.test(block)) unparsed = block;
        reached = end;
        continue;
      }
      const rows = this.rowsIn(block, reached);
      reached = rows.at(-1)?.number ?? reached;
      const filled = rows.filter(({ cells }) => cells.length > 0);
      this.last = filled.at(-1)?.number ?? this.last;
      yield filled.filter(({ number }) => number >= first);
    }
    this.last = Math.max(this.last, this.rowsIn(unparsed, 0).findLast(({ cells }) => cells.length > 0)?.number ?? 0);
  }

  /** All of the sheet but its rows, once the pass is over. */
  rest(): Promise<Part> {
    return this.file.part(this.path, this.list.rest());
  }

  private rowsIn(block: string, before: number): Row[] {
    let number = before;
    return this.list.parse(block).map((row) => {
      number = Number(row.attributes.r) || number + 1;
      const cells: Cell[] = [];
      let column = -1;
      for (const cell of row.children) {
        const { r, t: type, s, vm } = cell.attributes;
        column = r ? columnOf(r) : column + 1;
        if (cell.children.length === 0) continue;
        const [value, inline] = [cell.child("v")?.text, cell.child("is")];
        const formula = this.formulaOf(cell.child("f"), column, number);
        if (value || inline || formula !== undefined)
          cells.push({ column, type, style: Number(s ?? 0), value, inline, formula, isRich: vm !== undefined });
      }
      return { number, cells, isHidden: row.isOn("hidden") || row.attributes.ht === "0" };
    });
  }

  private formulaOf(element: Element | undefined, column: number, row: number): string | undefined {
    if (element?.attributes.t !== "shared") return element?.text;
    if (element.text) this.fills.set(element.attributes.si, { formula: element.text, column, row });
    const fill = this.fills.get(element.attributes.si);
    return fill ? shifted(fill.formula, column - fill.column, row - fill.row) : "";
  }
}

interface ReadOptions {
  readonly isFull?: () => boolean;
  /** Earlier rows are parsed too where they hold a formula that later ones are filled from. */
  readonly withFills?: boolean;
}
