import { createHash } from "node:crypto";
import type { Node } from "jsonc-parser";
import type { NewPiece, Piece, Replacement } from "../../core/api.ts";
import {
  applyEdits,
  deeper,
  editList,
  type Item,
  keysOf,
  type Layout,
  layOut,
  layoutOf,
  replacing,
  staying,
  textAt,
  treeOf,
  valueAt,
} from "./json.ts";
import { assertKind, kindNotes, retype } from "./kinds.ts";
import type { Cell, Notebook } from "./parse.ts";
import { runsAlike } from "./python.ts";
import { editSource, escapesUnicode, linesOf, stringify } from "./source.ts";

/** It carries its JSON, so that it can go to another notebook with all that it has. */
interface CellPiece extends Piece {
  readonly json: string;
  readonly cell: Cell;
}

const isCell = (piece: Piece | undefined): piece is CellPiece => piece !== undefined && "cell" in piece;

/** A notebook's JSON, and the least replacements in it that give it other cells. */
export class EditableNotebook {
  readonly pieces: readonly CellPiece[];
  private readonly json: string;
  private readonly list: Node;
  private readonly listLayout: Layout;
  private readonly cellLayout: Layout;
  private readonly hasIds: boolean;
  private readonly ascii: boolean;
  private readonly isPython: boolean;

  constructor(json: string, { cells, language }: Notebook) {
    const root = treeOf(json);
    if (valueAt(root, "worksheets")) {
      throw new Error('cells of nbformat 3 are no places. Read it with selector "source", and edit those lines.');
    }
    this.json = json;
    this.list = valueAt(root, "cells")!;
    const nodes = this.list.children!;
    this.pieces = cells.map((cell, index) => ({
      name: `cell=${index + 1}`,
      text: cell.source,
      json: textAt(json, nodes[index]!),
      cell,
    }));
    this.listLayout = deeper(layoutOf(json, root));
    this.cellLayout = nodes[0] ? layoutOf(json, nodes[0]) : deeper(this.listLayout);
    this.hasIds = valueAt(root, "nbformat_minor")?.value >= 5;
    this.ascii = escapesUnicode(json);
    this.isPython = /^python/i.test(language ?? "");
  }

  rebuild(pieces: readonly NewPiece[]): { edits: Replacement[]; notes: string[] } {
    const unused = new Map(this.pieces.map((piece, index) => [piece as Piece, index]));
    const origins = pieces.map(({ was, copied }) => {
      const index = was && !copied ? unused.get(was) : undefined;
      if (index !== undefined) unused.delete(was!);
      return { index };
    });
    const stays = new Set(staying(origins));
    const ids = new Set(this.pieces.map(({ cell }) => cell.id));
    const seed = createHash("sha256").update(this.json).digest("hex");

    const edits: Replacement[][] = [];
    const cleared: string[] = [];
    const kinds = pieces.map(newKindOf);
    const items = pieces.map(({ text, was, copied }, position): Item => {
      const kind = kinds[position];
      if (kind !== undefined) assertKind(kind);
      if (!isCell(was)) return { json: this.newCell(text, kind!, this.hasIds ? freshId(seed + text, ids) : undefined) };
      const { type, run, outputs, id } = was.cell;
      const isSameCode = text === was.text || (this.isPython && runsAlike(was.text, text));
      const isStale = type === "code" && (kind !== undefined || !isSameCode);
      if (isStale && (run !== undefined || outputs.length)) cleared.push(`cell=${position + 1}`);
      const edit = (json: string, cell: Node): Replacement[] => [
        ...(text === was.text ? [] : this.editText(json, cell, text)),
        ...(kind ? retype(json, cell, kind, this.cellLayout) : isStale ? clearOutputs(cell) : []),
      ];
      const { index } = origins[position]!;
      if (stays.has(position)) {
        edits.push(edit(this.json, this.list.children![index!]!));
        return { json: was.json, index };
      }
      let json = this.pieces.includes(was) ? was.json : layOut(was.json, this.cellLayout);
      json = applyEdits(json, edit(json, treeOf(json)));
      if (index !== undefined) return { json };
      const ownId = copied || ids.has(id) || !id ? freshId(seed + text, ids) : id;
      ids.add(ownId);
      return { json: this.withId(json, ownId) };
    });
    edits.push(editList(this.json, this.list, items, this.listLayout));
    const notes = cleared.length ? [`Cleared the outputs and execution count of ${cleared.join(", ")}.`] : [];
    return { edits: edits.flat(), notes: [...notes, ...kindNotes(kinds)] };
  }

  private editText(json: string, cell: Node, text: string): Replacement[] {
    const source = valueAt(cell, "source");
    if (!source || (source.children ?? [source]).some(({ type }) => type !== "string")) {
      throw new Error('that cell has no text as its "source". Read with selector "source", and edit those lines.');
    }
    return editSource(json, source, text, deeper(layoutOf(json, cell)), this.ascii);
  }

  /** With its keys in the order of the file's own, and its source in their form. */
  private newCell(text: string, kind: string, id: string | undefined): string {
    const cells = this.list.children!;
    const model = cells.find((cell) => valueAt(cell, "cell_type")!.value === "code");
    const source = valueAt(model ?? cells[0], "source")?.type === "string" ? text : linesOf(text);
    const [execution_count, outputs] = kind === "code" ? [null, []] : [];
    const fields = { cell_type: kind, execution_count, id, metadata: {}, outputs, source };
    const order = Object.fromEntries((model ? keysOf(model) : []).map((key) => [key, undefined]));
    return layOut(stringify({ ...order, ...fields }, this.ascii), this.cellLayout);
  }

  /** nbformat requires an id from 4.5 on, and forbids one before. Colab keeps its own in the metadata. */
  private withId(json: string, id: string): string {
    const cell = treeOf(json);
    const [own, colab] = [valueAt(cell, "id"), valueAt(valueAt(cell, "metadata"), "id")];
    const renamed = [this.hasIds ? own : undefined, colab].filter((node) => node !== undefined);
    const edits = renamed.map((node) => replacing(node, JSON.stringify(id)));
    const keys = keysOf(cell);
    const items: Item[] = cell.children!.map((property, index) => ({ json: textAt(json, property), index }));
    const property = { json: `"id"${this.cellLayout.colon}${JSON.stringify(id)}` };
    if (own && !this.hasIds) items.splice(keys.lastIndexOf("id"), 1);
    if (!own && this.hasIds) items.splice(keys.indexOf("metadata"), 0, property);
    return applyEdits(json, [...edits, ...editList(json, cell, items, this.cellLayout)]);
  }
}

/** Nothing for a cell that keeps its kind. */
function newKindOf({ was, kind }: NewPiece): string | undefined {
  if (!isCell(was)) return kind ?? "code";
  return kind === was.cell.type ? undefined : kind;
}

/** What a code cell printed says nothing of its new source. */
function clearOutputs(cell: Node): Replacement[] {
  const [outputs, run] = [valueAt(cell, "outputs"), valueAt(cell, "execution_count")];
  return [
    ...(outputs?.children?.length ? [replacing(outputs, "[]")] : []),
    ...(run && run.type !== "null" ? [replacing(run, "null")] : []),
  ];
}

/** The same call gives the same id, so a plan can be made twice. It starts with a letter, unlike a line number. */
function freshId(seed: string, taken: Set<string | undefined>): string {
  const id = createHash("sha256").update(`${taken.size} ${seed}`).digest("hex").slice(0, 8);
  if (!/^[a-f]/.test(id) || taken.has(id)) return freshId(id, taken);
  taken.add(id);
  return id;
}
