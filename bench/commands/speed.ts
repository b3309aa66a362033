import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { timeEdits, timeFirstEdit, timeStarts, type Workload } from "../offline/speed.ts";
import { type Cell, mebibytes, table, times } from "../offline/table.ts";

export const summary = "Time and memory of a read and an edit, and of Pi's start, against Pi's own tools";
export const usage = `Usage: npm run bench -- speed\n${summary}.`;

const prose = (number: number, word: string): string => `Entry ${number} holds the ${word} plain words.`;
const code = (number: number, word: string): string => `export const n${number} = (x: number) => ${word}Sum(x, 1);`;

const TYPESCRIPT: Workload = { path: "a.ts", lineCount: 1_000, rounds: 90, line: code };

const WORKLOADS: Readonly<Record<string, Workload>> = {
  "1,000 lines of text": { path: "a.txt", lineCount: 1_000, rounds: 300, line: prose },
  "99,000 lines of text": { path: "a.txt", lineCount: 99_000, rounds: 60, line: prose },
  "1,000 lines of TypeScript": TYPESCRIPT,
};

function row(title: string, pi: number, splice: number): Cell[] {
  return [title, `${pi.toFixed(1)} ms`, `${splice.toFixed(1)} ms`, times(splice / pi)];
}

export default async function speed(args: string[]): Promise<void> {
  parseArgs({ args });
  const starts = await timeStarts(15);
  const rows = [row("Warm start", starts.pi, starts.splice)];
  for (const [title, workload] of Object.entries(WORKLOADS)) {
    const { pi, splice } = await timeEdits(workload);
    const memory = [mebibytes(pi.peakBytes), mebibytes(splice.peakBytes), times(splice.peakBytes / pi.peakBytes)];
    rows.push(
      row(`${title}: both turns`, pi.turnMs, splice.turnMs),
      row("  in the tools", pi.toolMs, splice.toolMs),
      ["  one fsync, on top of these", "", `${splice.fsyncMs.toFixed(1)} ms`, ""],
      row("  first time in a process", pi.firstMs, splice.firstMs),
      ["  peak memory", ...memory],
    );
  }
  const first = await timeFirstEdit({ ...TYPESCRIPT, rounds: 7 });
  rows.push(row("The first TypeScript edit after a read and a second's pause", first.pi, first.splice));
  console.log(table([["Read a window and edit it", "Pi", "pi-splice", "Ratio"], ...rows]));
  console.log(`\n${cpus().length} x ${cpus()[0]?.model}, ${process.platform}, Node ${process.versions.node}`);
}
