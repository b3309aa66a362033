import { EventEmitter, on } from "node:events";
import { readFile, rm } from "node:fs/promises";
import type { InnerProjection, Projection, Section } from "../contract/reading.ts";
import type { InputFacts } from "../files/input.ts";
import { type Scratch, Spooled } from "../files/scratch.ts";
import { identityOf, type Source } from "../files/source.ts";
import type { Call } from "./child-process.ts";
import { DEFAULT_MEMORY_BYTES, readPool } from "./pool.ts";

export interface Task {
  readonly module: URL;
  readonly options: unknown;
  readonly source: Source;
  /** With `from`, the task is a scan. */
  readonly facts: InputFacts;
}

/** What the child is told of its input. A running process cannot be handed a descriptor, so it opens the file again. */
export interface InputOrder {
  readonly facts: Omit<InputFacts, "head">;
  /** Absent for a folder. */
  readonly file?: { readonly path: string; readonly identity: string };
  readonly folder: string;
  readonly room: number;
}

/** A projection or section as JSON: inner bytes are in base64, or in a scratch file. */
export type Packed<Value> =
  | Exclude<Value, InnerProjection>
  | {
      readonly inner: Omit<InnerProjection["inner"], "bytes"> & {
        readonly bytes: string | { path: string; size: number };
      };
    };

export async function isolate(task: Task, scratch: Scratch, signal: AbortSignal): Promise<Projection> {
  return unpack((await readPool.call(callFor(task, scratch), signal)) as Packed<Projection>);
}

/** The sections wait on disk. So memory stays flat, and the call ends even if their reader needs its slot. */
export async function* isolateScan(task: Task, scratch: Scratch, signal: AbortSignal): AsyncIterable<Section> {
  const scan = new EventEmitter();
  const batches = on(scan, "batch", { close: ["end"] });
  const call = readPool.call(callFor(task, scratch), signal, (file) => scan.emit("batch", file));
  Promise.allSettled([call]).then(() => scan.emit("end"));
  for await (const [file] of batches) {
    const batch: Packed<Section>[] = JSON.parse(await readFile(file, "utf8"));
    await rm(file);
    for (const section of batch) yield unpack(section);
  }
  await call;
}

function callFor({ module, options, source, facts: { head, ...facts } }: Task, { folder, room }: Scratch): Call {
  const file = source.handle && { path: source.file, identity: identityOf(source.stats) };
  const input: InputOrder = { facts, file, folder, room };
  return {
    module: String(module),
    argument: options,
    input,
    memoryBytes: facts.bounds.memoryBytes ?? DEFAULT_MEMORY_BYTES,
  };
}

function unpack<Value>(packed: Packed<Value>): Value {
  if (!packed || typeof packed !== "object" || !("inner" in packed)) return packed as Value;
  const { bytes } = packed.inner as { bytes: string | Spooled };
  const held = typeof bytes === "string" ? Buffer.from(bytes, "base64") : new Spooled(bytes.path, bytes.size);
  return { ...packed, inner: { ...(packed.inner as object), bytes: held } } as Value;
}
