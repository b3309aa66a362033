import { clip } from "../../../core/api.ts";
import type { Declaration, Declared } from "./types.ts";

/** Longer names are cut, in the outline and in selectors alike. */
export const NAME_LENGTH = 200;

export interface Entry extends Declaration {
  /** The whole path in one spelling. Overloads, accessor pairs and a type's `impl` blocks share one. */
  readonly key: string;
}

type Reading = (entry: Entry) => boolean;

/** A title can be a whole paragraph, which each declaration under it would repeat. */
const joined = (path: readonly string[]): string => path.map((name) => clip(name, NAME_LENGTH)).join(".");
/** PHP spells a property both with and without its `$`. */
const loosely = (text: string): string => text.toLowerCase().replace(/\$(?=\w)/g, "");

/** A file's declarations, by name. */
export class Symbols {
  readonly unparsed: string | undefined;
  private readonly literal: boolean;
  readonly entries: readonly Entry[];

  constructor({ declarations, unparsed, literal = false }: Declared) {
    this.unparsed = unparsed;
    this.literal = literal;
    this.entries = declarations.map((entry) => ({ ...entry, key: this.spelling(joined(entry.path)) }));
  }

  /** The strictest reading of the name that finds anything wins, so that every declaration can be reached. */
  matching(name: string, { exact = false } = {}): Entry[] {
    const wanted = this.spelling(name);
    const bare = this.literal
      ? name.replace(/\[(\d+)\]/g, ".$1").replace(/^\.(?=\d)/, "")
      : this.spelling(name.replace(exact ? /\(\)$/ : /\([^()]*\)$/, "").replace(/[(*)]/g, ""));
    const readings: Reading[] = [
      ({ key }) => key === wanted,
      (entry) => this.endsIn(entry, wanted),
      ({ key }) => key === bare,
      (entry) => entry.label === name || this.endsIn(entry, bare),
    ];
    if (!exact) readings.push(({ key }) => `.${loosely(key)}`.endsWith(`.${loosely(bare)}`));
    for (const reading of readings) {
      const found = this.entries.filter(reading);
      if (found.length === 0) continue;
      // A class's name means the class, not its constructor.
      const keys = new Set(this.literal ? [] : found.map(({ key }) => key));
      return found.filter(({ key }) => !keys.has(key.slice(0, Math.max(0, key.lastIndexOf(".")))));
    }
    return [];
  }

  /** The shortest end of the path that finds this entry's name and no other. */
  nameOf({ path, key }: Entry): string {
    for (let from = path.length - 1; ; from--) {
      // Core would take a trailing `:30` for a line.
      const name = this.literal ? joined(path.slice(from)) : joined(path.slice(from)).replace(/:(?=\d)/g, ".");
      if (from === 0 || (/^\D/.test(name) && this.matching(name).every((entry) => entry.key === key))) return name;
    }
  }

  /** Those whose own name shares many letter pairs with the end of the one asked for, best first. */
  similar(name: string): Entry[] {
    const ends = (text: string): Set<string>[] => [text, text.slice(text.lastIndexOf(".") + 1)].map(pairsOf);
    const wanted = ends(this.spelling(joined([name])));
    const scoreOf = ({ path }: Entry): number =>
      Math.max(...ends(this.spelling(joined(path.slice(-1)))).map((pairs, index) => overlap(pairs, wanted[index]!)));
    return this.entries
      .map((entry) => ({ entry, score: scoreOf(entry) }))
      .filter(({ score }) => score >= 0.4)
      .sort((a, b) => b.score - a.score)
      .map(({ entry }) => entry);
  }

  /** Each language's way to qualify a name comes to a dot. */
  private spelling(name: string): string {
    return this.literal ? name : name.replace(/(?:->|[.:#\\])+/g, ".").replace(/`|^\./g, "");
  }

  private endsIn({ key, path }: Entry, tail: string): boolean {
    if (key !== tail && !key.endsWith(`.${tail}`)) return false;
    // The key `lodash.merge` does not end in the name `merge`.
    return !this.literal || path.some((_, from) => joined(path.slice(from)) === tail);
  }
}

/** A row for each of the first `max` entries. */
export function listOf(entries: readonly Entry[], max: number, rowOf: (entry: Entry) => string): string {
  const rows = entries.slice(0, max).map(rowOf);
  if (entries.length > max) rows.push(`and ${entries.length - max} more: see outline`);
  return rows.join("\n");
}

export function absenceIn({ unparsed }: Symbols): string {
  if (!unparsed) return "is not declared here";
  return `was not found, but ${unparsed.includes("-") ? "lines" : "line"} ${unparsed} did not parse`;
}

function pairsOf(text: string): Set<string> {
  const padded = ` ${text.toLowerCase()} `;
  return new Set(Array.from({ length: padded.length - 1 }, (_, index) => padded.slice(index, index + 2)));
}

function overlap(a: Set<string>, b: Set<string>): number {
  return (2 * [...a].filter((pair) => b.has(pair)).length) / (a.size + b.size);
}
