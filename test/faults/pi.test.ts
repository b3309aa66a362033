import { execFileSync } from "node:child_process";
import { chmodSync, closeSync, openSync, readFileSync, statSync, watch } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { workplace } from "../support/pi.ts";
import { has } from "../support/programs.ts";
import { startPi, tagIn } from "../support/project.ts";
import { PACKAGE_ROOT } from "../support/scripted/scripted-pi.ts";
import { OLD, site } from "./site.ts";

const KILLER = fileURLToPath(new URL("killer.ts", import.meta.url));

const piAt = (place, options) => startPi(place.cwd, { agentDir: join(place.root, "agent"), ...options });
const told = (pi) => pi.notices.map(({ message }) => message).join("\n");

/** Reads each file, and replaces its first line in one call. */
async function change(pi, lines) {
  const files = [];
  for (const [path, line] of Object.entries(lines)) {
    const tag = tagIn((await pi.call("read", { path })).text);
    files.push({ path, tag, edits: [{ startLine: 1, deleteCount: 1, newLines: [line] }] });
  }
  const { isError, text } = await pi.call("edit", { files });
  expect(isError, text).toBe(false);
}

test.skipIf(!has("setfacl") || !has("setfattr"))("a file keeps its ACL and attributes, and gains none", async () => {
  const place = site();
  const run = (program, ...args) => execFileSync(program, args, { cwd: place.cwd, encoding: "utf8" });
  chmodSync(place.path("a"), 0o600);
  run("setfacl", "-m", "u:65534:rw", "a");
  run("setfattr", "-n", "user.origin", "-v", "here", "a");
  run("setfacl", "-d", "-m", "u:65533:rwx", ".");
  const identity = () => [run("getfacl", "-n", "a", "b"), run("getfattr", "-d", "a"), statSync(place.path("a")).ino];
  const before = identity();
  expect(before.join()).toMatch(/user:65534:rw.*user\.origin/s);
  await change(await piAt(place), { a: "x", b: "y" });
  expect([identity(), place.tree()]).toEqual([before, { a: "x\n", b: "y\n" }]);
});

test("a watcher and an open descriptor see every edit", async () => {
  const place = site();
  const events = [];
  const watcher = watch(place.path("a"), (event) => events.push(event));
  const pi = await piAt(place);
  const held = ["one", "a longer two", "3"].map((line) => [line, openSync(place.path("a"), "r")]);
  onTestFinished(() => watcher.close());
  for (const [line, fd] of held) {
    events.length = 0;
    await change(pi, { a: line });
    await vi.waitUntil(() => events.length, 10_000);
    expect([readFileSync(fd, "utf8"), events.includes("rename")]).toEqual([`${line}\n`, false]);
    closeSync(fd);
  }
});

test("two Pis that edit different lines of one file at once lose no change in 100 rounds", async () => {
  const place = site();
  const pis = await Promise.all([piAt(place), piAt(place)]);
  const filler = "filler\n".repeat(2000);
  place.put("a", `left 0\nright 0\n${filler}`);
  for (let round = 1; round <= 100; round++) {
    const send = (side, index) =>
      pis[index].call("edit", { path: "a", edits: [{ oldText: `${side} ${round - 1}`, newText: `${side} ${round}` }] });
    const results = await Promise.all(["left", "right"].map(send));
    expect(results.filter(({ isError }) => isError)).toEqual([]);
    expect(place.get("a") === `left ${round}\nright ${round}\n${filler}`, `round ${round}`).toBe(true);
  }
});

test("after a kill in mid-write, Pi's next start puts the call back and tells the user and the model", async () => {
  const place = site();
  const doomed = await piAt(place, { extensions: [PACKAGE_ROOT, KILLER] });
  await expect(change(doomed, { a: "done", b: "FATAL for this file" })).rejects.toThrow("Pi ended early");
  expect(place.tree()).toEqual({ a: "done\n", b: expect.stringMatching(/^FATAL.*longer b\n$/) });
  const next = await piAt(place, { keepRequests: true });
  expect([place.tree(), place.shelf("active")]).toEqual([OLD, []]);
  expect(told(next)).toContain("An edit of a, b was interrupted. All its files are back");
  await next.prompt("hello");
  expect(JSON.stringify(next.request().messages)).toContain("An edit of a, b was interrupted");
});

test("/undo-edit works after a reload and after a resume, and not in another conversation", async () => {
  const place = workplace({ a: "zero\n" });
  const args = ["--session", place.agent.path("saved/talk.jsonl")];
  const first = await place.start({ args });
  for (const line of ["one", "two", "three"]) await change(first, { a: line });
  await first.command("/reload-now");
  expect([await first.command("/undo-edit"), place.get("a")]).toEqual(["Restored a.", "two\n"]);
  await first.stop();
  const resumed = await place.start({ args });
  expect([await resumed.command("/undo-edit"), place.get("a")]).toEqual(["Restored a.", "one\n"]);
  await resumed.send({ type: "new_session" });
  expect([await resumed.command("/undo-edit"), place.get("a")]).toEqual(["There is no edit to undo.", "one\n"]);
});
