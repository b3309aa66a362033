import { basename } from "node:path";
import { parseArgs } from "node:util";
import { count, printable } from "../../core/messages/words.ts";
import type { Recording } from "../conversations/recording.ts";
import { interruptibly } from "../live/interruptibly.ts";
import { userPath } from "../user-path.ts";

export const summary = "The whole bill of recorded conversations, against Pi's own tools";
export const usage = `Usage: npm run bench -- conversations [--recorded] PATH...
${summary}.

A PATH is one of Pi's conversation files, or a folder of them, such as ~/.pi/agent/sessions.
Their reads, edits and writes are replayed in a scratch folder. No command is run, and none of their text is printed.

  --recorded        Bills each conversation as it stands, with no replay`;

/** One file that fails does not stop the others. An error's message could quote it, so only its origin is printed. */
async function measureEach<Figures>(
  paths: readonly string[],
  measure: (recording: Recording) => Figures | Promise<Figures>,
  signal?: AbortSignal,
): Promise<[string, Figures][]> {
  const { loadRecording } = await import("../conversations/recording.ts");
  const measured: [string, Figures][] = [];
  for (const [index, path] of paths.entries()) {
    const name = printable(basename(path, ".jsonl"));
    console.error(`[${index + 1}/${paths.length}] ${name}`);
    try {
      const recording = loadRecording(path);
      if (recording?.damaged) console.error(`  Left out: ${count(recording.damaged, "damaged line")}.`);
      if (recording) measured.push([name, await measure(recording)]);
      else console.error("  Left out: it has no session header, so it is not a Pi conversation.");
    } catch (error) {
      signal?.throwIfAborted();
      const { name, code = name, message, stack = "" } = error as NodeJS.ErrnoException;
      console.error(`  Left out: ${code} ${/at .*/.exec(stack.replace(message, ""))?.[0] ?? ""}`);
      process.exitCode = 1;
    }
  }
  if (measured.length === 0) throw new Error("No Pi conversation was billed.");
  return measured;
}

export default async function conversations(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    options: { recorded: { type: "boolean" } },
    allowPositionals: true,
  });
  if (positionals.length === 0) throw new Error(usage);
  const { filesAt } = await import("../conversations/recording.ts");
  const { billOf } = await import("../conversations/bill.ts");
  const { compare, defaultPrompts, recordedPrompt } = await import("../conversations/compare.ts");
  const { comparisonReport, recordedReport } = await import("../conversations/report.ts");
  const paths = [...new Set(positionals.map(userPath).flatMap(filesAt))];

  const prompts = await defaultPrompts();
  if (values.recorded) {
    const bills = await measureEach(paths, (recording) =>
      billOf(recording.entries, recordedPrompt(recording) ?? prompts.pi),
    );
    return console.log(recordedReport(bills));
  }
  await interruptibly(async (signal) => {
    const comparisons = await measureEach(paths, (recording) => compare(recording, prompts, signal), signal);
    console.log(comparisonReport(comparisons));
    if (comparisons.some(([, { same, places }]) => same.wrong + places.wrong > 0)) process.exitCode = 1;
  });
}
