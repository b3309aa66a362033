import { expect, test } from "vitest";
import { measurePrompt } from "../../bench/offline/prompt.ts";

test("read and edit add at most 50 tokens to a request, and no tool", async () => {
  const { pi, splice, extra, strictExtra } = await measurePrompt();
  expect(Object.keys(splice.parts).sort()).toEqual(Object.keys(pi.parts).sort());
  expect(splice.parts.edit).not.toBe(pi.parts.edit);
  expect(extra).toBeLessThanOrEqual(50);
  expect(strictExtra).toBeLessThanOrEqual(50);
});
