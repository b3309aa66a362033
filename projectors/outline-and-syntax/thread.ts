// The parser runs in a thread of its own. One step of it can take seconds on odd input, and its memory never
// shrinks; a thread can be ended at any moment, and takes that memory with it.
import { once } from "node:events";
import { Worker } from "node:worker_threads";

const IDLE_MS = 10 * 60_000;
/** A task that took this long may have grown the thread by hundreds of megabytes. */
const STRAINED_MS = 2_000;

let worker: Worker | undefined;
let idle: NodeJS.Timeout | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Tasks take turns, so ending one harms no other. */
export function compute<Result>(module: URL, argument: unknown, signal: AbortSignal): Promise<Result> {
  const turn = queue.then(async () => {
    signal.throwIfAborted();
    const { value, error } = await exchange({ module: String(module), argument }, signal);
    if (error !== undefined) throw new Error(error);
    return value;
  });
  queue = turn.catch(() => {});
  return turn as Promise<Result>;
}

async function exchange(task: object, signal: AbortSignal): Promise<{ value?: unknown; error?: string }> {
  clearTimeout(idle);
  worker ??= start();
  try {
    worker.ref();
    worker.postMessage(task);
    const [reply] = await once(worker, "message", { signal });
    worker.unref();
    if (reply.ms > STRAINED_MS) stop();
    else idle = setTimeout(stop, IDLE_MS).unref();
    return reply;
  } catch (error) {
    stop();
    // The parser aborts when it reaches the end of its memory.
    throw String(error).includes("Aborted()")
      ? new Error("the parser ran out of memory. Read the file by lines.")
      : error;
  }
}

function start(): Worker {
  // What the library prints must not reach Pi's screen, and an error in a thread that is being ended concerns nobody.
  const options = { execArgv: [], stdout: true, stderr: true };
  return new Worker(new URL("./worker.mjs", import.meta.url), options).on("error", () => {});
}

function stop(): void {
  void worker?.terminate();
  worker = undefined;
}
