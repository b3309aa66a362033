// The ways to say one change as edits of whole lines, before their places are put into numbers or words.
import { lengthOf, type Range } from "../../../core/text/ranges.ts";
import { diff, type Splice } from "../../offline/diff.ts";
import { tokensOf } from "../../offline/tokens.ts";
import type { Version } from "../knowledge.ts";

/** A model would type a shorter block again rather than point at it. */
const MIN_CHARACTERS = { inPlace: 80, elsewhere: 300 };

/** About what one more item of `edits` takes. */
const EDIT_TOKENS = 10;

/** Lines of a file, shifted by some levels. */
export interface Block {
  readonly version: Version;
  readonly range: Range;
  readonly indent: number;
}

/** One item of `edits`. An empty range is the boundary above its first line. */
export interface Piece {
  readonly range: Range;
  readonly newLines?: readonly string[];
  readonly indent?: number;
  readonly copy?: Block;
}

/** Each hunk typed out. Neighbours are joined where the lines between them cost less than another edit. */
export function typedPieces({ lines }: Version, change: Splice): Piece[] {
  const above = change.startLine - 1;
  const pieces: Piece[] = [];
  for (const hunk of diff(lines.slice(above, above + change.deleteCount), [...change.newLines])) {
    const range: Range = [above + hunk.startLine, above + hunk.startLine + hunk.deleteCount - 1];
    const last = pieces.at(-1);
    const between = last ? lines.slice(last.range[1], range[0] - 1) : [];
    if (!last || tokensOf(between.join("\n")) > EDIT_TOKENS) pieces.push({ range, newLines: hunk.newLines });
    else
      pieces.splice(-1, 1, {
        range: [last.range[0], range[1]],
        newLines: [...last.newLines!, ...between, ...hunk.newLines],
      });
  }
  return pieces;
}

/** With `indent` for the blocks that stay, and `copy` for those that `sources` hold and `canName` allows. */
export function carriedPieces(
  version: Version,
  { startLine, deleteCount, newLines }: Splice,
  sources: readonly Version[],
  canName: (block: Block) => boolean,
): Piece[] {
  const pieces: Piece[] = [];
  let [next, typed] = [startLine, [] as string[]];
  let arrivals: Piece[] = [];
  const endTyping = (): void => {
    if (typed.length > 0) arrivals.push({ range: [next, next - 1], newLines: typed });
    typed = [];
  };
  /** Puts the arrivals in place of the old lines above `line`. */
  const replaceUpTo = (line: number): void => {
    endTyping();
    const range: Range = [next, line - 1];
    const last = arrivals.at(-1)?.newLines && lengthOf(range) > 0 ? arrivals.pop() : undefined;
    pieces.push(...arrivals, ...(lengthOf(range) > 0 ? [{ range, newLines: last?.newLines ?? [] }] : []));
    arrivals = [];
  };
  const end = startLine + deleteCount;
  for (let at = 0; at < newLines.length; ) {
    const rest = newLines.slice(at);
    const [kept] = blocksIn(version, [next, end - 1], rest, MIN_CHARACTERS.inPlace);
    const isOutside = ({ version: source, range }: Block): boolean =>
      source !== version || range[1] < startLine || range[0] >= end;
    const copies = kept
      ? []
      : sources.flatMap((source) => blocksIn(source, [1, source.lines.length], rest, MIN_CHARACTERS.elsewhere));
    const block = kept ?? longestFirst(copies).find((copy) => isOutside(copy) && canName(copy));
    if (kept) {
      replaceUpTo(kept.range[0]);
      if (kept.indent) pieces.push({ range: kept.range, indent: kept.indent });
      next = kept.range[1] + 1;
    } else if (block) {
      endTyping();
      arrivals.push({ range: [next, next - 1], copy: block });
    } else typed.push(newLines[at]!);
    at += block ? lengthOf(block.range) : 1;
  }
  replaceUpTo(end);
  return pieces;
}

const longestFirst = (blocks: Block[]): Block[] => blocks.sort((a, b) => lengthOf(b.range) - lengthOf(a.range));

const indexes = new WeakMap<Version, { readonly unit: string; readonly byText: Map<string, number[]> }>();

/** A level is the commonest step inwards from one line to the next. */
function indexOf(version: Version): NonNullable<ReturnType<typeof indexes.get>> {
  if (!indexes.has(version)) {
    const { lines } = version;
    const margins = lines.filter((line) => /^\s*[^\s*]/.test(line)).map((line) => /^[ \t]*/.exec(line)![0]);
    const steps = margins.map((margin, index) => margin.slice(margins[index - 1]?.length)).filter(Boolean);
    const unit = [...Map.groupBy(steps, String)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0] ?? "  ";
    indexes.set(version, { unit, byText: Map.groupBy(lines.keys(), (index) => lines[index]!.trim()) });
  }
  return indexes.get(version)!;
}

/** The blocks within these lines that `wanted` starts with, the longest first. */
function blocksIn(version: Version, [first, last]: Range, wanted: readonly string[], minCharacters: number): Block[] {
  const [{ unit, byText }, { lines }] = [indexOf(version), version];
  const starts = (wanted[0]!.trim() && byText.get(wanted[0]!.trim())) || [];
  const blocks = starts.flatMap((start): Block | [] => {
    if (start < first - 1) return [];
    const indent = Math.trunc((wanted[0]!.length - lines[start]!.length) / unit.length);
    const prefix = unit.repeat(Math.abs(indent));
    const fits = (old: string, now?: string): boolean =>
      old.trim() === "" ? old === now : indent > 0 ? prefix + old === now : old === prefix + now;
    let end = start;
    while (end < last && fits(lines[end]!, wanted[end - start])) end++;
    return lines.slice(start, end).join("\n").length >= minCharacters
      ? { version, range: [start + 1, end], indent }
      : [];
  });
  return longestFirst(blocks);
}
