import { parseArgs } from "node:util";
import { count } from "../../core/messages/words.ts";
import type { Attempt } from "../offline/guidelines.ts";
import { table } from "../offline/table.ts";

export const summary = "Which advice in the tool descriptions and docs changes an outcome";
export const usage = `Usage: npm run bench -- guidelines\n${summary}.`;

const describe = ({ outcome, calls, cost }: Attempt): string =>
  outcome === "done" ? `${count(calls, "call")}, cost ${cost}` : outcome;

export default async function guidelines(args: string[]): Promise<void> {
  parseArgs({ args });
  const { checkGuidelines } = await import("../offline/guidelines.ts");
  const { default: reading } = await import("../offline/read-advice.ts");
  const { default: editing } = await import("../offline/edit-advice.ts");
  const { default: others } = await import("../offline/other-advice.ts");
  const findings = await checkGuidelines([...reading, ...editing, ...others]);
  const rows = findings.map(({ advice, promptTokens, followed, naive, verdict }) => [
    advice,
    promptTokens,
    describe(followed),
    describe(naive),
    verdict,
  ]);
  console.log(table([["Advice", "Prompt tokens", "Followed", "Naive", "Effect"], ...rows]));
  if (findings.some(({ followed }) => followed.outcome !== "done")) process.exitCode = 1;
}
