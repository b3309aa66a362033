import { existsSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { configOf, firstLineEdits, workplace } from "../../../support/pi.ts";

const WATCHER = fileURLToPath(new URL("../../../support/watcher.ts", import.meta.url));
const OLD = "one\nrest\n";

async function watched(order, files = {}, agentFiles = {}, args = []) {
  const place = workplace({ "a.txt": OLD, "b.txt": OLD, ...files }, agentFiles);
  const pi = await place.start({ [order]: [WATCHER], args: ["--no-session", ...args] });
  /** Makes a call on fresh files, and gives its result with what the hooks saw. */
  const call = async (tool, args) => {
    for (const name of ["a.txt", "b.txt"]) place.put(name, OLD);
    place.put("hooks.log", "");
    const result = await pi.call(tool, args);
    const seen = place
      .get("hooks.log")
      .split("\n")
      .slice(0, -1)
      .map((row) => JSON.parse(row));
    const [calls, results] = ["call", "result"].map((hook) => seen.filter((entry) => entry.hook === hook));
    return { ...result, calls, results: results.sort((a, b) => a.input.path.localeCompare(b.input.path)) };
  };
  return { place, pi, call };
}

/** Every way to turn the first line into `to`, with the files that it changes. */
function shapes(tag, to) {
  const a = firstLineEdits("a.txt", tag, "one", to);
  const files = ["a.txt", "b.txt"].map((path) => ({
    path,
    tag,
    edits: [{ startLine: 1, deleteCount: 1, newLines: [to] }],
  }));
  return [
    ["edit", { path: "a.txt", edits: [{ oldText: "one", newText: to }] }],
    ["edit", { path: "a.txt", oldText: "one", newText: to }],
    ["edit", a.edit],
    ["edit", files[0]],
    ["edit", { script: `[a.txt#${tag}]\nPUT 1.=1:\n+${to}` }],
    ["quick_edit", a.quick_edit],
    ["target_edit", a.target_edit],
    ["edit", { files }, ["a.txt", "b.txt"]],
    [
      "edit",
      { path: "a.txt", edits: [{ paths: ["a.txt", "b.txt"], oldText: "one", newText: to }] },
      ["a.txt", "b.txt"],
    ],
  ];
}

it.each(["before", "after"])("shows hooks loaded %s us each file of every shape, once and for real", async (order) => {
  const { place, pi, call } = await watched(order);
  const [tag] = [await pi.tag("a.txt"), await pi.tag("b.txt")];
  for (const [tool, args, paths = ["a.txt"]] of shapes(tag, "two")) {
    const { text, calls, results, details } = await call(tool, args);
    const inputs = paths.map((path) => ({ path, edits: [{ oldText: "one\n", newText: "two\n" }] }));
    expect(calls, text).toEqual(inputs.map((input) => ({ hook: "call", input, disk: OLD })));
    expect(results).toMatchObject(
      inputs.map((input) => ({
        input,
        disk: "two\nrest\n",
        isError: false,
        patch: expect.stringContaining(input.path),
      })),
    );
    for (const path of paths) expect(text.split(`linted ${path}`)).toHaveLength(2);
    expect(details).toMatchObject({ firstChangedLine: 1, patch: expect.stringContaining("-one\n+two\n") });
    // Pi's HTML export shows `path` and `diff`.
    for (const path of paths) expect(`${args.path} ${details.diff}`).toContain(path);
  }
  for (const [tool, args] of shapes(tag, "SECRET")) {
    expect(await call(tool, args)).toMatchObject({ isError: true, text: expect.stringContaining("no secrets") });
    expect([place.get("a.txt"), place.get("b.txt")]).toEqual([OLD, OLD]);
  }
  for (const [tool, args, paths = ["a.txt"]] of shapes(tag, "colour")) {
    expect((await call(tool, args)).text).toContain("another extension changed this edit");
    for (const path of paths) expect(place.get(path)).toBe("color\nrest\n");
  }
  expect(pi.stderr + pi.told()).toBe("");
});

it("lets hooks block, redirect, mend and abort a call, and judge what it quotes", async () => {
  const { place, pi, call } = await watched("after", { "other.txt": OLD, ".env": "KEY=1\n", "a.key": "KEY=1\n" });
  const replace = (oldText, newText) => ({ path: "a.txt", edits: [{ oldText, newText }] });
  const withSecond = (newText) => ({
    path: "a.txt",
    edits: [...replace("one", "two").edits, { paths: ["b.txt"], oldText: "one", newText }],
  });

  const blocked = await call("edit", withSecond("SECRET"));
  expect(blocked.text).toMatch(/^Nothing written\. b\.txt: Pi's guards did not allow it: no secrets/);
  expect(blocked.results).toMatchObject([{ isError: true, disk: OLD }]);

  await call("edit", replace("one", "ELSEWHERE"));
  expect([place.get("a.txt"), place.get("other.txt")]).toEqual([OLD, "ELSEWHERE\nrest\n"]);
  await call("edit", replace("MISTYPED", "two"));
  expect(place.get("a.txt")).toBe("two\nrest\n");
  await call("edit", replace("one", "RACE"));
  expect(place.get("a.txt")).toBe("RACE\nrest\noutside\n");

  const second = { paths: ["b.txt"], oldText: "one", newText: "two" };
  const kept = await call("edit", { path: "a.txt", edits: [{ oldText: "one", newText: "KEEP" }, second] });
  expect(kept.results[1]).toMatchObject({ disk: "two\nrest\n", patch: expect.stringContaining("b.txt") });
  expect(place.get("a.txt")).toBe(OLD);

  const created = await call("edit", { path: "new/c.txt", edits: [{ after: "end", newText: "x" }] });
  expect(created.calls).toMatchObject([{ input: { edits: [{ oldText: "", newText: "x\n" }] }, disk: null }]);
  expect(place.get("new/c.txt")).toBe("x\n");
  await call("edit", { path: "new/d.txt", edits: [{ after: "end", newText: "colour" }] });
  expect(place.get("new/d.txt")).toBe("color\n");
  await call("edit", { path: "no/c.txt", edits: [{ after: "end", newText: "SECRET" }] });
  expect(existsSync(place.path("no"))).toBe(false);

  for (const [tool, args] of [
    ["edit", { path: ".env", edits: [{ at: "1", newText: "" }] }],
    ["quick_edit", firstLineEdits(".env", "", "KEY", "").quick_edit],
    ["edit", { path: "a.txt", edits: [{ after: "end", copy: ".env:1" }] }],
    // Only reading these is forbidden, and the refusals would show their lines.
    ["edit", { path: "a.key", edits: [{ at: "1", newText: "" }] }],
    ["edit", { path: "a.txt", edits: [{ after: "end", move: "a.key:1" }] }],
  ]) {
    const { text } = await call(tool, args);
    expect(text).toContain("private");
    expect(text).not.toContain("KEY=1");
  }

  // Lines count as seen only once a refusal that shows them reaches the model.
  const unseen = () => call("edit", { path: "unseen.txt", edits: [{ at: "1", newText: "" }] });
  place.put("unseen.txt", OLD);
  place.put("unseen.txt.frozen", "");
  expect((await unseen()).text).toContain("frozen");
  rmSync(place.path("unseen.txt.frozen"));
  expect([(await unseen()).text, place.get("unseen.txt")]).toEqual([expect.stringContaining("1:one"), OLD]);
  expect([(await unseen()).isError, place.get("unseen.txt")]).toEqual([false, "rest\n"]);

  const aborted = await call("edit", withSecond("ABORT"));
  expect(aborted.text).toContain("Operation aborted");
  expect([place.get("a.txt"), place.get("b.txt")]).toEqual([OLD, OLD]);
  expect((await pi.call("quick_edit", firstLineEdits("a.txt", "", "one", "two").quick_edit)).isError).toBe(false);

  const paths = Array.from({ length: 200 }, (_, index) => `many/${index}.txt`);
  for (const path of paths) place.put(path, OLD);
  const many = await call("edit", { path: paths[0], edits: [{ paths, oldText: "one", newText: "two", all: true }] });
  expect(many.calls.map(({ input, disk }) => [input.path, disk])).toEqual(paths.map((path) => [path, OLD]));
  expect(many.results.map(({ disk }) => disk)).toEqual(paths.map(() => "two\nrest\n"));
});

it("serves a script that reads, edits by line, and starts several edits at once", async () => {
  const settings = { "settings.json": '{ "codemode": { "mode": "only" } }' };
  const { place, call } = await watched("after", {}, settings, ["--tools", "+codemode"]);
  const code = `
    const lines = (await tools.read({ path: "a.txt" })).split("\\n");
    await tools.edit({ path: "a.txt", edits: [{ at: String(lines.indexOf("rest") + 1), newText: "last" }] });
    await Promise.all([
      tools.edit({ path: "a.txt", edits: [{ paths: ["a.txt", "b.txt"], oldText: "one", newText: "1" }] }),
      tools.target_edit({ path: "a.txt", ops: [{ type: "replace", target: "1", replacement: "2" }] }),
      tools.edit({ path: "a.txt", edits: [{ oldText: "2", newText: "3" }] }),
    ]);`;
  const { text, calls } = await call("codemode", { code });
  expect([place.get("a.txt"), place.get("b.txt")], text).toEqual(["3\nlast\n", "1\nrest\n"]);
  expect(calls.map(({ input }) => input.edits[0].oldText)).toEqual(["rest\n", "one\n", "one\n", "1\n", "2\n"]);
});

it("shows hooks the real text of a third party's edit, and declares its schema as it is", async () => {
  const parameters = {
    type: "object",
    properties: { file: { type: "string" }, edits: { type: "array", items: { type: "integer", minimum: 1 } } },
    required: ["file", "edits"],
    additionalProperties: false,
  };
  const editor = `{
    name: "cut", api: 1, summary: "deletes lines",
    bounds: { fileBytes: 1000, files: 1, changes: 10, argumentBytes: 1000, plannedBytes: 1000 },
    tool: { name: "edit", description: "Delete lines", parameters: ${JSON.stringify(parameters)} },
    paths: ({ file }) => [file],
    plan: ({ edits }, [file]) =>
      [{ file, change: file.document.splice(edits.map((startLine) => ({ startLine, deleteCount: 1, newLines: [] }))) }],
  }`;
  const config = { "plugins.config.ts": configOf(`{ plugins: [${editor}], disable: ["tagged"] }`) };
  const { place, pi, call } = await watched("before", {}, config);
  expect((await pi.tools()).edit.parameters).toEqual(parameters);
  expect((await call("edit", { file: "a.txt", edits: [0] })).text).toContain("Validation failed");
  expect((await call("edit", { file: "a.txt", edits: [1] })).calls).toMatchObject([
    { input: { path: "a.txt", edits: [{ oldText: "one\n", newText: "" }] } },
  ]);
  expect(place.get("a.txt")).toBe("rest\n");
  await call("quick_edit", firstLineEdits("a.txt", "", "one", "two").quick_edit);
  expect(place.get("a.txt")).toBe("two\nrest\n");
});
