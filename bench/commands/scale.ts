import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { type Cell, mebibytes, table } from "../offline/table.ts";
import type { ScaleCase } from "../proof/scale-case.ts";
import { SCALE_CASES } from "../proof/scale-cases.ts";
import type { Measured } from "../proof/scale-child.ts";

export const summary = "Time and memory of reads, edits and parsers at their limits, and at a tenth of that";

const USAGE = `${summary}

Usage: npm run bench -- scale [WORD...]

Runs the cases whose names hold any WORD, or all. The largest writes a temporary file of 1 GB.`;

const CHILD = fileURLToPath(new URL("../proof/scale-child.ts", import.meta.url));
/** Ten times the size may take this many times as long. Below the floor, a time is mostly noise. */
const GROWTH = { ceiling: 20, floorMs: 10 };

export default async function scale(args: string[]): Promise<void> {
  const { values, positionals: words } = parseArgs({
    args,
    options: { help: { type: "boolean" } },
    allowPositionals: true,
  });
  if (values.help) return console.log(USAGE);
  const cases = SCALE_CASES.filter(({ name }) => words.length === 0 || words.some((word) => name.includes(word)));
  if (cases.length === 0) throw new Error("No case has such a name.");

  const rows: Cell[][] = [["Case", "Size", "Time, ms", "CPU, ms", "CPU at a tenth, ms", "Process peak", "Growth"]];
  for (const one of cases) {
    console.error(`${one.name}…`);
    const [small, large] = [measure(one, one.size / 10), measure(one, one.size)];
    const linear = large.cpuMs <= GROWTH.ceiling * Math.max(small.cpuMs, GROWTH.floorMs);
    if (!linear) process.exitCode = 1;
    rows.push([
      one.name,
      one.size,
      large.ms,
      large.cpuMs,
      small.cpuMs,
      mebibytes(large.peakBytes),
      linear ? "ok" : "steep",
    ]);
  }
  console.log(`${table(rows)}\n\nSize is the file's lines, unless the case names another thing.`);
  console.log(`${cpus().length} x ${cpus()[0]?.model}, ${process.platform}, Node ${process.versions.node}`);
}

function measure(one: ScaleCase, size: number): Measured {
  const cwd = mkdtempSync(join(tmpdir(), "splice-scale-"));
  try {
    for (const piece of one.file?.(size) ?? []) appendFileSync(join(cwd, "f"), piece);
    const args = [...process.execArgv, CHILD, String(SCALE_CASES.indexOf(one)), String(size)];
    const measured: Measured = JSON.parse(execFileSync(process.execPath, args, { cwd, encoding: "utf8" }));
    const expected = one.refusal ? one.refusal.test(measured.refusal ?? "") : measured.refusal === undefined;
    if (!expected) throw new Error(`${one.name}: ${measured.refusal ?? "it was not refused"}`);
    return measured;
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
