// Follows an entry of an earlier outline to the live one. List items move, so a position does not identify one.
import type { Document, OutlineEntry, Range } from "../../../../core/api.ts";
import { mapRanges, touching } from "../../../../core/editing.ts";
import type { Transition } from "../../seen/timeline.ts";
import { type Entries, parentOf, textOf } from "./entries.ts";

export interface Outlined {
  readonly document: Document;
  readonly entries: Entries;
}

/** Undefined if it is gone, or if two live entries could be it. */
export function followEntry(
  entry: OutlineEntry,
  old: Outlined,
  live: Outlined,
  route: readonly Transition[],
): OutlineEntry | undefined {
  const parent = parentOf(entry, old.entries);
  const liveParent = parent && followEntry(parent, old, live, route);
  if (parent && !liveParent) return undefined;
  const peersIn = ({ entries }: Outlined, holder: OutlineEntry | undefined): OutlineEntry[] =>
    entries.filter((other) => parentOf(other, entries) === holder && listOf(other) === listOf(entry));
  const [peers, livePeers] = [peersIn(old, parent), peersIn(live, liveParent)];
  if (!entry.element && peers.length === 1 && livePeers.length === 1) return livePeers[0];

  const isByUs = route.every(({ hunks }) => hunks);
  const isExact = !entry.span && isByUs;
  const survivors = route.reduce((lines, { hunks = [] }) => mapRanges(hunks, lines), tellingLines(entry, old.document));
  const holders = isExact ? livePeers.filter(({ lines }) => touching(survivors, lines).length > 0) : [];
  if (holders.length > 0) return holders.length === 1 ? holders[0] : undefined;

  const texts = peers.map((peer) => textOf(peer, old.document));
  const liveTexts = livePeers.map((peer) => textOf(peer, live.document));
  const index = peers.indexOf(entry);
  const isSole = (all: readonly string[]): boolean => all.filter((text) => text === texts[index]).length === 1;
  if (isSole(texts) && isSole(liveTexts)) return livePeers[liveTexts.indexOf(texts[index]!)];
  // An outside change, or two edits, may as well have put another item in its place.
  const isInPlace =
    route.length <= 1 &&
    isByUs &&
    texts.length === liveTexts.length &&
    texts.every((text, at) => at === index || text === liveTexts[at]);
  return isInPlace && entry.span ? livePeers[index] : undefined;
}

/** Groups the entries that differ only by position: the items of one list, or declarations of one name. */
const listOf = ({ name, element }: OutlineEntry): string => (element ? `[${name.replace(/\d+$/, "")}` : name);

/** The lines with words in them. A line of brackets may survive as part of another item. */
function tellingLines({ lines: [first, last] }: OutlineEntry, document: Document): Range[] {
  const lines: Range[] = [];
  for (let line = first; line <= last; line++) if (/[\p{L}\p{N}]/u.test(document.line(line))) lines.push([line, line]);
  return lines;
}
