import { expect, test } from "vitest";
import { measurePrompt, PROMPT_BUDGET } from "../../bench/offline/prompt.ts";

test("read and edit keep to their budget on each request, and add no tool", async () => {
  const { pi, splice, extra, strictExtra } = await measurePrompt();
  expect(Object.keys(splice.parts).sort()).toEqual(Object.keys(pi.parts).sort());
  expect(splice.parts.edit).not.toBe(pi.parts.edit);
  expect(extra).toBeLessThanOrEqual(PROMPT_BUDGET);
  expect(strictExtra).toBeLessThanOrEqual(PROMPT_BUDGET);
});
