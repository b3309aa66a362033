import type { Omission, TextProjection } from "../../../core/api.ts";
import type { Part } from "../file/package.ts";
import { rowOf } from "./addresses.ts";
import type { Book, Sheet } from "./book.ts";
import { extrasOf } from "./extras.ts";
import { Grid } from "./grid.ts";
import { type Cell, type Row, Rows } from "./rows.ts";

/** The least that a cell adds to a table. */
const CELL_BYTES = 4;
/** A preview only helps to choose a sheet, so it takes this share of one read, and spells out only a few calls. */
const PREVIEW = { share: 0.25, calls: 3 };

/** The start of what was asked for in a sheet: at least the rows that one read can show. */
interface Excerpt {
  readonly sheet: Sheet;
  readonly rows: readonly Row[];
  readonly last: number;
  readonly rest?: Part;
  /** Why the sheet cannot be read. */
  readonly fault?: string;
}

interface Page {
  readonly grid: Grid;
  /** The first row that did not fit. */
  readonly next?: number;
}

/** One sheet from a row on, or all of a small workbook, or else the first rows of each sheet. */
export async function projectBook(book: Book): Promise<TextProjection> {
  const { batchBytes, previewRows } = book.part.file.input.bounds;
  const excerpts: Excerpt[] = [];
  let room = batchBytes / CELL_BYTES;
  for (const sheet of book.sheets) {
    const pending = excerptOf(book, sheet, Math.max(room, batchBytes / CELL_BYTES / book.sheets.length));
    const excerpt = await (book.isOverview
      ? pending.catch(({ message }) => ({ sheet, rows: [], last: 0, fault: message }))
      : pending);
    room -= cellsIn(excerpt.rows);
    excerpts.push(excerpt);
  }
  const end = excerpts[0]?.last ?? 0;
  if (book.firstRow > Math.max(1, end)) throw new Error(`that sheet ends at row ${end}.`);

  const show = await book.viewOf(excerpts.flatMap(({ rows }) => rows));
  let pages = excerpts.map((excerpt) => pageOf(excerpt, show, Infinity, batchBytes));
  const bytes = pages.reduce((sum, { grid }) => sum + grid.bytes, 0);
  if (book.isOverview && (bytes > batchBytes || pages.some(({ next }) => next)))
    pages = excerpts.map((excerpt) =>
      pageOf(excerpt, show, previewRows, (batchBytes * PREVIEW.share) / excerpts.length),
    );

  const texts: string[] = [];
  const onward: Required<Omission>[] = [];
  for (const [index, excerpt] of excerpts.entries()) {
    const { sheet, last } = excerpt;
    const { next } = pages[index]!;
    texts.push(await textOf(book, excerpt, pages[index]!));
    if (next) onward.push({ what: `rows ${next}-${last} of ${sheet.name}`, part: book.selectorOf(sheet, next) });
  }
  const calculated = excerpts.find(({ rows }) => rows.some(({ cells }) => cells.some(({ formula }) => formula)));
  if (book.showsFormulas) texts.push(...namesOf(book));
  else if (calculated) book.part.file.omit("formulas", book.selectorOf(calculated.sheet, book.firstRow, true));
  const view = {
    kind: `Excel workbook${book.showsFormulas ? ", formulas and plain values" : ""}`,
    text: texts.join("\n\n"),
  };
  return book.isOverview ? { ...view, omissions: onward.slice(0, PREVIEW.calls) } : { ...view, next: onward[0] };
}

export function cellsIn(rows: readonly Row[]): number {
  return rows.reduce((sum, { cells }) => sum + cells.length, 0);
}

async function excerptOf(book: Book, sheet: Sheet, maxCells: number): Promise<Excerpt> {
  const pass = new Rows(book.part.file, sheet.path);
  const rows: Row[] = [];
  let cells = 0;
  const isFull = (): boolean => cells > maxCells;
  for await (const some of pass.read(book.firstRow, { isFull, withFills: book.showsFormulas })) {
    for (const row of some) {
      if (isFull()) break;
      rows.push(row);
      cells += row.cells.length;
    }
  }
  return { sheet, rows, last: pass.last, rest: await pass.rest() };
}

function pageOf({ rows, last }: Excerpt, show: (cell: Cell) => string, maxRows: number, maxBytes: number): Page {
  const grid = new Grid(show);
  for (const row of rows) {
    if (grid.length >= maxRows || (grid.length > 0 && grid.bytes >= maxBytes)) return { grid, next: row.number };
    grid.add(row);
  }
  const reached = rows.at(-1)?.number ?? last;
  return { grid, next: reached < last ? reached + 1 : undefined };
}

async function textOf(
  book: Book,
  { sheet, last, rest, fault }: Excerpt,
  { grid, next = Infinity }: Page,
): Promise<string> {
  if (!rest) return `## ${sheet.name}\n[Left out: ${fault}]`;
  const isHere = (row: number): boolean => row >= book.firstRow && row < next;
  const table = [...grid.head(rest.root.findAll("col")), ...grid.body()].join("\n");
  const merged = rest.root.findAll("mergeCell").flatMap(({ attributes: { ref } }) => (isHere(rowOf(ref)) ? [ref] : []));
  const extras = (await extrasOf(rest, book.part))
    .filter(({ row, address }) => isHere(row) && !(address && table.includes(` ${address.replace(/^mailto:/, "")} `)))
    .map(({ text }) => text);
  const rows = `rows ${book.firstRow}-${next <= last ? `${next - 1} of ` : ""}${last}`;
  const facts = [sheet.isHidden && "hidden", last > 0 ? rows : extras.length === 0 && "empty"].filter(Boolean);
  const heading = `## ${sheet.name}${facts.length > 0 ? ` (${facts.join(", ")})` : ""}`;
  return [heading, table, merged.length > 0 && `[Merged: ${merged.join(" ")}]`, ...extras].filter(Boolean).join("\n");
}

/** The names that formulas may use. */
function namesOf({ part, firstRow }: Book): string[] {
  const names = part.root.findAll("definedName").filter((each) => !each.attribute("name")?.startsWith("_xl"));
  const lines = names.map((each) => `${each.attribute("name")} = ${each.text}`);
  return firstRow === 1 && lines.length > 0 ? [`[Names]\n${lines.join("\n")}`] : [];
}
