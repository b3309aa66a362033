import { clip, type Range } from "../../../core/api.ts";
import type { Declaration, Declared } from "./types.ts";

/** Longer names are cut, in the outline and in selectors alike. */
export const NAME_LENGTH = 200;

interface Entry extends Declaration {
  /** The whole path in one spelling. Overloads, accessor pairs and a type's `impl` blocks share one. */
  readonly key: string;
}

/** Each language's way to qualify a name comes to a dot. */
function spelling(name: string): string {
  return name.replace(/(?:->|[.:#\\])+/g, ".").replace(/`|^\./g, "");
}

/** A title can be a whole paragraph, which each declaration under it would repeat. */
function shortened(name: string): string {
  return clip(name, NAME_LENGTH);
}

/** The lines of the declarations that `name` stands for. Throws the selectors to try if there are none, or a choice. */
export function findSymbol({ declarations, unparsed }: Declared, name: string, maxCandidates: number): Range[] {
  const entries = declarations.map((entry) => ({ ...entry, key: spelling(entry.path.map(shortened).join(".")) }));
  const matches = matching(entries, name.trim());
  const choices = distinct(matches);
  if (choices.length === 1) return matches.map(({ first, last }) => [first, last]);

  const candidates = choices.length > 0 ? choices : distinct(similar(entries, name));
  const absence = unparsed ? `was not found, but lines ${unparsed} did not parse` : "is not declared here";
  const problem = `${JSON.stringify(clip(name, 80))} ${choices.length > 0 ? "is ambiguous" : absence}.`;
  if (candidates.length === 0) throw new Error(`${problem} The selector outline lists what is.`);
  const rows = candidates
    .slice(0, maxCandidates)
    .map((entry) => `symbol=${selectorFor(entry, entries)} (${entry.first}-${entry.last})`);
  if (candidates.length > rows.length) rows.push(`and ${candidates.length - rows.length} more: see outline`);
  throw new Error([`${problem} ${choices.length > 0 ? "Select one of" : "Close to it"}:`, ...rows].join("\n"));
}

/** The strictest reading of the name that finds anything wins, so that every declaration can be reached. */
function matching(entries: readonly Entry[], name: string): Entry[] {
  const [wanted, bare] = [spelling(name), spelling(name.replace(/\([^()]*\)$/, "").replace(/[(*)]/g, ""))];
  const endsIn = (key: string, tail: string): boolean => key === tail || key.endsWith(`.${tail}`);
  // PHP spells a property both with and without its `$`.
  const loosely = (text: string): string => text.toLowerCase().replace(/\$(?=\w)/g, "");
  const readings: ((entry: Entry) => boolean)[] = [
    ({ key }) => key === wanted,
    ({ key }) => endsIn(key, wanted),
    ({ key }) => key === bare,
    ({ key, label }) => label === name || endsIn(key, bare),
    ({ key }) => endsIn(loosely(key), loosely(bare)),
  ];
  for (const reading of readings) {
    const found = entries.filter(reading);
    // A class's name means the class, not its constructor.
    const keys = new Set(found.map(({ key }) => key));
    if (found.length > 0) return found.filter(({ key }) => !keys.has(key.slice(0, Math.max(0, key.lastIndexOf(".")))));
  }
  return [];
}

function distinct(entries: readonly Entry[]): Entry[] {
  const seen = new Set<string>();
  return entries.filter(({ key }) => !seen.has(key) && seen.add(key));
}

/** The shortest end of the path that finds this entry and no other. */
function selectorFor({ path, key }: Entry, entries: readonly Entry[]): string {
  for (let from = path.length - 1; ; from--) {
    // Core would take a trailing `:30` for a line.
    const name = path
      .slice(from)
      .map(shortened)
      .join(".")
      .replace(/:(?=\d)/g, ".");
    if (from === 0 || matching(entries, name).every((entry) => entry.key === key)) return name;
  }
}

/** Those whose own name shares many letter pairs with the end of the one asked for, best first. */
function similar(entries: readonly Entry[], name: string): Entry[] {
  const ends = (text: string): Set<string>[] => [text, text.slice(text.lastIndexOf(".") + 1)].map(pairsOf);
  const wanted = ends(spelling(shortened(name)));
  const scoreOf = ({ path }: Entry): number =>
    Math.max(...ends(spelling(shortened(path.at(-1)!))).map((pairs, index) => overlap(pairs, wanted[index]!)));
  return entries
    .map((entry) => ({ entry, score: scoreOf(entry) }))
    .filter(({ score }) => score >= 0.4)
    .sort((a, b) => b.score - a.score)
    .map(({ entry }) => entry);
}

function pairsOf(text: string): Set<string> {
  const padded = ` ${text.toLowerCase()} `;
  return new Set(Array.from({ length: padded.length - 1 }, (_, index) => padded.slice(index, index + 2)));
}

function overlap(a: Set<string>, b: Set<string>): number {
  return (2 * [...a].filter((pair) => b.has(pair)).length) / (a.size + b.size);
}
