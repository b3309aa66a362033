import { spawn } from "node:child_process";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import type { InnerProjection, Projection } from "../contract/reading.ts";
import type { InputFacts } from "../files/input.ts";
import { type Scratch, Spooled } from "../files/scratch.ts";
import { formatBytes } from "../text/words.ts";

const DEFAULT_MEMORY_BYTES = 1 << 30;
const ENTRY = fileURLToPath(new URL("./child.mjs", import.meta.url));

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

/**
 * Runs a task in a process of its own. A worker thread would not do: native code cannot be interrupted there,
 * and a thread that runs out of memory takes Pi with it.
 */
export function isolate(task: Task, fd: number, scratch: Scratch, signal: AbortSignal): Promise<Projection> {
  signal.throwIfAborted();
  const memoryBytes = task.facts.bounds.memoryBytes ?? DEFAULT_MEMORY_BYTES;
  const order: Order = { ...task, folder: scratch.folder, room: scratch.room };
  const child = spawn(process.execPath, [ENTRY, String(memoryBytes), String(process.pid), order.folder], {
    // Bun runs the bunfig.toml and loads the .env of its working folder, and the project's may be a stranger's.
    cwd: dirname(ENTRY),
    // Libraries print, so the answer comes over IPC and stdout goes nowhere.
    stdio: ["ignore", "ignore", "pipe", "ipc", fd < 0 ? "ignore" : fd],
    // Where Pi is a Bun binary, this makes it run a script instead of Pi.
    env: { ...process.env, BUN_BE_BUN: "1" },
    signal,
    killSignal: "SIGKILL",
    windowsHide: true,
  });
  let stderr = "";
  child.stderr?.on("data", (chunk) => {
    stderr = (stderr + chunk).slice(-8192);
  });
  // JSON is the one IPC format that Node and Bun share.
  child.send({ ...order, facts: { ...task.facts, head: undefined } }, () => {});

  return new Promise((resolve, reject) => {
    child.on("error", reject);
    child.on("message", (reply: Reply) => {
      child.kill("SIGKILL");
      if ("error" in reply) reject(new Error(reply.error));
      else if ("inner" in reply) resolve({ inner: { ...reply.inner, bytes: new Spooled(reply.path, reply.size) } });
      else resolve(reply.projection);
    });
    child.on("close", (status, killedBy) => {
      const cause = stderr.includes("out of memory")
        ? `it needs over ${formatBytes(memoryBytes)} of memory (memoryBytes).`
        : `the parser ended without an answer (${killedBy ?? `exit ${status}`}).`;
      reject(new Error(cause));
    });
  });
}
