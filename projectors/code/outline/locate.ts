// The lines that `edit` may take for a name. It is strict, as a wrong guess here destroys code.
import {
  type Change,
  type Compute,
  clip,
  type Document,
  type HookContext,
  type Located,
  type LocatedSpan,
  type Mend,
  type Named,
  type Outline,
  type OutlineEntry,
  type Range,
  Refusal,
  type Replacement,
  type Span,
  type TextFile,
} from "../../../core/api.ts";
import { formatRanges } from "../../../core/editing.ts";
import { type Language, languageOf } from "../parse/languages.ts";
import type { Seams } from "./commas.ts";
import { ALL } from "./data/keys.ts";
import { keepDefinitions } from "./definitions.ts";
import { keepBlankLines } from "./kept-scalars.ts";
import { parseOnce } from "./parsed.ts";
import { absenceIn, type Entry, listOf, type Symbols } from "./symbols.ts";
import type { OutlineBounds } from "./types.ts";

const COMMAS = new URL("./commas.ts", import.meta.url);
/** The outline of a longer JSON leaves out the elements that lie within a line. */
const LISTED_CHARACTERS = 1 << 20;
const JSON_KEY = /^\s*"(?:[^"\\\n]|\\.)*"\s*:\s*/;
/** The text before a value, and what shows that new text is more than a value. */
const KEYS: Partial<Record<Language, readonly [key: RegExp, member: RegExp]>> = {
  json: [JSON_KEY, new RegExp(`${JSON_KEY.source}|^\\s*/[/*]`)],
  yaml: [/^[^\n]*?:[ \t]+(?=[^\s#])/, /^\s*(#|-\s|[^\s"'[{].*:(\s|$)|("[^"]*"|'[^']*'):)|\S\s*\n\s*\S/],
  toml: [/^[ \t]*[\w."' -]+=[ \t]*/, /^\s*(#|[\w.-]+\s*=|("[^"]*"|'[^']*')[\w."' -]*=|\[.*\]\s*\n\s*\S)/],
};

type Context = HookContext<OutlineBounds>;

/** The places of one file share their repair, so that it runs once. */
const commaMends = new Map<Language, Mend>();

export async function locate(place: string, file: TextFile, context: Context): Promise<Located | undefined> {
  const name = place.replace(/^\s*symbol=/, "").trim();
  const symbols = await symbolsOf(file, context, name);
  if (!symbols) return undefined;
  const entry = theOne(symbols, name, context.bounds.candidates);
  const { span, element } = entry;
  const language = languageOfFile(file)!;
  const { document } = file;
  const start = span?.[0] ?? document.offsetOf(entry.line ?? entry.first);
  const [keyPattern, pattern] = (!element && KEYS[language]) || [];
  const key = keyPattern?.exec(document.text.slice(start, start + 2_000))?.[0];
  const item = symbols.itemOf(name, entry);
  const named: Named = {
    ...entryOf(entry, symbols),
    depth: entry.path.length - 1,
    item: item && { lines: linesOf(item), span: item.span },
    key: key && pattern ? { text: key, pattern } : undefined,
  };
  const mend = mendOf(entry, language);
  if (!span) return { lines: named.lines, mend, named };
  return { span, ...separatorsOf(span, document, language), mend, named };
}

/** A comma, spaced as the text around it is or, in YAML, a new line at the same column. */
function separatorsOf(
  [from, to]: Span,
  document: Document,
  language: Language,
): Pick<LocatedSpan, "withSeparator" | "separator"> {
  const { text } = document;
  const newLine = `\n${" ".repeat(language === "yaml" ? from - document.offsetOf(document.lineAt(from)) : 0)}`;
  const pattern = language === "yaml" ? new RegExp(`^${newLine}(?=[^\\s#])`) : /^[ \t]*,[ \t]*/;
  const following = pattern.exec(text.slice(to, to + 300))?.[0] ?? "";
  const isSpaced = following ? following.endsWith(" ") : text[from - 1] === " ";
  return {
    withSeparator: [from, to + following.length],
    separator: language === "yaml" ? newLine : isSpaced ? ", " : ",",
  };
}

export async function outlineOf(file: TextFile, context: Context): Promise<Outline | undefined> {
  const symbols = await symbolsOf(file, context);
  return (
    symbols && {
      entries: symbols.entries.map((entry) => entryOf(entry, symbols)),
      isPartial: Boolean(symbols.unparsed),
    }
  );
}

function entryOf(entry: Entry, symbols: Symbols): OutlineEntry {
  const { path, first, last, key, label, obstacle, listed, ...facts } = entry;
  return { name: path.at(-1)!, place: symbols.placeOf(entry), lines: [first, last], ...facts };
}

function languageOfFile({ path, realPath, document }: TextFile): Language | undefined {
  return languageOf(path) ?? languageOf(realPath, document.text);
}

function symbolsOf(file: TextFile, { bounds, compute }: Context, name = ""): Promise<Symbols> | undefined {
  const [language, { text }] = [languageOfFile(file), file.document];
  const toward = language !== "json" || text.length <= LISTED_CHARACTERS ? ALL : (name.match(/\b\d+\b/g) ?? []).join();
  return language && parseOnce(file, { language, text, depth: bounds.depth, toward }, compute);
}

function mendOf({ listed, heading }: Entry, language: Language): Mend | undefined {
  if (!listed) return heading ? keepDefinitions : language === "yaml" ? keepBlankLines : undefined;
  if (!commaMends.has(language))
    commaMends.set(language, (change, context) => withCommas(language, change, context!.compute));
  return commaMends.get(language);
}

async function withCommas(language: Language, change: Change, compute: Compute): Promise<Change> {
  const { before, after } = change;
  const changed = change.ranges().map(({ added }) => [after.offsetOf(added[0]), after.offsetOf(added[1] + 1)] as const);
  const seams: Seams = { language, before: before.text, after: after.text, changed };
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
      entry.span
        ? JSON.stringify(symbols.placeOf(entry))
        : entry.obstacle
          ? `${symbols.nameOf(entry)}, at line ${entry.line ?? entry.first}: read it first`
          : `${placeOf(entry)} ${symbols.nameOf(entry)}`;
    const offers = entries.slice(0, maxCandidates).flatMap((entry) => (entry.obstacle ? [] : [linesOf(entry)]));
    return new Refusal(code, `${quoted} ${problem}:\n${listOf(entries, maxCandidates, rowOf)}`, { offers });
  };

  const matches = symbols.matching(name, "exact");
  if (matches.length > 1)
    throw choice("ambiguous", `names ${matches.length} declarations. Send the place of one`, matches);
  const [match] = matches;
  if (match?.obstacle && !(match.span && match.obstacle === "shared"))
    throw obstacleOf(match, quoted, symbols.itemOf(name, match) !== undefined);
  if (match) return match;

  const absence = absenceIn(symbols);
  const inOtherCase = symbols.matching(name, "case");
  if (inOtherCase.length > 0) throw choice("near", `${absence}. Close to it`, inOtherCase);
  const loose = symbols.matching(name);
  const close = loose.length > 0 ? loose : symbols.similar(name);
  if (close.length > 0) throw choice("absent", `${absence}. Close to it`, close);
  throw new Refusal("absent", `${quoted} ${absence}. Send lines such as "12-20", or read the selector outline.`);
}

function obstacleOf(entry: Entry, quoted: string, isByPosition: boolean): Refusal {
  // Lines that an index picked may not be the item that was meant.
  if (isByPosition && entry.obstacle === "shared")
    return new Refusal(
      "ambiguous",
      `${quoted} shares a line with other code. Send oldText, or read it and send lines.`,
    );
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
