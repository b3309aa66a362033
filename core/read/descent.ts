import {
  descend,
  isUrl,
  matchPart,
  type ReadRequest,
  type Selector,
  selectorOf,
  withAnchoredLines,
  withoutFragment,
  withPart,
  withTail,
} from "../address/selector.ts";
import { Clock } from "../async/deadline.ts";
import { lazy } from "../async/lazy.ts";
import { loadIconv } from "../files/encoding.ts";
import { chooseEncoding, encodingFor, splitEncoding } from "../files/encoding-choice.ts";
import { readChunks } from "../files/input.ts";
import { resolvePath } from "../files/paths.ts";
import { Scratch } from "../files/scratch.ts";
import { inEncoding, openLocal, openSource, type Source } from "../files/source.ts";
import { clip } from "../messages/words.ts";
import type { Answer, Budget, Scanner } from "../plugins/readers.ts";
import type { Registry } from "../plugins/registry.ts";

const TEXT_PARTS = /^(raw|source)$/;

const loadLabels = lazy(() => import("@exodus/bytes/encoding-lite.js"));

export type Inner = Extract<Answer["projection"], { inner: unknown }>["inner"];

/** Follows a selector into nested sources, such as a PDF in a zip. It closes all that it opened. */
export class Descent {
  selector: Selector;
  /** Absent at a URL that is not yet opened. */
  source: Source | undefined;
  readonly registry: Registry;
  readonly budget: Budget;
  private depth: number;
  private readonly opened: Source[] = [];

  /** The first of a read, with its own scratch folder and clock. `end` must follow. */
  static start(request: ReadRequest, registry: Registry, signal: AbortSignal): Descent {
    const scratch = new Scratch(registry.setup.bounds.unpackedBytes);
    return new Descent(selectorOf(request), registry, { signal, scratch, clock: new Clock() }, 0);
  }

  private constructor(selector: Selector, registry: Registry, budget: Budget, depth: number) {
    this.selector = selector;
    this.registry = registry;
    this.budget = budget;
    this.depth = depth;
  }

  async open(): Promise<void> {
    if (isUrl(this.selector.path)) return;
    const { registry } = this;
    const absolutePath = resolvePath(this.selector.path, registry.host.cwd);
    await registry.host.log.recover([absolutePath]);
    const source = await openLocal(absolutePath, registry.host.cwd);
    this.stand(source);
    const { handle, file: realPath, size } = source;
    if (!handle) return;
    const content = () => readChunks(handle.fd, 0, size, this.budget.signal);
    const { encoding, rest } = await splitEncoding(this.selector.part);
    // For a compressed file, it is the encoding of what is inside.
    if (encoding && inEncoding(source, encoding).kind === "text") {
      await chooseEncoding({ absolutePath, realPath }, encoding, content(), registry);
      this.selector = withPart(this.selector, rest);
    }
    const named = await encodingFor({ absolutePath, realPath }, content(), registry);
    if (named) this.source = inEncoding(source, named);
  }

  /** What the plugins make of the source that has been reached. */
  async ask(scanner?: Scanner): Promise<Answer> {
    const { source, registry } = this;
    const budget = { ...this.budget, scanner, loans: registry.setup.loans };
    if (!source) {
      const opened = await registry.open(this.selector, budget);
      if (!opened) throw new Error("no plugin in force opens this address.");
      return opened;
    }
    // Elsewhere, such a part may be a row or a member.
    if (source.kind === "text") this.selector = withTail(this.selector);
    const { selector } = this;
    // Binary data has no text, so there "source" may well be a table or a member.
    const asText = matchPart(selector, source.kind === "binary" ? /^raw$/ : TEXT_PARTS);
    if (asText || !(source.handle || source.kind === "folder")) return { selector: asText ?? selector };
    const answer = await registry.project(source, selector, budget);
    if (answer || source.kind !== "text") return answer ?? { selector };
    const rest = withoutFragment(selector);
    const isUnclaimed = rest.part && !matchPart(rest, TEXT_PARTS);
    return (isUnclaimed && (await registry.project(source, { ...rest, unclaimed: true }, budget))) || { selector };
  }

  /** Steps into the bytes that a plugin gave for `selector`. */
  async enter(selector: Selector, { bytes, part, name, mediaType, url }: Inner): Promise<void> {
    const { nesting } = this.registry.setup.bounds;
    if (++this.depth > nesting) throw new Error(`sources nest over ${nesting} deep (nesting).`);
    const { encoding, rest } = await splitEncoding(part);
    this.selector = descend(selector, rest);
    this.stand(await openSource(bytes.path, { name, mediaType, url }, encoding ?? (await charsetOf(mediaType))));
  }

  /** Another way down from here, to be closed before this one. */
  branch(selector: Selector, signal = this.budget.signal): Descent {
    const branch = new Descent(selector, this.registry, { ...this.budget, signal }, this.depth);
    branch.source = this.source;
    return branch;
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.opened.map((source) => source.handle?.close()));
  }

  async end(): Promise<void> {
    await Promise.allSettled([this.close(), this.budget.scratch.remove()]);
  }

  private stand(source: Source): void {
    this.source = source;
    this.opened.push(source);
  }
}

/** The selector for a text that no plugin took. Its part is `raw`, `source` or nothing. */
export function textSelector(given: Selector): Selector {
  const rest = matchPart(given, TEXT_PARTS) ?? withoutFragment(given);
  const selector = rest.part ? matchPart(rest, TEXT_PARTS) : rest;
  if (selector) return withAnchoredLines(selector, given.fragment);
  throw new Error(
    `no part ${JSON.stringify(clip(rest.part!, 80))} in this text. The selector takes raw, or lines such as 20-40.`,
  );
}

export async function charsetOf(mediaType: string | undefined): Promise<string | undefined> {
  const label = mediaType?.match(/;\s*charset="?([\w.:-]+)/i)?.[1];
  // On the web, Latin-1 and ASCII are names for windows-1252.
  const charset = label && (await loadLabels()).normalizeEncoding(label);
  return charset && (await loadIconv()).encodingExists(charset) ? charset : undefined;
}
