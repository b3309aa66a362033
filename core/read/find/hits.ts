import { VIEW } from "../../address/selector.ts";
import type { OutlineEntry } from "../../contract/places.ts";
import { clip } from "../../messages/words.ts";
import { formatRanges, mergeRanges, type Range } from "../../text/ranges.ts";
import { type Hit, LineSearch, type Row } from "./line-search.ts";
import { patternOf, type Style } from "./phrase.ts";
import { Skips } from "./skips.ts";

/** Extracted text, as it is searched and cached. `part` is its whole selector. */
export type Passage = { readonly part: string } & (
  | {
      readonly text: string;
      /** The number of its first line, if its lines have numbers. */
      readonly line?: number;
      /** Its lines are those of a view. See `Selector.inView`. */
      readonly inView?: boolean;
      /** `typeset` if absent. */
      readonly style?: Style;
      /** The next passage goes on where this one ends. */
      readonly continues?: boolean;
    }
  | { readonly skipped: string }
);

/** The hits that are shown from one stretch of text. */
interface Group {
  readonly part: string;
  /** Each row has its number, or each run of rows is headed by the `ranges` that show it. */
  readonly numbers?: "rows" | "ranges";
  readonly hits: Hit[];
}

export interface HitList {
  readonly rows: readonly string[];
  /** The lines shown whole. */
  readonly seen: [number, number][];
  /** The first and last lines of the declarations that it names. */
  readonly cited: readonly Range[];
}

const MAX_UNSHOWN = 2_000;

/** Names what a line is part of. */
export type HolderOf = (line: number) => Pick<OutlineEntry, "place" | "lines"> | undefined;

/** Counts the hits in passages, and keeps one answer's worth of them, starting at hit number `first`. */
export class Hits {
  total = 0;
  /** The bytes that each hit to be shown takes. */
  readonly sizes: number[] = [];
  /** The lines of the first hits that had no room. */
  readonly unshown: number[] = [];
  readonly skips = new Skips();
  /** Only hits that start on these lines count. */
  lines: readonly Range[] | undefined;
  readonly first: number;
  private readonly bytes: number;
  private readonly patterns: Record<Style, RegExp>;
  private readonly groups: Group[] = [];
  private room: number;
  private open: { readonly part: string; readonly search: LineSearch } | undefined;

  constructor(phrase: string, first: number, bytes: number) {
    this.patterns = {
      plain: patternOf(phrase, "plain"),
      typeset: patternOf(phrase, "typeset"),
      markdown: patternOf(phrase, "markdown"),
    };
    this.first = first;
    this.bytes = bytes;
    this.room = bytes;
  }

  get shown(): number {
    return this.sizes.length;
  }

  /** The line that an unfinished text has been searched to. */
  get line(): number {
    return this.open?.search.line ?? 0;
  }

  take(passage: Passage): void {
    const { part } = passage;
    if (this.open?.part !== part || "skipped" in passage) this.end();
    if ("skipped" in passage) {
      this.skips.add(passage.skipped, part);
      return;
    }
    const { text, line, inView, style, continues } = passage;
    const numbers = line === undefined ? undefined : inView ? "ranges" : "rows";
    const search = this.open?.search ?? this.searchFor({ part, numbers, hits: [] }, line, style);
    search.write(text, !continues);
    this.open = continues ? { part, search } : undefined;
  }

  /** Searches what is left of a text that broke off. */
  end(): void {
    this.open?.search.write("", true);
    this.open = undefined;
  }

  /** With context if that fits too. Hits in the part `top` need no heading when they come first. */
  list(top: string, holderOf: HolderOf): HitList {
    const full = layOut(this.groups, top, true, holderOf);
    return Buffer.byteLength(full.rows.join("\n")) <= this.bytes ? full : layOut(this.groups, top, false, holderOf);
  }

  /** Drops all but the first hits, and lists those with no context. */
  listFirst(count: number, top: string, holderOf: HolderOf): HitList {
    this.sizes.splice(count);
    let left = count;
    const groups = this.groups.map((group) => {
      const hits = group.hits.slice(0, left);
      left -= hits.length;
      return { ...group, hits };
    });
    return layOut(
      groups.filter(({ hits }) => hits.length > 0),
      top,
      false,
      holderOf,
    );
  }

  private searchFor(group: Group, firstLine = 1, style: Style = "typeset"): LineSearch {
    return new LineSearch(this.patterns[style], firstLine, (line, describe) => {
      if (this.lines && !this.lines.some(([first, last]) => first <= line && line <= last)) return;
      if (++this.total < this.first) return;
      if (this.room <= 0) return void (this.unshown.length < MAX_UNSHOWN && this.unshown.push(line));
      const hit = describe();
      const isRanged = group.numbers === "ranges";
      const heading =
        isRanged || group.hits.length === 0 ? [headingOf(group.part, isRanged ? [line, line] : undefined)] : [];
      const size = Buffer.byteLength([...heading, ...hit.rows.map((row) => format(row, true))].join("\n")) + 1;
      this.room -= size;
      if (this.room < 0 && this.shown > 0) return void this.unshown.push(line);
      if (group.hits.push(hit) === 1) this.groups.push(group);
      this.sizes.push(size);
    });
  }
}

function layOut(groups: readonly Group[], top: string, withContext: boolean, holderOf: HolderOf): HitList {
  let holder: ReturnType<HolderOf>;
  let isInside = false;
  const cited: Range[] = [];
  const lines: string[] = [];
  const seen: Range[] = [];
  for (const [index, { part, numbers, hits }] of groups.entries()) {
    if (numbers !== "ranges" && part !== (groups[index - 1]?.part ?? top)) lines.push(headingOf(part));
    const found = hits.flatMap((hit) => hit.rows);
    const taken = new Set(found.map((row) => row.line));
    // A line of context may lie in a declaration that has no hit.
    const holders = new Set(found.map((row) => holderOf(row.line)));
    const context = withContext ? hits.flatMap((hit) => hit.context) : [];
    const rows = [...found, ...context.filter(({ line }) => !taken.has(line) && taken.add(line))];
    const runs = mergeRanges(rows.map(({ line }) => [line, line]));
    for (const [at, row] of rows.sort((one, other) => one.line - other.line).entries()) {
      const run = row.line === runs[0]?.[0] ? runs.shift() : undefined;
      if (run && numbers === "ranges") lines.push(headingOf(part, run));
      if (run && !numbers && at > 0) lines.push("…");
      const previous = holder;
      holder = holderOf(row.line);
      if (holder && holder !== previous && holders.has(holder)) {
        lines.push(`[in ${clip(holder.place, 80)} ${formatRanges([holder.lines])}]`);
        cited.push(...holder.lines.map((line): Range => [line, line]));
        isInside = true;
      } else if (isInside && !holder && found.includes(row)) {
        lines.push("[top level]");
        isInside = false;
      }
      lines.push(format(row, numbers === "rows"));
      if (row.column === 1 && !row.cut) seen.push([row.line, row.line]);
    }
  }
  return { rows: lines, seen: mergeRanges(seen).map(([first, last]) => [first, last]), cited: mergeRanges(cited) };
}

function headingOf(part: string, lines?: Range): string {
  const name = /[\p{Cc}"\\\]]|^\s|\s$/u.test(part) ? JSON.stringify(part) : part;
  if (lines) return `[selector ${name || VIEW}, ranges ${formatRanges([lines])}]`;
  return part ? `[selector ${name}]` : "[no selector]";
}

function format({ line, column, text, cut }: Row, numbered: boolean): string {
  const start = numbered ? `${line}${column > 1 ? `@${column}` : ""}:` : column > 1 ? "…" : "";
  return `${start}${text.toWellFormed()}${cut ? "…" : ""}`;
}
