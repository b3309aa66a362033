import { runChecks } from "../checks.ts";
import type { Guard, Write } from "../contract/writing.ts";
import { withDeadline } from "../deadline.ts";

/** Adds the guard's note to `notes`. Its veto, its error and its silence all throw. */
export async function runGuard(guard: Guard, write: Write, notes: string[], signal: AbortSignal): Promise<void> {
  const verdict = await withDeadline(guard.bounds.timeoutMs, signal, async (signal) => {
    await runChecks(guard.checks, write);
    return guard.check(write, { bounds: guard.bounds, signal });
  });
  if (verdict === undefined || verdict === null) return;
  // Anything else may be a misspelt veto, such as Pi's own `{ block: true }`.
  const plain = Object.prototype.toString.call(verdict) === "[object Object]";
  if (!plain || Object.keys(verdict).some((key) => key !== "veto" && key !== "note"))
    throw new Error("a guard must return { veto }, { note } or nothing.");
  const { veto, note } = verdict as { veto?: string; note?: string };
  if (veto !== undefined) throw new Error(veto || "vetoed.");
  if (note) notes.push(note);
}
