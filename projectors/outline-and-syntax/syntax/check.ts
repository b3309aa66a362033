import { basename } from "node:path";
import type { Compute, Write } from "../../../core/api.ts";
import { editsOf, type Fault } from "../fault.ts";
import { isJson, languageOf } from "../languages.ts";

/** The first syntax error that a write would add, if its language is known. */
export async function newFault(
  { file, change }: Write,
  characters: number,
  compute: Compute,
): Promise<Fault | undefined> {
  const { before, after } = change;
  if (after.lineCount === 0 || Math.max(before.text.length, after.text.length) > characters) return undefined;
  const name = basename(file.realPath);
  const language = isJson(name) ? "json" : languageOf(name, after.text);
  if (!language || ["markdown", "yaml", "toml", "css", "component"].includes(language)) return undefined;
  const versions = { language, path: file.realPath, before: before.text, after: after.text, edits: editsOf(change) };
  const fault = await compute<Fault | undefined>(new URL("./inspect.ts", import.meta.url), versions);
  return fault && { ...fault, line: Math.min(fault.line, after.lineCount) };
}
