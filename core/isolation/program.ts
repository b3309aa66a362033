import { spawn } from "node:child_process";
import type { ProgramResult } from "../contract/reading.ts";
import { Refusal } from "../contract/refusal.ts";
import { errorCode, formatBytes } from "../messages/words.ts";
import { readPool } from "./pool.ts";

const STDERR_CHARACTERS = 4096;

export interface ProgramLimits {
  readonly env?: Readonly<Record<string, string | undefined>>;
  readonly maxBytes: number;
  readonly signal: AbortSignal;
}

/** Runs a program with no shell and no stdin. It is killed on abort, and when its output passes `maxBytes`. */
export async function runProgram(
  program: string,
  args: readonly string[],
  { env, maxBytes, signal }: ProgramLimits,
): Promise<ProgramResult> {
  const child = await readPool.run(
    () =>
      spawn(program, args, {
        stdio: ["ignore", "pipe", "pipe"],
        env: { ...process.env, ...env },
        signal,
        killSignal: "SIGKILL",
        windowsHide: true,
      }),
    signal,
  );
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    let stderr = "";
    child.stdout.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= maxBytes) return void chunks.push(chunk);
      reject(new Error(`${program} printed over ${formatBytes(maxBytes)} (inputBytes).`));
      child.kill("SIGKILL");
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      stderr = (stderr + text).slice(0, STDERR_CHARACTERS);
    });
    child.on("error", (error) => {
      reject(
        errorCode(error) === "ENOENT"
          ? new Refusal("not-installed", `the program ${program} is not installed, or not on PATH.`)
          : error,
      );
    });
    child.on("close", (status) => resolve({ status, stdout: Buffer.concat(chunks), stderr }));
  });
}
