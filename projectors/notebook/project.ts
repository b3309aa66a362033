import { count, type Input, type Omission, type Projection, type TextProjection } from "../../core/api.ts";
import { chooseForms, isBinary } from "./forms.ts";
import { outlineOf } from "./outline.ts";
import { parseOutputs } from "./outputs.ts";
import { type Cell, indexOfCell, type Notebook, parseNotebook } from "./parse.ts";
import { type NotebookBounds, renderCell } from "./render.ts";

/** Runs in the isolated process, as parsing a large notebook blocks for seconds. */
export default async function project(input: Input<NotebookBounds>): Promise<Projection> {
  const notebook = parseNotebook(await input.text());
  const { part = "", bounds } = input;
  if (part === "outline") {
    const kind = `outline of ${count(notebook.cells.length, "cell")}`;
    return { kind, text: outlineOf(notebook.cells).join("\n") || "No headings found." };
  }
  const [, cell, output, rest] = /^output=(\d+)\.(\d+):?(.*)/.exec(part) ?? [];
  if (cell) return openOutput(notebook.cells[indexOfCell(notebook.cells, cell)]!, Number(output), rest);
  return showCells(notebook, ...cellsOf(notebook, part), bounds);
}

/** The first and last cell of `cell=2`, `cell=2-4` or `cell=ID`, or of all. */
export function cellsOf({ cells }: Notebook, part = ""): [first: number, last: number] {
  if (!part) return [1, cells.length];
  const [, start, dash, end] = /=(\d+)(-)(\d*)$/.exec(part) ?? part.split("=");
  const first = indexOfCell(cells, start!) + 1;
  const last = dash ? Number(end || cells.length) : first;
  if (last < first) throw new Error(`${part} runs backwards. Send cell=${end}-${start}.`);
  return [first, Math.min(last, cells.length)];
}

function showCells({ cells, language }: Notebook, first: number, last: number, bounds: NotebookBounds): TextProjection {
  const kind = `${language ? `${language} ` : ""}notebook, ${count(cells.length, "cell")}`;
  const texts: string[] = [];
  const shortened: string[] = [];
  const omissions: Omission[] = [];
  const pieces: NonNullable<TextProjection["pieces"]>[number][] = [];
  let row = 1;
  let room = bounds.outputBytes;
  let hasData = false;
  for (let number = first; number <= last; number++) {
    const cell = renderCell(cells[number - 1]!, number, bounds);
    room -= Buffer.byteLength(cell.text) + 1;
    if (room < 0 && number > first) break;
    if (room < 0) omissions.push({ what: `the end of cell ${number}`, part: "source" });
    else if (!cell.hasData) {
      pieces.push({ name: `cell=${number}`, text: cells[number - 1]!.source, rows: [row, row + cell.sourceRows] });
    }
    row += cell.text.split("\n").length;
    texts.push(cell.text);
    for (const selector of cell.shortened) shortened.push(selector);
    hasData ||= cell.hasData;
  }

  // One call serves as the pattern for all: a call for each output would cost more than the outputs.
  const what = `parts of ${count(shortened.length, "output")}, each under the selector shown, as in`;
  if (shortened.length) omissions.push({ what: shortened.length > 1 ? what : "part of 1 output", part: shortened[0] });
  if (hasData) omissions.push({ what: "base64 in the cells' text", part: "source" });
  const rest = `${first + texts.length}-${last}`;
  const next = first + texts.length <= last ? { what: `cells ${rest}`, part: `cell=${rest}` } : undefined;
  return { kind, text: texts.join("\n"), omissions, next, pieces };
}

/** Hands one output to core, which shows a plot as an image, HTML as Markdown, and text of any length in pages. */
function openOutput(cell: Cell, number: number, rest = ""): Projection {
  const outputs = parseOutputs(cell.outputs);
  const output = outputs[number - 1];
  if (!output) throw new Error(`no output ${number}: they count from 1, and that cell has ${outputs.length}.`);
  const named = output.forms.find(({ mediaType }) => `${rest}:`.startsWith(`${mediaType}:`));
  if (!named && /^[a-z]+\/[\w.+-]+$/.test(rest)) {
    throw new Error(`that output has only ${output.forms.map(({ mediaType }) => mediaType).join(", ")}.`);
  }
  const { shown, rich } = chooseForms(output.forms);
  const form = named ?? rich[0] ?? { mediaType: "text/plain", content: shown?.content ?? "" };
  const { content, mediaType } = form;
  const part = (named ? rest.slice(mediaType.length + 1) : rest) || undefined;
  if (isBinary(form)) return { inner: { name: "output", bytes: Buffer.from(content, "base64"), part, mediaType } };
  const bytes = Buffer.from(content && `${content.trimEnd()}\n`);
  return { inner: { name: "output", bytes, part, mediaType: `${mediaType}; charset=utf-8` } };
}
