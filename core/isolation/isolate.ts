import type { InnerProjection, Projection } from "../contract/reading.ts";
import type { InputFacts } from "../files/input.ts";
import { type Scratch, Spooled } from "../files/scratch.ts";
import { DEFAULT_MEMORY_BYTES, startChild } from "./spawn.ts";

export interface Task {
  readonly module: string;
  readonly options: unknown;
  readonly facts: InputFacts;
}

/** What the child is sent. Its input is open on descriptor 4. */
export interface Order extends Task {
  readonly folder: string;
  readonly room: number;
}

export type Reply =
  | { readonly error: string }
  | { readonly projection: Projection }
  | { readonly inner: Omit<InnerProjection["inner"], "bytes">; readonly path: string; readonly size: number };

/** Runs a task in a process of its own. */
export function isolate(task: Task, fd: number, scratch: Scratch, signal: AbortSignal): Promise<Projection> {
  signal.throwIfAborted();
  const memoryBytes = task.facts.bounds.memoryBytes ?? DEFAULT_MEMORY_BYTES;
  const order: Order = { ...task, folder: scratch.folder, room: scratch.room };
  const { process: child, ended } = startChild(memoryBytes, { fd, folder: order.folder, signal });
  // JSON is the one IPC format that Node and Bun share.
  child.send({ ...order, facts: { ...task.facts, head: undefined } }, () => {});

  return new Promise((resolve, reject) => {
    ended.then(reject);
    child.on("message", (reply: Reply) => {
      child.kill("SIGKILL");
      if ("error" in reply) reject(new Error(reply.error));
      else if ("inner" in reply) resolve({ inner: { ...reply.inner, bytes: new Spooled(reply.path, reply.size) } });
      else resolve(reply.projection);
    });
  });
}
