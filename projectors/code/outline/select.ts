// The lines that `read` shows for a name. It is lenient, as a wrong guess here harms nothing.
import { clip } from "../../../core/api.ts";
import { absenceIn, type Entry, listOf, type Symbols } from "./symbols.ts";

/**
 * What one name means, or several with commas between. Throws the selectors to try if one is unknown, or a choice.
 * A part that has no `symbol=` and is like no name was not meant for one.
 */
export function entriesNamed(symbols: Symbols, part: string, maxCandidates: number): Entry[] | undefined {
  const bare = (name: string): string => name.replace(/^\s*symbol=/, "").trim();
  // A title or a CSS selector may hold commas of its own.
  const isOne = symbols.matching(bare(part)).length > 0;
  const split = isOne
    ? []
    : part
        .split(/,(?![^(]*\))/)
        .map(bare)
        .filter(Boolean);
  const names = split.length > 0 ? split : [bare(part)];
  const isName = (name: string): boolean =>
    symbols.matching(name).length > 0 || (!name.includes("=") && symbols.similar(name).length > 0);
  if (!part.startsWith("symbol=") && !names.some(isName)) return undefined;
  return names.flatMap((name) => entriesOf(symbols, name, maxCandidates));
}

function entriesOf(symbols: Symbols, name: string, maxCandidates: number): Entry[] {
  const matches = symbols.matching(name);
  const choices = distinct(matches);
  if (choices.length === 1) return matches;

  const candidates = choices.length > 0 ? choices : distinct(symbols.similar(name));
  const problem = `${JSON.stringify(clip(name, 80))} ${choices.length > 0 ? "is ambiguous" : absenceIn(symbols)}.`;
  if (candidates.length === 0) throw new Error(`${problem} The selector outline lists what is.`);
  const rows = listOf(
    candidates,
    maxCandidates,
    (entry) => `symbol=${symbols.nameOf(entry)} (${entry.first}-${entry.last})`,
  );
  throw new Error(`${problem} ${choices.length > 0 ? "Select one of" : "Close to it"}:\n${rows}`);
}

function distinct(entries: readonly Entry[]): Entry[] {
  const seen = new Set<string>();
  return entries.filter(({ key }) => !seen.has(key) && seen.add(key));
}
