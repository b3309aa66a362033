import { expect, test } from "vitest";
import { converse } from "../support/naive/conversation.ts";
import { Tally } from "../support/naive/tally.ts";

test("random conversations write what the naive model expects, on the lines that they named", async () => {
  const tally = new Tally();
  let seed = 0;
  const play = async () => {
    while (seed < 160) await converse(++seed, tally);
  };
  await Promise.all(Array.from({ length: 8 }, play));

  // Refusing everything would be safe too, and of no use.
  const refusedAtMost = [0, 0.02, 0.35, 0.5];
  for (const [index, { sent, refused }] of [...tally.safe.values()].entries()) {
    expect(sent).toBeGreaterThan(100);
    expect(refused / sent).toBeLessThanOrEqual(refusedAtMost[index]);
  }
});
