import { symlinkSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { configOf, firstLineEdits, firstLinesEdit, piExample, workplace } from "../../../support/pi.ts";

const FILES = { ".env": "one\n", "a.txt": "one\n" };
const guardOf = (body) => `export default (pi) => { pi.on("tool_call", (event) => { ${body} }); };`;

describe.each(["before", "after"])("Pi's protected-paths example, loaded %s us", (order) => {
  const options = { [order]: [piExample("protected-paths.ts")] };

  it("stops every editor at a protected file, and none at another", async () => {
    const place = workplace(FILES);
    symlinkSync(".env", place.path("alias"));
    const pi = await place.start(options);
    for (const tool of ["edit", "quick_edit", "target_edit"]) {
      for (const path of [".env", "alias"]) {
        const { text } = await pi.call(tool, firstLineEdits(path, await pi.tag(path), "one", "two")[tool]);
        expect(text).toContain("protected");
      }
      place.put("a.txt", "one\n");
      await pi.call(tool, firstLineEdits("a.txt", await pi.tag("a.txt"), "one", "two")[tool]);
      expect([tool, place.get(".env"), place.get("a.txt")]).toEqual([tool, "one\n", "two\n"]);
    }
  });

  it("sees every file of every shape of edit", async () => {
    const place = workplace(FILES);
    const pi = await place.start(options);
    const [tag] = [await pi.tag("a.txt"), await pi.tag(".env")];
    const files = ["a.txt", ".env"].map((path) => ({ path, tag, appendLines: ["two"] }));
    const script = ["a.txt", ".env"].map((path) => `[${path}#${tag}]\nCUT 1.=1`).join("\n");
    const exact = { path: ".env", edits: [{ oldText: "one", newText: "two" }] };
    for (const args of [
      firstLinesEdit(["a.txt", ".env"], "two"),
      { files },
      { files, path: "a.txt" },
      { script },
      exact,
    ])
      expect((await pi.call("edit", args)).text).toContain("protected");
    expect([place.get(".env"), place.get("a.txt")]).toEqual(["one\n", "one\n"]);
  });
});

it("still asks the guards when config hides edit", async () => {
  const place = workplace(FILES, { "plugins.config.ts": configOf('{ disable: ["tagged", "line"] }') });
  const pi = await place.start({ after: [piExample("protected-paths.ts")] });
  expect(await pi.tools()).not.toHaveProperty("edit");
  for (const path of [".env", "a.txt"])
    await pi.call("target_edit", firstLineEdits(path, "", "one", "two").target_edit);
  expect([place.get(".env"), place.get("a.txt")]).toEqual(["one\n", "two\n"]);
});

it.each([
  ["throws", 'throw new Error("guard broke");', "a.txt: Pi's guards did not allow it"],
  ["redirects the path to no file", 'event.input.path = "elsewhere.txt";', "elsewhere.txt: no such file"],
  ["spoils the edit", "event.input.edits = [{}];", "a.txt: another extension left this edit malformed"],
])("writes nothing when a guard %s", async (_, body, reason) => {
  const place = workplace({ ...FILES, "guard.ts": guardOf(`if (event.toolName === "edit") ${body}`) });
  const pi = await place.start({ after: [place.path("guard.ts")] });
  const { text } = await pi.call("quick_edit", firstLineEdits("a.txt", "", "one", "two").quick_edit);
  expect(text).toContain(`Nothing written. ${reason}`);
  expect(place.get("a.txt")).toBe("one\n");
});

it("edits past a guard that only respells the path", async () => {
  const body = 'event.input.path = process.cwd() + "/" + event.input.path;';
  const place = workplace({ ...FILES, "guard.ts": guardOf(`if (event.toolName === "edit") ${body}`) });
  const pi = await place.start({ after: [place.path("guard.ts")] });
  for (const tool of ["edit", "quick_edit"]) {
    place.put("a.txt", "one\n");
    await pi.call(tool, firstLineEdits("a.txt", await pi.tag("a.txt"), "one", "two")[tool]);
    expect([tool, place.get("a.txt")]).toEqual([tool, "two\n"]);
  }
});

it("shows a guard on read the path without its selection", async () => {
  const body = 'if (event.input.path === ".env") return { block: true, reason: "secret" };';
  const place = workplace({ ...FILES, "guard.ts": guardOf(body) });
  const pi = await place.start({ after: [place.path("guard.ts")] });
  for (const path of [".env:1", ".env:1-2", ".env:raw", ".env:"])
    expect((await pi.call("read", { path })).text).toBe("secret");
  expect((await pi.call("read", { path: "a.txt:1" })).text).toContain("1:one");
});
