import { type ChildProcess, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { Refusal } from "../contract/refusal.ts";
import { formatBytes } from "../messages/words.ts";
import type { Range } from "../text/ranges.ts";

const ENTRY = fileURLToPath(new URL("./child.mjs", import.meta.url));

/** A call of a module's default export. It travels as JSON, the one IPC format that Node and Bun share. */
export interface Call {
  readonly module: string;
  readonly argument: unknown;
  readonly memoryBytes: number;
  /** For `isolate`: what `serve.ts` makes the first argument from. */
  readonly input?: { readonly folder: string };
}

export interface Reply {
  readonly value?: unknown;
  readonly error?: string;
  readonly refusal?: { readonly code: string; readonly offers?: readonly Range[] };
  /** The child's memory may be corrupt. */
  readonly spent?: boolean;
  readonly residentBytes?: number;
}

/**
 * An isolated process, which answers one call at a time. A worker thread would not do: native code cannot be
 * interrupted there, and a thread that runs out of memory takes Pi with it.
 */
export class Child {
  /** The modules that it has been asked to load. */
  readonly modules = new Set<string>();
  /** Settles when the process has gone. */
  readonly ended: Promise<void>;
  private readonly process: ChildProcess;
  private stderr = "";
  private onMessage?: (message: Reply | { batch: string }) => void;
  private onEnd?: (cause: Error | string) => void;

  constructor() {
    this.process = spawn(process.execPath, [ENTRY, String(process.pid)], {
      // Bun runs the bunfig.toml and loads the .env of its working folder, and the project's may be a stranger's.
      cwd: dirname(ENTRY),
      // Libraries print, so the answer comes over IPC and stdout goes nowhere.
      stdio: ["ignore", "ignore", "pipe", "ipc"],
      // Where Pi is a Bun binary, this makes it run a script instead of Pi.
      env: { ...process.env, BUN_BE_BUN: "1" },
      windowsHide: true,
    });
    this.process.stderr?.on("data", (chunk) => {
      this.stderr = (this.stderr + chunk).slice(-8192);
    });
    this.process.on("message", (message: Reply) => this.onMessage?.(message));
    this.ended = new Promise<Error | string>((resolve) => {
      this.process.on("error", resolve);
      this.process.on("close", (status, killedBy) => resolve(killedBy ?? `exit ${status}`));
    }).then((cause) => this.onEnd?.(cause));
  }

  get isAlive(): boolean {
    return this.process.connected;
  }

  /** Rejects on abort, and if the process ends first. `onBatch` gets the files of sections that a scan sends ahead. */
  async call(call: Call, signal: AbortSignal, onBatch?: (file: string) => void): Promise<Reply> {
    const { promise, resolve, reject } = Promise.withResolvers<Reply>();
    const onAbort = (): void => reject(signal.reason);
    this.modules.add(call.module);
    this.stderr = "";
    this.onMessage = (message) => ("batch" in message ? onBatch?.(message.batch) : resolve(message));
    this.onEnd = (cause) => reject(typeof cause === "string" ? this.explain(cause, call) : cause);
    signal.addEventListener("abort", onAbort);
    this.hold("ref");
    try {
      signal.throwIfAborted();
      this.process.send?.(call, () => {});
      return await promise;
    } finally {
      signal.removeEventListener("abort", onAbort);
      this.onMessage = this.onEnd = undefined;
      this.hold("unref");
    }
  }

  stop(): Promise<void> {
    this.hold("ref");
    this.process.kill("SIGKILL");
    // A program that the parser started may hold the pipe open.
    this.process.stderr?.destroy();
    return this.ended;
  }

  /** An idle child must not keep Pi from ending. It ends itself when Pi does. */
  private hold(method: "ref" | "unref"): void {
    const { process } = this;
    for (const handle of [process, process.channel, process.stderr as Socket | null]) handle?.[method]?.();
  }

  private explain(ending: string, { memoryBytes }: Call): Error {
    if (this.stderr.includes("out of memory"))
      return new Refusal("bound", `it needs over ${formatBytes(memoryBytes)} of memory (memoryBytes).`);
    if (this.stderr.includes("ENOSPC")) return new Error(`the temporary folder ${tmpdir()} is full.`);
    return new Error(`the parser ended without an answer (${ending}).`);
  }
}
