import { within } from "../../address/selection.ts";
import { addressOf, partOf, selectionOf, selectorOf, usesOffset } from "../../address/selector.ts";
import { describeBinary } from "../../files/encoding.ts";
import { readAtOnce } from "../../files/input.ts";
import { assertUnchanged } from "../../files/source.ts";
import { type Parsed, parse } from "../../files/text-file.ts";
import { clip, count } from "../../messages/words.ts";
import { matches } from "../../plugins/match.ts";
import type { Answer } from "../../plugins/readers.ts";
import { type Descent, textSelector } from "../descent.ts";
import type { ReadResult } from "../result.ts";
import { headerFor } from "../show-text.ts";
import { isSizeless, resolveTail } from "../stream-lines.ts";
import { CachedText } from "./cache.ts";
import { Extractor, type Stop } from "./extract.ts";
import { type HitList, Hits, type Passage } from "./hits.ts";
import { fileToOutline, holdersIn, noteOnHolders } from "./holders.ts";
import { report, splitCursor } from "./report.ts";

/** A source that has been searched. */
export interface Searched {
  /** The part whose hits need no heading. Absent if the source's own text was searched. */
  readonly top?: string;
  readonly stop?: Stop;
  /** That text, if it was loaded whole. */
  readonly whole?: Parsed;
  /** The lines of the listing count as seen from then on. */
  headerOf(listing: HitList): string | Promise<string>;
}

/** Answers `find` for one source. */
export async function find(descent: Descent, onProgress?: (words: string) => void): Promise<ReadResult> {
  const { request, hit, from } = splitCursor(descent.selector.request);
  descent.selector = selectorOf(request);
  const { findBytes, pageBytes } = descent.registry.setup.bounds;
  const hits = new Hits(request.find!, hit, Math.min(findBytes, pageBytes >> 1));
  const searched = await search(descent, hits, from, onProgress);
  const { top, stop, headerOf } = searched;
  const { selector, source, registry, budget } = descent;
  const realPath = hits.shown > 0 && source?.localPath;
  const file = realPath ? fileToOutline(searched, { path: selector.path, realPath }, registry) : undefined;
  // An outline that fails only costs the hits their headings.
  const outline = await (file && registry.outline(file, budget.signal).catch(() => undefined));
  const holderOf = holdersIn(outline?.entries ?? []);
  const listing = hits.list(top ?? "", holderOf);
  const isIgnored = top !== undefined && (selector.lines || usesOffset(selector));
  const rows = [
    ...listing.rows,
    ...noteOnHolders(hits.unshown, holderOf),
    ...(isIgnored ? ["[Line selections do not narrow a search of a view]"] : []),
  ];
  return report({ request, from, hits, header: await headerOf(listing), rows, stop });
}

/** Gives `hits` what a read would show, and all that follows from it. */
export async function search(
  descent: Descent,
  hits: Hits,
  from = 1,
  onProgress?: (words: string) => void,
): Promise<Searched> {
  let cached: CachedText | undefined;
  let told = 0;
  const extractor = new Extractor((passage: Passage) => {
    hits.take(passage);
    cached?.add(passage);
    if (!onProgress || performance.now() - told < 200) return;
    told = performance.now();
    onProgress(`${count(hits.total, "hit")}${passage.part ? `, at ${clip(passage.part, 80)}` : ""}`);
  });

  let answer: Answer | undefined;
  for (;;) {
    cached = await CachedText.of(descent, from);
    for (const passage of cached?.passages ?? []) hits.take(passage);
    answer = cached?.passages ? undefined : await extractor.extract(descent, from);
    if (!answer?.projection || !("inner" in answer.projection)) break;
    await descent.enter(answer.selector, answer.projection.inner);
  }
  if (!answer && cached && !cached.passages && !extractor.failed && !extractor.stop) {
    await assertUnchanged(descent.source!);
    cached.save();
  }
  cached = undefined;
  hits.end();

  const { selector } = descent;
  if (!answer && hits.total === 0 && !extractor.stop && hasMarkup(descent)) {
    answer = { selector: { ...selector, part: "source" } };
    hits.skips.clear();
  }
  if (answer) return searchText(descent, answer, extractor, hits);
  const header = `[${addressOf(selector)}: read-only]`;
  return { top: partOf(selector, selector.part), stop: extractor.stop, headerOf: () => header };
}

/** Whether this is a whole local file that people edit, in which a phrase such as a class name may be in no view. */
function hasMarkup({ source, selector, registry }: Descent): boolean {
  if (!source?.localPath || source.kind !== "text" || selector.part) return false;
  return registry.setup.projectors.some((plugin) => plugin.editable && !plugin.scan && matches(plugin.match, source));
}

/** Searches the source's own text. A local file's hits are shown as a read shows lines, so they can be edited. */
async function searchText(
  descent: Descent,
  { selector: given, projection }: Answer,
  extractor: Extractor,
  hits: Hits,
): Promise<Searched> {
  const { registry, budget } = descent;
  const source = descent.source!;
  if (source.kind !== "text") {
    const what = source.handle ? describeBinary(source.head, source.projectPath) : `a ${source.kind}`;
    throw new Error(`no text to search: ${what}.`);
  }
  const picked = projection && "lines" in projection ? projection.lines : undefined;
  const selector = picked ? given : textSelector(given);
  const context = { selector, registry, signal: budget.signal };
  const wanted = selectionOf(selector);
  hits.lines = picked ? within(picked, wanted) : (await resolveTail(source, wanted, context)).selection.ranges;
  const lastLine = hits.lines.at(-1)?.[1] ?? 0;

  const { bounds } = registry.setup;
  const isSmall = source.size <= bounds.taggedBytes && !isSizeless(source);
  const whole = isSmall ? await parse(readAtOnce(source.handle!.fd), source.encoding, bounds) : undefined;
  if (whole) hits.take({ part: "", text: whole.document.text, line: 1, inView: selector.inView, style: "plain" });
  else await extractor.stream(descent, "", () => hits.line > lastLine);
  if (picked) await assertUnchanged(source);

  const undecodable = whole ? !whole.exact : extractor.undecodable;
  return {
    whole,
    headerOf: ({ seen, cited }) =>
      headerFor(source, { page: { seen }, after: { rows: [], cited }, whole, undecodable }, context),
  };
}
