// The lines that `edit` may take for a name. It is strict, as a wrong guess here destroys code.
import {
  type Change,
  type Compute,
  clip,
  type Document,
  type HookContext,
  type Located,
  type Mend,
  type Outline,
  type OutlineEntry,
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

type Context = HookContext<OutlineBounds>;

interface Parsed {
  readonly symbols: Promise<Symbols>;
  readonly mend: Mend;
}

/** The places of one call share a document, so it is parsed once and mended once. */
const parsed = new WeakMap<Document, Parsed>();

export async function locate(place: string, file: TextFile, context: Context): Promise<Located | undefined> {
  const { symbols, mend } = parse(file, context) ?? {};
  if (!symbols) return undefined;
  const name = place.replace(/^\s*symbol=/, "").trim();
  const { first, last, listed } = theOne(await symbols, name, context.bounds.candidates);
  return listed ? { lines: [first, last], mend } : { lines: [first, last] };
}

export async function outlineOf(file: TextFile, context: Context): Promise<Outline | undefined> {
  const symbols = await parse(file, context)?.symbols;
  const open: number[] = [];
  const entries = symbols?.entries.map(({ path, key, first, last, minor }, index): OutlineEntry => {
    while (open.length > 0 && symbols.entries[open.at(-1)!]!.last < last) open.pop();
    const parent = open.findLast((at) => symbols.entries[at]!.path.length < path.length);
    open.push(index);
    const place = /^(\d|end$)/.test(key) ? `symbol=${key}` : key;
    return { name: path.at(-1)!, place, lines: [first, last], parent, minor };
  });
  return entries && { entries };
}

function parse({ document, path, realPath }: TextFile, { bounds, compute }: Context): Parsed | undefined {
  const language = languageOf(path) ?? languageOf(realPath, document.text);
  if (language && !parsed.has(document)) {
    const source: Source = { language, text: document.text, depth: bounds.depth };
    const symbols = compute<Declared>(DECLARATIONS, source).then((declared) => new Symbols(declared));
    parsed.set(document, { symbols, mend: (change, context) => mendCommas(language, change, context!.compute) });
    symbols.catch(() => parsed.delete(document));
  }
  return language && parsed.get(document);
}

async function mendCommas(language: Language, change: Change, compute: Compute): Promise<Change> {
  const { before, after } = change;
  const offsets = editsOf(change).flatMap(({ after: { first, last } }) => [
    after.offsetOf(first),
    after.offsetOf(last + 1),
  ]);
  const seams: Seams = { language, before: before.text, after: after.text, offsets };
  const repairs = await compute<Replacement[]>(COMMAS, seams);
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
