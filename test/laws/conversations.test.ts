import { expect, test } from "vitest";
import { converse } from "../support/naive/kinds.ts";
import { Tally } from "../support/naive/tally.ts";

async function play(kind, seeds) {
  const tally = new Tally();
  let seed = 0;
  const next = async () => {
    while (seed < seeds) await converse(++seed, tally, kind);
  };
  await Promise.all(Array.from({ length: 8 }, next));
  return tally;
}

test("random conversations of splices write what the naive model expects, on the lines that they named", async () => {
  const tally = await play("splices", 160);

  // Refusing everything would be safe too, and of no use.
  const refusedAtMost = [0, 0.02, 0.35, 0.5];
  for (const [index, { sent, refused }] of [...tally.safe.values()].entries()) {
    expect(sent).toBeGreaterThan(100);
    expect(refused / sent).toBeLessThanOrEqual(refusedAtMost[index]);
  }
});

test("those with places write what the model meant, and a refusal's advice lands", async () => {
  const { places, resent, writes, misled, abridged } = await play("places", 40);
  const { sent, refused } = places.get("3 its own tag, own edits");
  expect(Object.values(refused).reduce((sum, amount) => sum + amount, 0) / sent).toBeLessThan(0.1);
  expect(resent).toBeGreaterThan(100);
  expect(abridged).toBeGreaterThan(5);
  expect(misled / writes).toBeLessThan(0.005);
});

test("so do those that edit unread code by runs, closers and an outline's numbers", async () => {
  expect((await play("blocks", 9)).writes).toBeGreaterThan(300);
});

test("and those with names and cells", async () => {
  expect((await play("items", 16)).writes).toBeGreaterThan(300);
});

test("and those that replace and move across depths", async () => {
  expect((await play("nested", 6)).writes).toBeGreaterThan(150);
});

test("and those that name items by their index, which an old tag follows", async () => {
  const { sent, refused } = (await play("indexed", 12)).places.get("an index under the last read's tag");
  expect(sent).toBeGreaterThan(100);
  expect(Object.values(refused).reduce((sum, amount) => sum + amount, 0) / sent).toBeLessThan(0.05);
});
