// One child stays warm between calls, since starting it and loading a parser costs a hundred times a small parse.
import { once } from "node:events";
import type { Socket } from "node:net";
import { createQueue } from "../async/queue.ts";
import { type Child, DEFAULT_MEMORY_BYTES, startChild } from "./spawn.ts";

interface Reply {
  readonly value?: unknown;
  readonly error?: string;
  /** The child's memory may be corrupt or bloated, and WebAssembly's never shrinks. */
  readonly spent?: boolean;
}

const IDLE_MS = 10 * 60_000;

/** Calls take turns, so ending one harms no other. */
const inTurn = createQueue();
let warm: (Child & { readonly memoryBytes: number }) | undefined;
let idle: NodeJS.Timeout | undefined;

/** Calls the default export of a module in the warm child, with JSON in and out. */
export function compute<Result>(
  module: URL,
  argument: unknown,
  signal: AbortSignal,
  memoryBytes = DEFAULT_MEMORY_BYTES,
): Promise<Result> {
  const turn = inTurn(async () => {
    signal.throwIfAborted();
    clearTimeout(idle);
    if (warm?.memoryBytes !== memoryBytes || !warm.process.connected) await stop();
    warm ??= { ...startChild(memoryBytes), memoryBytes };
    const { value, error, spent } = await exchange(warm, { module: String(module), argument }, signal);
    if (spent) await stop();
    else idle = setTimeout(() => inTurn(stop), IDLE_MS).unref();
    if (error !== undefined) throw new Error(error);
    return value as Result;
  });
  // A call that is aborted while it waits for its turn must not wait on.
  return new Promise((resolve, reject) => {
    const onAbort = (): void => reject(signal.reason);
    if (signal.aborted) onAbort();
    signal.addEventListener("abort", onAbort);
    turn.then(resolve, reject).finally(() => signal.removeEventListener("abort", onAbort));
  });
}

async function exchange(child: Child, call: object, signal: AbortSignal): Promise<Reply> {
  const { promise, resolve } = Promise.withResolvers<Reply>();
  const onEnd = (): Promise<void> => child.ended.then(({ message }) => resolve({ error: message, spent: true }));
  child.process.once("close", onEnd);
  hold(child, "ref");
  try {
    child.process.send(call, () => {});
    return await Promise.race([promise, once(child.process, "message", { signal }).then(([reply]) => reply)]);
  } catch (error) {
    await stop();
    throw signal.aborted ? signal.reason : error;
  } finally {
    child.process.off("close", onEnd);
    hold(child, "unref");
  }
}

/** An idle child must not keep Pi from ending. It ends itself when Pi does. */
function hold({ process }: Child, method: "ref" | "unref"): void {
  for (const handle of [process, process.channel, process.stderr as Socket | null]) handle?.[method]?.();
}

async function stop(): Promise<void> {
  const child = warm;
  if (!child) return;
  warm = undefined;
  hold(child, "ref");
  child.process.kill("SIGKILL");
  await child.ended;
}
