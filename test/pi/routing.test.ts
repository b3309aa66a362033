import { expect, it } from "vitest";
import { configOf, firstLineEdits, workplace } from "../support/pi.ts";

const avoiding = (avoidModels) => JSON.stringify({ betterReadEdit: { avoidModels } });
const select = (pi, modelId) => pi.send({ type: "set_model", provider: "scripted", modelId });
const OURS = ["bash", "edit", "quick_edit", "read", "target_edit", "write"];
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
    `Pi's own read and edit (betterReadEdit.avoidModels has "SCRIPTED/m*")`,
  );
});

it("lets a project's list replace the global one, once the project is trusted", async () => {
  const place = workplace({ ".pi/settings.json": avoiding([]) }, { "settings.json": avoiding(["main"]) });
  expect(await namesIn(await place.start())).not.toContain("quick_edit");
  place.trust();
  expect(await namesIn(await place.start())).toEqual(OURS);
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
  expect(await namesIn(pi)).not.toContain("quick_edit");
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
