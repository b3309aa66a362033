import { linkSync, readFileSync, rmSync, symlinkSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { NEW, nth, OLD, site, stepsOfCall } from "./site.ts";
import { CHANGES, failure } from "./steps.ts";

const BACK = "An edit of a, made/deep/n, b was interrupted. All its files are back as they were before it.";
const at = (chosen) => (step) => step.index === chosen;

/** By default, a and n are new and b is torn. */
async function crashed(when = nth(2, "write", "project/b")) {
  const place = site();
  expect(await place.crash(() => place.converse().rewrite(NEW), when)).toBe(true);
  return place;
}

async function restart(place) {
  const next = place.converse();
  await next.start();
  return next;
}

const callsIn = (place) => place.shelf("active").filter((name) => !name.endsWith(".lock"));

test("after a kill at any step of the call and any of recovery, the next start leaves all old or all new", async () => {
  const ends = new Set();
  for (const { index } of (await stepsOfCall()).filter(({ name }) => CHANGES.includes(name))) {
    for (let count = 1, reached = true; reached; count++) {
      const place = await crashed(at(index));
      const wasDone = place.tree().b === NEW.b;
      let changes = 0;
      reached = await place.crash(place.converse().start, ({ name }) => CHANGES.includes(name) && ++changes === count);
      const next = await restart(place);
      expect([place.tree(), callsIn(place)], `${index} ${count}`).toEqual([wasDone ? NEW : OLD, []]);
      expect([BACK, undefined]).toContain(next.told[0]);
      if (!next.told[0] && next.heard[0]) expect(next.heard[0]).toMatch(wasDone ? /all of it was/ : /Nothing was/);
      // A call that was kept can be undone.
      if (wasDone) expect([await next.undo(), place.tree()]).toEqual(["", OLD]);
      ends.add(`${wasDone} ${next.told.length}`);
    }
  }
  expect([...ends].sort()).toEqual(["false 0", "false 1", "true 0"]);
});

test("after a kill at any step of an undo, it is done whole or can be done again", async () => {
  for (let chosen = 0, reached = true; reached; chosen++) {
    const place = site();
    const first = place.converse();
    await first.rewrite(NEW);
    reached = await place.crash(first.undo, at(chosen));
    const next = await restart(place);
    const isUndone = place.tree().a === OLD.a;
    expect(place.tree(), `${chosen}`).toEqual(isUndone ? OLD : NEW);
    expect([await next.undo(), place.tree()]).toEqual([isUndone ? "There is no edit to undo." : "", OLD]);
  }
});

test("a kill inside the rollback of a failed call is recovered too", async () => {
  for (let count = 1, reached = true; reached; count++) {
    const place = site();
    const fails = nth(1, "ftruncate", "project/b");
    let since = -Infinity;
    reached = await place.crash(
      () => place.converse().rewrite(NEW),
      (step) => {
        if (!fails(step)) return ++since === count;
        since = 0;
        throw failure("EIO");
      },
    );
    await restart(place);
    expect(place.tree(), `${count}`).toEqual(OLD);
  }
});

test.each([
  ["a read", (next) => next.read("a")],
  ["a read through a symbolic link", (next, { path }) => symlinkSync(path("b"), path("../x")) ?? next.read("../x")],
  ["a read through a hard link", (next, { path }) => linkSync(path("b"), path("../x")) ?? next.read("../x")],
])("%s of one of the call's files recovers them all first", async (_, touch) => {
  const place = await crashed();
  const next = place.converse();
  expect(await touch(next, place)).toContain("1:the old");
  expect([place.tree(), next.told]).toEqual([OLD, [BACK]]);
});

test("of two Pis that start at once, one recovers and the other waits for it", async () => {
  const place = await crashed();
  const [first, second] = [place.converse(), place.converse()];
  const isListing = nth(2, "readdir", "agent");
  const others = [];
  // The second posts its lock between the first's posting and looking, so each sees the other.
  const { result } = await place.steps(
    () => first.start().then(place.tree),
    (step) => {
      if (isListing(step)) others.push(second.start().then(place.tree));
    },
  );
  expect([result, await others[0], [...first.told, ...second.told]]).toEqual([OLD, OLD, [BACK]]);
});

test("an edit takes over the dead lock, recovers, and starts from the old bytes", async () => {
  const place = await crashed();
  const next = place.converse({ bounds: { lockWaitMs: 0 } });
  expect([await next.rewrite({ b: "later\n" }), place.tree()]).toEqual(["", { ...OLD, b: "later\n" }]);
  expect([await next.undo(), place.tree(), place.shelf("active")]).toEqual(["", OLD, []]);
});

test("another project's start, and work on other files, leave the call for later", async () => {
  const place = await crashed();
  const left = place.tree();
  place.put("../project2/x", "x\n");
  const other = place.converse({ project: "project2", bounds: { undoBytes: 0, logBytes: 0 } });
  await other.start();
  await other.read("x");
  expect([await other.rewrite({ x: "y\n" }), place.tree()]).toEqual(["", left]);
  await restart(place);
  expect(place.tree()).toEqual(OLD);
});

const LATER = new Date(Date.now() + 3_600_000);

test.each([
  ["rewrote the torn file", "b", ({ put }) => put("b", "mended by its owner\n")],
  ["added to a finished file", "a", ({ put }) => put("a", `${NEW.a}more\n`)],
  ["cut a finished file short", "a", ({ put }) => put("a", NEW.a.slice(0, 16))],
  ["took back a file's first bytes", "a", ({ put }) => put("a", OLD.a.slice(0, 4) + NEW.a.slice(4))],
  ["emptied a file", "a", ({ put }) => put("a", "")],
  ["deleted a file", "a", ({ path }) => rmSync(path("a"))],
  ["wrote in the created file", "made/deep/n", ({ put }) => put("made/deep/n", "mine\n")],
  ["saved the new text an hour later", "a", ({ path }) => utimesSync(path("a"), LATER, LATER)],
  ["put a link in a file's place", "b", ({ path }) => rmSync(path("b")) ?? symlinkSync("a", path("b"))],
])("if the user %s, nothing is touched, and the old content is kept", async (_, name, change) => {
  const place = await crashed();
  change(place);
  const left = place.tree();
  const { told, heard } = await restart(place);
  const summary = `${name} changed since. Nothing was touched. The old content is in ${place.log}/kept`;
  expect([place.tree(), told]).toEqual([left, [`An edit of a, made/deep/n, b was interrupted, and ${summary}`]]);
  const kept = [...heard[0].matchAll(/^(\w+): .*; its old content is in (.+)/gm)];
  expect(Object.fromEntries(kept.map(([, name, path]) => [name, readFileSync(path, "utf8")]))).toEqual(OLD);
  expect((await restart(place)).told).toEqual([]);
});

test("a file that a stalled Pi tore long after logging its call is left, and named as half written", async () => {
  const place = await crashed();
  utimesSync(place.path("b"), LATER, LATER);
  const left = place.tree();
  const { heard } = await restart(place);
  expect(place.tree()).toEqual(left);
  expect(heard[0]).toMatch(/^a: holds the whole edit; its old content is in /m);
  expect(heard[0]).toMatch(/^b: looks half written; its old content is in /m);
});

test("the user is told of a call of many files in one line", async () => {
  const files = (text) => Object.fromEntries(Array.from({ length: 100 }, (_, index) => [`f${index}`, text]));
  const place = site(files("old\n"));
  await place.crash(() => place.converse().rewrite(files("new\n")), nth(50, "write", "project"));
  expect((await restart(place)).told).toEqual([BACK.replace("a, made/deep/n, b", "f0, f1, f2 and 97 more")]);
});

test("a folder made for the call stays if the user has put a file in it", async () => {
  const place = await crashed();
  place.put("made/mine", "x");
  await restart(place);
  expect(place.tree()).toEqual({ ...OLD, "made/mine": "x" });
});

test("a log that a power cut left short or with holes, before any write, is dropped in silence", async () => {
  for (const share of [0, 0.5, 0.95, 0.999]) {
    for (const hasHole of [false, true]) {
      const place = await crashed(nth(1, "fsync", ""));
      const [entry] = callsIn(place);
      const { length } = readFileSync(entry);
      truncateSync(entry, Math.floor(length * share));
      if (hasHole) truncateSync(entry, length);
      expect([(await restart(place)).told, place.tree(), callsIn(place)]).toEqual([[], OLD, []]);
    }
  }
});

test.each([
  ["cut short", (bytes) => bytes.subarray(0, -20)],
  ["wrong in one byte", (bytes) => bytes.toString().replace("the old a", "the odd a")],
])("no byte is restored from a log that is %s", async (_, damage) => {
  const place = await crashed();
  const [left, [entry]] = [place.tree(), callsIn(place)];
  writeFileSync(entry, damage(readFileSync(entry)));
  const { told } = await restart(place);
  expect([place.tree(), told]).toEqual([left, [expect.stringContaining("its log is damaged. Nothing was touched")]]);
});

test("an entry of a later version is left as it is", async () => {
  const place = await crashed();
  const [left, [entry]] = [place.tree(), callsIn(place)];
  writeFileSync(entry, readFileSync(entry, "utf8").replace('"version":2', '"version":3'));
  await restart(place);
  expect([place.tree(), callsIn(place)]).toEqual([left, [entry]]);
});

test("a recovery that fails says so, refuses edits of the files, and is tried again", async () => {
  const place = await crashed();
  const next = place.converse();
  const { result } = await place.steps(
    () => next.start().then(() => next.rewrite({ a: "x\n" })),
    ({ name, path }) => {
      if (name === "write" && path.startsWith("project")) throw failure("ENOSPC");
    },
  );
  for (const message of [result, next.told[0]]) expect(message).toContain("could not be taken back: the disk is full");
  await next.read("a");
  expect(place.tree()).toEqual(OLD);
});
