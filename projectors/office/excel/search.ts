import type { Section } from "../../../core/api.ts";
import type { Book, Sheet } from "./book.ts";
import { extrasOf } from "./extras.ts";
import { Grid } from "./grid.ts";
import { cellsIn } from "./pages.ts";
import { type Row, Rows } from "./rows.ts";

/** A section's index is its last row's number, within a span for each sheet, so that a search can go on from any row. */
const SHEET_SPAN = 10_000_000;
const AFTER_ROWS = 2_000_000;
const SECTION_ROWS = 50;
/** Each batch is held whole, and costs one pass over the workbook's strings. */
const BATCH_CELLS = 200_000;

export async function* scanBook(book: Book, from: number): AsyncIterable<Section> {
  for (const [at, sheet] of book.sheets.entries()) {
    const base = at * SHEET_SPAN;
    if (base + SHEET_SPAN <= from) continue;
    try {
      for await (const section of scanSheet(book, sheet, Math.max(book.firstRow, from - base)))
        yield { ...section, index: base + section.index };
    } catch (error) {
      yield { index: base + SHEET_SPAN - 1, part: book.selectorOf(sheet, 1), skipped: (error as Error).message };
    }
  }
}

type Indexed = Section & { readonly index: number };

async function* scanSheet(book: Book, sheet: Sheet, firstRow: number): AsyncIterable<Indexed> {
  const pass = new Rows(book.part.file, sheet.path);
  let [batch, cells]: [Row[], number] = [[], 0];
  for await (const rows of pass.read(firstRow, { withFills: book.showsFormulas })) {
    for (const row of rows) batch.push(row);
    cells += cellsIn(rows);
    if (cells < BATCH_CELLS) continue;
    yield* sectionsOf(book, sheet, batch);
    [batch, cells] = [[], 0];
  }
  yield* sectionsOf(book, sheet, batch);
  const extras = [{ row: 1, text: `## ${sheet.name}` }, ...(await extrasOf(await pass.rest(), book.part))];
  for (const [at, { row, text }] of extras.entries())
    yield { index: AFTER_ROWS + at, part: book.selectorOf(sheet, Math.min(row, pass.last)), text, markdown: true };
}

async function* sectionsOf(book: Book, sheet: Sheet, batch: readonly Row[]): AsyncIterable<Indexed> {
  const show = await book.viewOf(batch);
  for (let start = 0; start < batch.length; start += SECTION_ROWS) {
    const rows = batch.slice(start, start + SECTION_ROWS);
    const grid = new Grid(show);
    for (const row of rows) grid.add(row);
    yield { index: rows.at(-1)!.number, part: book.selectorOf(sheet, rows[0]!.number), text: grid.body().join("\n") };
  }
}
