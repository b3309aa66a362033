import { basename } from "node:path";
import type { Write } from "../../../core/api.ts";
import { isJson, languageOf, languageOfScript } from "../languages.ts";
import { inThread } from "../thread.ts";
import { editsOf, type Fault } from "./fault.ts";

/** The first syntax error that a write would add, if its language is known. */
export async function newFault(
  { file, change }: Write,
  characters: number,
  signal: AbortSignal,
): Promise<Fault | undefined> {
  const { before, after } = change;
  if (after.lineCount === 0 || Math.max(before.text.length, after.text.length) > characters) return undefined;
  const name = basename(file.realPath);
  const grammar = isJson(name) ? "json" : (languageOf(name) ?? languageOfScript(after.line(1).slice(0, 200)));
  if (!grammar || grammar === "markdown") return undefined;
  const versions = [before.text, after.text, editsOf(change)] as const;
  const fault =
    grammar === "json"
      ? await inThread("json", [file.realPath, ...versions], signal)
      : await inThread("syntax", [grammar, ...versions], signal);
  return fault && { ...fault, line: Math.min(fault.line, after.lineCount) };
}
