import { configuredEncoding, describeBinary, loadIconv } from "../encoding.ts";
import { lazy } from "../lazy.ts";
import { causeOf, errorCode, resolvePath } from "../paths.ts";
import type { Registry } from "../registry.ts";
import { mergeRanges, type Range } from "../text/ranges.ts";
import type { Selection } from "../text/selection.ts";
import { clip, formatBytes } from "../text/words.ts";
import { Job } from "./job.ts";
import { adviceOnPart, isUrl, normalizeRequest } from "./request.ts";
import type { ReadResult } from "./result.ts";
import type { Answer } from "./run-plugin.ts";
import { showProjection } from "./show-projection.ts";
import { showText } from "./show-text.ts";
import { assertUnchanged, openLocal, openSource, type Source } from "./source.ts";

export interface ReadCall<Image> {
  readonly signal: AbortSignal;
  /** The host's own answer for the file at `path`, if that is an image. */
  image?(path: string): Promise<Image | undefined>;
}

const TEXT_PARTS = { pattern: /^(raw|source)$/, forms: "raw, source" };
const RAW_PART = { pattern: /^raw$/, forms: "raw" };

const loadLabels = lazy(() => import("@exodus/bytes/encoding-lite.js"));

/** The read pipeline: open the address, let projectors unwrap it until one gives text or none applies, show a page. */
export async function read<Image = never>(
  args: unknown,
  registry: Registry,
  call: ReadCall<Image>,
): Promise<ReadResult | Image> {
  const { setup, host } = registry;
  const job = new Job(normalizeRequest(args, host.cwd), setup, call.signal);
  const opened: Source[] = [];
  try {
    call.signal.throwIfAborted();
    let answer: Answer | undefined;
    if (isUrl(job.path)) {
      answer = await registry.open(job.path, job);
      if (!answer) throw new Error("no plugin in force opens this address.");
    } else {
      const path = resolvePath(job.path, host.cwd);
      opened.push(await openLocal(path, host.cwd, configuredEncoding(setup.encodings, host.cwd, path)));
      answer = await project(opened[0]!, job, registry);
    }

    for (let depth = 1; answer && "inner" in answer; depth++) {
      if (depth > setup.bounds.nesting) throw new Error(`sources nest over ${setup.bounds.nesting} deep (nesting).`);
      const { bytes, part, name, mediaType, url } = answer.inner;
      job.descend(part);
      opened.push(await openSource(bytes.path, { name, mediaType, url }, await charsetOf(mediaType)));
      answer = await project(opened.at(-1)!, job, registry);
    }

    if (answer && "text" in answer) return showProjection(answer, job);
    const source = opened.at(-1)!;
    if (answer) return await showLines(source, answer.lines, job, registry);
    return await showUnprojected(source, job, registry, call);
  } catch (cause) {
    if (call.signal.aborted) throw new Error("Operation aborted");
    const advice = ["ENOENT", "ENOTDIR"].includes(errorCode(cause)) ? adviceOnPart(job.request, host.cwd) : "";
    throw new Error(`${clip(job.address, 300)}: ${clip(causeOf(cause) + advice, 4000)}`, { cause });
  } finally {
    await Promise.allSettled([...opened.map((source) => source.handle?.close()), job.scratch.remove()]);
  }
}

async function project(source: Source, job: Job, registry: Registry): Promise<Answer | undefined> {
  const projectable = source.handle !== undefined || source.kind === "folder";
  // Binary data has no text, so there "source" may well be a table or a member.
  const wantsText = job.accepts(source.kind === "binary" ? RAW_PART : TEXT_PARTS);
  return projectable && !wantsText ? registry.project(source, job) : undefined;
}

/** The lines that a projector picked. A line selection narrows them, in the file's own numbers. */
async function showLines(source: Source, picked: readonly Range[], job: Job, registry: Registry): Promise<ReadResult> {
  const ranges = mergeRanges(
    picked.flatMap(([from, to]) =>
      job.selection.ranges.map(([first, last]) => [Math.max(from, first), Math.min(to, last)] as const),
    ),
  );
  if (ranges.length === 0) throw new Error(`those lines lie outside the part. Send ${job.call(job.part)}`);
  const selection: Selection = { ranges, column: 1 };
  const result = await showText(source, selection, "source", job, registry);
  await assertUnchanged(source);
  return result;
}

async function showUnprojected<Image>(
  source: Source,
  job: Job,
  registry: Registry,
  call: ReadCall<Image>,
): Promise<ReadResult | Image> {
  const oneLine = (what: string): ReadResult => ({
    text: `[${job.address}: ${what}]`,
    plain: `[${job.address}: ${what}]`,
  });
  if (!source.handle) return oneLine(`a ${source.kind}, not a file`);
  if (source.kind === "binary") {
    const image = source.size <= job.setup.bounds.imageBytes ? await call.image?.(source.file) : undefined;
    const what = source.projectPath ? describeBinary(source.head, source.projectPath) : "binary data";
    return image ?? oneLine(`${what}, ${formatBytes(source.size)}`);
  }
  if (!job.accepts(TEXT_PARTS)) job.ignoreFragment();
  if (job.part && !job.accepts(TEXT_PARTS)) {
    throw new Error(
      `no part ${JSON.stringify(clip(job.part, 80))} in this text. The selector takes raw, or lines such as 20-40.`,
    );
  }
  return showText(source, job.selection, job.part, job, registry);
}

async function charsetOf(mediaType: string | undefined): Promise<string | undefined> {
  const label = mediaType?.match(/;\s*charset="?([\w.:-]+)/i)?.[1];
  // On the web, Latin-1 and ASCII are names for windows-1252.
  const charset = label && (await loadLabels()).normalizeEncoding(label);
  return charset && (await loadIconv()).encodingExists(charset) ? charset : undefined;
}
