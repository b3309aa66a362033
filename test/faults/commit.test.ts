import {
  chmodSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { expect, test } from "vitest";
import { NEW, nth, OLD, site } from "./site.ts";
import { failure } from "./steps.ts";

/** Makes the call once for each step that it takes, with `fault` told which step is the chosen one. */
async function atEachStep(fault, check) {
  for (let chosen = 0, reached = true; reached; chosen++) {
    const place = site();
    const control = new AbortController();
    const { rewrite } = place.converse();
    const { result: error, taken } = await place.steps(
      () => rewrite(NEW, control.signal),
      (step) => fault({ ...step, since: step.index - chosen, control }, place),
    );
    reached = chosen < taken.length;
    if (reached) await check({ ...place, error, done: taken.slice(0, chosen), at: JSON.stringify(taken[chosen]) });
    else expect([error, place.tree(), chosen > 40]).toEqual(["", NEW, true]);
  }
}

function expectAllOrNothing({ error, tree, at }) {
  expect(tree(), at).toEqual(error ? OLD : NEW);
  if (error) expect(error, at).toMatch(/^Nothing written\. /);
}

const failing = (code, when) => (step) => {
  if (when(step)) throw failure(code);
};
const inProject = ({ path }) => path.startsWith("project/");
const isWrite = (step) => step.name === "write" && inProject(step);

test.each(["EIO", "EPERM", "ENOSPC"])("one %s at any step writes all or nothing", async (code) => {
  await atEachStep(
    failing(code, ({ since }) => since === 0),
    async (outcome) => {
      expectAllOrNothing(outcome);
      const next = outcome.converse({ bounds: { lockWaitMs: 0 } });
      expect([await next.rewrite({ a: "next\n" }), next.told], outcome.at).toEqual(["", []]);
    },
  );
});

test("when the rollback fails too, each file's state is told, and the next read puts all back", async () => {
  const told = new Set();
  await atEachStep(
    failing("EIO", (step) => step.since >= 0 && inProject(step)),
    async (outcome) => {
      if (!outcome.error.includes("part-way")) return expectAllOrNothing(outcome);
      const found = outcome.tree();
      for (const name of Object.keys(NEW)) {
        const state = new RegExp(`^${name}: (unchanged|not created|may be half written)`, "m").exec(outcome.error)[1];
        told.add(state);
        if (!state.includes("half")) expect(found[name], outcome.at).toBe(OLD[name]);
      }
      await outcome.converse().read("b");
      expect(outcome.tree(), outcome.at).toEqual(found.b === NEW.b ? NEW : OLD);
    },
  );
  expect(told.size).toBe(3);
});

test("an abort at any step writes all or nothing, and nothing if it came before the call was logged", async () => {
  const abort = ({ since, control }) => since === 0 && control.abort();
  await atEachStep(abort, (outcome) => {
    expectAllOrNothing(outcome);
    expect(outcome.shelf("active")).toEqual([]);
    if (!outcome.done.some(({ name }) => name === "fsync")) expect(outcome.error).toContain("aborted");
  });
});

const THEIRS = "their own b\n";
const intrusions = {
  rewritten: ({ put }) => put("b", THEIRS),
  "rewritten at the same size": ({ put }) => put("b", OLD.b.toUpperCase()),
  deleted: ({ path }) => rmSync(path("b")),
  "swapped for another": ({ put, path }) => {
    put("../new", THEIRS);
    renameSync(path("../new"), path("b"));
  },
  "swapped for a link": ({ put, path }) => {
    put("../new", THEIRS);
    rmSync(path("b"));
    symlinkSync("../new", path("b"));
  },
};

test.each(Object.keys(intrusions))("a file %s between its reading and its last check is left alone", async (kind) => {
  const stateOf = ({ path, get }) => lstatSync(path("b"), { throwIfNoEntry: false }) && get("b");
  let [theirs, refused] = [undefined, 0];
  const intrude = ({ since }, place) => {
    if (since !== 0) return;
    intrusions[kind](place);
    theirs = stateOf(place);
  };
  await atEachStep(intrude, (outcome) => {
    const { error, done, get, path, at } = outcome;
    const isLogging = done.some((step) => step.path.endsWith(".call"));
    const looks = done.filter((step) => step.name === "lstat" && step.path === "project/b").length;
    if (isLogging && looks < 2) expect(error, at).toMatch(/^Nothing written\. b: /);
    if (kind === "swapped for another" && isLogging) expect(stateOf(outcome), at).toBe(theirs);
    // Past the last check, only the other files are promised.
    if (error.startsWith("Nothing")) expect(stateOf(outcome), at).toBe(theirs);
    if (error && done.some(isWrite)) refused++;
    expect([get("a"), existsSync(path("made"))], at).toEqual(error ? [OLD.a, false] : [NEW.a, true]);
  });
  // The check right before a file's own write is the one that catches these.
  expect(refused).toBeGreaterThan(0);
});

test.each([
  ["hard link", (path) => linkSync(path("a"), path("twin"))],
  ["mode", (path) => chmodSync(path("a"), 0o700)],
])("a file that gets a new %s while the call is logged is left alone", async (_, intrude) => {
  const place = site();
  const { result } = await place.steps(
    () => place.converse().rewrite({ a: NEW.a }),
    ({ name }) => name === "fsync" && intrude(place.path),
  );
  expect([result, place.get("a")]).toEqual([expect.stringContaining("something else changed it"), OLD.a]);
});

test.each(["fsync", "create"])("a file that another makes first, at our %s, is not overwritten", async (name) => {
  const place = site();
  const when = nth(1, name, name === "create" ? "project" : "");
  const { result } = await place.steps(
    () => place.converse().rewrite(NEW),
    (step) => when(step) && place.put("made/deep/n", ""),
  );
  expect(result).toMatch(/^Nothing written\. made\/deep\/n: /);
  expect(place.tree()).toEqual({ ...OLD, "made/deep/n": "" });
});

test("no file is made through a link that takes its folder's place meanwhile", async () => {
  const place = site();
  mkdirSync(place.path("elsewhere"));
  const { result } = await place.steps(
    () => place.converse().rewrite({ "made/n": "x\n" }),
    ({ name }) => name === "fsync" && symlinkSync("elsewhere", place.path("made")),
  );
  expect([result, existsSync(place.path("elsewhere/n"))]).toEqual([expect.stringContaining("something else"), false]);
});

test("a rollback leaves alone a file that someone else has written since", async () => {
  const place = site();
  const when = nth(1, "write", "project/b");
  const { result } = await place.steps(
    () => place.converse().rewrite(NEW),
    failing("EIO", (step) => when(step) && !place.put("a", "theirs\n")),
  );
  expect(result).toContain("a: edited, and not restored (something else changed it since)");
  expect(place.tree()).toEqual({ ...OLD, a: "theirs\n" });
});

test("the log is private, and has its one fsync before the first byte", async () => {
  const place = site();
  const modes = new Set();
  const { taken } = await place.steps(
    () => place.converse().rewrite(NEW),
    () => {
      for (const name of place.shelf("active")) modes.add(statSync(name).mode & 0o777);
    },
  );
  const order = taken.filter((step) => step.name === "fsync" || isWrite(step)).map(({ name }) => name);
  expect([[...modes], statSync(place.log).mode & 0o777, order.lastIndexOf("fsync")]).toEqual([[0o600], 0o700, 0]);
});

test.each([".lock", ".call"])("a disk too full for the %s file refuses the call, and says where", async (kind) => {
  const place = site();
  const { result } = await place.steps(
    () => place.converse().rewrite(NEW),
    failing("ENOSPC", ({ name, path }) => name === "write" && path.endsWith(kind)),
  );
  expect(result).toContain(`Nothing written. The write log in ${place.log} cannot be written: the disk is full.`);
  expect([place.tree(), place.shelf("active")]).toEqual([OLD, []]);
});

test("a disk that fills under a growing file, and stays full, costs no old byte", async () => {
  const place = site();
  const first = nth(1, "write", "project");
  const { result } = await place.steps(
    () => place.converse().rewrite(NEW),
    failing("ENOSPC", (step) => isWrite(step) && !first(step)),
  );
  expect([result, place.tree()]).toEqual(["Nothing written. a: the disk is full", OLD]);
});
