import type { Setup } from "../config/setup.ts";
import type { Parts } from "../contract/reading.ts";
import {
  ALL_LINES,
  formatSelection,
  isSelection,
  parseSelection,
  type Selection,
  splitSelection,
} from "../text/selection.ts";
import { readCall } from "../text/words.ts";
import { isUrl, type ReadRequest } from "./request.ts";
import { Scratch } from "./scratch.ts";

/** One read on its way down through nested sources: the selector still to be used, and the budget that is left. */
export class Job {
  readonly request: ReadRequest;
  readonly setup: Setup;
  readonly signal: AbortSignal;
  readonly scratch: Scratch;
  /** The file, or the URL without its fragment. */
  readonly path: string;
  /** The part of the selector that no plugin has used yet. */
  part: string | undefined;
  private lines: string | undefined;
  private readonly used: string[] = [];
  /** A URL's fragment is a part if some plugin knows it, and otherwise only an anchor in a page. */
  private fragment: string | undefined;
  private readonly started = performance.now();
  private budgetMs = 0;

  constructor(request: ReadRequest, setup: Setup, signal: AbortSignal) {
    this.request = request;
    this.setup = setup;
    this.signal = signal;
    this.scratch = new Scratch(setup.bounds.unpackedBytes);
    const hash = isUrl(request.path) ? request.path.indexOf("#") : -1;
    this.path = hash < 0 ? request.path : request.path.slice(0, hash);
    const fragment = hash < 0 ? "" : decodeFragment(request.path.slice(hash + 1));
    // Anchors such as #2024 and #1-2 are common, so lines are never taken from a fragment alone.
    this.fragment = fragment && !isSelection(fragment) ? fragment : undefined;
    this.lines = request.ranges;
    this.setPart([this.fragment, request.selector].filter(Boolean).join(":"));
  }

  /** Names the source that the read has reached, on one line whatever a member is called. */
  get address(): string {
    const inner = this.used.join(":").replaceAll("\n", "\\n");
    return inner ? `${this.path}${isUrl(this.path) ? "#" : ":"}${inner}` : this.path;
  }

  get usesOffset(): boolean {
    return Boolean(this.request.offset || this.request.limit);
  }

  get selection(): Selection {
    const { offset = 1, limit = Infinity } = this.request;
    if (this.usesOffset) return { ranges: [[offset, offset + limit - 1]], column: 1 };
    return this.lines ? parseSelection(this.lines) : ALL_LINES;
  }

  /** The call that reads a part, and lines of it, in the source that the read has reached. */
  call(part: string | undefined, lines?: Selection): string {
    const selector = [...this.used, part].filter(Boolean).join(":") || undefined;
    return readCall({ path: this.path, selector, ranges: lines && formatSelection(lines) });
  }

  /** Whether the selector that is left is one of `parts`. If so, any line selection is taken off it. */
  accepts(parts: Parts | undefined): boolean {
    if (!this.part || !parts) return false;
    // search() ignores lastIndex, which a plugin's pattern could carry.
    if (this.part.search(parts.pattern) >= 0) return true;
    const { part, lines } = splitSelection(this.part);
    if (!part || !lines || part.search(parts.pattern) < 0) return false;
    this.takeLines(lines);
    this.part = part;
    return true;
  }

  /** Drops a fragment that turned out to be no part. */
  ignoreFragment(): void {
    if (!this.fragment || !this.part?.startsWith(this.fragment)) return;
    this.setPart(this.request.selector);
    this.fragment = undefined;
  }

  /** Steps into an inner source, where `rest` is what its container left of the selector. */
  descend(rest = ""): void {
    const used = (this.part ?? "").slice(0, (this.part ?? "").length - rest.length).replace(/:$/, "");
    if (used) {
      this.used.push(used);
      this.fragment = undefined;
    }
    this.setPart(rest);
  }

  /** Nested plugins share one clock, which runs for as long as the most patient of them allows. */
  timeFor(timeoutMs: number): number {
    const elapsed = this.budgetMs ? performance.now() - this.started : 0;
    this.budgetMs = Math.max(this.budgetMs, timeoutMs);
    return Math.max(0, Math.min(timeoutMs, this.budgetMs - elapsed));
  }

  private setPart(part: string | undefined): void {
    const onlyLines = Boolean(part) && isSelection(part!);
    if (onlyLines) this.takeLines(part!);
    this.part = onlyLines ? undefined : part || undefined;
  }

  private takeLines(lines: string): void {
    if (this.lines || this.usesOffset) throw new Error("Send one line selection: after the part, or in ranges.");
    this.lines = lines;
  }
}

function decodeFragment(fragment: string): string {
  try {
    return decodeURIComponent(fragment);
  } catch {
    return fragment;
  }
}
