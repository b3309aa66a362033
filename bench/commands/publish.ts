import { mkdirSync } from "node:fs";
import { printable } from "../../core/messages/words.ts";
import { audit, failure } from "../live/audit.ts";
import { DIR_HELP, parseFlags } from "../live/flags.ts";
import { SCRIPTED } from "../live/report.ts";
import { publicNames, sanitized } from "../live/sanitize.ts";
import { bundleFolder, homeOf, load, locate, save } from "../live/store.ts";

export const summary = "Write a sanitized, checksummed bundle of a live run";

export const usage = `Usage: npm run bench -- publish [RUN]

Verifies the run, then writes its figures and digests to published/ID. Nothing is uploaded.

  RUN               A run's id or folder (default: the latest run)
${DIR_HELP}`;

export default async function publish(args: string[]): Promise<void> {
  const { name, home } = parseFlags(args, {}, 1);
  const folder = locate(home, name);
  const run = load(folder);
  if (run.kind === "bundle") throw new Error(`${folder} is a bundle already.`);
  const faults = [...audit(folder)];
  if (faults.length) throw failure(folder, faults);
  if (run.trials.length === 0) throw new Error(`${folder} has no trials to publish.`);

  const names = publicNames(run);
  const bundle = bundleFolder(homeOf(folder) ?? home, run.id);
  mkdirSync(bundle, { recursive: true });
  save(bundle, sanitized(run, names));
  const strays = [...audit(bundle)];
  if (strays.length) throw failure(bundle, strays);

  if (run.scripted) console.log(SCRIPTED);
  for (const [index, model] of run.settings.models.entries()) {
    const fate =
      model === names[index] ? "is named in the bundle" : `may identify you, so it is called ${names[index]}`;
    console.log(printable(`${model} ${fate}.`));
  }
  console.log(`Wrote ${bundle}`);
}
