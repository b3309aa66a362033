import { expect, it, vi } from "vitest";
import { syntax } from "../../../../projectors/code/syntax/index.ts";
import { fileOf } from "../../../support/code-hooks.ts";
import { configOf, workplace } from "../../../support/pi.ts";

it("tells a plugin of a file that was read, and no call waits for it or fails with it", async () => {
  const plugin = (name, warm) =>
    `{ name: "${name}", api: 1, summary: "warms", bounds: { timeoutMs: 5000 }, check() {}, warm: ${warm} }`;
  const plugins = [
    plugin("slow", '(file) => new Promise(() => appendFileSync("warmed", file.path))'),
    plugin("faulty", '() => Promise.reject(new Error("cold"))'),
  ];
  const config = `import { appendFileSync } from "node:fs";\n${configOf(`{ plugins: [${plugins}] }`)}`;
  const place = workplace({ "a.txt": "a\n" }, { "plugins.config.ts": config });
  const pi = await place.start();
  expect((await pi.call("read", { path: "a.txt" })).isError).toBe(false);
  await vi.waitFor(() => expect(place.get("warmed")).toBe("a.txt"), 10_000);
  expect((await pi.call("edit", { path: "a.txt", edits: [{ at: "1", newText: "b" }] })).isError).toBe(false);
  expect(pi.stderr).toBe("");
});

it("starts the syntax check's parser once for a language, and not for prose", async () => {
  const compute = vi.fn();
  for (const path of ["a.md", "a.txt", "a.lua", "b.lua"]) await syntax().warm(fileOf(path, "a = 1\n"), { compute });
  expect(compute.mock.calls.map(([, { path }]) => path)).toEqual(["a.lua"]);
});
