// The lines that `read` shows for a name or a position. It is lenient, as a wrong guess here harms nothing.
import { clip, type Range } from "../../../core/api.ts";
import { absenceIn, type Entry, listOf, type Symbols } from "./symbols.ts";
import type { Declaration, OutlineBounds } from "./types.ts";

/** The lines of one name, or of several with commas between. Throws the selectors to try if one is unknown, or a choice. */
export function linesOfNames(symbols: Symbols, names: string, maxCandidates: number): Range[] {
  // A title or a CSS selector may hold commas of its own.
  const split =
    symbols.matching(names.trim()).length > 0 ? [] : names.split(/,(?![^(]*\))/).filter((name) => name.trim());
  return (split.length > 1 ? split : [names]).flatMap((name) =>
    linesOfName(symbols, name.replace(/^\s*symbol=/, "").trim(), maxCandidates),
  );
}

function linesOfName(symbols: Symbols, name: string, maxCandidates: number): Range[] {
  const matches = symbols.matching(name);
  const choices = distinct(matches);
  if (choices.length === 1) return matches.map(({ first, last }) => [first, last]);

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

/** The innermost declaration that holds a line, or else the lines on each side of it. */
export function linesAround(declarations: readonly Declaration[], line: number, bounds: OutlineBounds): Range {
  const holder = declarations.findLast(({ first, last, minor }) => !minor && first <= line && line <= last);
  if (holder && holder.last - holder.first < bounds.wholeLines) return [holder.first, holder.last];
  return [Math.max(1, line - bounds.around), line + bounds.around];
}
