import { runChecks } from "../checks.ts";
import type {
  Context,
  InnerProjection,
  LinesProjection,
  Opener,
  Projection,
  Projector,
  TextProjection,
} from "../contract/reading.ts";
import { withDeadline } from "../deadline.ts";
import { lazy } from "../lazy.ts";
import { clip, formatBytes, messageOf } from "../text/words.ts";
import { createInput, type InputFacts } from "./input.ts";
import type { Job } from "./job.ts";
import { matches } from "./match.ts";
import type { Spooled } from "./scratch.ts";
import { assertUnchanged, type Source } from "./source.ts";

const loadIsolation = lazy(() => import("../isolation/isolate.ts"));
const loadPrograms = lazy(() => import("../isolation/program.ts"));
const loadNetwork = lazy(() => import("../net/fetch.ts"));

type Reader = Opener | Projector;

export type BoundedText = TextProjection & { readonly kind: string; readonly editable?: boolean };

/** A projection after core has bounded it. */
export type Answer =
  BoundedText | LinesProjection | { readonly inner: InnerProjection["inner"] & { readonly bytes: Spooled } };

export async function runOpener(opener: Opener, url: string, job: Job): Promise<Answer | undefined> {
  if (url.search(opener.match.url) < 0 || !takesPart(opener, job)) return undefined;
  return meter(opener, job, async (context) => {
    const address = { url, part: job.part, bounds: opener.bounds };
    await runChecks(opener.checks, address);
    return opener.open(address, context);
  });
}

export async function runProjector(projector: Projector, source: Source, job: Job): Promise<Answer | undefined> {
  if (!matches(projector.match, source) || !takesPart(projector, job)) return undefined;
  const empty = source.size === 0 && source.kind !== "folder";
  const editable = projector.editable && source.localPath !== undefined;
  if (editable && !job.part && (job.usesOffset || empty)) {
    // The call that continues has ranges, which without this would pick lines of the projection.
    job.part = "source";
    return undefined;
  }
  if (empty) throw new Error("the file is empty (0 bytes).");

  try {
    const { bounds } = projector;
    if (source.size > bounds.inputBytes) {
      throw new Error(
        `${formatBytes(source.size)} is over the limit of ${formatBytes(bounds.inputBytes)} (inputBytes).`,
      );
    }
    const { name, size, head, encoding, mediaType, url, localPath, projectPath } = source;
    const facts: InputFacts = {
      name,
      size,
      head,
      encoding,
      mediaType,
      url,
      localPath,
      projectPath,
      part: job.part,
      bounds,
    };
    const fd = source.handle?.fd ?? -1;
    return await meter(projector, job, async (context) => {
      const input = createInput(facts, fd, job.scratch, context.signal);
      await runChecks(projector.checks, input);
      return projector.project(input, {
        ...context,
        isolate: async (module, options) =>
          (await loadIsolation()).isolate({ module: String(module), options, facts }, fd, job.scratch, context.signal),
      });
    });
  } catch (cause) {
    const isText = source.kind === "text" && !projector.match.magic && !job.part;
    throw isText ? new Error(`${messageOf(cause)} Its text: ${job.call("source")}`, { cause }) : cause;
  } finally {
    // A torn input explains a parser's failure better than the parser can, so this error wins.
    if (!projector.live) await assertUnchanged(source);
  }
}

/** Whether the plugin should run, given the selector. One that it cannot know is an error that lists its own. */
function takesPart(plugin: Reader, job: Job): boolean {
  if (job.accepts(plugin.parts)) return true;
  if (plugin.parts?.required) return false;
  job.ignoreFragment();
  if (!job.part || job.accepts(plugin.parts)) return true;
  if (/^(raw|source)(:|$)/.test(job.part)) return false;
  const forms = plugin.parts ? `${plugin.parts.forms}, or lines` : "lines";
  throw new Error(`no part ${JSON.stringify(clip(job.part, 80))}. The selector takes ${forms} such as 20-40.`);
}

/** Runs a plugin under its deadline, with only the programs and network that it declared, and bounds its answer. */
function meter(plugin: Reader, job: Job, run: (context: Context) => Promise<Projection>): Promise<Answer | undefined> {
  const { needs, bounds } = plugin;
  return withDeadline(job.timeFor(bounds.timeoutMs), job.signal, async (signal) => {
    const projection = await run({
      signal,
      async run(program, args, env) {
        if (!needs?.programs?.includes(program)) throw new Error(`${program} is not declared in needs.programs.`);
        return (await loadPrograms()).runProgram(program, args, { env, maxBytes: bounds.inputBytes, signal });
      },
      async fetch(url) {
        if (!needs?.network) throw new Error("the network is not declared in needs.network.");
        return (await loadNetwork()).fetchUrl(url, { ...needs.network, bounds, signal });
      },
    });
    if (!projection) return undefined;
    if (typeof projection === "object") {
      if ("lines" in projection) return projection;
      if ("inner" in projection) {
        return { inner: { ...projection.inner, bytes: await job.scratch.unpack(projection.inner.bytes, signal) } };
      }
      if (typeof projection.text === "string") return withinOutputBound(plugin, projection);
    }
    throw new Error("a plugin must return { text }, { inner }, { lines } or nothing.");
  });
}

function withinOutputBound(plugin: Reader, projection: TextProjection): BoundedText {
  const { name, bounds, parts } = plugin;
  const { text, kind = name, omissions = [] } = projection;
  const whole = { ...projection, kind, editable: "project" in plugin && plugin.editable };
  if (Buffer.byteLength(text) <= bounds.outputBytes) return whole;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(bounds.outputBytes));
  const end = text.lastIndexOf("\n", read - 1) + 1;
  const what = `text past ${formatBytes(bounds.outputBytes)} (outputBytes)${parts ? `; select ${parts.forms}` : ""}`;
  return { ...whole, text: text.slice(0, end > read / 2 ? end : read), omissions: [{ what }, ...omissions] };
}
