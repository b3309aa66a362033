import * as fc from "fast-check";
import { expect, test } from "vitest";
import { patch } from "../../editors/patch/index.ts";
import { project } from "../support/project.ts";
import { holds } from "./arbitraries.ts";

/** Few, so that they repeat, and some that look like the format's own rows. */
const line = fc.constantFrom(
  "a",
  "b",
  "c",
  "d",
  "  a",
  "",
  "}",
  "@@",
  "+a",
  "-a",
  "*** End Patch",
  "*** End of File",
  "é",
);
const lines = (maxLength) => fc.array(line, { maxLength });
const step = fc.record({ kept: lines(6), old: lines(2), added: lines(2), context: fc.nat(3) });

/** How often a run of lines is in a file. */
const countIn = (all, run) => all.filter((_, at) => run.every((text, offset) => all[at + offset] === text)).length;

test("a patch makes exactly the text that it was taken from, or is refused because a hunk fits two places", async () => {
  const p = project({}, { plugins: [patch()] });
  const ends = { landed: 0, refused: 0 };
  await holds(
    fc.asyncProperty(
      fc.array(step, { minLength: 1, maxLength: 4 }),
      lines(6),
      fc.constantFrom("\n", "\r\n"),
      async (steps, tail, ending) => {
        const textOf = (key) => [...steps.flatMap((one) => [...one.kept, ...one[key]]), ...tail];
        const [before, after] = [textOf("old"), textOf("added")];
        const hunks = steps.map(({ kept, old, added, context }) => ({
          above: kept.slice(Math.max(0, kept.length - context)),
          old,
          added,
        }));
        fc.pre(
          before.join("\n") !== after.join("\n") && hunks.every(({ above, old }) => above.length + old.length > 0),
        );
        const signed = (sign, texts) => texts.map((text) => sign + text);
        const rows = hunks.flatMap(({ above, old, added }) => [
          "@@",
          ...signed(" ", above),
          ...signed("-", old),
          ...signed("+", added),
        ]);
        const saved = (texts) => texts.map((text) => text + ending).join("");
        p.put("file", saved(before));
        const input = ["*** Begin Patch", "*** Update File: file", ...rows, "*** End Patch"].join("\n");
        const refusal = await p.call("apply_patch", { input }).then(
          () => undefined,
          (error) => error.message,
        );
        ends[refusal ? "refused" : "landed"]++;
        expect(p.get("file")).toBe(saved(refusal ? before : after));
        if (!refusal) return;
        const { above, old } = hunks[/hunk (\d) fits \d+ places/.exec(refusal)[1] - 1];
        expect(countIn(before, [...above, ...old])).toBeGreaterThan(1);
      },
    ),
    300,
  );
  expect([ends.landed > ends.refused, ends.refused > 10]).toEqual([true, true]);
});
