import { expect, it } from "vitest";
import { project, refusalOf } from "../../support/project.ts";

/** Each read runs `sh` with the scripts that `scriptsFor` gives, all at once. */
function running(scriptsFor, timeoutMs = 60_000) {
  const plugin = {
    name: "x",
    api: 1,
    summary: "a test",
    match: { extensions: [".x"] },
    needs: { programs: ["sh", "no-such-program"] },
    bounds: { inputBytes: 1 << 20, outputBytes: 1 << 20, timeoutMs },
    async project({ name, localPath }, { run }) {
      if (name === "missing.x") await run("no-such-program", []);
      await Promise.all(scriptsFor(name).map((script) => run("sh", ["-c", script, localPath])));
      return { text: "done" };
    },
  };
  return project({ "a.x": "a", "slow.x": "a", "missing.x": "a" }, { plugins: [plugin] });
}

const times = (length, make) => Promise.all(Array.from({ length }, make));

it("runs three at a time, beside the warm child, and time in the queue does not count", async () => {
  const { read, get } = running(() => ['echo + >> "$0.log"; sleep 0.1; echo - >> "$0.log"'], 700);
  await times(27, () => read("a.x"));
  let now = 0;
  const counts = get("a.x.log")
    .match(/\S/g)
    .map((sign) => (now += sign === "+" ? 1 : -1));
  expect([counts.length, Math.max(...counts)]).toEqual([54, 3]);
});

it("aborts a read in the queue, and frees a slot whose process was killed or never began", async () => {
  const { read, engine } = running((name) => (name === "slow.x" ? Array(5).fill("exec sleep 60") : [":"]), 500);
  await times(4, () => refusalOf(read("missing.x")));
  const slow = refusalOf(read("slow.x"));
  await new Promise((resolve) => setTimeout(resolve, 100));
  const queued = refusalOf(engine.read({ path: "a.x" }, AbortSignal.timeout(50)));
  expect(await Promise.race([slow, queued])).toBe("Operation aborted");
  expect(await slow).toContain("timeoutMs");
  expect(await read("a.x")).toContain("done");
});
