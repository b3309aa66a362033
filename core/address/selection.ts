import { formatRanges, intersectRanges, mergeRanges, type Range } from "../text/ranges.ts";

/** The lines that a read asks for. The first of them starts at `column`, which is how a huge line is paged. */
export interface Selection {
  readonly ranges: readonly Range[];
  readonly column: number;
  /** Only this many lines at the end are meant. See `fromEnd`. */
  readonly tail?: number;
}

export const ALL_LINES: Selection = { ranges: [[1, Infinity]], column: 1 };

const ITEM = /^(\d{1,15})(?:@(\d{1,15}))?(?: ?(-) ?(\d{1,15})?|\+(\d{1,15}))?$/;

const itemsOf = (text: string): (RegExpExecArray | null)[] => text.split(",").map((item) => ITEM.exec(item.trim()));

export function isSelection(text: string): boolean {
  return itemsOf(text).every(Boolean);
}

/** Parses `N`, `N-M`, `N+K`, `N-` and comma lists of them, or `-K` alone. The lowest `N` may be `N@COLUMN`. */
export function parseSelection(text: string): Selection {
  if (/^\s*-0*[1-9]\d{0,14}\s*$/.test(text)) return { ...ALL_LINES, tail: -Number(text) };
  const items = itemsOf(text).map((item) => {
    if (!item)
      throw new Error(
        `Bad line selection ${JSON.stringify(text.slice(0, 80))}. Send N, N-M, N+COUNT or N-, comma-separated, or -COUNT for the last lines.`,
      );
    const [whole, start, column = 1, dash, end = Infinity, count = 1] = item;
    const first = Math.max(1, Number(start));
    const last = dash ? Number(end) : first + Number(count) - 1;
    if (last < first) throw new Error(`Line selection "${whole}" is empty. Send FIRST-LAST, counting from 1.`);
    return { range: [first, last] as const, column: Math.max(1, Number(column)) };
  });
  const ranges = mergeRanges(items.map((item) => item.range));
  const paged = items.filter((item) => item.column > 1);
  if (paged.some((item) => item.range[0] !== ranges[0]![0]))
    throw new Error("Only the first line may have an @COLUMN.");
  return { ranges, column: paged[0]?.column ?? 1 };
}

/** The selection in line numbers, now that the text's length is known. */
export function fromEnd(selection: Selection, lineCount: number): Selection {
  const { tail } = selection;
  return tail ? { ranges: [[Math.max(1, lineCount - tail + 1), Infinity]], column: 1 } : selection;
}

/** The lines of `picked` that are selected too. */
export function within(picked: readonly Range[], selection: Selection): Range[] {
  const { ranges } = fromEnd(selection, mergeRanges(picked).at(-1)?.[1] ?? 0);
  return intersectRanges(mergeRanges(picked), ranges);
}

export function firstLines(ranges: readonly Range[], count: number): Range[] {
  let left = count;
  return ranges.flatMap(([first, last]): Range[] => {
    const taken = Math.min(left, last - first + 1);
    left -= taken;
    return taken > 0 ? [[first, first + taken - 1]] : [];
  });
}

export function formatSelection({ ranges, column, tail }: Selection): string {
  if (tail) return `-${tail}`;
  return formatRanges(ranges).replace(/^\d+/, column > 1 ? `$&@${column}` : "$&");
}

/** Splits `part:20-40` into the part and its line selection. Either may be missing. */
export function splitSelection(text: string): { part?: string; lines?: string } {
  const colon = text.lastIndexOf(":");
  const tail = text.slice(colon + 1);
  return isSelection(tail)
    ? { part: text.slice(0, Math.max(0, colon)) || undefined, lines: tail }
    : { part: text || undefined };
}
