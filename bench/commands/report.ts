import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { DIR_HELP, parseFlags } from "../live/flags.ts";
import { renderReport } from "../live/report.ts";
import { load, locate, REPORT } from "../live/store.ts";

export const summary = "Rebuild a live run's Markdown report from its raw JSON";

export const usage = `Usage: npm run bench -- report [RUN]

Prints the report, and writes it to the run's ${REPORT}.

  RUN               A run's or bundle's id or folder (default: the latest run)
${DIR_HELP}`;

export default async function report(args: string[]): Promise<void> {
  const { name, home } = parseFlags(args, {}, 1);
  const folder = locate(home, name);
  const markdown = renderReport(load(folder));
  writeFileSync(join(folder, REPORT), markdown);
  process.stdout.write(markdown);
}
