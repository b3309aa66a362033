// Asks for what drafting must know of a language, since drafting itself does not wait.
import type { EditContext, LocatedPiece, TextFile } from "../../../core/api.ts";
import { parseDocument } from "../../../core/editing.ts";
import type { Placed } from "./placed.ts";
import type { Reference, Task } from "./tasks.ts";

/** A piece's text as a file of its own language. */
export function fileOfPiece(file: TextFile, { textName = "" }: LocatedPiece, text: string): TextFile {
  return { ...file, path: textName, realPath: textName, document: parseDocument(text) };
}

/** The task with the conventions of the text that it indents or sweeps. */
export async function withConventions(
  task: Task,
  placed: ReadonlyMap<Reference, Placed>,
  context: EditContext,
): Promise<Task> {
  const { edit, known, source = task.where } = task;
  if (edit.all) return { ...task, conventions: await context.conventions(known.file, []) };
  const from = edit.indent ? placed.get(source!) : undefined;
  if (!from) return task;
  const { file } = source!.known;
  const text = "pieces" in from ? fileOfPiece(file, from, from.pieces[from.index]!.text) : file;
  const lines = "pieces" in from ? ([1, text.document.lineCount] as const) : from.lines;
  return { ...task, conventions: await context.conventions(text, [lines]) };
}
