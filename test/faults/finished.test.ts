import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { NEW, nth, OLD, site } from "./site.ts";

const NOTHING = "There is no edit to undo.";

test("undo goes back through its own conversation's calls, and no other's", async () => {
  const place = site();
  await place.converse().rewrite({ a: "1\n" });
  await place.converse().rewrite({ a: "2\n" });
  await place.converse({ id: "two" }).rewrite({ b: "theirs\n" });
  const { undo } = place.converse();
  expect([await undo(), place.get("a"), await undo(), await undo()]).toEqual(["", "1\n", "", NOTHING]);
  expect(place.tree()).toEqual({ ...OLD, b: "theirs\n" });
});

test("undo removes created files, even empty ones, and only the folders made for them", async () => {
  const place = site();
  mkdirSync(place.path("made"));
  const { rewrite, undo } = place.converse();
  expect(await rewrite({ "made/x/y/1": "1\n", "made/x/2": "2\n", "made/x/y/empty": "" })).toBe("");
  expect([await undo(), place.tree()]).toEqual(["", { ...OLD, made: null }]);
});

test("undo keeps a created file that has changed, or whose removal a guard vetoes", async () => {
  const place = site();
  await place.converse().rewrite(NEW);
  const check = ({ editor, file, change }) =>
    change.after.lineCount ? undefined : { veto: `${editor} empties ${file.path}` };
  const guard = { name: "watch", api: 1, summary: "a test", bounds: { timeoutMs: 5000 }, check };
  expect(await place.converse({ plugins: [guard] }).undo()).toContain("undo empties made/deep/n");
  place.put("made/deep/n", "mine\n");
  expect(await place.converse().undo()).toBe("Nothing written. made/deep/n has changed since that edit.");
  expect(place.tree()).toEqual({ ...NEW, "made/deep/n": "mine\n" });
});

test.each([
  ["dropped", { a: "windows-1252" }, {}, "latin1"],
  ["added", {}, { a: "windows-1252" }, "utf8"],
])("undo gives back the same bytes after the file's encoding is %s in the config", async (_, then, now, charset) => {
  const old = Buffer.from("café\n", charset);
  const place = site({ a: old });
  for (const text of ["tea\n", "thé\n"]) {
    expect(await place.converse({ encodings: then }).rewrite({ a: text })).toBe("");
    expect([await place.converse({ encodings: now }).undo(), readFileSync(place.path("a"))]).toEqual(["", old]);
  }
});

test("undo writes nothing from a damaged entry", async () => {
  const place = site();
  await place.converse().rewrite(NEW);
  const [entry] = place.shelf("done");
  writeFileSync(entry, readFileSync(entry, "utf8").replace("the old a", "the odd a"));
  expect([await place.converse().undo(), place.tree()]).toEqual([expect.stringContaining("damaged"), NEW]);
});

test("with undoBytes at 0 nothing is kept, and a call in flight is still recovered", async () => {
  const place = site();
  const options = { bounds: { undoBytes: 0 } };
  await place.crash(() => place.converse(options).rewrite(NEW), nth(2, "write", "project/b"));
  const next = place.converse(options);
  await next.start();
  expect([place.tree(), await next.rewrite(NEW), place.shelf("done")]).toEqual([OLD, "", []]);
  expect(await next.undo()).toContain("within the limit undoBytes");
});

test("all conversations together stay within logBytes, and the oldest calls go first", async () => {
  const place = site();
  const bounds = { logBytes: 3000 };
  for (let id = 0; id < 10; id++) await place.converse({ id: `${id}`, bounds }).rewrite({ a: `${id}\n` });
  expect(place.shelf("done").reduce((sum, name) => sum + statSync(name).size, 0)).toBeLessThanOrEqual(3000);
  const undo = (id) => place.converse({ id }).undo();
  expect([await undo("9"), await undo("8"), await undo("0")]).toEqual(["", "", NOTHING]);
});

test("a call is dropped after 30 days", async () => {
  const place = site();
  await place.converse().rewrite({ a: "1\n" });
  const [entry] = place.shelf("done");
  renameSync(entry, entry.replace(/done\/\d+/, `done/${(Date.now() - 31 * 86_400_000) * 1000}`));
  await place.converse({ id: "two" }).rewrite({ b: "1\n" });
  expect(await place.converse().undo()).toBe(NOTHING);
});

test("the log can be deleted while Pi runs", async () => {
  const place = site();
  const { rewrite, undo } = place.converse();
  await rewrite({ a: "1\n" });
  rmSync(place.log, { recursive: true });
  expect([await rewrite({ a: "2\n" }), await undo(), await undo(), place.get("a")]).toEqual(["", "", NOTHING, "1\n"]);
});

test("a call of 200 files takes one lock file, and is undone whole", async () => {
  const files = (text) => Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`f${index}`, text]));
  const place = site(files("old\n"));
  const { rewrite, undo } = place.converse();
  const { taken } = await place.steps(() => rewrite(files("newer\n")));
  expect(new Set(taken.map(({ path }) => path).filter((path) => path.endsWith(".lock"))).size).toBe(1);
  expect([place.tree(), await undo(), place.tree()]).toEqual([files("newer\n"), "", files("old\n")]);
});

test("a lock from another machine, whose holder cannot be asked, stands for a minute", async () => {
  const place = site();
  mkdirSync(join(place.log, "active"), { recursive: true });
  const lock = (age) => join(place.log, `active/${Date.now() - age}.4194000-x-elsewhere-0.lock`);
  const [young, old] = [lock(1000), lock(61_000)];
  writeFileSync(young, `${place.path("a")}\0`);
  const { rewrite } = place.converse({ bounds: { lockWaitMs: 0 } });
  expect(await rewrite(NEW)).toContain("a: another Pi");
  renameSync(young, old);
  expect([await rewrite(NEW), existsSync(old)]).toEqual(["", false]);
});
