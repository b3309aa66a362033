import { readFileSync, renameSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { NEW, nth, OLD, site } from "./site.ts";
import { failure } from "./steps.ts";

const SECRET = `first\n${"PASS=hunter\n".repeat(500)}last\n`;
const logOf = (place) =>
  [...place.shelf("done"), ...place.shelf("active")].map((name) => readFileSync(name, "latin1")).join("\n");

async function edited(options) {
  const place = site({ a: SECRET });
  const conversation = place.converse(options);
  await conversation.rewrite({ a: SECRET.replace("first", "FIRST").replace("last", "LAST") });
  return { ...place, ...conversation };
}

test("a shrunk call holds none of the lines between its changes, and is undone and redone", async () => {
  const place = await edited();
  const after = place.get("a");
  expect(logOf(place)).toContain("hunter");
  for (const [step, text] of [
    [place.undo, SECRET],
    [place.redo, after],
    [place.undo, SECRET],
  ]) {
    await place.tidy();
    expect(logOf(place)).not.toContain("hunter");
    expect(logOf(place).length).toBeLessThan(1500);
    expect([await step(), place.get("a")]).toEqual(["", text]);
  }
});

test("the files and their new folders are synced before the old content goes", async () => {
  const place = site();
  const { rewrite, tidy } = place.converse();
  await rewrite(NEW);
  const { taken } = await place.steps(tidy);
  const gone = taken.findIndex(({ name, path }) => name === "unlink" && path.includes("done/"));
  const synced = taken
    .slice(0, gone)
    .flatMap(({ name, path }) => (name === "fsync" ? path.replace(/\/active.*/, "") : []));
  const paths = ["", "/a", "/b", "/made", "/made/deep", "/made/deep/n"].map((name) => `project${name}`);
  expect(synced.sort()).toEqual(["agent/pi-splice-log", ...paths]);
});

test("a call whose file cannot be flushed stays whole", async () => {
  const place = await edited();
  await place.steps(place.tidy, ({ name, path }) => {
    if (name === "fsync" && path === "project/a") throw failure("EIO");
  });
  expect(logOf(place)).toContain("hunter");
});

test("after a kill at any step of shrinking, the next Pi finishes it, and the call is undone once", async () => {
  for (let chosen = 0, reached = true; reached; chosen++) {
    const place = await edited();
    reached = await place.crash(place.tidy, ({ index }) => index === chosen);
    const next = place.converse();
    if (chosen % 2) await next.tidy();
    expect([await next.undo(), place.get("a"), await next.undo()]).toEqual(["", SECRET, "There is no edit to undo."]);
    await next.tidy();
    expect([logOf(place).includes("hunter"), place.shelf("active")], `${chosen}`).toEqual([false, []]);
  }
});

test("a call that is undone while it is being shrunk does not come back", async () => {
  const place = await edited();
  const [entry] = place.shelf("done");
  const isDrafting = nth(1, "fsync", "agent");
  await place.steps(place.tidy, (step) => isDrafting(step) && renameSync(entry, `${place.root}/undone`));
  expect(place.shelf("done")).toEqual([]);
});

test("undo writes nothing from a shrunk entry that is damaged, or was before it was shrunk", async () => {
  for (const order of [
    ["tidy", "damage"],
    ["damage", "tidy"],
  ]) {
    const place = await edited();
    const after = place.get("a");
    const damage = ([entry] = place.shelf("done")) =>
      writeFileSync(entry, readFileSync(entry, "utf8").replace("first", "frist"));
    for (const step of order) await { tidy: place.tidy, damage }[step]();
    expect([await place.undo(), place.get("a")]).toEqual([expect.stringContaining("damaged"), after]);
    expect(logOf(place)).not.toContain("hunter");
  }
});

test("a file that the machine went down on keeps its old content, and one that was saved later does not", async () => {
  for (const [savedAt, kept] of [
    [999, [SECRET]],
    [1001, []],
  ]) {
    const place = await edited();
    const [entry] = place.shelf("done");
    renameSync(entry, entry.replace(/done\/\d+/, "done/1000000000"));
    place.put("a", "\0".repeat(100));
    utimesSync(place.path("a"), savedAt, savedAt);
    await place.tidy();
    expect(place.shelf("kept").map((name) => readFileSync(name, "utf8"))).toEqual(kept);
    expect(place.told).toEqual(kept.map(() => expect.stringContaining("a may be half written")));
  }
});

test("the calls of an unsaved conversation go once its Pi is dead, and not before", async () => {
  const place = await edited({ isTemporary: true });
  const other = place.converse({ id: "two" });
  await other.tidy();
  const [entry] = place.shelf("done");
  expect(statSync(entry).size).toBeLessThan(1500);
  renameSync(entry, entry.replace(/-\w*(-\w+)$/, "-dead$1"));
  await other.tidy();
  expect(place.shelf("done")).toEqual([]);
});

test.each([".lock", ".call", "project/b"])("with no room for %s, the oldest calls give way", async (full) => {
  const place = site();
  const { rewrite, undo } = place.converse();
  for (let call = 1; call <= 8; call++) await rewrite({ a: `${call}\n` });
  const { result } = await place.steps(
    () => rewrite({ b: `${OLD.b}more\n` }),
    ({ name, path }) => {
      if (name === "write" && path.endsWith(full) && place.shelf("done").length > 2) throw failure("ENOSPC");
    },
  );
  expect([result, place.get("b")]).toEqual(["", `${OLD.b}more\n`]);
  expect([await undo(), await undo(), await undo(), place.get("a")]).toEqual(["", "", "", "6\n"]);
  expect(await undo()).toBe("There is no edit to undo since the disk ran full.");
});

test("an undo that finds the disk full keeps the call that it is taking back", async () => {
  const place = await edited();
  const { result } = await place.steps(place.undo, ({ name, path }) => {
    if (name === "write" && path.endsWith(".call")) throw failure("ENOSPC");
  });
  expect([result, await place.undo(), place.get("a")]).toEqual([expect.stringContaining("disk is full"), "", SECRET]);
});
