import type { Check } from "./contract/plugin.ts";

/** Runs a plugin's declared checks in order, and throws the first problem. */
export async function runChecks<Subject>(
  checks: Readonly<Record<string, Check<Subject>>> | undefined,
  subject: Subject,
): Promise<void> {
  for (const check of Object.values(checks ?? {})) {
    const problem = await check(subject);
    if (problem) throw new Error(problem);
  }
}
