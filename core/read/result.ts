import { Page, type PageLayout, roomForRows } from "../address/page.ts";
import { formatSelection, type Selection } from "../address/selection.ts";
import { addressOf, callFor, type Selector, usesOffset } from "../address/selector.ts";
import type { Omission } from "../contract/reading.ts";
import { shortPath } from "../files/paths.ts";
import { count, readCall } from "../messages/words.ts";
import type { Registry } from "../plugins/registry.ts";
import type { Printed, SentRead } from "./repeats.ts";

/** Stored in Pi's conversation files, hence the version. */
export interface ReadDetails {
  readonly version: 1;
  /** `text`, or the kind of projection. */
  readonly kind: string;
  /** A streamed file's total is unknown until its end is read. */
  readonly lines: { readonly total?: number; readonly shown: number };
  readonly bytes: { readonly total: number; readonly shown: number };
  readonly truncated: boolean;
  readonly omissions: readonly Omission[];
  readonly printed?: Printed;
  /** A few words for the user, where the call does not say what came of it: `3 hits in 2 files`. */
  readonly summary?: string;
  /** How many lines were left out because the model had them. */
  readonly repeats?: number;
}

export interface ReadResult {
  readonly text: string;
  /** For scripts: the shown text alone, and a notice only if the budget cut it. */
  readonly plain: string;
  readonly details?: ReadDetails;
}

/** What the last steps of a read need, once it has reached the source to show. */
export interface ReadContext {
  readonly selector: Selector;
  readonly registry: Registry;
  readonly signal: AbortSignal;
  /** See `ReadCall`. */
  readonly nested?: boolean;
  readonly sent?: Iterable<SentRead>;
}

/** An empty page that leaves room for its frame, and for `reserved` bytes more. */
export function createPage(
  { selector, registry }: ReadContext,
  selection: Selection,
  numbers: PageLayout["numbers"],
  reserved = 0,
): Page {
  const { pageLines, pageBytes } = registry.setup.bounds;
  const bytes = roomForRows(
    pageBytes,
    reserved + Buffer.byteLength(addressOf(selector) + callFor(selector, selector.part, selection)),
  );
  return new Page(selection, { lines: pageLines, bytes, numbers: selector.inView ? undefined : numbers });
}

export interface View {
  readonly page: Page;
  readonly selection: Selection;
  readonly header?: string;
  readonly kind: string;
  readonly lineCount?: number;
  readonly byteCount: number;
  /** The selector that shows this same view again. */
  readonly part?: string;
  /** Lines for after the text. */
  readonly notes?: readonly string[];
  /** Selectors worth trying instead of reading on. */
  readonly shortcuts?: readonly string[];
  readonly omissions?: readonly Omission[];
  readonly printed?: Printed;
}

/** `onward` says where else the line may be, if the view is not the whole of its source. */
export function assertInRange(page: Page, selection: Selection, lineCount = 0, onward?: string): void {
  const first = selection.ranges[0]![0];
  if (page.rowCount > 0 || first === 1) return;
  const lines = count(lineCount, "line");
  throw new Error(
    `line ${first} is past the end: ${onward ? `this view has ${lines}. ${onward}` : `it has ${lines}.`}`,
  );
}

export function present(view: View, { selector, registry }: ReadContext): ReadResult {
  const { page, header, kind, lineCount, notes = [], omissions = [] } = view;
  const notice = closingNotice(view, { ...selector, path: shortPath(selector.path, registry.host.cwd) });
  const plain = page.plain + (page.rest ? `\n${notice}` : "");
  return {
    text: header ? [header, ...page.rows, ...notes, ...(notice ? [notice] : [])].join("\n") : plain,
    plain,
    details: {
      version: 1,
      kind,
      lines: { total: lineCount, shown: page.rowCount },
      bytes: { total: view.byteCount, shown: Buffer.byteLength(page.plain) },
      truncated: page.rest !== undefined,
      omissions,
      ...(view.printed && { printed: view.printed }),
    },
  };
}

export function withDetails(result: ReadResult, more: Pick<ReadDetails, "summary" | "repeats">): ReadResult {
  return { ...result, details: result.details && { ...result.details, ...more } };
}

function closingNotice(
  { page, selection, lineCount, part, shortcuts = [] }: View,
  selector: Selector,
): string | undefined {
  if (lineCount === 0) return "[empty]";
  if (page.rest) {
    const place = page.rest.column > 1 ? `inside line ${page.lastShown}` : `after line ${page.lastShown}`;
    const instead = shortcuts.length ? `Or selector ${shortcuts.join(", ")}. ` : "";
    return `[Cut ${place}${lineCount ? ` of ${lineCount}` : ""}. ${instead}Next: ${callFor(selector, part, page.rest)}]`;
  }
  if (page.lastShown === lineCount) return undefined;
  if (usesOffset(selector) && addressOf(selector) === selector.path && !selector.request.selector) {
    const more = lineCount ? count(lineCount - page.lastShown, "more line") : "More lines";
    return `[${more}: ${readCall({ path: selector.path, offset: page.lastShown + 1 })}]`;
  }
  return lineCount ? `[${formatSelection(selection)} of ${count(lineCount, "line")}]` : "[More lines follow]";
}
