import { clip, count, formatBytes, type ReadBounds } from "../../core/api.ts";
import { chooseForms, type Form, isBinary } from "./forms.ts";
import { parseOutputs } from "./outputs.ts";
import type { Cell } from "./parse.ts";

export interface NotebookBounds extends ReadBounds {
  /** A longer output of a cell shows only its start and its end. */
  readonly cellOutputLines: number;
  readonly cellOutputCharacters: number;
}

export interface RenderedCell {
  readonly text: string;
  /** How many rows of source follow the first row, which names the cell. */
  readonly sourceRows: number;
  /** The selector of each output that is not shown whole. */
  readonly shortened: readonly string[];
  /** Whether base64 was taken out of the text. */
  readonly hasData: boolean;
}

export function renderCell(cell: Cell, number: number, bounds: NotebookBounds): RenderedCell {
  const tags = cell.tags.length > 0 && `tags ${clip(JSON.stringify(cell.tags), 200)}`;
  const facts = [cell.type, cell.id && `id ${cell.id}`, cell.run && `run ${cell.run}`, tags].filter(Boolean);
  const source = withoutBase64(cell.source);
  const rows = [`--- cell ${number} (${facts.join(", ")})`, source.replace(/\r\n/g, "\n").trimEnd()];
  const sourceRows = rows[1] ? rows[1].split("\n").length : 0;
  const shortened: string[] = [];
  for (const [index, { label, forms }] of parseOutputs(cell.outputs).entries()) {
    const selector = `output=${number}.${index + 1}`;
    const { shown, rich } = chooseForms(forms);
    const text = shown?.content.trimEnd() ?? "";
    if (!text && rich.length === 0) continue;
    // The bare selector gives the richest form.
    const short = shorten(withoutBase64(text), rich.length ? `${selector}:${shown?.mediaType}` : selector, bounds);
    rows.push(`--- ${label}${noteOn(rich, selector)}`, short);
    if (rich.length || short !== text) shortened.push(selector);
  }
  return { text: rows.filter(Boolean).join("\n"), sourceRows, shortened, hasData: source !== cell.source };
}

function noteOn([richest, ...others]: readonly Form[], selector: string): string {
  if (!richest) return "";
  const size = Buffer.byteLength(richest.content, isBinary(richest) ? "base64" : "utf8");
  const also = others.map(({ mediaType }) => `; ${selector}:${mediaType}`).join("");
  return ` [${richest.mediaType}, ${formatBytes(size)}: ${selector}${also}]`;
}

export function withoutBase64(text: string): string {
  return text.replace(/;base64,[\w+/=]{100}[\w+/=]*/g, ";base64,…");
}

/** Keeps both ends: a log ends with its result, and a traceback with its cause. */
function shorten(text: string, selector: string, bounds: NotebookBounds): string {
  const { cellOutputLines, cellOutputCharacters } = bounds;
  if (text.length <= cellOutputCharacters && text.split("\n").length <= cellOutputLines) return text;
  const [characters, lines] = [Math.ceil(cellOutputCharacters / 2), Math.ceil(cellOutputLines / 2)];
  // A line that the character bound cut is dropped, unless it is the only one.
  const start = text.slice(0, characters).split("\n");
  const end = text.slice(-characters).split("\n");
  const head = start.slice(0, Math.min(lines, start.length - 1) || 1).join("\n");
  const tail = end.slice(-(Math.min(lines, end.length - 1) || 1)).join("\n");
  const gap = text.slice(head.length, text.length - tail.length);
  const wholeLines = gap.startsWith("\n") && gap.endsWith("\n");
  const amount = wholeLines ? count(gap.split("\n").length - 2, "line") : count(gap.length, "character");
  const marker = `\n[… ${amount}: ${selector}]\n`;
  return gap.length > marker.length ? head + marker + tail : text;
}
