import type { Page } from "../address/page.ts";
import { formatSelection, type Selection } from "../address/selection.ts";
import { addressOf } from "../address/selector.ts";
import type { TextFile } from "../contract/shown.ts";
import { describeEncoding, describeUndecodable, UTF8 } from "../files/encoding.ts";
import { readAtOnce } from "../files/input.ts";
import type { Source } from "../files/source.ts";
import { createTextFile, parse, whyUntagged } from "../files/text-file.ts";
import { count, formatBytes } from "../messages/words.ts";
import { matches } from "../plugins/match.ts";
import { POSITION } from "../plugins/readers.ts";
import { Document, describeLayout } from "../text/document.ts";
import { lengthOf, mergeRanges, type Range } from "../text/ranges.ts";
import { printedBy, repeatsIn, SHORTEST_RUN, stillHeld } from "./repeats.ts";
import { assertInRange, createPage, present, type ReadContext, type ReadResult, withDetails } from "./result.ts";
import { chunksOf, isSizeless, type Mark, resolveTail, streamLines } from "./stream-lines.ts";

/** A filled page, and what was learnt about the text while filling it. */
export interface Filled {
  readonly page: Page;
  readonly lineCount?: number;
  readonly layout: readonly string[];
  readonly undecodable: boolean;
  /** Only for a text that was loaded whole. */
  readonly whole?: { readonly bytes: Buffer; readonly encoding: string; readonly document: Document };
  /** Rows for after the page. They show the last lines of the text, or cite lines as an outline does. */
  readonly after?: { readonly rows: readonly string[]; readonly end?: Page; readonly cited?: readonly Range[] };
}

export interface TextReadContext extends ReadContext {
  /** Gives what to show in place of a page that was cut. */
  shorten?(filled: Filled): Promise<Filled>;
}

/** Shows lines of a text source. `part` is `raw`, `source` or nothing. */
export async function showText(
  source: Source,
  given: Selection,
  part: string | undefined,
  context: TextReadContext,
): Promise<ReadResult> {
  const { registry } = context;
  const raw = part === "raw";
  const { selection, mark } = await resolveTail(source, given, context);
  const full = await fill(source, selection, mark, raw, context);
  const filled = (full.page.rest && (await context.shorten?.(full))) || full;
  const { page, lineCount, layout, after } = filled;
  assertInRange(page, selection, lineCount);
  const shortcuts = registry.setup.projectors.flatMap((plugin) =>
    plugin.parts?.required && matches(plugin.match, source) ? [plugin.parts.forms] : [],
  );
  const file = raw ? undefined : taggedFile(source, filled, context);
  const asked = formatSelection(selection);
  const repeats = file && !after ? await leaveOutRepeats(page, file, asked, context) : 0;
  const header = raw ? undefined : await headerFor(source, filled, context);
  const facts = [...layout, ...(repeats ? ["the same read again gives every line"] : [])];
  const notes = [...(after?.rows ?? []), ...(facts.length ? [`[${facts.join(", ")}]`] : [])];
  const printed =
    file && page.seen.length > 0 && page.lastShown - page.seen[0]![0] + 1 >= SHORTEST_RUN
      ? printedBy(file, asked, page.printed, page.rows)
      : undefined;
  const result = present(
    { page, selection, part, header, notes, shortcuts, printed, lineCount, kind: "text", byteCount: source.size },
    context,
  );
  if (!after) return repeats ? withDetails(result, { repeats }) : result;
  const size = lineCount ? count(lineCount, "line") : formatBytes(source.size);
  return withDetails(result, { summary: `A short first view of ${size}` });
}

/** Gives the number of lines left out. */
async function leaveOutRepeats(page: Page, file: TextFile, asked: string, context: ReadContext): Promise<number> {
  const { registry, nested, sent } = context;
  const held = sent && !nested && registry.setup.repeats === "omit" ? stillHeld(file, asked, page.seen, sent) : [];
  const recall = held.length > 0 && (await registry.recall());
  const repeats = recall ? repeatsIn(file, page.seen, held, recall) : [];
  page.leaveOut(repeats);
  return repeats.reduce((sum, { lines }) => sum + lengthOf(lines), 0);
}

/** Undefined leaves the choice to the page. */
function numberEveryFor({ registry: { setup, host }, nested }: ReadContext): number | undefined {
  const needsAll =
    nested || setup.editors.some(({ needsEveryNumber, tool }) => needsEveryNumber && host.offers(tool.name));
  return setup.numberEvery ?? (needsAll ? 1 : undefined);
}

async function fill(
  source: Source,
  selection: Selection,
  mark: Mark,
  raw: boolean,
  context: ReadContext,
): Promise<Filled> {
  const { bounds, padLineNumbers } = context.registry.setup;
  const { encoding, size } = source;
  const fd = source.handle!.fd;
  const { part = "" } = context.selector;
  const also = POSITION.test(part) ? Number.parseInt(part, 10) : undefined;
  const pageUpTo = (lineCount: number): Page => {
    const last = Math.min(lineCount, selection.ranges.at(-1)![1], selection.ranges.at(-1)![0] + bounds.pageLines - 1);
    const numbers = { every: numberEveryFor(context), width: padLineNumbers ? String(last).length : 0, also };
    return createPage(context, selection, raw ? undefined : numbers);
  };

  if (size <= bounds.taggedBytes && !isSizeless(source)) {
    const bytes = readAtOnce(fd);
    const whole = await parse(bytes, encoding, bounds);
    const { document, exact } = whole;
    const layout = [...describeEncoding(encoding, bytes), ...describeLayout(document)];
    const { lineCount } = document;
    return {
      page: pageUpTo(lineCount).fill(document),
      lineCount,
      layout,
      undecodable: !exact,
      whole,
    };
  }

  const page = pageUpTo(Infinity);
  const { lineCount, bom } = await streamLines(chunksOf(source, context, mark.byte), page, mark);
  // Only the lines on this page are known, and a page that was cut says nothing of the final newline.
  const known = page.lastShown === lineCount && !page.rest ? page.plain : page.plain.replace(/(?<=^|\n)[^\n]+$/, "");
  const layout = [
    ...(encoding === UTF8 ? [] : [encoding]),
    ...describeLayout(Document.parse((bom ? "\uFEFF" : "") + known)),
  ];
  return { page, lineCount, layout, undecodable: page.plain.includes("\uFFFD") };
}

/** The text as a version of a local file, if it can have a tag. */
function taggedFile(
  { localPath }: Source,
  { whole, undecodable }: Pick<Filled, "whole" | "undecodable">,
  { selector, registry }: ReadContext,
): TextFile | undefined {
  if (!localPath || !whole || undecodable) return undefined;
  const file = createTextFile({ path: selector.path, realPath: localPath }, whole, registry.setup.bounds);
  return file.untagged ? undefined : file;
}

export async function headerFor(
  source: Source,
  filled: Pick<Filled, "whole" | "undecodable" | "after"> & { page: Pick<Page, "seen"> & Partial<Page> },
  context: ReadContext,
): Promise<string> {
  const { page, whole, undecodable, after } = filled;
  const { selector, registry } = context;
  const file = taggedFile(source, filled, context);
  const pages = after?.end ? [page, after.end] : [page];
  const shown = {
    lines: mergeRanges(pages.flatMap(({ seen }) => seen)),
    listed: mergeRanges(pages.flatMap(({ seen, printed = seen }) => printed)),
    numberedEvery: Math.max(...pages.map(({ numberedEvery = 1 }) => numberedEvery)),
  };
  if (file) return `[${await registry.label({ file, ...shown, cited: after?.cited })}]`;
  const { localPath, encoding, size } = source;
  if (!localPath) return `[${addressOf(selector)}: text, read-only${undecodable ? `, not valid ${encoding}` : ""}]`;
  const { bounds } = registry.setup;
  const untagged = (reason: string): string => `[${selector.path}: no tag, ${reason}]`;
  if (undecodable) {
    const cause = describeUndecodable(encoding, source.projectPath!);
    return untagged(
      whole ? cause : `${whyUntagged({ size }, bounds) ?? "streamed"}; \uFFFD may mean that it is ${cause}`,
    );
  }
  return untagged(whyUntagged({ size, lines: whole?.document.lineCount }, bounds) ?? "its size is unknown");
}
