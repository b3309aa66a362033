import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { folder, project, refusalOf } from "../../support/project.ts";

const MODULE = `let calls = 0;
export default ({ text }) => {
  if (text.includes("refuse")) throw new Error("refused here.");
  if (text.includes("exit")) process.exit(3);
  while (text.includes("spin"));
  return { calls: ++calls, pid: process.pid, cwd: process.cwd() };
};`;

it("gives a third party's guard a warm child, and a new one after a hang or a crash", async () => {
  const module = pathToFileURL(folder({ "count.mjs": MODULE }).path("count.mjs"));
  const guard = {
    name: "count",
    api: 1,
    summary: "counts",
    bounds: { timeoutMs: 60_000 },
    async check({ change: { after } }, { compute }) {
      const signal = after.text.includes("spin") ? AbortSignal.timeout(50) : undefined;
      return { note: JSON.stringify(await compute(module, { text: after.text }, signal)) };
    },
  };
  const { target, cwd } = project({ "a.txt": "a\n" }, { plugins: [guard] });
  const add = (word) => target("a.txt", { type: "replace", target: "a\n", replacement: `a\n${word}\n` });
  const state = async () => JSON.parse(/\{.*\}/.exec(await add("x"))[0]);

  const first = await state();
  expect(first.pid).not.toBe(process.pid);
  expect([cwd, process.cwd()]).not.toContain(first.cwd);
  expect(await refusalOf(add("refuse"))).toContain("count: refused here.");
  expect(await state()).toEqual({ ...first, calls: 2 });
  expect(await refusalOf(add("spin"))).toContain("timeout");
  expect(await refusalOf(add("exit"))).toContain("exit 3");
  expect(() => process.kill(first.pid, 0)).toThrow();
  expect((await state()).calls).toBe(1);
});
