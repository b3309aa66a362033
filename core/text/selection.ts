import { formatRanges, mergeRanges, type Range } from "./ranges.ts";

/** The lines that a read asks for. The first of them starts at `column`, which is how a huge line is paged. */
export interface Selection {
  readonly ranges: readonly Range[];
  readonly column: number;
}

export const ALL_LINES: Selection = { ranges: [[1, Infinity]], column: 1 };

const ITEM = /^(\d{1,15})(?:@(\d{1,15}))?(?: ?(-) ?(\d{1,15})?|\+(\d{1,15}))?$/;

const itemsOf = (text: string): (RegExpExecArray | null)[] => text.split(",").map((item) => ITEM.exec(item.trim()));

export function isSelection(text: string): boolean {
  return itemsOf(text).every(Boolean);
}

/** Parses `N`, `N-M`, `N+K`, `N-` and comma lists of them. The lowest `N` may be `N@COLUMN`. */
export function parseSelection(text: string): Selection {
  const items = itemsOf(text).map((item) => {
    if (!item)
      throw new Error(
        `Bad line selection ${JSON.stringify(text.slice(0, 80))}. Send N, N-M, N+COUNT or N-, comma-separated.`,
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

export function formatSelection({ ranges, column }: Selection): string {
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
