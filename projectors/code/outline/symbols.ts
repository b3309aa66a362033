import { clip } from "../../../core/api.ts";
import type { Declaration, Declared } from "./types.ts";

/** Longer names are cut, in the outline and in selectors alike. */
export const NAME_LENGTH = 200;

export interface Entry extends Declaration {
  /** The whole path in one spelling. Overloads, accessor pairs and a type's `impl` blocks share one. */
  readonly key: string;
  readonly parent?: number;
}

/** How far a name may be from the one that was declared. */
export type Leniency = "exact" | "case" | "loose";

/** What `edit` would take for something else than a name. */
const NO_NAME = /^(\W*\d|(L|lines?) ?\d|end$|symbol=|$)/i;

/** A title can be a whole paragraph, which each declaration under it would repeat. */
const joined = (path: readonly string[]): string => path.map((name) => clip(name, NAME_LENGTH)).join(".");
/** PHP spells a property both with and without its `$`. */
const folded = (text: string): string => text.toLowerCase().replace(/\$(?=\w)/g, "");
const spaced = (text: string): string => text.replace(/\s+/g, " ").trim();
const isFunction = ({ callable = false }: Entry): boolean => callable;

/** A file's declarations, by name. */
export class Symbols {
  readonly unparsed: string | undefined;
  readonly entries: readonly Entry[];
  private readonly literal: boolean;
  private readonly byKey: ReadonlyMap<string, Entry[]>;
  private byLabel: ReadonlyMap<string, Entry[]> | undefined;

  constructor({ declarations, unparsed, literal = false }: Declared) {
    this.unparsed = unparsed;
    this.literal = literal;
    const latest = new Map<string, number>();
    this.entries = declarations.map((entry, index) => {
      latest.set(entry.path.join("\n"), index);
      const parent = entry.path.length > 1 ? latest.get(entry.path.slice(0, -1).join("\n")) : undefined;
      return { ...entry, parent, key: this.spelling(joined(entry.path)) };
    });
    this.byKey = Map.groupBy(this.entries, ({ key }) => key);
  }

  /** The strictest lookup that finds anything wins, so that every declaration can be reached. */
  matching(name: string, leniency: Leniency = "loose"): Entry[] {
    const wanted = this.spelling(name);
    const bare = this.literal
      ? wanted.replace(/^\$?\.(?=\d)|^\$\./, "")
      : this.spelling(name.replace(leniency === "loose" ? /\([^()]*\)$/ : /\(\)$/, "").replace(/[(*)]/g, ""));
    const ordinal = ordinalIn(name);
    const label = spaced(name);
    const lookups = [
      () => this.byKey.get(wanted),
      () => ordinal && this.byKey.get(this.spelling(ordinal.name))?.slice(ordinal.index, ordinal.index + 1),
      () => this.entries.filter((entry) => this.endsIn(entry, wanted)),
      () => this.byKey.get(bare),
      () => this.entries.filter((entry) => spaced(entry.label) === label || this.endsIn(entry, bare)),
    ];
    const ending = `.${folded(bare)}`;
    if (leniency !== "exact") lookups.push(() => this.entries.filter(({ key }) => `.${folded(key)}`.endsWith(ending)));
    for (const lookup of lookups) {
      const found = lookup();
      if (found?.length) return this.literal ? found : preferred(found, name);
    }
    return [];
  }

  /** The shortest end of the path that finds this entry's name and no other. */
  nameOf({ path, key }: Entry): string {
    for (let from = path.length - 1; ; from--) {
      const name = this.written(path.slice(from));
      if (from === 0 || (/^\D/.test(name) && this.matching(name).every((entry) => entry.key === key))) return name;
    }
  }

  /** What a name that finds this entry picks by position: in a list, or among declarations of one name. */
  itemOf(name: string, entry: Entry): Entry | undefined {
    const numbers: readonly string[] = name.match(/\b\d+\b/g) ?? [];
    for (let at: Entry | undefined = entry; at; at = this.entries[at.parent ?? -1])
      if (at.element && numbers.includes(at.key.slice(at.key.lastIndexOf(".") + 1))) return at;
    const ordinal = ordinalIn(name);
    return ordinal && this.spelling(ordinal.name) === entry.key ? entry : undefined;
  }

  /** A name by which `edit` finds this entry and no other. */
  placeOf(entry: Entry): string {
    const name = this.wholeNameOf(entry);
    return NO_NAME.test(name) ? `symbol=${name}` : name;
  }

  private wholeNameOf(entry: Entry): string {
    let name = this.written(entry.path);
    if (this.literal && this.itemOf(name, entry)) name = name.replace(/\.(\d+)(?=\.|$)/g, "[$1]");
    const namesakes = this.byKey.get(entry.key)!;
    if (namesakes.length === 1) return name;
    if (isFunction(entry) && namesakes.find(isFunction) === namesakes.findLast(isFunction)) return `${name}()`;
    this.byLabel ??= Map.groupBy(this.entries, ({ label }) => label);
    const hasOwnLabel = !this.literal && entry.label.includes(" ") && this.byLabel.get(entry.label)!.length === 1;
    if (hasOwnLabel && !entry.heading) return entry.label;
    return `${name}#${namesakes.indexOf(entry) + 1}`;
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

  private written(path: readonly string[]): string {
    // Core would take a trailing `:30` for a line.
    return spaced(this.literal ? joined(path) : joined(path).replace(/:(?=\d)/g, "."));
  }

  /** Each language's way to qualify a name comes to a dot, and any white space to one space. */
  private spelling(name: string): string {
    if (this.literal) return spaced(name).replace(/\[(\d+)\]/g, ".$1");
    return spaced(name)
      .replaceAll("`", "")
      .replace(/(?:->|[.:#\\])+/g, ".")
      .replace(/^\./, "");
  }

  private endsIn({ key, path }: Entry, tail: string): boolean {
    if (key !== tail && !key.endsWith(`.${tail}`)) return false;
    // The key `lodash.merge` does not end in the name `merge`.
    return !this.literal || path.some((_, from) => this.spelling(joined(path.slice(from))) === tail);
  }
}

/** `add#2` is the second declaration that is called `add`. */
function ordinalIn(name: string): { name: string; index: number } | undefined {
  const match = /#([1-9]\d*)$/.exec(name);
  return match ? { name: name.slice(0, match.index), index: Number(match[1]) - 1 } : undefined;
}

/** A class's name means the class, not its constructor. `Pot::size` and `size()` mean a method, not a field. */
function preferred(found: readonly Entry[], name: string): Entry[] {
  const keys = new Set(found.map(({ key }) => key));
  const outer = found.filter(({ key }) => !keys.has(key.slice(0, Math.max(0, key.lastIndexOf(".")))));
  const meansFunction = /\)$|(::|#)[\w?!]+$/.test(name) && outer.some(isFunction);
  return meansFunction ? outer.filter(isFunction) : outer;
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
