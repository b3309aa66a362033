import { addressOf, matchPart, selectionOf, usesOffset } from "../address/selector.ts";
import { lazy } from "../async/lazy.ts";
import { labelPatternsOf } from "../config/setup.ts";
import { describeBinary } from "../files/encoding.ts";
import { causeOf } from "../files/paths.ts";
import type { Source } from "../files/source.ts";
import { clip, errorCode, formatBytes } from "../messages/words.ts";
import type { BoundedText } from "../plugins/readers.ts";
import type { Registry } from "../plugins/registry.ts";
import { Descent, textSelector } from "./descent.ts";
import type { SentRead } from "./repeats.ts";
import { adviceOnPart, normalizeRequest, noteOnUnknownKeys } from "./request.ts";
import type { ReadResult } from "./result.ts";
import { aroundLine, showLines } from "./show-lines.ts";
import { noteOmissions, showProjection } from "./show-projection.ts";
import { showText, type TextReadContext } from "./show-text.ts";

export interface ReadCall<Image> {
  readonly signal: AbortSignal;
  /** The host's own answer for `file`, if that is an image. The model knows it by `name`, and `notes` follow it. */
  image?(file: string, name: string, notes: readonly string[]): Promise<Image | undefined>;
  /** Whether hooks on `read` let the model see another file than the one that it named. They are asked once a file. */
  mayShow?(path: string): Promise<boolean>;
  /** A script or another tool made the call, and gets all that it asks for, with every line numbered. */
  readonly nested?: boolean;
  /** The earlier reads that the model still has. Without them, no line is left out. */
  readonly sent?: Iterable<SentRead>;
  /** Is told how far a search has come, in a few words. */
  onProgress?(words: string): void;
}

const loadFind = lazy(() => import("./find/find.ts"));
const loadFirstView = lazy(() => import("./first-view.ts"));
const loadFolder = lazy(() => import("./folder/folder.ts"));

/** The read pipeline: open the address, let projectors unwrap it until one gives text or none applies, show a page. */
export async function read<Image = never>(
  args: unknown,
  registry: Registry,
  call: ReadCall<Image>,
): Promise<ReadResult | Image> {
  const { signal, onProgress } = call;
  const { setup, host } = registry;
  const request = normalizeRequest(args, host.cwd, labelPatternsOf(setup));
  const descent = Descent.start(request, registry, signal);
  try {
    signal.throwIfAborted();
    await descent.open();
    const result = isFolderForm(descent)
      ? (await loadFolder()).readFolder(descent, call)
      : request.find
        ? (await loadFind()).find(descent, onProgress)
        : show(descent, call);
    return withNote(await result, noteOnUnknownKeys(request));
  } catch (cause) {
    if (signal.aborted) throw new Error("Operation aborted");
    const advice = ["ENOENT", "ENOTDIR"].includes(errorCode(cause)) ? adviceOnPart(request, host.cwd) : "";
    throw new Error(`${clip(addressOf(descent.selector), 300)}: ${clip(causeOf(cause) + advice, 4000)}`, { cause });
  } finally {
    await descent.end();
  }
}

/** Whether core is to go through a folder's files. A projector of folders that has such a part comes first. */
function isFolderForm({ source, selector, registry }: Descent): boolean {
  if (source?.kind !== "folder") return false;
  const isTaken = registry.setup.projectors.some(
    ({ match, parts }) => match.directory && matchPart(selector, parts?.pattern),
  );
  return Boolean(selector.request.find) || (!isTaken && /^(outline(=all)?$|symbol=)/.test(selector.part ?? ""));
}

/** Adds a line to a result that is text. */
function withNote<Result>(result: Result, note: string | undefined): Result {
  const { text } = result as Partial<ReadResult>;
  return note && text !== undefined ? { ...result, text: `${text}${text.endsWith("\n") ? "" : "\n"}${note}` } : result;
}

async function show<Image>(descent: Descent, { image, nested, sent }: ReadCall<Image>): Promise<ReadResult | Image> {
  const notes: string[] = [];
  let answer = await descent.ask();
  while (answer.projection && "inner" in answer.projection) {
    notes.push(...noteOmissions(answer.selector, answer.projection.omissions).notes);
    await descent.enter(answer.selector, answer.projection.inner);
    answer = await descent.ask();
  }
  const { projection, selector } = await aroundLine(answer, descent);
  const { source, registry, budget } = descent;
  const context: TextReadContext = { selector, registry, signal: budget.signal, nested, sent };
  if (!nested && !selector.part && !selector.inView && !selector.lines && !usesOffset(selector))
    context.shorten = async (filled) => (await loadFirstView()).shorten(filled, descent, context);
  const result = !projection
    ? showUnprojected(source!, context, async (file, name) => image?.(file, name, notes))
    : "lines" in projection
      ? showLines(source!, projection, context)
      : showProjection(projection as BoundedText, context, source);
  return withNote(await result, notes.join("\n"));
}

async function showUnprojected<Image>(
  source: Source,
  context: TextReadContext,
  image: (file: string, name: string) => Promise<Image | undefined>,
): Promise<ReadResult | Image> {
  const oneLine = (what: string): ReadResult => {
    const text = `[${addressOf(context.selector)}: ${what}]`;
    return { text, plain: text };
  };
  if (!source.handle) return oneLine(`a ${source.kind}, not a file`);
  if (source.kind === "binary") {
    const fits = source.size <= context.registry.setup.bounds.imageBytes;
    const shown = fits ? await image(source.file, addressOf(context.selector)) : undefined;
    const what = describeBinary(source.head, source.projectPath);
    return shown ?? oneLine(`${what}, ${formatBytes(source.size)}`);
  }
  const selector = textSelector(context.selector);
  return showText(source, selectionOf(selector), selector.part, { ...context, selector });
}
