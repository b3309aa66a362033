import { chmodSync, linkSync, lstatSync, readdirSync, renameSync, rmSync, statSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { folder } from "../support/project.ts";
import { rewrite } from "./rewriter.ts";
import { failure, stepping } from "./steps.ts";

const OLD = { a: "the old a\n", b: "the old b\n", c: "the old and longer c\n" };
const NEW = { a: "a new and longer a\n", b: "a new and longer b\n", c: "a new c\n" };

/** Rewrites three files once for each step that the call takes, with `fault` told which step is the chosen one. */
async function atEachStep({ linked = false }, fault, check) {
  for (let chosen = 0, reached = true; reached; chosen++) {
    const place = folder({ ...OLD, "other/x": "" });
    // A hard-linked file is written in place.
    if (linked) for (const name of ["b", "c"]) linkSync(place.path(name), place.path(`other/${name}`));
    const control = new AbortController();
    const steps = [];
    const before = (name, index) => {
      steps.push(name);
      return fault({ ...place, name, since: index - chosen, control });
    };
    const error = await stepping(before, () => rewrite(place.cwd, NEW, control.signal));
    reached = chosen < steps.length;
    const found = () => Object.fromEntries(Object.keys(OLD).map((name) => [name, place.get(name)]));
    const litter = readdirSync(place.cwd).filter((name) => name.startsWith("."));
    if (reached)
      check({ ...place, error, found, litter, done: steps.slice(0, chosen), at: `${steps[chosen]} ${chosen}` });
    else expect([error, found(), chosen > 40]).toEqual(["", NEW, true]);
  }
}

function expectAllOrNothing({ error, found, litter, at }) {
  expect([found(), litter], at).toEqual([error ? OLD : NEW, []]);
  if (error) expect(error, at).toMatch(/^Nothing written\. /);
}

const failing = (code, when) => (step) => {
  if (when(step)) throw failure(code);
};

test.each([
  ["EIO", false],
  ["EIO", true],
  ["EPERM", false],
])("one %s at any step writes all or nothing (hard links: %s)", async (code, linked) => {
  await atEachStep(
    { linked },
    failing(code, ({ since }) => since === 0),
    expectAllOrNothing,
  );
});

test("files that cannot be renamed over, such as mount points, are still written all or nothing", async () => {
  const busy = failing("EBUSY", ({ name }) => name === "rename");
  const once = failing("EIO", ({ name, since }) => since === 0 && name !== "rm");
  await atEachStep({}, (step) => once(step) ?? busy(step), expectAllOrNothing);
});

test.each([false, true])("when the rollback fails too, each file's state is told (hard links: %s)", async (linked) => {
  const told = new Set();
  const broken = failing("EIO", ({ name, since }) => since >= 0 && name !== "rm");
  await atEachStep({ linked }, broken, (outcome) => {
    if (!outcome.error.includes("part-way")) return expectAllOrNothing(outcome);
    for (const [name, content] of Object.entries(outcome.found())) {
      const state = new RegExp(`^${name}: (unchanged|edited|may be half written)`, "m").exec(outcome.error)[1];
      told.add(state);
      if (state.includes("half")) expect(statSync(outcome.path(name)).nlink).toBe(2);
      else expect(content, outcome.at).toBe(state === "edited" ? NEW[name] : OLD[name]);
    }
    expect(outcome.litter).toEqual([]);
  });
  expect(told.size).toBe(linked ? 3 : 2);
});

test("an abort at any step writes all or nothing, and nothing if it came before the files were staged", async () => {
  const abort = ({ since, control }) => since === 0 && control.abort();
  await atEachStep({}, abort, (outcome) => {
    expectAllOrNothing(outcome);
    if (outcome.done.filter((name) => name === "chmod").length < 3) expect(outcome.error).toContain("aborted");
  });
});

const THEIRS = "their own b\n";
const intrusions = {
  rewritten: ({ put }) => put("b", THEIRS),
  "rewritten at the same size": ({ put }) => put("b", OLD.b.toUpperCase()),
  deleted: ({ path }) => rmSync(path("b")),
  "swapped for another": ({ put, path }) => {
    put("other/new", THEIRS);
    renameSync(path("other/new"), path("b"));
  },
  "swapped for a link": ({ put, path }) => {
    put("other/new", THEIRS);
    rmSync(path("b"));
    symlinkSync("other/new", path("b"));
  },
};

test.each(Object.keys(intrusions))("a file %s between its reading and its last check is left alone", async (kind) => {
  const stateOf = ({ path, get }) => lstatSync(path("b"), { throwIfNoEntry: false }) && get("b");
  let [theirs, refused] = [undefined, 0];
  const intrude = (step) => {
    if (step.since !== 0) return;
    intrusions[kind](step);
    theirs = stateOf(step);
  };
  await atEachStep({}, intrude, (outcome) => {
    const { error, done, get, litter, at } = outcome;
    const count = (wanted) => done.filter((name) => name === wanted).length;
    // From the closing of the second file that was read, up to the first rename.
    if (count("close") >= 2 && count("rename") === 0) expect(error, at).toMatch(/^Nothing written\. b: /);
    if (error) expect([get("a"), stateOf(outcome), get("c")], at).toEqual([OLD.a, theirs, OLD.c]);
    if (error && count("rename") === 1) refused++;
    expect([get("a") === NEW.a, litter], at).toEqual([!error, []]);
  });
  // The check right before a file's own rename is the one that catches these.
  expect(refused).toBeGreaterThan(0);
});

test.each([
  ["hard link", (path) => linkSync(path("a"), path("twin"))],
  ["mode", (path) => chmodSync(path("a"), 0o700)],
])("a file that gets a new %s while it is staged is left alone", async (_, intrude) => {
  const place = folder(OLD);
  const error = await stepping(
    (name) => name === "chmod" && intrude(place.path),
    () => rewrite(place.cwd, { a: NEW.a }),
  );
  expect([error, place.get("a")]).toEqual([expect.stringContaining("something else changed it"), OLD.a]);
});

test("a rollback leaves alone a file that someone else has written since", async () => {
  const place = folder(OLD);
  let renames = 0;
  const before = (name) => {
    if (name !== "rename" || ++renames !== 2) return;
    place.put("a", "theirs\n");
    throw failure("EIO");
  };
  const error = await stepping(before, () => rewrite(place.cwd, NEW));
  expect(error).toContain("a: edited, and not restored (something else changed it since)");
  expect(place.get("a")).toBe("theirs\n");
});

test("a private file's new text is never readable by others", async () => {
  const place = folder(OLD);
  const modes = new Set();
  const look = (step) => {
    const staged = readdirSync(place.cwd).filter((name) => name.startsWith("."));
    if (step === "write") for (const name of staged) modes.add(statSync(place.path(name)).mode & 0o777);
  };
  await stepping(look, () => rewrite(place.cwd, { a: NEW.a }));
  expect([...modes]).toEqual([0o600]);
});
