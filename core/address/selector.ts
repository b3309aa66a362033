import { readCall } from "../messages/words.ts";
import {
  ALL_LINES,
  formatSelection,
  isSelection,
  parseSelection,
  type Selection,
  splitSelection,
} from "./selection.ts";

/** The arguments of `read` in one spelling: a bare path, a part in `selector`, and lines in `ranges` or `offset`. */
export interface ReadRequest {
  readonly path: string;
  readonly selector?: string;
  readonly ranges?: string;
  readonly offset?: number;
  readonly limit?: number;
  readonly find?: string;
}

/** The part that names what a projector shows of a text file when it is given no part. */
export const VIEW = "view";

const AROUND_ANCHOR = 10;

export function isUrl(path: string): boolean {
  return /^(?!file:)[a-z][a-z\d+.-]+:\/\//i.test(path);
}

/** How far a read has come through its request. It is a value: each step down gives a new one. */
export interface Selector {
  readonly request: ReadRequest;
  /** The file, or the URL without its fragment. */
  readonly path: string;
  /** What the containers so far have taken, and the part that no plugin has used yet. */
  readonly used: readonly string[];
  readonly part?: string;
  readonly lines?: string;
  /** A URL's fragment is a part if some plugin knows it, and otherwise only an anchor in a page. */
  readonly fragment?: string;
  /** Every plugin has passed over the part, so it is offered to their fallbacks. */
  readonly unclaimed?: boolean;
  /**
   * The read is in a view of a text file, or in bytes that such a view gave. `edit` would take any line number for one
   * of the file's own, so rows have none here, and a call for lines names the view.
   */
  readonly inView?: boolean;
}

export function selectorOf(request: ReadRequest): Selector {
  const hash = isUrl(request.path) ? request.path.indexOf("#") : -1;
  const path = hash < 0 ? request.path : request.path.slice(0, hash);
  const anchor = hash < 0 ? "" : decodeFragment(request.path.slice(hash + 1));
  // Anchors such as #2024 and #1-2 are common, so lines are never taken from a fragment alone.
  const fragment = anchor && !isSelection(anchor) ? anchor : undefined;
  const part = [fragment, request.selector].filter(Boolean).join(":");
  return withPart({ request, path, used: [], lines: request.ranges, fragment }, part);
}

/** Names the source that the read has reached, on one line whatever a member is called. */
export function addressOf({ path, used }: Selector): string {
  const inner = used.join(":").replaceAll("\n", "\\n");
  return inner ? `${path}${isUrl(path) ? "#" : ":"}${inner}` : path;
}

export function usesOffset({ request }: Selector): boolean {
  return Boolean(request.offset || request.limit);
}

export function selectionOf(selector: Selector): Selection {
  const { offset = 1, limit = Infinity } = selector.request;
  if (usesOffset(selector)) return { ranges: [[offset, offset + limit - 1]], column: 1 };
  return selector.lines ? parseSelection(selector.lines) : ALL_LINES;
}

/** The call that reads a part, and lines of it, in the source that the read has reached. */
export function callFor(selector: Selector, part: string | undefined, lines?: Selection): string {
  const { path, inView } = selector;
  const named = partOf(selector, part) || (inView ? VIEW : undefined);
  return readCall({ path, selector: named, ranges: lines && formatSelection(lines) });
}

/** The whole selector for parts of the source that the read has reached. */
export function partOf({ used }: Selector, ...parts: (string | undefined)[]): string {
  return [...used, ...parts].filter(Boolean).join(":");
}

/** If the part that is left fits the pattern, the selector with any line selection taken off that part. */
export function matchPart(selector: Selector, pattern: RegExp | undefined): Selector | undefined {
  if (!selector.part || !pattern) return undefined;
  // search() ignores lastIndex, which a plugin's pattern could carry.
  if (selector.part.search(pattern) >= 0) return selector;
  const { part, lines } = splitSelection(selector.part);
  return part && lines && part.search(pattern) >= 0 ? { ...withLines(selector, lines), part } : undefined;
}

/** Drops a fragment that turned out to be no part. */
export function withoutFragment(selector: Selector): Selector {
  const { fragment, part, request } = selector;
  return fragment && part?.startsWith(fragment)
    ? withPart({ ...selector, fragment: undefined }, request.selector)
    : selector;
}

/** The lines of an anchor such as `#L20-L40`, unless the request makes a choice of its own. One line comes with its neighbours. */
export function withAnchoredLines(selector: Selector, fragment = ""): Selector {
  const [, first, last] = /^L(\d{1,9})(?:C\d+)?(?:-L?(\d{1,9})(?:C\d+)?)?$/.exec(fragment) ?? [];
  if (!first || selector.lines || usesOffset(selector) || selector.request.find) return selector;
  const around = `${Math.max(1, Number(first) - AROUND_ANCHOR)}-${Number(first) + AROUND_ANCHOR}`;
  return { ...selector, lines: last ? `${first}-${last}` : around };
}

/** Takes a `-3` that ends the part for the last three lines. */
export function withTail(selector: Selector): Selector {
  const [, part, lines] = /^(?:(.*):)?(-[1-9]\d*)$/.exec(selector.part ?? "") ?? [];
  return lines && !selector.fragment ? { ...withLines(selector, lines), part } : selector;
}

/** Steps into an inner source, where `rest` is what its container left of the part. */
export function descend(selector: Selector, rest = ""): Selector {
  const { part = "", used } = selector;
  const taken = part.endsWith(rest) ? part.slice(0, part.length - rest.length).replace(/:$/, "") : "";
  return withPart(taken ? { ...selector, used: [...used, taken], fragment: undefined } : selector, rest);
}

export function withPart(selector: Selector, part: string | undefined): Selector {
  if (part && isSelection(part)) return { ...withLines(selector, part), part: undefined };
  return { ...selector, part: part || undefined };
}

function withLines(selector: Selector, lines: string): Selector {
  if (selector.lines || usesOffset(selector)) throw new Error("Send one line selection: after the part, or in ranges.");
  return { ...selector, lines };
}

function decodeFragment(fragment: string): string {
  try {
    return decodeURIComponent(fragment);
  } catch {
    return fragment;
  }
}
