import { existsSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { parseArgs } from "node:util";
import { EARLIER_SOURCES, loadCommits, SOURCE_HELP } from "../history.ts";
import { wholeNumber } from "../live/flags.ts";
import { userPath } from "../user-path.ts";

export const summary = "Tokens and cost of real changes and refactors, against Pi's own tools";
export const usage = `Usage: npm run bench -- offline [--way NAME]... [--number-every N] [--chart FILE.svg] [SOURCE...]
${summary}.

The ways are grep, window, outline, whole, rounds, wrap, move, delete, extract and rename.
${SOURCE_HELP}`;

const OPTIONS = {
  chart: { type: "string" },
  way: { type: "string", multiple: true },
  "number-every": { type: "string" },
} as const;

export default async function offline(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const chartPath = values.chart && userPath(values.chart);
  if (chartPath && !existsSync(dirname(chartPath)))
    throw new Error(`--chart: there is no folder ${dirname(chartPath)}.`);
  const every = values["number-every"];
  const config = every === undefined ? undefined : { numberEvery: wholeNumber("number-every", every, 1, 1_000) };
  const { ALL_WAYS, compare } = await import("../offline/compare.ts");
  const { report } = await import("../offline/report.ts");
  const { chart } = await import("../offline/chart.ts");
  const unknown = values.way?.find((name) => !Object.hasOwn(ALL_WAYS, name));
  if (unknown !== undefined) throw new Error(`There is no way "${unknown}". See --help.`);
  const commits = loadCommits(positionals);
  const earlier = positionals.length > 0 ? [] : loadCommits(EARLIER_SOURCES);
  console.error("Making each change in each way, which takes some minutes");
  const comparison = await compare(commits, { ways: values.way, earlier, config });
  console.log(report(comparison));
  if (chartPath) writeFileSync(chartPath, chart(comparison.tasks));
  if (comparison.failures.length > 0) process.exitCode = 1;
}
