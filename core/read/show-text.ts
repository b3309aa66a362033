import type { Page } from "../address/page.ts";
import type { Selection } from "../address/selection.ts";
import { addressOf } from "../address/selector.ts";
import { describeEncoding, describeUndecodable, UTF8 } from "../files/encoding.ts";
import { readAtOnce } from "../files/input.ts";
import type { Source } from "../files/source.ts";
import { createTextFile, parse, whyUntagged } from "../files/text-file.ts";
import { matches } from "../plugins/match.ts";
import { POSITION } from "../plugins/readers.ts";
import { Document, describeLayout } from "../text/document.ts";
import { assertInRange, createPage, present, type Reading, type ReadResult } from "./result.ts";
import { chunksOf, isSizeless, locate, type Mark, streamLines } from "./stream-lines.ts";

/** What filling a page taught about the text. */
export interface Filled {
  readonly page: Page;
  readonly lineCount?: number;
  readonly layout: readonly string[];
  readonly undecodable: boolean;
  /** Only for a text that was loaded whole. */
  readonly whole?: { readonly bytes: Buffer; readonly encoding: string; readonly document: Document };
  /** Rows for after the page, and the lines that they show. */
  readonly after?: readonly string[];
  readonly alsoSeen?: Page["seen"];
}

export interface TextReading extends Reading {
  /** Gives what to show in place of a page that was cut. */
  shorten?(filled: Filled): Promise<Filled>;
}

/** Shows lines of a text source. `part` is `raw`, `source` or nothing. */
export async function showText(
  source: Source,
  given: Selection,
  part: string | undefined,
  reading: TextReading,
): Promise<ReadResult> {
  const { selector, registry } = reading;
  const raw = part === "raw";
  const { selection, mark } = await locate(source, given, reading);
  const full = await fill(source, selection, mark, raw, reading);
  const filled = (full.page.rest && (await reading.shorten?.(full))) || full;
  const { page, lineCount, layout, after = [], alsoSeen = [] } = filled;
  assertInRange(page, selection, lineCount);
  const shortcuts = registry.setup.projectors.flatMap((plugin) =>
    plugin.parts?.required && matches(plugin.match, source) ? [plugin.parts.forms] : [],
  );
  const header = raw
    ? undefined
    : await headerFor(source, { ...filled, page: { seen: [...page.seen, ...alsoSeen] } }, reading);
  const notes = [...after, ...(layout.length ? [`[${layout.join(", ")}]`] : [])];
  return present(
    { page, selection, part, header, notes, shortcuts, lineCount, kind: "text", byteCount: source.size },
    selector,
  );
}

async function fill(source: Source, selection: Selection, mark: Mark, raw: boolean, reading: Reading): Promise<Filled> {
  const { bounds, numberEvery, padLineNumbers } = reading.registry.setup;
  const { encoding, size } = source;
  const fd = source.handle!.fd;
  const { part = "" } = reading.selector;
  const also = POSITION.test(part) ? Number.parseInt(part, 10) : undefined;
  const pageUpTo = (lineCount: number): Page => {
    const last = Math.min(lineCount, selection.ranges.at(-1)![1], selection.ranges.at(-1)![0] + bounds.pageLines - 1);
    return createPage(
      reading,
      selection,
      raw ? undefined : { every: numberEvery, width: padLineNumbers ? String(last).length : 0, also },
    );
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
  const { lineCount, bom } = await streamLines(chunksOf(source, reading, mark.byte), page, mark);
  // Only the lines on this page are known, and a page that was cut says nothing of the final newline.
  const known = page.lastShown === lineCount && !page.rest ? page.plain : page.plain.replace(/(?<=^|\n)[^\n]+$/, "");
  const layout = [
    ...(encoding === UTF8 ? [] : [encoding]),
    ...describeLayout(Document.parse((bom ? "\uFEFF" : "") + known)),
  ];
  return { page, lineCount, layout, undecodable: page.plain.includes("\uFFFD") };
}

export async function headerFor(
  source: Source,
  { page, whole, undecodable }: Pick<Filled, "whole" | "undecodable"> & { page: Pick<Page, "seen"> },
  { selector, registry }: Reading,
): Promise<string> {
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
  if (!whole) return untagged(whyUntagged({ size }, bounds) ?? "its size is unknown");
  const file = createTextFile({ path: selector.path, realPath: localPath }, whole, bounds);
  return file.untagged ? untagged(file.untagged) : `[${await registry.label({ file, lines: page.seen })}]`;
}
