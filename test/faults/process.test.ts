import { chmodSync, chownSync, linkSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { NEW, nth, OLD, site, stepsOfCall } from "./site.ts";
import { CHANGES } from "./steps.ts";

const IS_ROOT = process.getuid() === 0;
const NOBODY = 65534;
const BEFORE = { a: "old a\n", "in/b": "old b\n" };
const AFTER = { a: "a new and longer a\n", "in/b": "new b\n" };

/** Files of a user who is not root: this one, or else one that the child process becomes. */
function unprivileged() {
  const place = site(BEFORE);
  const [agent, temporary] = ["agent", "tmp"].map((name) => join(place.root, name));
  for (const path of [agent, temporary]) mkdirSync(path);
  onTestFinished(() => chmodSync(place.path("in"), 0o755));
  for (const name of IS_ROOT ? [".", ...readdirSync(place.root, { recursive: true })] : [])
    chownSync(join(place.root, name), NOBODY, NOBODY);
  const job = { contents: AFTER, user: IS_ROOT ? NOBODY : undefined };
  const fallback = join(temporary, `pi-splice-log-${job.user ?? process.getuid()}`);
  return { ...place, agent, fallback, run: () => place.inChild(job, `export TMPDIR='${temporary}'`) };
}

const midWrite = async () => (await stepsOfCall()).find(nth(2, "write", "project/b")).index;

test("after a SIGKILL at each step that changes the disk, the next start leaves all old or all new", async () => {
  const [left, ends] = [new Set(), new Set()];
  for (const { index } of (await stepsOfCall()).filter(({ name }) => CHANGES.includes(name))) {
    const place = site();
    expect((await place.inChild({ contents: NEW, at: index })).signal).toBe("SIGKILL");
    left.add(JSON.stringify(place.tree()));
    await place.converse().start();
    expect([OLD, NEW]).toContainEqual(place.tree());
    ends.add(place.get("a"));
  }
  expect([left.size > 10, ends.size]).toEqual([true, 2]);
});

test("a SIGKILL inside recovery's own write is recovered at the start after", async () => {
  const at = await midWrite();
  const [probe, place] = [site(), site()];
  for (const { inChild } of [probe, place]) await inChild({ contents: NEW, at });
  const { taken } = await probe.steps(probe.converse().start);
  expect((await place.inChild({ at: taken.find(nth(2, "write", "project/a")).index })).signal).toBe("SIGKILL");
  expect([OLD.a, NEW.a]).not.toContain(place.get("a"));
  await place.converse().start();
  expect(place.tree()).toEqual(OLD);
});

test("a process that is stopped in mid-write keeps its locks and its call, however old they look", async () => {
  const place = site();
  linkSync(place.path("b"), place.path("../twin"));
  const running = place.inChild({ contents: NEW, at: await midWrite(), signal: "SIGSTOP" });
  onTestFinished(() => running.child.kill("SIGKILL"));
  await vi.waitUntil(() => readFileSync(`/proc/${running.child.pid}/stat`, "utf8").includes(") T "), 60_000);
  const left = place.tree();

  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 86_400_000);
  onTestFinished(() => clock.mockRestore());
  const other = place.converse({ id: "two", bounds: { lockWaitMs: 50 } });
  await other.start();
  await other.read("b");
  for (const name of ["a", "../twin", "made/deep/n"])
    expect(await other.rewrite({ [name]: "x\n" })).toContain(`${name}: another Pi (process ${running.child.pid})`);
  const patient = place.converse({ id: "three" });
  expect(await patient.rewrite({ a: "x\n" }, AbortSignal.timeout(50))).toContain("aborted");
  expect([place.tree(), other.told]).toEqual([left, []]);

  const waiting = patient.rewrite({ b: "after the wait\n" });
  running.child.kill("SIGCONT");
  expect([(await running).error, await waiting]).toEqual(["", ""]);
  expect([place.tree(), place.shelf("active")]).toEqual([{ ...NEW, b: "after the wait\n" }, []]);
});

test("a write that passes the system's limit on the log changes nothing", async () => {
  const place = site();
  const { error } = await place.inChild({ contents: { ...NEW, b: "x".repeat(20_000) } }, "ulimit -f 8");
  expect(error).toMatch(/^Nothing written\. The write log .* the system's size limit/);
  expect([place.tree(), place.shelf("active")]).toEqual([OLD, []]);
});

test.each([
  ["a file that only its group may write", "in/b", 0o464, "permission denied"],
  ["a file that cannot be read", "in/b", 0o200, "permission denied"],
  ["a read-only file", "in/b", 0o444, "it is read-only"],
  ["a folder that cannot be entered", "in", 0o600, "permission denied"],
])("%s stops the whole call", async (_, name, mode, cause) => {
  const place = unprivileged();
  chmodSync(place.path(name), mode);
  expect((await place.run()).error).toContain(`Nothing written. in/b: ${cause}`);
  chmodSync(place.path(name), 0o755);
  expect(place.tree()).toEqual(BEFORE);
});

test("a writable file in a read-only folder is written", async () => {
  const place = unprivileged();
  chmodSync(place.path("in"), 0o555);
  expect([(await place.run()).error, place.tree()]).toEqual(["", AFTER]);
});

test("a file keeps its mode and its owner, whoever edits it", async () => {
  const place = unprivileged();
  const identity = () => ["a", "in/b"].map((name) => statSync(place.path(name))).map((s) => [s.mode, s.uid, s.gid]);
  // Only root can set up a file that belongs to someone else.
  if (IS_ROOT) chownSync(place.path("in/b"), 0, 0);
  chmodSync(place.path("in/b"), 0o666);
  chmodSync(place.path("a"), 0o4750);
  const before = identity();
  expect([(await place.run()).error, identity()]).toEqual(["", before]);
  expect([await place.converse().rewrite(BEFORE), identity(), place.tree()]).toEqual(["", before, BEFORE]);
});

test("with a read-only agent directory the log lies in a temporary folder, which must be private", async () => {
  const place = unprivileged();
  chmodSync(place.agent, 0o555);
  expect([(await place.run()).error, place.tree()]).toEqual(["", AFTER]);
  expect([readdirSync(join(place.fallback, "done")).length, statSync(place.fallback).mode & 0o777]).toEqual([1, 0o700]);
  chmodSync(place.fallback, 0o777);
  place.put("a", BEFORE.a);
  expect([(await place.run()).error, place.get("a")]).toEqual([expect.stringContaining("private folder"), BEFORE.a]);
});
