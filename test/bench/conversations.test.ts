import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { expect, test, vi } from "vitest";
import { compare, defaultPrompts } from "../../bench/conversations/compare.ts";
import { loadRecording } from "../../bench/conversations/recording.ts";
import { Stage } from "../../bench/conversations/stage.ts";
import { tokensOf } from "../../bench/offline/tokens.ts";
import { folder, startPi } from "../support/project.ts";
import { recorder, steps } from "./recordings.ts";

const prompts = await defaultPrompts();
const run = promisify(execFile);

/** Also gives what went through the Pi that was sent places, and that Pi's conversation at its last call. */
async function replayed(talk) {
  talk.say("assistant", "Done.");
  const { send } = Stage.prototype;
  const logs = new Map();
  const spy = vi.spyOn(Stage.prototype, "send").mockImplementation(async function (calls) {
    const exchanges = await send.call(this, calls);
    const sent = [...(logs.get(this)?.sent ?? []), ...exchanges];
    logs.set(this, { sent, messages: (await this.pi.send({ type: "get_messages" })).messages });
    return exchanges;
  });
  const comparison = await compare(talk.load(), prompts).finally(() => spy.mockRestore());
  const [, ...ours] = logs.values();
  const [log] = ours.sort(
    (a, b) => tokensOf(a.sent.map(({ args }) => args)) - tokensOf(b.sent.map(({ args }) => args)),
  );
  expect([comparison.same.wrong, comparison.places.wrong]).toEqual([0, 0]);
  return { ...comparison, ...log, edits: log.sent.filter(({ tool }) => tool === "edit").map(({ args }) => args) };
}

test("changes go as numbers under the tag that gave them, with indent, move and copy", async () => {
  const talk = recorder({ "a.js": `if (hot) {\n  cool();\n}\n${steps(4, 200)}` });
  await talk.read("a.js");
  await talk.edit("a.js", steps(10, 19), "");
  await talk.edit("a.js", steps(30, 39), `try {\n${steps(30, 39).replace(/^c/gm, "  c")}} finally {}\n`);
  const moved = [
    { oldText: steps(50, 69), newText: "" },
    { oldText: steps(90, 90), newText: steps(90, 90) + steps(50, 69) },
  ];
  await talk.call("edit", { path: "a.js", edits: moved });
  await talk.call("write", { path: talk.path("b.js"), content: `// Copied.\n${steps(120, 160)}` });
  const { pi, same, places, edits, sent } = await replayed(talk);

  const tag = /#(\w{6})/.exec(sent[0].text)[1];
  expect(edits[0]).toEqual({ path: "a.js", edits: [{ at: "10-19", newText: "" }] });
  expect(edits[1]).toMatchObject({ tag, edits: expect.arrayContaining([{ at: "30-39", indent: 1 }]) });
  expect(edits[2]).toEqual({ path: "a.js", tag, edits: [{ after: "90", move: "50-69" }] });
  expect(edits[3].edits[1]).toEqual({ after: "end", copy: `a.js#${tag}:120-160` });
  expect(places).toMatchObject({ reworded: 4, refused: 0, followUps: 0, requests: pi.requests });
  expect(same.editCalls).toBe(pi.editCalls);
  expect(places.editCalls).toBeLessThan(pi.editCalls / 4);
});

test("a declaration that the model wrote, and so has no numbers for, goes by a place in words", async () => {
  const talk = recorder();
  const brew = `function brew() {\n${steps(1, 12).replace(/^c/gm, "  c")}}\n`;
  await talk.call("write", { path: "a.js", content: `stir();\n${brew}stop();\n` });
  await talk.edit("a.js", brew, "");
  expect((await replayed(talk)).edits).toEqual([{ path: "a.js", edits: [{ at: "brew", newText: "" }] }]);
});

test("compactions and branches happen in the replay, and numbers that they took away are not used", async () => {
  const talk = recorder({ "a.js": steps(1, 30), "b.js": steps(1, 30, "kept"), "c.js": steps(1, 30, "left") });
  await talk.read("a.js");
  const kept = await talk.read("b.js");
  const fork = talk.add({ type: "compaction", summary: "So far, soup.", firstKeptEntryId: kept });
  await talk.read("c.js");
  talk.leaf = fork;
  await talk.edit("a.js", steps(10, 19), "");
  await talk.edit("b.js", steps(10, 19, "kept"), "");
  await talk.edit("c.js", steps(10, 19, "left"), "");
  const { edits, messages } = await replayed(talk);
  expect(edits.map(({ edits }) => edits[0].at)).toEqual([undefined, "10-19", undefined]);
  expect(messages).toContainEqual(expect.objectContaining({ role: "compactionSummary", summary: "So far, soup." }));
  const reads = messages.filter(({ toolName }) => toolName === "read");
  expect(reads.map(({ content }) => content[0].text.slice(0, 5))).toEqual(["[b.js"]);
});

test("numbers in a result that another extension pruned are not used", async () => {
  const talk = recorder({ "a.js": steps(1, 30) });
  await talk.read("a.js");
  talk.add({ type: "context_edit", targetId: talk.leaf, replacement: { content: "Pruned." } });
  await talk.edit("a.js", steps(10, 19), "");
  expect((await replayed(talk)).places.reworded).toBe(0);
});

test("a result that is cued as pruned is no longer sent", async () => {
  const extensions = [resolve("bench/conversations/stand-ins.ts")];
  const pi = await startPi(folder({ "a.txt": "barley" }).cwd, { extensions, keepRequests: true });
  const { toolCallId } = await pi.call("read", { path: "a.txt" });
  expect(JSON.stringify(pi.request())).toContain("barley");
  await pi.send({ type: "prompt", message: `/cue ${JSON.stringify({ pruned: [toolCallId] })}` });
  await pi.prompt("Go on.");
  expect(JSON.stringify(pi.request())).not.toContain("barley");
});

/** Numbers take room, so Pi's page holds more of these than ours. */
async function fullPage() {
  const talk = recorder({ "a.txt": steps(1, 2_000) });
  await talk.read("a.txt");
  return { talk, next: Number(/offset=(\d+)/.exec(talk.entries.at(-1).message.content[0].text)[1]) };
}

test("lines that only Pi's read showed cost a read and a turn when an edit needs them", async () => {
  const { talk, next } = await fullPage();
  await talk.edit("a.txt", steps(next - 2, next - 1), "");
  const { pi, same, sent } = await replayed(talk);
  expect(same).toMatchObject({ followUps: 1, requests: pi.requests + 1 });
  expect(same.withheld).toBeGreaterThan(0);
  expect(sent[1].text).toContain(steps(next - 1, next - 1).trim());
});

test("so do those that it copies into another file", async () => {
  const { talk, next } = await fullPage();
  await talk.call("write", { path: "b.txt", content: steps(next - 5, next - 1) });
  expect((await replayed(talk)).same.followUps).toBe(1);
});

test("a model that read on past Pi's page gets every line from ours too, in no more turns", async () => {
  const { talk, next } = await fullPage();
  await talk.read("a.txt", { offset: next });
  const { pi, same, sent } = await replayed(talk);
  const text = sent.map(({ text }) => text).join("\n");
  expect(new Set(text.match(/step\d+ =/g)).size).toBe(2_000);
  expect(same.requests).toBe(pi.requests);
});

test("a refusal costs a turn", async () => {
  const talk = recorder({ "a.js": steps(1, 60) });
  await talk.read("a.js");
  await talk.edit("a.js", steps(2, 11), "");
  // The row gives the number 30 to another line than the read did.
  await talk.call("bash", { command: `grep -n step40 ${talk.path("a.js")}` }, `30:${steps(40, 40)}`);
  await talk.edit("a.js", steps(30, 36), "");
  const { pi, same, places } = await replayed(talk);
  expect([same.refused, same.requests, places.refused]).toEqual([0, pi.requests, 1]);
  expect(places.requests).toBeGreaterThan(pi.requests);
});

test("paths are billed as they were spelt, and Pi's side as it was recorded", async () => {
  const talk = recorder({ "a.txt": "one\n" });
  const paths = [talk.path("a.txt"), "./a.txt", `${"../".repeat(20)}${talk.path("a.txt").slice(1)}`];
  for (const path of paths) await talk.read(path);
  await talk.edit(paths[2], "one", "two");
  await talk.edit(paths[0], "missing", "three");
  await talk.read(talk.path("missing.txt"));
  const results = talk.entries.filter(({ message }) => message.role === "toolResult");
  const recorded = results.reduce((sum, { message }) => sum + tokensOf(message.content[0].text), 0);
  const { pi, sent, notReplayed } = await replayed(talk);
  expect([pi.reads + pi.editResults, notReplayed]).toEqual([recorded, 0]);
  const reads = sent.slice(0, 3);
  expect(reads.map(({ args }) => args.path)).toEqual(paths);
  // Our header gives an absolute path from Pi's folder.
  expect(reads.map(({ text }) => text.slice(1, text.indexOf("#")))).toEqual(["a.txt", paths[1], paths[2]]);
});

test("a conversation made with these tools is replayed with Pi's", async () => {
  const [place, logs] = [folder({ "a.js": steps(1, 90) }), folder()];
  const pi = await startPi(place.cwd, { args: ["--session-dir", logs.cwd] });
  await pi.call("read", { path: "a.js", ranges: "1-20,30-90" });
  await pi.call("edit", { path: "a.js", edits: [{ at: "5-15", newText: "stop();" }] });
  await pi.call("read", { path: "a.js" });
  await pi.call("edit", { path: "b.js", edits: [{ after: "end", newText: "start();" }] });
  await pi.call("read", { path: "a.js", selector: "outline" });
  const comparison = await compare(loadRecording(logs.path(readdirSync(logs.cwd)[0])), prompts);
  expect(comparison).toMatchObject({ calls: 5, notReplayed: 1, places: { reworded: 1, wrong: 0 } });
  expect(comparison.pi.editCalls).toBeGreaterThan(tokensOf(steps(5, 15)));
});

test("the command runs nothing, changes nothing, leaves nothing, and prints no text of the user's", async () => {
  const talk = recorder({ "secret.js": steps(1, 30, "secret") });
  talk.say("user", "A secret wish");
  await talk.read(talk.path("secret.js"));
  await talk.call("bash", { command: 'touch "$MARK"' }, "secret");
  await talk.edit(talk.path("secret.js"), steps(3, 9, "secret"), "");
  const elsewhere = { paths: [talk.path("secret.js")], oldText: "secret1 ", newText: "x" };
  await talk.call("edit", { path: "other.js", edits: [elsewhere] }, "secret");
  talk.say("assistant", "A secret answer");
  talk.put("secret.js", steps(1, 30, "secret"));
  const [logs, scratch] = [
    folder({ "deep/talk.jsonl": `${talk.text()}{"secret`, "data.jsonl": '{"secret":1}\n' }),
    folder(),
  ];
  const bench = (...args) =>
    run(process.execPath, ["bench/cli.ts", "conversations", ...args], {
      env: { ...process.env, TMPDIR: scratch.cwd, MARK: talk.path("ran") },
    });

  const { stdout, stderr } = await bench(logs.cwd);
  expect(stdout).toMatch(/\| talk +\| 5 +\| [\d,]+ +\| \d\.\d+x +\| \d\.\d+x .*\| 1 of 3 /);
  expect(stderr).toContain("not a Pi conversation");
  expect(stderr).toContain("1 damaged line");
  expect(stdout + stderr).not.toContain("secret");
  expect([readdirSync(talk.cwd), talk.get("secret.js")]).toEqual([["secret.js"], steps(1, 30, "secret")]);
  expect(readdirSync(scratch.cwd).filter((name) => name.startsWith("splice-"))).toEqual([]);
  expect((await bench("--recorded", logs.cwd)).stdout).toMatch(/As recorded[\s\S]*\| talk +\| 5 /);
  await expect(bench(logs.path("data.jsonl"))).rejects.toThrow("No Pi conversation was billed.");
});
