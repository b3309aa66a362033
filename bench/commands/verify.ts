import { existsSync } from "node:fs";
import { basename } from "node:path";
import { count } from "../../core/messages/words.ts";
import { audit, failure, isBundleOf } from "../live/audit.ts";
import { DIR_HELP, parseFlags } from "../live/flags.ts";
import type { Run } from "../live/format.ts";
import { SCRIPTED } from "../live/report.ts";
import { bundleFolder, homeOf, load, locate, runFolder } from "../live/store.ts";

export const summary = "Recheck a live run and its bundle: scores, totals and checksums";

export const usage = `Usage: npm run bench -- verify [RUN]

Rechecks a run or a bundle and, if the other of the two is here, that one too and that they agree.

  RUN               A run's or bundle's id or folder (default: the latest run)
${DIR_HELP}`;

function verified(folder: string): Run {
  const faults = [...audit(folder)];
  const run = load(folder);
  // The id is how the other of the two is found.
  if (homeOf(folder) && basename(folder) !== run.id) faults.push(`its folder is not named by its id, ${run.id}`);
  if (faults.length) throw failure(folder, faults);
  console.log(`Verified the ${run.kind} in ${folder}: ${count(run.trials.length, "trial")} rescored.`);
  return run;
}

export default async function verify(args: string[]): Promise<void> {
  const { name, home } = parseFlags(args, {}, 1);
  const located = locate(home, name);
  const named = verified(located);
  if (named.scripted) console.log(SCRIPTED);
  if (!named.complete) console.log("INCOMPLETE: it stopped before its last trial.");
  const isRun = named.kind === "run";
  const folder = (isRun ? bundleFolder : runFolder)(homeOf(located) ?? home, named.id);
  if (!existsSync(folder)) return console.log(`There is no ${isRun ? "bundle" : "run"} here to compare it with.`);
  const other = verified(folder);
  const [run, bundle] = isRun ? [named, other] : [other, named];
  if (run.kind !== "run" || !isBundleOf(bundle, run)) throw new Error("The bundle does not agree with its run.");
  console.log("The bundle agrees with its run.");
}
