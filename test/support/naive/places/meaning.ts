// What a request means for the files as they now are.
import { applyCuts, bytesOf, type Cut, type Line, saved, type Text } from "../naive.ts";
import type { Sheet } from "./sheet.ts";
import type { Request, Span, Wish } from "./wish.ts";

/** A cut whose new lines may be old ones, moved or reworded. */
interface Piece extends Cut {
  readonly ids: readonly (number | undefined)[];
}

interface Match {
  readonly index: number;
  readonly column: number;
  readonly wish: Wish;
}

export interface Meaning {
  readonly after: ReadonlyMap<Sheet, Text>;
  /** Of each of these lists of lines, the model must have seen one. */
  readonly needed: readonly (readonly string[])[];
  /** Each new line's text, and the old line that the model must know to know it. */
  readonly learnt: readonly (readonly [text: string, from?: string])[];
}

class Meaningless extends Error {}

function insist(condition: unknown): asserts condition {
  if (!condition) throw new Meaningless();
}

/** Undefined if no result would be right, so that the call must be refused. */
export function meaningOf(request: Request): Meaning | undefined {
  const reader = new Reader(request);
  try {
    for (const wish of request.wishes) {
      const targets = wish.targets.filter(({ live }) => !wish.glob || matchesOf(wish, live).length > 0);
      insist(targets.length > 0);
      for (const sheet of targets) reader.take(wish, sheet);
    }
    return { ...reader, after: new Map([...reader.drafts.keys()].map((sheet) => [sheet, reader.finish(sheet)])) };
  } catch (error) {
    if (error instanceof Meaningless) return undefined;
    throw error;
  }
}

class Reader {
  readonly drafts = new Map<Sheet, { pieces: Piece[]; matches: Match[] }>();
  readonly needed: string[][] = [];
  readonly learnt: [string, string?][] = [];
  private readonly stances: Request["stances"];

  constructor({ stances }: Request) {
    this.stances = stances;
  }

  take(wish: Wish, sheet: Sheet): void {
    const { side, span } = wish;
    const { lines } = sheet.live;
    insist(sheet.exists || (side === "after" && !span));
    const [first, last] = span ? this.find(span, side !== "at" || Boolean(wish.oldText)) : [0, lines.length - 1];
    if (wish.oldText) this.search(wish, sheet, first, last);
    else this.place(wish, sheet, first, last);
  }

  private place(
    { side, span, typed, carry, source, indent = 0 }: Wish,
    sheet: Sheet,
    first: number,
    last: number,
  ): void {
    const { lines } = sheet.live;
    const [from, to] = source ? this.find(source) : [first, last];
    const cargo = typed ? [] : (source?.sheet ?? sheet).live.lines.slice(from, to + 1);
    const texts = typed ?? cargo.map(({ text }) => shifted(text, indent));
    const ids = carry === "copy" || (source && source.sheet !== sheet) ? [] : cargo.map(({ id }) => id);
    if (typed) this.learnt.push(...typed.map((text): [string] => [text]));
    if (!typed && !(source ?? span)!.texts) this.needs([cargo[0]!, cargo.at(-1)!]);
    if (carry === "move") {
      insist(!(span && source!.sheet === sheet && from <= first && last <= to));
      this.draftOf(source!.sheet).pieces.push({ at: from, count: cargo.length, texts: [], ids: [] });
    }
    const at = side === "after" ? last + 1 : first;
    if (side !== "at" && span && !span.texts && lines.length > 0) {
      // A neighbour that was seen still vouches for the place if it has been rewritten since.
      const then = sheet.versions[this.stances.get(sheet)!.sighting.version]!.lines;
      const around = (all: readonly Line[], index: number) => all.slice(Math.max(0, index - 1), index + 1);
      this.needed.push([...around(lines, at), ...around(then, span.first + at - first)].map(({ text }) => text));
    }
    // A line's text is its own proof, and a run can be deleted unread.
    const isProven = span?.texts && (span.texts.length === 1 || typed?.length === 0);
    if (side === "at" && (typed || source) && !isProven) this.needs(lines.slice(first, last + 1));
    this.draftOf(sheet).pieces.push({ at, count: side === "at" ? last - first + 1 : 0, texts, ids });
  }

  finish(sheet: Sheet): Text {
    const { live } = sheet;
    const { pieces, matches } = this.draftOf(sheet);
    const reworded = [...Map.groupBy(matches, ({ index }) => index)].map(([at, found]) => this.reword(live, at, found));
    const sorted = [...pieces, ...reworded].sort((a, b) => a.at - b.at || a.count - b.count);
    insist(sorted.every(({ at, count }, index) => at + count <= (sorted[index + 1]?.at ?? Infinity)));

    const cuts = sorted.map((piece) => withoutRetyped(piece, live.lines));
    const after = applyCuts(live, cuts.toReversed());
    const lines = [...after.lines];
    let shift = 0;
    for (const { at, count, texts, ids } of cuts) {
      for (const offset of texts.keys()) {
        const index = at + shift + offset;
        // A line that is rewritten at its own number is still that line.
        const replaces = count === texts.length ? live.lines[at + offset]!.id : undefined;
        const id = ids[offset] ?? replaces;
        if (id && lines[index]) lines[index] = { ...lines[index], id, replaces };
      }
      shift += texts.length - count;
    }
    insist(bytesOf(after));
    return saved({ ...after, lines });
  }

  private find({ sheet, first, last, texts }: Span, partly = false): [number, number] {
    if (texts) {
      const from = lineWith(texts[0]!, sheet.live, 0, partly || texts.length > 1);
      return [from, texts.length > 1 ? lineWith(texts[1]!, sheet.live, from + 1, true) : from];
    }
    const { version } = this.stances.get(sheet)!.sighting;
    const { length } = sheet.versions[version]!.lines;
    // One past the last line is the place after it.
    const past = Number(first === length && length > 0);
    const [from, to] = [first, last].map((index) => (sheet.follow(index - past, version) ?? Number.NaN) + past) as [
      number,
      number,
    ];
    insist(from <= to);
    return [from, to];
  }

  private needs(lines: readonly Line[]): void {
    this.needed.push(...lines.map(({ text }) => [text]));
  }

  private search(wish: Wish, sheet: Sheet, first: number, last: number): void {
    const found = matchesOf(wish, sheet.live).filter(({ index }) => index >= first && index <= last);
    insist(wish.all ? found.length > 0 : found.length === 1);
    this.draftOf(sheet).matches.push(...found);
  }

  private reword({ lines }: Text, at: number, matches: readonly Match[]): Piece {
    const old = lines[at]!;
    insist(new Set(matches.map(({ column }) => column)).size === matches.length);
    let { text } = old;
    for (const { column, wish } of matches.toSorted((a, b) => b.column - a.column))
      text = text.slice(0, column) + wish.typed!.join("\n") + text.slice(column + wish.oldText!.length);
    const texts = text.split("\n");
    // The model wrote all of a line that held nothing but its `oldText`.
    const swept = matches.every(({ wish }) => wish.all && wish.oldText !== old.text.trim());
    this.learnt.push(...texts.map((text): [string, string?] => [text, swept ? old.text : undefined]));
    return { at, count: 1, texts, ids: texts.length === 1 ? [old.id] : [] };
  }

  private draftOf(sheet: Sheet): { pieces: Piece[]; matches: Match[] } {
    return this.drafts.get(sheet) ?? this.drafts.set(sheet, { pieces: [], matches: [] }).get(sheet)!;
  }
}

function matchesOf(wish: Wish, { lines }: Text): Match[] {
  const pattern = new RegExp(wish.all && !wish.anywhere ? `(?<![\\w$])${wish.oldText}(?![\\w$])` : wish.oldText!, "g");
  return lines.flatMap(({ text }, index) =>
    [...text.matchAll(pattern)].map((at) => ({ index, column: at.index, wish })),
  );
}

/** The one line, from index `top` on, that is this text. With `partly` it may only hold it, unless that is one word. */
function lineWith(wanted: string, { lines }: Text, top: number, partly: boolean): number {
  const where = (test: (text: string) => boolean): number[] =>
    [...lines.keys()].filter((index) => index >= top && test(lines[index]!.text));
  const whole = where((text) => text.trim() === wanted);
  const isName = /^[a-z_$][\w$]*$/.test(wanted);
  const found = whole.length > 0 || !partly || isName ? whole : where((text) => text.includes(wanted));
  // A run's end is in doubt if a nearer line holds it.
  insist(found.length === 1 && (top === 0 || where((text) => text.includes(wanted))[0] === found[0]));
  return found[0]!;
}

function shifted(text: string, levels: number): string {
  if (text === "" || levels >= 0) return text && "\t".repeat(levels) + text;
  insist(text.startsWith("\t".repeat(-levels)));
  return text.slice(-levels);
}

/** A line that is typed again as it stands, at the edge of a place, is the same line. */
function withoutRetyped(piece: Piece, lines: readonly Line[]): Piece {
  const { at, count, texts, ids } = piece;
  if (count === 0 || texts.length === 0 || ids[0] === lines[at]!.id) return piece;
  if (texts[0] === lines[at]!.text)
    return withoutRetyped({ at: at + 1, count: count - 1, texts: texts.slice(1), ids: ids.slice(1) }, lines);
  if (texts.at(-1) !== lines[at + count - 1]!.text) return piece;
  return withoutRetyped({ at, count: count - 1, texts: texts.slice(0, -1), ids: ids.slice(0, -1) }, lines);
}
