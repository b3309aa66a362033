import { expect, test } from "vitest";
import { Programmer } from "../support/naive/blocks/program.ts";
import { FLOWS, playFlows } from "../support/naive/flows.ts";
import { Random } from "../support/naive/random.ts";
import { Tally } from "../support/naive/tally.ts";

test("ordinary ways of working meet no refusal, in code that is full of repeated lines", async () => {
  const tally = new Tally();
  for (let seed = 1; seed <= 30 * Number(process.env.LAW_RUNS ?? 1); seed++) {
    const random = new Random(seed);
    const programmer = new Programmer(random);
    const lines = programmer.linesOf(random.several(2, 14, () => programmer.func()));
    expect(await playFlows(lines, seed, tally)).toEqual([]);
  }
  for (const name of Object.keys(FLOWS)) expect(tally.places.get(name).sent).toBeGreaterThan(50);
});
