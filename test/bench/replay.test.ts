import * as fc from "fast-check";
import { expect, test } from "vitest";
import { targetCall } from "../../bench/offline/calls.ts";
import { replay } from "../../bench/offline/replay.ts";

const line = fc.constantFrom("", "}", "  a();", "  a();", "b = `$&`;", "\té😀\\n");
const text = fc.tuple(fc.array(line, { minLength: 1, maxLength: 8 }), fc.constantFrom("\n", "\n", "\n", "", "\nend"));
const changes = (await fc.sample(fc.tuple(text, text), { seed: 1, numRuns: 30 }))
  .map((sides) => sides.map(([lines, end]) => lines.join("\n") + end))
  .filter(([before, after]) => before && after && before !== after)
  .map(([before, after], index) => ({ path: `src/${index}.txt`, before, after }));

test("changes among repeated lines come out byte-exact through every editor, in both forms", async () => {
  const tallies = await replay(changes);
  expect(tallies).toHaveLength(10);
  const losingNewline = changes.filter(({ before, after }) => before.endsWith("\n") && !after.endsWith("\n"));
  for (const tally of tallies) {
    const unsayable = tally.editor === "quick_edit" ? losingNewline.map(({ path }) => path) : [];
    expect(tally).toMatchObject({ exact: changes.length - unsayable.length, unsayable, refused: [], wrong: [] });
  }
});

test("wrong bytes and refusals are told apart, and neither counts as exact", async () => {
  const tallies = await replay([{ path: "a.txt", before: "a\n", after: "b\n" }], {
    careless: (change) => targetCall({ ...change, after: "b \n" }),
    blind: (change) => targetCall({ ...change, before: "z\n" }),
  });
  const wrong = { exact: 0, wrong: ["a.txt"], refused: [] };
  const refused = { exact: 0, wrong: [], refused: [expect.stringContaining("Nothing written")] };
  expect(tallies).toMatchObject([wrong, wrong, refused, refused]);
});
