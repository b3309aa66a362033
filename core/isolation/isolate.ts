import { on } from "node:events";
import { readFile, rm } from "node:fs/promises";
import type { InnerProjection, Projection, Section } from "../contract/reading.ts";
import type { InputFacts } from "../files/input.ts";
import { type Scratch, Spooled } from "../files/scratch.ts";
import { startInTurn } from "./slots.ts";
import { DEFAULT_MEMORY_BYTES, startChild } from "./spawn.ts";

export interface Task {
  readonly module: string;
  readonly options: unknown;
  /** With `from`, the task is a scan. */
  readonly facts: InputFacts;
}

/** What the child is sent. Its input is open on descriptor 4. */
export interface Order extends Task {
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

export type Reply =
  | { readonly error: string }
  /** A file of sections. More replies follow. */
  | { readonly batch: string }
  | { readonly projection?: Packed<Projection> };

/** Runs a task in a process of its own. */
export async function isolate(task: Task, fd: number, scratch: Scratch, signal: AbortSignal): Promise<Projection> {
  for await (const reply of replies(task, fd, scratch, signal))
    if ("projection" in reply) return unpack(reply.projection);
}

/** The sections wait on disk. So memory stays flat, and the child ends even if their reader needs its slot. */
export async function* isolateScan(
  task: Task,
  fd: number,
  scratch: Scratch,
  signal: AbortSignal,
): AsyncIterable<Section> {
  for await (const reply of replies(task, fd, scratch, signal)) {
    if (!("batch" in reply)) return;
    const batch: Packed<Section>[] = JSON.parse(await readFile(reply.batch, "utf8"));
    await rm(reply.batch);
    for (const section of batch) yield unpack(section);
  }
}

async function* replies(task: Task, fd: number, scratch: Scratch, signal: AbortSignal): AsyncIterable<Reply> {
  const memoryBytes = task.facts.bounds.memoryBytes ?? DEFAULT_MEMORY_BYTES;
  const order: Order = { ...task, folder: scratch.folder, room: scratch.room };
  const { process: child, ended } = await startInTurn(signal, () =>
    startChild(memoryBytes, { fd, folder: order.folder, signal }),
  );
  child.on("message", (reply: Reply) => "batch" in reply || child.kill("SIGKILL"));
  try {
    // JSON is the one IPC format that Node and Bun share.
    child.send({ ...order, facts: { ...task.facts, head: undefined } }, () => {});
    ended.then(({ message }) => child.emit("message", { error: message }));
    for await (const [reply] of on(child, "message")) {
      if ("error" in reply) throw new Error(reply.error);
      yield reply;
      if (!("batch" in reply)) return;
    }
  } finally {
    child.kill("SIGKILL");
  }
}

function unpack<Value>(packed: Packed<Value>): Value {
  if (!packed || typeof packed !== "object" || !("inner" in packed)) return packed as Value;
  const { bytes } = packed.inner as { bytes: string | Spooled };
  const held = typeof bytes === "string" ? Buffer.from(bytes, "base64") : new Spooled(bytes.path, bytes.size);
  return { ...packed, inner: { ...(packed.inner as object), bytes: held } } as Value;
}
