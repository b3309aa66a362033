import { basename } from "node:path";
import { type Compute, clip, type TextFile, type Write } from "../../../core/api.ts";
import { editsOf, type Fault } from "../parse/fault.ts";
import { checkedLanguageOf, type Language } from "../parse/languages.ts";
import { strayMarker } from "./conflicts.ts";
import { excerptsOf } from "./excerpt.ts";
import { unendedHeredoc } from "./heredocs.ts";
import type { Versions } from "./inspect.ts";

const PARSES = new URL("./parses.ts", import.meta.url);
const INSPECT = new URL("./inspect.ts", import.meta.url);

const SAMPLE_CHARACTERS = 4_000;
/** Well within the time for which an idle child lives. */
const WARM_MS = 60_000;
const warmUntil = new Map<Language, number>();

export interface Findings {
  /** The first syntax error that the write would add. */
  readonly fault?: Fault;
  readonly notes: readonly string[];
}

/** Never throws: where `compute` fails, a note says that the file is unchecked. */
export async function checkWrite(write: Write, maxCharacters: number, compute: Compute): Promise<Findings> {
  const { before, after } = write.change;
  if (after.lineCount === 0 || (write.renamedFrom && after.text === before.text)) return { notes: [] };
  const language = checkedLanguageOf(basename(write.file.realPath), after.text);
  const fits = Math.max(before.text.length, after.text.length) <= maxCharacters;
  const notes: string[] = [];

  const marker = strayMarker(write.change);
  let fault = marker ? { line: marker, what: "a conflict marker is left unpaired" } : undefined;
  if (language && !fault) {
    try {
      if (!fits) throw new Error(`the file is over ${maxCharacters} characters.`);
      fault = (language === "bash" && unendedHeredoc(write.change)) || (await newFault(language, write, compute));
    } catch (error) {
      notes.push(`Syntax not checked: ${clip((error as Error).message, 100)}`);
    }
  }
  return { fault, notes };
}

/** Checks the start of a file, which starts the child and loads the language's parser there. */
export async function warm({ realPath: path, document }: TextFile, compute: Compute): Promise<void> {
  const language = checkedLanguageOf(path, document.text);
  if (!language || Date.now() < (warmUntil.get(language) ?? 0)) return;
  warmUntil.set(language, Date.now() + WARM_MS);
  const text = document.text.slice(0, SAMPLE_CHARACTERS);
  const versions: Versions = { language, path, before: text, after: text, edits: [] };
  await compute(INSPECT, versions);
  // The first run of this code takes as long as the parse that it saves.
  const trial = document.splice([{ startLine: (document.lineCount >> 1) + 1, deleteCount: 0, newLines: [""] }]);
  const texts = excerptsOf(language, trial);
  if (texts) await compute(PARSES, { grammar: language, texts });
}

async function newFault(
  language: Versions["language"],
  { file, change }: Write,
  compute: Compute,
): Promise<Fault | undefined> {
  const { before, after } = change;
  const texts = excerptsOf(language, change);
  if (texts && (await compute(PARSES, { grammar: language, texts }))) return undefined;
  const versions: Versions = {
    language,
    path: file.realPath,
    before: before.text,
    after: after.text,
    edits: editsOf(change),
  };
  const fault = await compute<Fault | undefined>(INSPECT, versions);
  return fault && { ...fault, line: Math.min(fault.line, after.lineCount) };
}
