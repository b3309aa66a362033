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
  type Range,
  Refusal,
  type Replacement,
  type TextFile,
} from "../../../core/api.ts";
import { formatRanges } from "../../../core/editing.ts";
import { editsOf } from "../parse/fault.ts";
import { type Language, languageOf } from "../parse/languages.ts";
import type { Seams } from "./commas.ts";
import type { Source } from "./declarations.ts";
import { keepDefinitions } from "./definitions.ts";
import { absenceIn, type Entry, listOf, Symbols } from "./symbols.ts";
import type { Declared, OutlineBounds } from "./types.ts";

const DECLARATIONS = new URL("./declarations.ts", import.meta.url);
const COMMAS = new URL("./commas.ts", import.meta.url);
/** What `edit` would take for something else than a name. */
const NO_NAME = /^(\W*\d|(L|lines?) ?\d|end$|symbol=|$)/i;

type Context = HookContext<OutlineBounds>;

interface Parsed {
  readonly language: Language;
  /** By the indexes that were looked for. */
  readonly symbols: Map<string, Promise<Symbols>>;
  readonly mend: Mend;
}

/** The places of one call share a document, so it is parsed once and mended once. */
const parsed = new WeakMap<Document, Parsed>();

export async function locate(place: string, file: TextFile, context: Context): Promise<Located | undefined> {
  const name = place.replace(/^\s*symbol=/, "").trim();
  const symbols = await symbolsOf(file, context, name);
  if (!symbols) return undefined;
  const { first, last, listed, heading } = theOne(symbols, name, context.bounds.candidates);
  return {
    lines: [first, last],
    mend: heading ? keepDefinitions : listed ? parsed.get(file.document)!.mend : undefined,
  };
}

export async function outlineOf(file: TextFile, context: Context): Promise<Outline | undefined> {
  const symbols = await symbolsOf(file, context);
  const entries = symbols?.entries.map((entry): OutlineEntry => {
    const { path, first, last, parent, minor, line, comments, decorators, heading, element } = entry;
    const name = symbols.placeOf(entry);
    const place = NO_NAME.test(name) ? `symbol=${name}` : name;
    const facts = { parent, minor, line, comments, decorators, heading, element };
    return { name: path.at(-1)!, place, lines: [first, last], ...facts };
  });
  return entries && { entries };
}

function symbolsOf(file: TextFile, { bounds, compute }: Context, name = ""): Promise<Symbols> | undefined {
  const { document, path, realPath } = file;
  const language = languageOf(path) ?? languageOf(realPath, document.text);
  if (!language) return undefined;
  if (parsed.get(document)?.language !== language) {
    const mend: Mend = (change, context) => mendCommas(language, change, context!.compute);
    parsed.set(document, { language, symbols: new Map(), mend });
  }
  const { symbols } = parsed.get(document)!;
  const toward = language === "json" ? (name.match(/\b\d+\b/g) ?? []).join() : "";
  if (!symbols.has(toward)) {
    const source: Source = { language, text: document.text, depth: bounds.depth, toward };
    const found = compute<Declared>(DECLARATIONS, source).then((declared) => new Symbols(declared));
    symbols.set(toward, found);
    found.catch(() => symbols.delete(toward));
  }
  return symbols.get(toward);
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

const linesOf = ({ first, last }: Entry): Range => [first, last];
const placeOf = (entry: Entry): string => `"${formatRanges([linesOf(entry)])}"`;

function theOne(symbols: Symbols, name: string, maxCandidates: number): Entry {
  const quoted = JSON.stringify(clip(name, 80));
  const choice = (code: string, problem: string, entries: readonly Entry[]): Refusal => {
    // Lines that hold other code, or may, must be read before they are sent, so they are not offered as a place.
    const rowOf = (entry: Entry): string =>
      entry.obstacle
        ? `${symbols.nameOf(entry)}, at line ${entry.line ?? entry.first}: read it first`
        : `${placeOf(entry)} ${symbols.nameOf(entry)}`;
    const offers = entries.slice(0, maxCandidates).flatMap((entry) => (entry.obstacle ? [] : [linesOf(entry)]));
    return new Refusal(code, `${quoted} ${problem}:\n${listOf(entries, maxCandidates, rowOf)}`, { offers });
  };

  const matches = symbols.matching(name, "exact");
  if (matches.length > 1)
    throw choice("ambiguous", `names ${matches.length} declarations. Send the place of one`, matches);
  const [match] = matches;
  if (match?.obstacle) throw obstacleOf(match, quoted);
  if (match) return match;

  const absence = absenceIn(symbols);
  const inOtherCase = symbols.matching(name, "case");
  if (inOtherCase.length > 0) throw choice("near", `${absence}. Close to it`, inOtherCase);
  const loose = symbols.matching(name);
  const close = loose.length > 0 ? loose : symbols.similar(name);
  if (close.length > 0) throw choice("absent", `${absence}. Close to it`, close);
  throw new Refusal("absent", `${quoted} ${absence}. Send lines such as "12-20", or read the selector outline.`);
}

function obstacleOf(entry: Entry, quoted: string): Refusal {
  const lines = placeOf(entry);
  const problem = {
    shared: `shares a line or statement with other code. Send oldText, or the lines ${lines} to take all of it.`,
    split: `is lines ${lines} and more tables further down. Send the lines of each.`,
    doubt: `may be lines ${lines}, but a syntax error puts that in doubt. Read them, and send lines.`,
  }[entry.obstacle!];
  return new Refusal("ambiguous", `${quoted} ${problem}`, {
    offers: entry.obstacle === "doubt" ? [] : [linesOf(entry)],
  });
}
