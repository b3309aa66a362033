import { type ChildProcess, spawn } from "node:child_process";
import { tmpdir } from "node:os";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { formatBytes } from "../messages/words.ts";

const ENTRY = fileURLToPath(new URL("./child.mjs", import.meta.url));

export const DEFAULT_MEMORY_BYTES = 1 << 30;

export interface Child {
  readonly process: ChildProcess;
  /** Settles when the process has gone, with the error for whoever still waits for its answer. */
  readonly ended: Promise<Error>;
}

/**
 * Starts an isolated process. A worker thread would not do: native code cannot be interrupted there, and a thread
 * that runs out of memory takes Pi with it. With no `input`, the child stays to answer calls.
 */
export function startChild(memoryBytes: number, input?: { fd: number; folder: string; signal: AbortSignal }): Child {
  const child = spawn(process.execPath, [ENTRY, String(memoryBytes), String(process.pid), input?.folder ?? ""], {
    // Bun runs the bunfig.toml and loads the .env of its working folder, and the project's may be a stranger's.
    cwd: dirname(ENTRY),
    // Libraries print, so the answer comes over IPC and stdout goes nowhere.
    stdio: ["ignore", "ignore", "pipe", "ipc", input && input.fd >= 0 ? input.fd : "ignore"],
    // Where Pi is a Bun binary, this makes it run a script instead of Pi.
    env: { ...process.env, BUN_BE_BUN: "1" },
    signal: input?.signal,
    killSignal: "SIGKILL",
    windowsHide: true,
  });
  let stderr = "";
  child.stderr?.on("data", (chunk) => {
    stderr = (stderr + chunk).slice(-8192);
  });
  const ended = new Promise<Error>((resolve) => {
    child.on("error", resolve);
    child.on("close", (status, killedBy) => {
      const cause = stderr.includes("out of memory")
        ? `it needs over ${formatBytes(memoryBytes)} of memory (memoryBytes).`
        : stderr.includes("ENOSPC")
          ? `the temporary folder ${tmpdir()} is full.`
          : `the parser ended without an answer (${killedBy ?? `exit ${status}`}).`;
      resolve(new Error(cause));
    });
  });
  return { process: child, ended };
}
