import { existsSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { parseArgs } from "node:util";
import { count } from "../../core/text/words.ts";
import { loadChanges, SOURCE_HELP } from "../history.ts";
import { userPath } from "../user-path.ts";

export const summary = "Tokens, cost and time of real changes, against Pi's own tools";
export const usage = `Usage: npm run bench -- offline [--chart FILE.svg] [SOURCE...]\n${summary}.\n\n${SOURCE_HELP}`;

export default async function offline(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({ args, options: { chart: { type: "string" } }, allowPositionals: true });
  const chartPath = values.chart && userPath(values.chart);
  if (chartPath && !existsSync(dirname(chartPath)))
    throw new Error(`--chart: there is no folder ${dirname(chartPath)}.`);
  const { compare } = await import("../offline/compare.ts");
  const { report } = await import("../offline/report.ts");
  const { chart } = await import("../offline/chart.ts");
  const changes = await loadChanges(positionals);
  console.error(`Making ${count(changes.length, "change")} in four ways`);
  const comparison = await compare(changes);
  console.log(report(comparison));
  if (chartPath) writeFileSync(chartPath, chart(comparison.tasks));
  if (comparison.failures.length > 0) process.exitCode = 1;
}
