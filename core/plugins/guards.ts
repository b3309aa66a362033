import type { Guard, Write } from "../contract/writing.ts";
import type { HookCall } from "./runner.ts";

/** Adds the guard's note to `notes`. Its veto, its error and its silence all throw. */
export function callGuard(guard: Guard, notes: string[], write: Write, signal: AbortSignal): HookCall<string[]> {
  const { bounds } = guard;
  return {
    signal,
    timeoutMs: bounds.timeoutMs,
    async run({ signal, compute }, check) {
      if (write.editor === "write" && !guard.afterWrite) return notes;
      await check(write);
      const verdict = (await guard.check(write, { bounds, signal, compute })) ?? {};
      // Anything else may be a misspelt veto, such as Pi's own `{ block: true }`.
      const plain = Object.prototype.toString.call(verdict) === "[object Object]";
      if (!plain || Object.keys(verdict).some((key) => key !== "veto" && key !== "note"))
        throw new Error("a guard must return { veto }, { note } or nothing.");
      const { veto, note } = verdict as { veto?: string; note?: string };
      if (veto !== undefined) throw new Error(veto || "vetoed.");
      return note ? [...notes, note] : notes;
    },
  };
}
