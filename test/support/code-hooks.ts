// The hooks of the outline and the syntax guard, called directly.
import type { Change, Compute, Conventions, Located, Outline, Range, TextFile } from "../../core/api.ts";
import { Document } from "../../core/text/document.ts";
import { outline } from "../../projectors/code/outline/index.ts";
import { syntax } from "../../projectors/code/syntax/index.ts";

const [projector, guard] = [outline(), syntax({ bounds: { timeoutMs: 60_000 } })];
const { signal } = new AbortController();
/** In this process, which has the parsers loaded already. */
export const compute: Compute = async (module, argument) => (await import(module.href)).default(argument);

export function fileOf(path: string, content: string): TextFile {
  return { path, realPath: path, document: Document.parse(content), digest: "", size: 0, encoding: "UTF-8" };
}

export async function locateIn(file: TextFile, place: string): Promise<Extract<Located, { lines: Range }> | undefined> {
  return (await projector.locate!(place, file, { bounds: projector.bounds, signal, compute })) as never;
}

export async function outlineIn(file: TextFile): Promise<Outline> {
  return (await projector.outline!(file, { bounds: projector.bounds, signal, compute }))!;
}

export async function conventionsIn(file: TextFile, lines: readonly Range[]): Promise<Conventions> {
  return (await projector.conventions!(file, lines, { bounds: projector.bounds, signal, compute }))!;
}

export async function noteOn(file: TextFile, change: Change): Promise<string | undefined> {
  const write = { origin: "edit", editor: "trial", file, change } as const;
  const verdict = await guard.check(write, { bounds: { ...guard.bounds, timeoutMs: 60_000 }, signal, compute });
  return verdict && "note" in verdict ? verdict.note : undefined;
}

/** Deletes a declaration by its name or, with `before`, moves it above that line. */
export async function take(file: TextFile, name: string, before?: number): Promise<Change> {
  const { document } = file;
  const { lines, mend } = (await locateIn(file, `symbol=${name}`))!;
  const newLines = document.lines(lines);
  const change = document.splice([
    { startLine: lines[0], deleteCount: newLines.length, newLines: [] },
    ...(before ? [{ startLine: before, deleteCount: 0, newLines }] : []),
  ]);
  return mend ? mend(change, { signal, compute }) : change;
}
