import type { Guard, Verdict, Write } from "../contract/writing.ts";
import type { HookCall } from "./runner.ts";

export type GuardNote = Extract<Verdict, { note: string }>;

const KEYS = ["veto", "note", "broken"];

/** A guard's veto, its error and its silence all throw. */
export function callGuard(
  guard: Guard,
  write: Write,
  signal: AbortSignal,
): HookCall<GuardNote | undefined> | undefined {
  const { bounds } = guard;
  if (write.origin === "write" && !guard.afterWrite) return undefined;
  return {
    signal,
    timeoutMs: bounds.timeoutMs,
    async run({ signal, compute }, check) {
      await check(write);
      const verdict = (await guard.check(write, { bounds, signal, compute })) ?? {};
      // Anything else may be a misspelt veto, such as Pi's own `{ block: true }`.
      const plain = Object.prototype.toString.call(verdict) === "[object Object]";
      if (!plain || Object.keys(verdict).some((key) => !KEYS.includes(key)))
        throw new Error("a guard must return { veto }, { note } or nothing.");
      const { veto, note, broken } = verdict as Partial<GuardNote & { veto: string }>;
      if (veto !== undefined) throw new Error(veto || "vetoed.");
      return note ? { note, broken } : undefined;
    },
  };
}
