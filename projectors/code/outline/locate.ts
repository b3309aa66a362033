// The lines that `edit` may take for a name. It is strict, as a wrong guess here destroys code.
import {
  type Change,
  type Compute,
  clip,
  type Document,
  type Located,
  type Replacement,
  type TextFile,
} from "../../../core/api.ts";
import { formatRanges } from "../../../core/editing.ts";
import { editsOf } from "../parse/fault.ts";
import { type Language, languageOf } from "../parse/languages.ts";
import type { Seams } from "./commas.ts";
import type { Source } from "./declarations.ts";
import { absenceIn, type Entry, listOf, Symbols } from "./symbols.ts";
import type { Declared, OutlineBounds } from "./types.ts";

const DECLARATIONS = new URL("./declarations.ts", import.meta.url);
const COMMAS = new URL("./commas.ts", import.meta.url);

interface Context {
  readonly bounds: OutlineBounds;
  readonly compute: Compute;
}

interface Parsed {
  readonly symbols: Promise<Symbols>;
  mend(change: Change): Promise<Change>;
}

/** The places of one call share a document, so it is parsed once and mended once. */
const parsed = new WeakMap<Document, Parsed>();

export async function locate(
  place: string,
  file: TextFile,
  { bounds, compute }: Context,
): Promise<Located | undefined> {
  const { document, path, realPath } = file;
  const language = languageOf(path) ?? languageOf(realPath, document.text);
  if (!language) return undefined;
  if (!parsed.has(document)) {
    const source: Source = { language, text: document.text, depth: bounds.depth };
    const symbols = compute<Declared>(DECLARATIONS, source).then((declared) => new Symbols(declared));
    parsed.set(document, { symbols, mend: (change) => mendCommas(language, change, { bounds, compute }) });
    symbols.catch(() => parsed.delete(document));
  }
  const { symbols, mend } = parsed.get(document)!;
  const { first, last, listed } = theOne(await symbols, place.replace(/^\s*symbol=/, "").trim(), bounds.candidates);
  return listed ? { lines: [first, last], mend } : { lines: [first, last] };
}

async function mendCommas(language: Language, change: Change, { bounds, compute }: Context): Promise<Change> {
  const { before, after } = change;
  const offsets = editsOf(change).flatMap(({ after: { first, last } }) => [
    after.offsetOf(first),
    after.offsetOf(last + 1),
  ]);
  const seams: Seams = { language, before: before.text, after: after.text, offsets };
  // By now the signal of `locate` has fired.
  const signal = AbortSignal.timeout(Math.min(bounds.timeoutMs, 2 ** 31 - 1));
  const repairs = await compute<Replacement[]>(COMMAS, seams, signal);
  return repairs.length > 0 ? change.compose(after.replace(repairs)) : change;
}

function theOne(symbols: Symbols, name: string, maxCandidates: number): Entry {
  const matches = symbols.matching(name, { exact: true });
  const quoted = JSON.stringify(clip(name, 80));
  const linesOf = ({ first, last }: Entry): string => `"${formatRanges([[first, last]])}"`;
  const list = (entries: readonly Entry[]): string =>
    listOf(entries, maxCandidates, (entry) => `${linesOf(entry)} ${symbols.nameOf(entry)}`);

  if (matches.length > 1)
    throw new Error(`${quoted} names ${matches.length} declarations. Send the place of one:\n${list(matches)}`);
  const [match] = matches;
  if (match?.obstacle === "shared") {
    throw new Error(
      `${quoted} shares a line or statement with other code. Send oldText, or the lines ${linesOf(match)} to take all of it.`,
    );
  }
  if (match?.obstacle === "split")
    throw new Error(`${quoted} is lines ${linesOf(match)} and more tables further down. Send the lines of each.`);
  if (match?.obstacle === "doubt") {
    throw new Error(
      `${quoted} may be lines ${linesOf(match)}, but a syntax error puts that in doubt. Read them, and send lines.`,
    );
  }
  if (match) return match;

  const loose = symbols.matching(name);
  const close = loose.length > 0 ? loose : symbols.similar(name);
  const advice =
    close.length > 0 ? `Close to it:\n${list(close)}` : 'Send lines such as "12-20", or read the selector outline.';
  throw new Error(`${quoted} ${absenceIn(symbols)}. ${advice}`);
}
