// The `files` shape of `edit`, which is taken but not declared. Its splices become places.
import { Type } from "@sinclair/typebox";
import type { Call, Edit } from "./edits.ts";

interface Splice {
  readonly startLine: number;
  readonly deleteCount: number;
  readonly newLines?: readonly string[];
}

export interface FileEdits {
  readonly path: string;
  readonly tag: string;
  readonly edits?: readonly Splice[];
  readonly appendLines?: readonly string[];
  readonly finalNewline?: "preserve" | "present" | "absent";
}

const Lines = Type.Optional(Type.Array(Type.String()));

export const filesParameters = Type.Object({
  files: Type.Array(
    Type.Object({
      path: Type.String(),
      tag: Type.String(),
      edits: Type.Optional(
        Type.Array(Type.Object({ startLine: Type.Integer(), deleteCount: Type.Integer(), newLines: Lines })),
      ),
      appendLines: Lines,
      finalNewline: Type.Optional(Type.String({ enum: ["preserve", "present", "absent"] })),
    }),
  ),
});

export function callOfSplices(files: readonly FileEdits[]): Call {
  if (files.length === 0) throw new Error("files is empty. Send at least one.");
  return { path: files[0]!.path, edits: files.flatMap(editsOf) };
}

function editsOf({ path, tag, edits = [], appendLines = [], finalNewline = "preserve" }: FileEdits): Edit[] {
  const toEdit = (name: string, place: Edit, lines: readonly string[] = []): Edit => {
    const broken = lines.findIndex((line) => /[\r\n]/.test(line));
    if (broken >= 0) throw new Error(`${path}: ${name}: item ${broken} holds a CR or LF. Send one line an item.`);
    return { ...place, newText: lines.map((line) => `${line}\n`).join(""), paths: [path], splice: { name, tag } };
  };
  const all = edits.map(({ startLine, deleteCount, newLines = [] }, index) => {
    const name = `edits[${index}]`;
    if (startLine < 1 || deleteCount < 0)
      throw new Error(`${path}: ${name}: send startLine from 1 and deleteCount from 0.`);
    const place = deleteCount ? { at: `${startLine}-${startLine + deleteCount - 1}` } : { before: `${startLine}` };
    return toEdit(name, place, newLines);
  });
  if (appendLines.length > 0) all.push(toEdit("appendLines", { after: "end" }, appendLines));
  if (finalNewline !== "preserve") all.push(toEdit("finalNewline", { finalNewline: finalNewline === "present" }));
  if (all.length === 0) throw new Error(`${path}: this changes nothing. Send edits or appendLines.`);
  return all;
}
