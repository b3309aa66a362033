import { expect, test } from "vitest";
import { timeEdits, timeFirstEdit } from "../../bench/offline/speed.ts";

const workload = { path: "a.txt", lineCount: 100, rounds: 3, line: (n, word) => `line ${n} ${word}` };

test("the stopwatch runs inside the turns that it is part of", async () => {
  const timings = await timeEdits(workload);
  for (const { toolMs, turnMs } of Object.values(timings)) expect([toolMs > 0, toolMs < turnMs]).toEqual([true, true]);
  expect([timings.pi.fsyncMs, timings.splice.fsyncMs > 0]).toEqual([0, true]);
});

test("the first edit is timed without the pause before it", async () => {
  const started = performance.now();
  const { pi, splice } = await timeFirstEdit({ ...workload, rounds: 1 });
  expect(Math.min(pi, splice)).toBeGreaterThan(0);
  expect(pi + splice).toBeLessThan(performance.now() - started - 2_000);
});
