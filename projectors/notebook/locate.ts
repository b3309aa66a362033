import type { Document, Located, TextFile } from "../../core/api.ts";
import { applyEdits } from "./json.ts";
import { type Cell, indexOfCell, parseNotebook } from "./parse.ts";
import { EditableNotebook } from "./rebuild.ts";

/** What Jupyter makes of a new file. */
const BLANK = `${JSON.stringify({ cells: [], metadata: {}, nbformat: 4, nbformat_minor: 5 }, null, 1)}\n`;

/** A call with many places parses its notebook once, and gets the same pieces for each. */
const opened = new WeakMap<Document, { cells: readonly Cell[]; notebook: EditableNotebook }>();

/** Answers `cell=N`, a cell's id and `end`. */
export function locate(place: string, { document }: TextFile): Located {
  const isBlank = document.text.trim() === "";
  if (!opened.has(document)) {
    const json = isBlank ? BLANK : document.text;
    const parsed = parseNotebook(json);
    opened.set(document, { cells: parsed.cells, notebook: new EditableNotebook(json, parsed) });
  }
  const { cells, notebook } = opened.get(document)!;
  return {
    pieces: notebook.pieces,
    index: place === "end" ? cells.length : indexOfCell(cells, place.replace(/^cells?=/, "")),
    nameAt: (index) => `cell=${index + 1}`,
    textName: "cell.py",
    rebuild(pieces) {
      const { edits, notes } = notebook.rebuild(pieces);
      if (!isBlank) return { change: document.replace(edits), notes };
      const whole = pieces.length === 1 && isNotebook(pieces[0]!.text);
      const text = whole ? pieces[0]!.text : applyEdits(BLANK, edits);
      return { change: document.replace([{ from: 0, to: document.text.length, text }]), notes: whole ? [] : notes };
    },
  };
}

/** A new file may be sent as its whole JSON, which must not become the source of a cell. */
function isNotebook(text: string): boolean {
  try {
    return Boolean(parseNotebook(text));
  } catch {
    return false;
  }
}
