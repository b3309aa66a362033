import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { PACKAGE_ROOT, ScriptedPi } from "../../test/support/scripted/scripted-pi.ts";
import { times, verdict } from "../offline/table.ts";
import type { Measurement } from "../projections/probe.ts";

const PROBE = fileURLToPath(new URL("../projections/probe.ts", import.meta.url));

export interface Probed {
  readonly cwd: string;
  readonly pi: ScriptedPi;
  /** Measures a read from inside Pi. It throws unless the answer is the expected one. */
  read(args: object, expected: RegExp): Promise<Measurement & { readonly text: string }>;
}

/** Runs a task with a fresh Pi in a fresh folder. */
export async function withProbedPi<Result>(task: (probed: Probed) => Promise<Result>): Promise<Result> {
  const cwd = mkdtempSync(join(tmpdir(), "probed-"));
  const pi = await ScriptedPi.start({ cwd, extensions: [PACKAGE_ROOT, PROBE] });
  const read: Probed["read"] = async (args, expected) => {
    const { text } = await pi.call("read", args);
    if (!expected.test(text)) throw new Error(`${JSON.stringify(args)} gave: ${text.slice(-500)}`);
    return { text, ...JSON.parse(pi.notices.findLast(({ message }) => message?.startsWith('{"ms"'))!.message) };
  };
  try {
    return await task({ cwd, pi, read });
  } finally {
    await pi.stop();
    rmSync(cwd, { recursive: true, force: true });
  }
}

export function targetRow(name: string, result: string, value: number, ceiling: number, unit = "x"): string[] {
  return [name, result, `${ceiling}${unit}`, verdict(value, ceiling)];
}

export function ratioRow(name: string, ms: number, baseMs: number, ceiling: number): string[] {
  const format = (value: number): string => `${value.toFixed(value < 100 ? 1 : 0)} ms`;
  return targetRow(name, `${format(ms)} against ${format(baseMs)}: ${times(ms / baseMs)}`, ms / baseMs, ceiling);
}
