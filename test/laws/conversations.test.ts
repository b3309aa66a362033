import { expect, test } from "vitest";
import { converse } from "../../bench/proof/conversation.ts";
import { Tally } from "../../bench/proof/tally.ts";

test("random conversations write what the naive model expects, on the lines that they named", async () => {
  const tally = new Tally();
  let seed = 0;
  const play = async () => {
    while (seed < 160) await converse(++seed, tally);
  };
  await Promise.all(Array.from({ length: 8 }, play));

  // Refusing everything would be safe too, and of no use.
  const { "own edits": own, "outside changes": outside } = tally.safe;
  expect(Math.min(own.sent, outside.sent)).toBeGreaterThan(300);
  expect(own.refused / own.sent).toBeLessThan(0.02);
  expect(outside.refused / outside.sent).toBeLessThan(0.35);
});
