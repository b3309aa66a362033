// The short first view of a long file. A full page would be mostly unused, yet paid for on every later request.

import { buffer } from "node:stream/consumers";
import { Page } from "../address/page.ts";
import { ALL_LINES } from "../address/selection.ts";
import type { Source } from "../files/source.ts";
import { count } from "../messages/words.ts";
import type { BoundedText } from "../plugins/readers.ts";
import { Document } from "../text/document.ts";
import { mergeRanges, type Range } from "../text/ranges.ts";
import { estimateTokens } from "../text/tokens.ts";
import type { Descent } from "./descent.ts";
import type { ReadContext } from "./result.ts";
import type { Filled } from "./show-text.ts";
import { chunksOf, isSizeless, resolveTail, streamLines } from "./stream-lines.ts";

/** Of the budget. The rest is for the header and the notices, and for the error in an estimate of tokens. */
const SHARES = { start: 0.25, summary: 0.55, eachEnd: 0.4 };
/** More than a token ever holds, on average. */
const TOKEN_BYTES = 8;
/** To count the lines of a longer file would take seconds, so its last lines have no numbers. */
const COUNTED_BYTES = 256 << 20;
/** With fewer rows of outline, the last lines of the text are shown instead. */
const OUTLINE_ROWS = 5;
const LOG_NAME = /\.(log|out)([.-][\d-]+)?$/i;
const TIMED_LINE = /^.{0,30}\d\d:\d\d:\d\d/gm;

/** In place of a full page: the start of the text, and after it the shape, the outline or the end. */
export async function shorten(filled: Filled, descent: Descent, context: ReadContext): Promise<Filled> {
  const source = descent.source!;
  const { firstViewTokens, pageBytes } = context.registry.setup.bounds;
  const tokens = Math.min(firstViewTokens, pageBytes / TOKEN_BYTES);
  // If the config makes pages so short that this one fits the budget, keep it.
  const { rows, layout } = filled.page;
  if (rows.length === layout.lines && estimateTokens(rows.join("\n")) <= firstViewTokens) return filled;
  const summary = await summaryOf(descent);
  const page = await startOf(filled, source, context, tokens * (summary ? SHARES.start : SHARES.eachEnd));
  const lineCount = filled.lineCount ?? (await countLines(source, context));
  if (summary) return { ...filled, page, lineCount, after: thinned(summary, tokens * SHARES.summary) };

  const lines = lastLines(await endOf(filled, source, context, tokens), tokens * SHARES.eachEnd);
  const first = Math.max(page.lastShown + 1, (lineCount ?? 0) - lines.length + 1);
  const numbers = lineCount === undefined ? undefined : page.layout.numbers;
  const end = new Page({ ranges: [[first, Infinity]], column: 1 }, { ...filled.page.layout, numbers });
  for (const line of lineCount === undefined ? lines : lines.slice(lines.length - (lineCount - first + 1)))
    end.add(line, "\n");
  const last = end.rowCount > 0 ? [`[The last ${count(end.rowCount, "line")}]`, ...end.rows] : [];
  return { ...filled, page, lineCount, after: { rows: last, end } };
}

/** What a projector gives for `shape` or else for `outline`. One that fails only costs the view its summary. */
async function summaryOf(descent: Descent): Promise<BoundedText | undefined> {
  const { source, selector, registry, budget } = descent;
  const { name, head, size } = source!;
  const start = head.toString();
  const isLog = LOG_NAME.test(name) || (start.match(TIMED_LINE)?.length ?? 0) * 2 > start.split("\n").length;
  for (const part of ["shape", ...(isLog || size > registry.setup.bounds.taggedBytes ? [] : ["outline"])]) {
    const { projection } =
      (await descent
        .branch({ ...selector, part, fragment: undefined })
        .ask()
        .catch(() => undefined)) ?? {};
    budget.signal.throwIfAborted();
    if (projection && "text" in projection && (part === "shape" || projection.text.split("\n").length >= OUTLINE_ROWS))
      return projection;
  }
  return undefined;
}

/** The rows that fit, in their order: those that stand for most lines, and of equals the outermost. */
function thinned({ kind, text, numbers = [], omissions = [] }: BoundedText, tokens: number): Filled["after"] {
  const rows = text.split("\n").map((row, index) => {
    const cited = numbers[index] ?? [];
    const [first, last = first] = cited;
    return { row, cited, span: first === undefined ? Number.MAX_VALUE : last! - first, depth: row.search(/\S/) };
  });
  const kept = new Set(
    fitting(
      rows.toSorted((a, b) => b.span - a.span || a.depth - b.depth),
      ({ row }) => row,
      tokens,
    ),
  );
  const isPartial = kept.size < rows.length || omissions.length > 0;
  const shown = rows.filter((row) => kept.has(row));
  return {
    rows: [`[Its ${kind}${isPartial ? ", in part" : ""}]`, ...shown.map(({ row }) => row)],
    cited: mergeRanges(shown.flatMap(({ cited }) => cited.map((line): Range => [line, line]))),
  };
}

async function startOf(
  { page: full, whole }: Filled,
  source: Source,
  context: ReadContext,
  tokens: number,
): Promise<Page> {
  const fitted = fitting(full.rows, (row) => row, tokens);
  // A line that is too long by itself is cut inside.
  const longLine = full.rows[fitted.length] ?? "";
  const bytes =
    fitted.length > 0
      ? full.layout.bytes
      : Math.floor((Buffer.byteLength(longLine) * tokens) / estimateTokens(longLine));
  const page = new Page(ALL_LINES, { ...full.layout, lines: Math.max(1, fitted.length), bytes });
  if (whole) return page.fill(whole.document);
  await streamLines(chunksOf(source, context), page);
  return page;
}

async function countLines(source: Source, context: ReadContext): Promise<number | undefined> {
  if (source.size > COUNTED_BYTES || isSizeless(source)) return undefined;
  return (await resolveTail(source, { ...ALL_LINES, tail: 1 }, context)).selection.ranges[0]![0];
}

/** A text that ends as the source does. Its first line may be cut. */
async function endOf({ whole }: Filled, source: Source, context: ReadContext, tokens: number): Promise<Document> {
  if (whole) return whole.document;
  // A multiple of four falls between the characters of UTF-16 and UTF-32.
  const from = Math.max(0, Math.floor((source.size - tokens * TOKEN_BYTES) / 4) * 4);
  return Document.parse(isSizeless(source) ? "" : (await buffer(chunksOf(source, context, from))).toString());
}

function lastLines(document: Document, tokens: number): string[] {
  const lines = document.lines([Math.max(2, document.lineCount - Math.floor(tokens)), document.lineCount]);
  return fitting(lines.reverse(), (line) => `${document.lineCount}:${line}`, tokens).reverse();
}

/** The first items, as many as have room. */
function fitting<Item>(items: readonly Item[], rowOf: (item: Item) => string, tokens: number): Item[] {
  let room = tokens;
  const end = items.findIndex((item) => {
    room -= estimateTokens(`${rowOf(item).slice(0, tokens * 32)}\n`);
    return room < 0;
  });
  return items.slice(0, end < 0 ? undefined : end);
}
