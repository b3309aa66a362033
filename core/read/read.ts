import { createClock } from "../async/deadline.ts";
import { lazy } from "../async/lazy.ts";
import { labelPatternsOf } from "../config/setup.ts";
import { configuredEncoding, describeBinary, loadIconv } from "../files/encoding.ts";
import { causeOf, errorCode, resolvePath } from "../files/paths.ts";
import { Scratch } from "../files/scratch.ts";
import { assertUnchanged, openLocal, openSource, type Source } from "../files/source.ts";
import type { Answer, BoundedText, Budget } from "../plugins/readers.ts";
import type { Registry } from "../plugins/registry.ts";
import { mergeRanges, type Range } from "../text/ranges.ts";
import {
  addressOf,
  callFor,
  descend,
  isUrl,
  matchPart,
  selectionOf,
  selectorOf,
  withoutFragment,
} from "../text/selector.ts";
import { clip, formatBytes } from "../text/words.ts";
import { adviceOnPart, normalizeRequest } from "./request.ts";
import type { Reading, ReadResult } from "./result.ts";
import { showProjection } from "./show-projection.ts";
import { showText } from "./show-text.ts";

export interface ReadCall<Image> {
  readonly signal: AbortSignal;
  /** The host's own answer for the file at `path`, if that is an image. */
  image?(path: string): Promise<Image | undefined>;
}

const TEXT_PARTS = /^(raw|source)$/;

const loadLabels = lazy(() => import("@exodus/bytes/encoding-lite.js"));

/** The read pipeline: open the address, let projectors unwrap it until one gives text or none applies, show a page. */
export async function read<Image = never>(
  args: unknown,
  registry: Registry,
  { signal, image }: ReadCall<Image>,
): Promise<ReadResult | Image> {
  const { setup, host } = registry;
  let selector = selectorOf(normalizeRequest(args, host.cwd, labelPatternsOf(setup)));
  const budget: Budget = { signal, scratch: new Scratch(setup.bounds.unpackedBytes), timeFor: createClock() };
  const opened: Source[] = [];
  const project = async (source: Source): Promise<Answer> => {
    opened.push(source);
    // Binary data has no text, so there "source" may well be a table or a member.
    const asText = matchPart(selector, source.kind === "binary" ? /^raw$/ : TEXT_PARTS);
    if (asText || !(source.handle || source.kind === "folder")) return { selector: asText ?? selector };
    const answer = await registry.project(source, selector, budget);
    if (answer || source.kind !== "text") return answer ?? { selector };
    const rest = withoutFragment(selector);
    const isUnclaimed = rest.part && !matchPart(rest, TEXT_PARTS);
    return (isUnclaimed && (await registry.project(source, { ...rest, unclaimed: true }, budget))) || { selector };
  };

  try {
    signal.throwIfAborted();
    let answer = isUrl(selector.path)
      ? await registry.open(selector, budget)
      : await project(await openPath(selector.path, registry));
    if (!answer) throw new Error("no plugin in force opens this address.");

    for (let depth = 1; answer.projection && "inner" in answer.projection; depth++) {
      if (depth > setup.bounds.nesting) throw new Error(`sources nest over ${setup.bounds.nesting} deep (nesting).`);
      const { bytes, part, name, mediaType, url } = answer.projection.inner;
      selector = descend(answer.selector, part);
      answer = await project(await openSource(bytes.path, { name, mediaType, url }, await charsetOf(mediaType)));
    }

    const { projection } = answer;
    const reading = { selector: answer.selector, registry, signal };
    if (!projection) return await showUnprojected(opened.at(-1)!, reading, image);
    if ("lines" in projection) return await showLines(opened.at(-1)!, projection.lines, reading);
    return await showProjection(projection as BoundedText, reading, opened.at(-1));
  } catch (cause) {
    if (signal.aborted) throw new Error("Operation aborted");
    const advice = ["ENOENT", "ENOTDIR"].includes(errorCode(cause)) ? adviceOnPart(selector.request, host.cwd) : "";
    throw new Error(`${clip(addressOf(selector), 300)}: ${clip(causeOf(cause) + advice, 4000)}`, { cause });
  } finally {
    await Promise.allSettled([...opened.map((source) => source.handle?.close()), budget.scratch.remove()]);
  }
}

function openPath(name: string, { setup, host }: Registry): Promise<Source> {
  const path = resolvePath(name, host.cwd);
  return openLocal(path, host.cwd, configuredEncoding(setup.encodings, host.cwd, path));
}

/** The lines that a projector picked. A line selection narrows them, in the file's own numbers. */
async function showLines(source: Source, picked: readonly Range[], reading: Reading): Promise<ReadResult> {
  const { selector } = reading;
  const wanted = selectionOf(selector).ranges;
  const ranges = mergeRanges(
    picked.flatMap(([from, to]) => wanted.map(([first, last]): Range => [Math.max(from, first), Math.min(to, last)])),
  );
  if (ranges.length === 0)
    throw new Error(`those lines lie outside the part. Send ${callFor(selector, selector.part)}`);
  const result = await showText(source, { ranges, column: 1 }, "source", reading);
  await assertUnchanged(source);
  return result;
}

async function showUnprojected<Image>(
  source: Source,
  reading: Reading,
  image: ReadCall<Image>["image"],
): Promise<ReadResult | Image> {
  const oneLine = (what: string): ReadResult => {
    const text = `[${addressOf(reading.selector)}: ${what}]`;
    return { text, plain: text };
  };
  if (!source.handle) return oneLine(`a ${source.kind}, not a file`);
  if (source.kind === "binary") {
    const shown = source.size <= reading.registry.setup.bounds.imageBytes ? await image?.(source.file) : undefined;
    const what = source.projectPath ? describeBinary(source.head, source.projectPath) : "binary data";
    return shown ?? oneLine(`${what}, ${formatBytes(source.size)}`);
  }
  const rest = matchPart(reading.selector, TEXT_PARTS) ?? withoutFragment(reading.selector);
  const selector = rest.part ? matchPart(rest, TEXT_PARTS) : rest;
  if (!selector) {
    throw new Error(
      `no part ${JSON.stringify(clip(rest.part!, 80))} in this text. The selector takes raw, or lines such as 20-40.`,
    );
  }
  return showText(source, selectionOf(selector), selector.part, { ...reading, selector });
}

async function charsetOf(mediaType: string | undefined): Promise<string | undefined> {
  const label = mediaType?.match(/;\s*charset="?([\w.:-]+)/i)?.[1];
  // On the web, Latin-1 and ASCII are names for windows-1252.
  const charset = label && (await loadLabels()).normalizeEncoding(label);
  return charset && (await loadIconv()).encodingExists(charset) ? charset : undefined;
}
