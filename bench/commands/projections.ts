import { existsSync, mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { clip, formatBytes } from "../../core/messages/words.ts";
import { PACKAGE_ROOT, ScriptedPi } from "../../test/support/scripted/scripted-pi.ts";
import { type Cell, table } from "../offline/table.ts";
import type { Case } from "../projections/case.ts";
import type { Measurement } from "../projections/probe.ts";

export const summary = "Time, event-loop stalls and Pi's memory while reading large and hostile inputs";

const USAGE = `${summary}

Usage: npm run bench -- projections [--list] [WORD...]

Runs the cases whose names hold any WORD, or all. Each is the first read of a fresh Pi, so loading is on the clock.`;

const FOLDER = new URL("../projections/", import.meta.url);
const PROBE = fileURLToPath(new URL("probe.ts", FOLDER));

/** Every case must answer by the projectors' deadline, with a second to clean up. */
const TARGETS = { ms: 31_000, stallMs: 100, growthBytes: 200e6 };
/** These must succeed, and sooner. */
const QUICK = { names: /^(Zip, listing|HTML, 100 KB|PDF.*deep page|SQLite.*rows)/, ms: 2_000 };

type Result = Measurement & { readonly refusal?: string };

export default async function projections(args: string[]): Promise<void> {
  const options = { help: { type: "boolean" }, list: { type: "boolean" } } as const;
  const { values, positionals: words } = parseArgs({ args, options, allowPositionals: true });
  if (values.help) return console.log(USAGE);
  const picks = ({ name }: Case): boolean => words.some((word) => name.toLowerCase().includes(word.toLowerCase()));
  const cases = (await loadCases()).filter((one) => words.length === 0 || picks(one));
  if (cases.length === 0) throw new Error("No case has such a name. --list shows them.");
  if (values.list) return console.log(cases.map(({ name }) => name).join("\n"));

  const rows: Cell[][] = [["Case", "Input", "Time, ms", "Longest stall, ms", "On CPU, ms", "Pi grew, MB", "Targets"]];
  const refusals: string[] = [];
  const cwd = mkdtempSync(join(tmpdir(), "projections-"));
  try {
    for (const one of cases) {
      console.error(`${one.name}…`);
      const file = join(cwd, one.path);
      if (!existsSync(file)) await one.write(file);
      // Untimed, so that the TypeScript is compiled, as it is after the first read of an install.
      if (QUICK.names.test(one.name)) await measure(one, cwd);
      const result = await measure(one, cwd);
      const { ms, stallMs, busyMs, growthBytes, refusal } = result;
      const size = formatBytes(statSync(file).size);
      rows.push([one.name, size, ms, stallMs, busyMs, growthBytes / 1e6, judge(one, result)]);
      if (refusal) refusals.push(`Refused, ${clip(refusal, 160)}`);
    }
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
  console.log([table(rows), "", ...refusals].join("\n"));
  console.log(`Targets: an answer by the deadline, no stall over ${TARGETS.stallMs} ms, growth under 200 MB.`);
  console.log(`${cpus().length} x ${cpus()[0]?.model}, ${process.platform}, Node ${process.versions.node}`);
}

async function loadCases(): Promise<Case[]> {
  const files = readdirSync(FOLDER).filter((file) => file.endsWith("-inputs.ts"));
  const modules = await Promise.all(files.sort().map((file) => import(new URL(file, FOLDER).href)));
  return modules.flatMap((module) => module.default);
}

async function measure({ path, selector, find }: Case, cwd: string): Promise<Result> {
  const pi = await ScriptedPi.start({ cwd, extensions: [PACKAGE_ROOT, PROBE] });
  try {
    const { text, isError } = await pi.call("read", { path, selector, find });
    const measured: Measurement = JSON.parse(
      pi.notices.findLast(({ message }) => message?.startsWith('{"ms"'))!.message,
    );
    return { ...measured, refusal: isError ? text : undefined };
  } finally {
    await pi.stop();
  }
}

function judge({ name }: Case, result: Result): string {
  const targetMs = QUICK.names.test(name) ? QUICK.ms : undefined;
  const misses = [
    // A quick refusal is no quick read.
    targetMs && result.refusal && "refused",
    result.ms > (targetMs ?? TARGETS.ms) && "time",
    result.stallMs > TARGETS.stallMs && "stall",
    result.growthBytes >= TARGETS.growthBytes && "memory",
  ].filter(Boolean);
  return `${misses.length > 0 ? `missed: ${misses.join(", ")}` : "met"}${targetMs ? ` (${targetMs / 1000} s)` : ""}`;
}
