import type { Input, Projection } from "pi-splice";
import readWorkbook, { type Sheet } from "read-excel-file/node";
import type { OfficeBounds } from "./bounds.ts";
import { tableHead, tableRow } from "./table.ts";

const KIND = "Excel workbook";

export default async function projectWorkbook(input: Input<OfficeBounds>): Promise<Projection> {
  const { bounds, part } = input;
  const sheets = await readWorkbook(Buffer.from(await input.bytes()), { trim: false, parseNumber: readNumber }).catch(
    (cause) => {
      throw new Error("the workbook is damaged or cut short.", { cause });
    },
  );
  if (!part) {
    const views = sheets.map((sheet) => view(sheet, 1, bounds.previewRows, bounds.batchBytes));
    const text = views.map((each) => each.text).join("\n\n");
    return { kind: KIND, text, omissions: views.flatMap((each) => each.next ?? []) };
  }
  if (!part.startsWith("sheet=")) throw new Error("a workbook has only sheets. Send sheet=NAME, or no selector.");
  const [name, row = "1"] = part.slice("sheet=".length).split("?row=");
  const sheet = sheets.find((each) => each.sheet.toLowerCase() === name.toLowerCase());
  if (!sheet) throw new Error(`no such sheet. Send ${sheets.map((each) => `sheet=${each.sheet}`).join(", ")}.`);
  if (Number(row) > Math.max(1, sheet.data.length)) throw new Error(`that sheet ends at row ${sheet.data.length}.`);
  return { kind: KIND, ...view(sheet, Math.max(1, Number(row)), Infinity, bounds.batchBytes) };
}

/** Rows from `first` under Excel's own numbers and letters. Empty rows are passed over. */
function view(
  { sheet, data }: Sheet<string>,
  first: number,
  maxRows: number,
  maxBytes: number,
): { text: string; next?: { what: string; part: string } } {
  if (data.length === 0) return { text: `## ${sheet} (empty)` };
  const lines = [`## ${sheet} (rows 1-${data.length})`, tableHead(["", ...data[0].map((_, index) => letterOf(index))])];
  let row = first;
  for (let [shown, bytes] = [0, 0]; row <= data.length && shown < maxRows && bytes < maxBytes; row++) {
    const cells = data[row - 1].map(textOf);
    if (cells.every((cell) => cell === "")) continue;
    const line = tableRow([String(row), ...cells]);
    lines.push(line);
    shown++;
    bytes += Buffer.byteLength(line);
  }
  const next = { what: `rows ${row}-${data.length} of ${sheet}`, part: `sheet=${sheet}?row=${row}` };
  return { text: lines.join("\n"), next: row <= data.length ? next : undefined };
}

/** Whole numbers keep every digit. Fractions are stored with binary noise that Excel never shows. */
function readNumber(stored: string): string {
  return /^-?\d+$/.test(stored) ? stored : String(Number(Number(stored).toPrecision(15)));
}

function textOf(cell: unknown): string {
  if (!(cell instanceof Date)) return String(cell ?? "");
  // A time with no date lies on Excel's day zero.
  const second = new Date(Math.round(cell.getTime() / 1000) * 1000);
  return second.toISOString().replace(/^1899-12-3[01]T|(T00:00:00)?\.000Z$/g, "");
}

function letterOf(column: number): string {
  return (column < 26 ? "" : letterOf(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));
}
