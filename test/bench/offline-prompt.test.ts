import { expect, test } from "vitest";
import { measurePrompt } from "../../bench/offline/prompt.ts";

test("all four tools add at most 450 tokens to a request", async () => {
  const { pi, splice, extra, strictExtra } = await measurePrompt();
  expect(Object.keys(splice.parts)).toEqual(expect.arrayContaining(["read", "edit", "quick_edit", "target_edit"]));
  expect(pi.parts).not.toHaveProperty("quick_edit");
  expect(extra).toBeLessThanOrEqual(450);
  expect(strictExtra).toBeLessThanOrEqual(450);
});
