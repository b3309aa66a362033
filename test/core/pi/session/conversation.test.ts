import { createHash } from "node:crypto";
import { expect, it } from "vitest";
import { configOf, firstLineEdits, firstLinesEdit, workplace } from "../../../support/pi.ts";
import { tagIn } from "../../../support/project.ts";

const COMPACT_ALL = { "settings.json": '{ "compaction": { "keepRecentTokens": 1 } }' };
const change = (pi, tag, startLine, ...newLines) =>
  pi.call("edit", { files: [{ path: "a.txt", tag, edits: [{ startLine, deleteCount: 1, newLines }] }] });

it("keeps a tag and its seen lines through reload, compaction and resume", async () => {
  const place = workplace({ "a.txt": "a\nb\nc\nd\ne\nf\ng\n" }, COMPACT_ALL);
  const args = ["--session", place.agent.path("saved/talk.jsonl")];
  const first = await place.start({ args });
  const tag = await first.tag("a.txt", { ranges: "1-3" });
  await first.command("/reload-now");
  await change(first, tag, 1, "A", "A2");
  await first.send({ type: "compact" });
  await change(first, tag, 2, "B");
  await first.stop();

  const second = await place.start({ args });
  await change(second, tag, 3, "C");
  expect((await change(second, tag, 7, "G")).text).toContain("you have not seen line 7");
  expect(place.get("a.txt")).toBe("A\nA2\nB\nC\nd\ne\nf\ng\n");
});

it("knows a tag only on the branch that saw it", async () => {
  const place = workplace({ "a.txt": "a\n" });
  const pi = await place.start();
  const leaf = async () => (await pi.send({ type: "get_entries" })).entries.at(-1).id;
  await pi.prompt("hello");
  const fork = await leaf();
  const tag = await pi.tag("a.txt");
  const seen = await leaf();

  await pi.command(`/go-to ${fork}`);
  expect((await change(pi, tag, 1, "A")).text).toContain("that tag is unknown here");
  await pi.command(`/go-to ${seen}`);
  await change(pi, tag, 1, "A");
  expect(place.get("a.txt")).toBe("A\n");

  place.put("a.txt", "a\n");
  await pi.send({ type: "new_session" });
  expect((await change(pi, tag, 1, "A")).text).toContain("that tag is unknown here");
});

it("carries into a fork the tags from before it, and no others", async () => {
  const place = workplace({ "a.txt": "a\nb\nc\nd\n" });
  const pi = await place.start({ args: ["--session", place.agent.path("saved/talk.jsonl")] });
  const tag = await pi.tag("a.txt", { ranges: "1" });
  await pi.tag("a.txt");
  const { messages } = await pi.send({ type: "get_fork_messages" });
  await pi.send({ type: "fork", entryId: messages.at(-1).entryId });
  expect((await change(pi, tag, 4, "D")).text).toContain("you have not seen line 4");
  await change(pi, tag, 1, "A");
  expect(place.get("a.txt")).toBe("A\nb\nc\nd\n");
});

it("keeps a hidden edit switched on through a resume", async () => {
  const place = workplace({ "a.txt": "0\n" }, { "plugins.config.ts": configOf('{ disable: ["tagged"] }') });
  for (const from of [0, 1]) {
    const pi = await place.start({ args: ["--session", place.agent.path("saved/talk.jsonl")] });
    await pi.call("quick_edit", firstLineEdits("a.txt", "", `${from}`, `${from + 1}`).quick_edit);
    await pi.stop();
  }
  expect(place.get("a.txt")).toBe("2\n");
});

it("opens the records of format 1", async () => {
  const place = workplace({ "a.txt": "top\na\nb\nc\n" });
  const [before, after] = ["a\nb\nc\n", "top\na\nb\nc\n"].map((text) =>
    createHash("sha256").update(text).digest("hex").toUpperCase(),
  );
  const path = place.path("a.txt");
  const write = { from: before, hunks: [{ start: 1, removed: 0, added: 1 }] };
  const records = [
    { version: 1, path, digest: before, lineCount: 3, seen: [[1, 2]] },
    { version: 1, path, digest: after, lineCount: 4, seen: [[2, 2]], write },
  ];
  const timestamp = "2026-01-01T00:00:00.000Z";
  const entries = records.map((record, index) => ({
    type: "custom",
    id: `e${index}`,
    parentId: index ? `e${index - 1}` : null,
    timestamp,
    customType: "pi-splice",
    data: { version: 1, plugin: "tagged", record },
  }));
  const lines = [{ type: "session", version: 3, id: "stored", timestamp, cwd: place.cwd }, ...entries];
  place.agent.put("saved/talk.jsonl", lines.map((line) => `${JSON.stringify(line)}\n`).join(""));

  const pi = await place.start({ args: ["--session", place.agent.path("saved/talk.jsonl")] });
  expect((await change(pi, before.slice(0, 16), 3, "C")).text).toContain("you have not seen line 3");
  await change(pi, before.slice(0, 16), 2, "B");
  expect(place.get("a.txt")).toBe("top\na\nB\nc\n");
});

it("lists the files of every editor in Pi's compaction", async () => {
  const names = ["edit", "second", "quick_edit", "target_edit", "only-read"];
  const place = workplace(Object.fromEntries(names.map((name) => [name, "one\n"])), COMPACT_ALL);
  const pi = await place.start();
  const [tag] = [await pi.tag("edit"), await pi.tag("second"), await pi.tag("only-read")];
  await pi.call("edit", firstLinesEdit(["edit", "second"], "two"));
  for (const tool of ["quick_edit", "target_edit"]) await pi.call(tool, firstLineEdits(tool, tag, "one", "two")[tool]);
  await pi.prompt("hello");
  const { details } = await pi.send({ type: "compact" });
  expect(details).toMatchObject({
    modifiedFiles: ["edit", "quick_edit", "second", "target_edit"],
    readFiles: ["only-read"],
  });
});

it("undoes edit calls one by one, and tells the model", async () => {
  const original = "\uFEFFone\r\ntwo\nthree";
  const place = workplace({ "a.txt": original, "b.txt": "one\n" });
  const pi = await place.start();
  for (const path of ["a.txt", "b.txt"]) await pi.tag(path);
  await pi.call("edit", firstLinesEdit(["a.txt", "b.txt"], "1"));
  await pi.call("target_edit", { path: "a.txt", ops: [{ type: "delete", target: "two\n" }] });

  expect(await pi.command("/undo-edit b.txt")).toContain("takes no argument");
  expect(await pi.command("/undo-edit")).toBe("Restored a.txt.");
  expect(place.get("a.txt")).toBe("\uFEFF1\r\ntwo\nthree");
  place.put("b.txt", "mine\n");
  expect(await pi.command("/undo-edit")).toContain("Nothing written. b.txt has changed since that edit");
  place.put("b.txt", "1\n");
  await pi.command("/activate read");
  expect(await pi.command("/undo-edit")).toContain("Editing is turned off");
  await pi.command("/activate read,edit");
  expect(await pi.command("/undo-edit")).toBe("Restored a.txt, b.txt.");
  expect([place.get("a.txt"), place.get("b.txt")]).toEqual([original, "one\n"]);
  expect(await pi.command("/undo-edit")).toBe("There is no edit to undo.");

  await pi.prompt("hello");
  const told = pi
    .request()
    .messages.map((message) => JSON.stringify(message.content))
    .findLast((text) => text.includes("The user undid"));
  await change(pi, tagIn(told), 1, "uno");
  expect(place.get("a.txt")).toBe("\uFEFFuno\r\ntwo\nthree");
});
