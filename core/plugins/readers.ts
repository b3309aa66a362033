import { callFor, matchPart, type Selector, usesOffset, VIEW, withoutFragment } from "../address/selector.ts";
import type { Clock } from "../async/deadline.ts";
import { lazy } from "../async/lazy.ts";
import type {
  InnerProjection,
  LinesProjection,
  Loan,
  Opener,
  Projection,
  Projector,
  ReadBounds,
  Section,
  Sections,
  TextProjection,
} from "../contract/reading.ts";
import { Refusal, reworded } from "../contract/refusal.ts";
import { createInput, type InputFacts } from "../files/input.ts";
import type { Scratch, Spooled } from "../files/scratch.ts";
import { assertUnchanged, type Source } from "../files/source.ts";
import { clip, formatBytes, overLimit } from "../messages/words.ts";
import { matches } from "./match.ts";
import type { HookCall } from "./runner.ts";

const loadIsolation = lazy(() => import("../isolation/isolate.ts"));

const VIEW_PART = new RegExp(`^${VIEW}$`);
/** A line and a column, as compilers print them. */
export const POSITION = /^\d+:\d+:?$/;

type Reader = Opener | Projector;

/** What all the plugins of one read draw on. */
export interface Budget {
  readonly signal: AbortSignal;
  readonly scratch: Scratch;
  readonly clock: Clock;
  readonly loans?: Readonly<Record<string, Loan>>;
  /** In a search: where the sections of a plugin's `scan` go. */
  readonly scanner?: Scanner;
}

export interface Scanner {
  readonly from: number;
  /** Resolves to whether there were any sections. */
  take(sections: Sections, selector: Selector, outputBytes: number, signal: AbortSignal): Promise<boolean>;
  /** Whether it has reached a section to search. */
  hasBegun(): boolean;
}

export type BoundedText = TextProjection & { readonly kind: string; readonly hasOutline: boolean };

/** A projection after core has bounded it, and the selector as its plugin took it. With none, the source is meant. */
export interface Answer {
  readonly selector: Selector;
  /** The scanner has had all the text. */
  readonly scanned?: boolean;
  readonly projection?:
    | BoundedText
    | LinesProjection
    | (InnerProjection & { readonly inner: { readonly bytes: Spooled } });
}

type ReaderCall = HookCall<Answer | undefined> | undefined;

export function callOpener(opener: Opener, given: Selector, budget: Budget): ReaderCall {
  const selector = given.path.search(opener.match.url) >= 0 ? selectorFor(opener, given) : undefined;
  if (!selector) return undefined;
  const { scanner } = budget;
  const address = { url: selector.path, part: selector.part, bounds: opener.bounds };
  return {
    ...timing(opener, budget),
    async run(context, check) {
      await check(address);
      const sections = scanner && opener.scan?.({ ...address, from: scanner.from }, context);
      if (sections && (await scanner.take(sections, selector, opener.bounds.outputBytes, context.signal)))
        return { selector, scanned: true };
      return answerOf(await opener.open(address, context), opener, selector, budget.scratch, context.signal);
    },
  };
}

export function callProjector(projector: Projector, source: Source, given: Selector, budget: Budget): ReaderCall {
  const { bounds, match, parts } = projector;
  const isTextFile = source.kind === "text" && source.localPath !== undefined;
  const isEdited = isTextFile && projector.editable;
  if (isEdited && POSITION.test(given.part ?? "")) return undefined;
  const view = source.kind === "text" && !parts?.required && matchPart(withoutFragment(given), VIEW_PART);
  const selector = given.unclaimed
    ? source.size <= bounds.inputBytes && matchPart({ ...given, unclaimed: false }, parts?.fallback)
    : matches(match, source) && (view ? { ...view, part: undefined } : selectorFor(projector, given));
  if (!selector) return undefined;
  const { scratch, scanner } = budget;
  const { kind, file, handle, stats, ...known } = source;
  const facts: InputFacts = { ...known, part: selector.part, wantsView: Boolean(view), bounds, loans: budget.loans };
  const empty = source.size === 0 && kind !== "folder";
  const wantsSource = isEdited && !given.part && (given.lines || usesOffset(given) || empty);
  if (empty && !wantsSource) throw new Error("the file is empty (0 bytes).");
  const inView = isTextFile ? { ...selector, inView: true } : selector;
  return {
    ...timing(projector, budget),
    async run(context, check) {
      if (wantsSource) return { selector };
      assertInputFits(source.size, bounds);
      const { signal } = context;
      const input = createInput(facts, handle?.fd ?? -1, scratch, signal);
      const isolate = async (module: URL, options?: unknown): Promise<Projection> =>
        (await loadIsolation()).isolate({ module, options, source, facts }, scratch, signal);
      async function* isolateScan(module: URL, options?: unknown): AsyncIterable<Section> {
        const task = { module, options, source, facts: { ...facts, from: scanner?.from } };
        yield* (await loadIsolation()).isolateScan(task, scratch, signal);
      }
      try {
        await check(input);
        const sections =
          scanner && projector.scan?.({ ...input, from: scanner.from }, { ...context, isolate: isolateScan });
        if (sections && (await scanner.take(sections, inView, bounds.outputBytes, signal)))
          return { selector, scanned: true };
        const projection = await projector.project(input, { ...context, isolate });
        const isOwnLines = "lines" in Object(projection);
        if (isOwnLines && kind !== "text") return undefined;
        return await answerOf(projection, projector, isOwnLines ? selector : inView, scratch, signal);
      } finally {
        // A torn input explains a parser's failure better than the parser can, so this error wins.
        if (!projector.live) await assertUnchanged(source);
      }
    },
    recover(cause) {
      // The offer of the plain text is no help once some of the file has been searched.
      const isText = kind === "text" && !projector.match.magic && !selector.part && !scanner?.hasBegun();
      throw isText ? reworded(cause, (message) => `${message} Its text: ${callFor(selector, "source")}`) : cause;
    },
  };
}

export function assertInputFits(size: number, { inputBytes }: ReadBounds): void {
  if (size > inputBytes) throw new Refusal("bound", `${overLimit(size, inputBytes)} (inputBytes).`);
}

function timing(
  { bounds }: Reader,
  { signal, clock }: Budget,
): Pick<HookCall<never>, "signal" | "timeoutMs" | "clock"> {
  return { signal, clock, timeoutMs: clock.timeFor(bounds.timeoutMs) };
}

/** The selector as a plugin takes it, or undefined if it is not for this one. A part that it cannot know throws. */
function selectorFor({ parts }: Reader, given: Selector): Selector | undefined {
  if (parts?.anyAt && given.path.search(parts.anyAt) >= 0) return given;
  const matched = matchPart(given, parts?.pattern);
  if (matched || parts?.required) return matched;
  const selector = withoutFragment(given);
  if (!selector.part) return selector;
  const known = matchPart(selector, parts?.pattern);
  if (known || /^(raw|source)(:|$)/.test(selector.part)) return known;
  const forms = parts ? `${parts.forms}, or lines` : "lines";
  throw new Error(`no part ${JSON.stringify(clip(selector.part, 80))}. The selector takes ${forms} such as 20-40.`);
}

async function answerOf(
  projection: Projection,
  plugin: Reader,
  selector: Selector,
  scratch: Scratch,
  signal: AbortSignal,
): Promise<Answer | undefined> {
  if (!projection) return undefined;
  if (typeof projection === "object") {
    if ("lines" in projection) return { selector, projection };
    if ("inner" in projection) {
      const bytes = await scratch.unpack(projection.inner.bytes, signal);
      return { selector, projection: { ...projection, inner: { ...projection.inner, bytes } } };
    }
    if (typeof projection.text === "string") return { selector, projection: withinOutputBound(plugin, projection) };
  }
  throw new Error("a plugin must return { text }, { inner }, { lines } or nothing.");
}

function withinOutputBound(plugin: Reader, projection: TextProjection): BoundedText {
  const { name, bounds, parts } = plugin;
  const { text, kind = name, omissions = [] } = projection;
  const whole = { ...projection, kind, hasOutline: /\boutline\b/.test(parts?.forms ?? "") };
  if (Buffer.byteLength(text) <= bounds.outputBytes) return whole;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(bounds.outputBytes));
  const end = text.lastIndexOf("\n", read - 1) + 1;
  const what = `text past ${formatBytes(bounds.outputBytes)} (outputBytes)${parts ? `; select ${parts.forms}` : ""}`;
  return { ...whole, text: text.slice(0, end > read / 2 ? end : read), omissions: [{ what }, ...omissions] };
}
