import { execFile } from "node:child_process";
import { chmodSync, chownSync, linkSync, readdirSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { folder } from "../support/project.ts";
import { rewrite } from "./rewriter.ts";
import { stepping } from "./steps.ts";

const VICTIM = fileURLToPath(new URL("victim.ts", import.meta.url));
const IS_ROOT = process.getuid() === 0;
const NOBODY = 65534;
const OLD = { a: "old a\n", "in/b": "old b\n" };
const NEW = { a: "a new and longer a\n", "in/b": "new b\n" };

/** Rewrites files in another process, after a shell command that may set its limits. */
function inChild(job, setUp = ":") {
  const args = ["-c", `${setUp}; exec "$@"`, "sh", process.execPath, VICTIM, JSON.stringify({ contents: NEW, ...job })];
  return new Promise((resolve, reject) => {
    execFile("sh", args, (failed, error) =>
      failed && !failed.signal ? reject(failed) : resolve({ error, signal: failed?.signal }),
    );
  });
}

const contentsOf = (place) => ({ a: place.get("a"), "in/b": place.get("in/b") });
const namesIn = ({ cwd }) => readdirSync(cwd, { recursive: true }).sort();

/** Files of a user who is not root: this one, or else one that the child process becomes. */
function unprivileged() {
  const place = folder(OLD);
  onTestFinished(() => chmodSync(place.path("in"), 0o755));
  if (IS_ROOT) for (const name of [".", ...namesIn(place)]) chownSync(place.path(name), NOBODY, NOBODY);
  return { ...place, run: () => inChild({ cwd: place.cwd, user: IS_ROOT ? NOBODY : undefined }) };
}

test("a SIGKILL at each step that changes the disk leaves every file whole", async () => {
  const steps = [];
  await stepping(
    (name) => steps.push(name),
    () => rewrite(folder(OLD).cwd, NEW),
  );
  const changes = (index) => ["write", "chmod", "rename"].includes(steps[index]);
  const states = new Set();
  for (const killAt of [...steps.keys()].filter((index) => changes(index) || changes(index - 1))) {
    const place = folder(OLD);
    expect((await inChild({ cwd: place.cwd, killAt })).signal).toBe("SIGKILL");
    states.add(Object.values(contentsOf(place)).join(""));
  }
  // The second state is a kill between the two renames, which nothing can take back.
  expect([...states]).toEqual([OLD.a + OLD["in/b"], NEW.a + OLD["in/b"]]);
});

test.each(["staged", "in place"])("a write %s that runs out of room changes nothing", async (way) => {
  const place = folder(OLD);
  if (way === "in place") linkSync(place.path("in/b"), place.path("in/link"));
  const names = namesIn(place);
  const { error } = await inChild({ cwd: place.cwd, contents: { ...NEW, "in/b": "x".repeat(20_000) } }, "ulimit -f 8");
  expect(error).toBe("Nothing written. in/b: the file would pass the system's size limit");
  expect([contentsOf(place), namesIn(place)]).toEqual([OLD, names]);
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
  expect([contentsOf(place), namesIn(place)]).toEqual([OLD, ["a", "in", "in/b"]]);
});

test("a writable file in a read-only folder is written in place", async () => {
  const place = unprivileged();
  chmodSync(place.path("in"), 0o555);
  expect([(await place.run()).error, contentsOf(place)]).toEqual(["", NEW]);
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
  expect([await rewrite(place.cwd, OLD), identity(), namesIn(place)]).toEqual(["", before, ["a", "in", "in/b"]]);
});
