import { linkSync, lstatSync, rmSync, symlinkSync } from "node:fs";
import { withFileMutationQueue } from "@earendil-works/pi-coding-agent";
import { expect, test } from "vitest";
import { Standalone } from "../../core/testing/standalone.ts";
import defaults from "../../plugins.config.ts";
import { project, refusalOf, startPi, tagIn } from "../support/project.ts";

const LINES = [1, 2, 3, 4, 5, 6, 7, 8];
const numbered = (word) => LINES.map((line) => `${word} ${line}\n`).join("");
const entry = (path, tag, line) => ({
  path,
  tag,
  edits: [{ startLine: line, deleteCount: 1, newLines: [`new ${line}`] }],
});

/** A project whose locks are Pi's own. */
function queued(lock = withFileMutationQueue) {
  const p = project({ a: numbered("old"), b: numbered("old") });
  const engine = new Standalone(p.cwd, [defaults], lock);
  return { ...p, engine, tag: async (path) => tagIn((await engine.read({ path })).text) };
}

test("locks are taken in one order, so that no two calls can wait on each other", async () => {
  const taken = [];
  const p = queued((path, task) => taken.push(path) && task());
  const files = [entry("b", await p.tag("b"), 1), entry("a", await p.tag("a"), 1)];
  await p.engine.edit("edit", { files });
  expect(taken).toEqual([p.path("a"), p.path("b")]);
});

test("in real Pi, parallel calls that name two files in opposite orders and by aliases all land", async () => {
  const p = queued();
  // By name the link to b sorts before a, and by real path after it.
  symlinkSync("b", p.path("_b"));
  const pi = await startPi(p.cwd);
  const [tag] = (await pi.calls(["a", "b"].map((path) => ({ tool: "read", args: { path } })))).map(({ text }) =>
    tagIn(text),
  );
  const orders = [
    ["a", "b"],
    ["b", "a"],
    ["_b", "a"],
    ["./a", "_b"],
  ];
  const results = await pi.calls(
    LINES.map((line) => ({ tool: "edit", args: { files: orders[line % 4].map((path) => entry(path, tag, line)) } })),
  );
  expect(results.filter((result) => result.isError)).toEqual([]);
  expect([p.get("a"), p.get("b")]).toEqual([numbered("new"), numbered("new")]);
});

test("two names of one file in one call make one write", async () => {
  const p = queued();
  symlinkSync("a", p.path("link"));
  const tag = await p.tag("a");
  await p.engine.edit("edit", { files: LINES.map((line) => entry(line % 2 ? "a" : "link", tag, line)) });
  expect([p.get("a"), lstatSync(p.path("link")).isSymbolicLink()]).toEqual([numbered("new"), true]);
});

test("parallel calls through two hard links lose no update", async () => {
  const p = queued();
  linkSync(p.path("a"), p.path("twin"));
  const send = (start) =>
    p.engine.edit("quick_edit", {
      path: start % 2 ? "a" : "twin",
      edits: [{ start, expectedStartLine: `old ${start}`, lines: [`new ${start}`] }],
    });
  await Promise.all(LINES.map(send));
  expect([p.get("a"), p.get("twin")]).toEqual([numbered("new"), numbered("new")]);
});

test("a file that becomes a link to one that the call has locked does not make it wait for itself", async () => {
  const p = queued((path, task) =>
    withFileMutationQueue(path, () => {
      rmSync(p.path("b"));
      symlinkSync("a", p.path("b"));
      return task();
    }),
  );
  const files = [entry("a", await p.tag("a"), 1), entry("b", await p.tag("b"), 2)];
  expect(await refusalOf(p.engine.edit("edit", { files }))).toContain("b: something else changed it");
  expect(p.get("a")).toBe(numbered("old"));
});

test("a link that is pointed elsewhere while the call waits has neither file written", async () => {
  const p = queued((path, task) => {
    rmSync(p.path("link"));
    symlinkSync("b", p.path("link"));
    return withFileMutationQueue(path, task);
  });
  symlinkSync("a", p.path("link"));
  const files = [entry("link", await p.tag("link"), 1)];
  expect(await refusalOf(p.engine.edit("edit", { files }))).toContain("link: something else changed it");
  expect([p.get("a"), p.get("b")]).toEqual([numbered("old"), numbered("old")]);
});
