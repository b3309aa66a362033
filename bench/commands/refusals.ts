import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { playFlows } from "../../test/support/naive/flows.ts";
import { Tally } from "../../test/support/naive/tally.ts";
import { PACKAGE_ROOT } from "../../test/support/scripted/scripted-pi.ts";

export const summary = "How often an edit is refused in ordinary ways of working, on real source";

export const usage = `${summary}

Usage: npm run bench -- refusals [FILE...]

Plays each flow on copies of these UTF-8 files, or of this package's source. It prints each refusal, then the counts.`;

const ROUNDS = 3;

export default async function refusals(args: string[]): Promise<void> {
  const paths = args.length > 0 ? args : globSync(join(PACKAGE_ROOT, "{core,editors,projectors}/**/*.ts")).sort();
  const tally = new Tally();
  let seed = 0;
  for (const path of paths) {
    const lines = readFileSync(path, "utf8").trim().split(/\r?\n/);
    for (let round = 0; round < ROUNDS; round++)
      for (const refusal of await playFlows(lines, ++seed, tally)) console.log(`${path}: ${refusal}\n`);
  }
  console.log(`Edits refused, in ${paths.length} files:`);
  for (const row of tally.refusalRows()) console.log(`  ${row}`);
}
