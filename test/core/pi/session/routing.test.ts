import { expect, it } from "vitest";
import { configOf, firstLineEdits, workplace } from "../../../support/pi.ts";

const avoiding = (avoidModels) => JSON.stringify({ betterReadEdit: { avoidModels } });
const select = (pi, modelId) => pi.send({ type: "set_model", provider: "scripted", modelId });
const OURS = ["bash", "edit", "read", "write"];
const hasOurs = async (pi) => "selector" in (await pi.tools()).read.parameters.properties;
const namesIn = async (pi) => Object.keys(await pi.tools()).sort();

it("gives an avoided model exactly Pi's own tools, and follows each model change", async () => {
  const place = workplace({ "a.txt": "one\n" }, { "settings.json": `\uFEFF${avoiding(["SCRIPTED/m*"])}` });
  const stock = await (await place.start({ extensions: [] })).tools();
  const pi = await place.start();
  expect(await pi.tools()).toEqual(stock);
  expect((await pi.call("read", { path: "a.txt" })).text).toBe("one\n");
  await pi.call("edit", { path: "a.txt", edits: [{ oldText: "one", newText: "two" }] });
  expect((await pi.call("quick_edit", firstLineEdits("a.txt", "", "two", "x").quick_edit)).isError).toBe(true);
  expect(place.get("a.txt")).toBe("two\n");

  await select(pi, "other");
  expect(await namesIn(pi)).toEqual(OURS);
  expect((await pi.call("read", { path: "a.txt" })).text).toMatch(/^\[a\.txt#\w{16}\]\n1:two$/);
  await select(pi, "main");
  expect(await pi.tools()).toEqual(stock);
  expect(await pi.command("/splice")).toContain(
    `Pi's own read and edit, by "SCRIPTED/m*" in the setting betterReadEdit.avoidModels.`,
  );
});

it("lets a project's list replace the global one, once the project is trusted", async () => {
  const place = workplace({ ".pi/settings.json": avoiding([]) }, { "settings.json": avoiding(["main"]) });
  expect(await hasOurs(await place.start())).toBe(false);
  place.trust();
  expect(await hasOurs(await place.start())).toBe(true);
});

it.each([
  [avoiding("other")],
  [avoiding([7])],
  ['{ "betterReadEdit": { "avoidModel": [] } }'],
  ['{ "betterReadEdit": null }'],
])("warns of the block in %s, and keeps the lower value", async (settings) => {
  const place = workplace({ ".pi/settings.json": settings }, { "settings.json": avoiding(["main"]) });
  place.trust();
  const pi = await place.start();
  expect(await hasOurs(pi)).toBe(false);
  expect(pi.told()).toContain(`${place.path(".pi/settings.json")}: `);
  expect(pi.told()).toContain("betterReadEdit");
});

it("offers each model the editors of its rule", async () => {
  const config = configOf('{ models: [{ match: ["nobody", "**/main"], editors: ["target"] }] }');
  const place = workplace({ "a.txt": "one\n" }, { "plugins.config.ts": config });
  const pi = await place.start();
  expect(await namesIn(pi)).toEqual(["bash", "read", "target_edit", "write"]);
  expect((await pi.call("read", { path: "a.txt" })).text).toBe("[a.txt]\n1:one");
  const hidden = await pi.call("edit", { path: "a.txt", edits: [{ oldText: "one", newText: "x" }] });
  expect(hidden.text).toBe("Nothing written. edit is not offered here. Use target_edit.");
  await pi.call("target_edit", firstLineEdits("a.txt", "", "one", "two").target_edit);
  expect(place.get("a.txt")).toBe("two\n");

  await select(pi, "other");
  expect(await namesIn(pi)).toEqual(OURS);
});

it("turns no tool back on when the model changes", async () => {
  const place = workplace({}, { "settings.json": avoiding(["other"]) });
  const pi = await place.start({ args: ["--no-session", "--tools", "read,edit,write,quick_edit"] });
  await pi.command("/activate read");
  for (const model of ["other", "main"]) {
    await select(pi, model);
    expect(await namesIn(pi)).toEqual(["read"]);
  }
});

it.each([
  ["the option", [], { "plugins.config.ts": configOf("{ plugins: [line({ declare: true })] }", "line") }],
  ["a rule", [], { "plugins.config.ts": configOf('{ models: [{ match: "main", editors: ["tagged", "line"] }] }') }],
  ["--tools", ["--tools", "+quick_edit"], {}],
  ["defaultTools", [], { "settings.json": '{ "defaultTools": ["read", "bash", "edit", "write", "quick_edit"] }' }],
])("declares an editor that %s asks for", async (_, flags, agentFiles) => {
  const pi = await workplace({}, agentFiles).start({ args: ["--no-session", ...flags] });
  expect(await namesIn(pi)).toEqual([...OURS, "quick_edit"].sort());
});

it("takes no exclusion of a shell for a list of tools", async () => {
  const pi = await workplace().start({ args: ["--no-session", "--exclude-tools", "bash"] });
  expect(await namesIn(pi)).toEqual(["edit", "read", "write"]);
});

it("keeps the other editors out of the prompt and of codemode's listing, after a resume too", async () => {
  const place = workplace({ "a.txt": "one\n" }, { "settings.json": '{ "codemode": { "mode": "only" } }' });
  const args = ["--session", place.agent.path("saved/talk.jsonl"), "--tools", "+codemode"];
  for (const [from, to] of [
    ["one", "two"],
    ["two", "three"],
  ]) {
    const pi = await place.start({ args });
    await pi.prompt("hello");
    const prompt = JSON.stringify(pi.request().messages.filter(({ role }) => role === "system"));
    expect(prompt).toContain("edits");
    expect(prompt).not.toMatch(/quick_edit|target_edit/);
    const code = `await tools.quick_edit(${JSON.stringify(firstLineEdits("a.txt", "", from, to).quick_edit)})`;
    await pi.call("codemode", { code });
    expect(place.get("a.txt")).toBe(`${to}\n`);
    await pi.stop();
  }
});
