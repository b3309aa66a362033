import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";
import { workplace } from "../../support/pi.ts";

async function expectToWork(place, pi, warning) {
  expect((await pi.call("read", { path: "a.txt" })).text).toMatch(warning ? /^one\n$/ : /\n1:one$/);
  await pi.call("edit", { path: "a.txt", edits: [{ oldText: "one", newText: "two" }] });
  expect(place.get("a.txt")).toBe("two\n");
  expect(pi.told() + pi.stderr).toMatch(warning ?? /^$/);
}

it.each([
  ["0.87.1", /^pi-splice is off.* needs Pi 1\.3 or later.*$/],
  ["1.0.3", /^pi-splice is off.* needs Pi 1\.3 or later.*$/],
  ["1.3.0", undefined],
])("starts, reads and edits on Pi %s", { timeout: 600_000 }, async (version, warning) => {
  const place = workplace({ "a.txt": "one\n" }, { "package.json": "{}" });
  const flags = ["--ignore-scripts", "--prefer-offline", "--no-audit"];
  execFileSync("npm", ["install", ...flags, `@earendil-works/pi-coding-agent@${version}`], { cwd: place.agent.cwd });
  await expectToWork(place, await place.start({ binary: place.agent.path("node_modules/.bin/pi") }), warning);
});

it("stands aside where the runtime says that it is Bun 1.3", async () => {
  const place = workplace({ "a.txt": "one\n", "bun.ts": 'export default () => { process.versions.bun = "1.3.14"; };' });
  const pi = await place.start({ before: [place.path("bun.ts")] });
  await expectToWork(place, pi, /^pi-splice is off.* needs Bun 1\.4 or later, and this Pi runs on 1\.3\.14.*$/);
});
