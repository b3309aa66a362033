import { basename } from "node:path";
import { parseArgs } from "node:util";
import { printable } from "../../core/messages/words.ts";
import type { Recording } from "../conversations/recording.ts";
import { interruptibly } from "../live/interruptibly.ts";
import { userPath } from "../user-path.ts";

export const summary = "The whole bill of recorded conversations, against Pi's own tools";
export const usage = `Usage: npm run bench -- conversations [--recorded] PATH...
${summary}.

A PATH is one of Pi's conversation files, or a folder of them, such as ~/.pi/agent/sessions.
Their reads, edits and writes are replayed in a scratch folder. No command is run, and none of their text is printed.

  --recorded        Bills each conversation as it stands, with no replay`;

export default async function conversations(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    options: { recorded: { type: "boolean" } },
    allowPositionals: true,
  });
  if (positionals.length === 0) throw new Error(usage);
  const { filesAt, loadRecording } = await import("../conversations/recording.ts");
  const { billOf } = await import("../conversations/bill.ts");
  const { compare, defaultPrompts, recordedPrompt } = await import("../conversations/compare.ts");
  const { comparisonReport, recordedReport } = await import("../conversations/report.ts");
  const paths = [...new Set(positionals.map(userPath).flatMap(filesAt))];

  async function each<Figures>(measure: (recording: Recording) => Promise<Figures>): Promise<[string, Figures][]> {
    const measured: [string, Figures][] = [];
    for (const [index, path] of paths.entries()) {
      const [name, recording] = [printable(basename(path, ".jsonl")), loadRecording(path)];
      console.error(`[${index + 1}/${paths.length}] ${name}${recording ? "" : ": not a Pi conversation, left out"}`);
      if (recording) measured.push([name, await measure(recording)]);
    }
    if (measured.length === 0) throw new Error("No Pi conversation was found.");
    return measured;
  }

  await interruptibly(async (signal) => {
    const prompts = await defaultPrompts();
    if (values.recorded) {
      const bills = await each(async (recording) => billOf(recording.entries, recordedPrompt(recording) ?? prompts.pi));
      return console.log(recordedReport(bills));
    }
    const comparisons = await each((recording) => compare(recording, prompts, signal));
    console.log(comparisonReport(comparisons));
    if (comparisons.some(([, { same, places }]) => same.wrong + places.wrong > 0)) process.exitCode = 1;
  });
}
