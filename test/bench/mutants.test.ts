import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { MUTANTS } from "../../bench/proof/mutants/index.ts";

test("each deliberate bug of the bench still fits the source in one place", () => {
  const places = ({ file, sound }) =>
    readFileSync(new URL(`../../${file}`, import.meta.url), "utf8").split(sound).length - 1;
  expect(MUTANTS.filter((mutant) => places(mutant) !== 1)).toEqual([]);
});
