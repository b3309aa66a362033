import { existsSync, statSync } from "node:fs";
import { expect, it } from "vitest";
import { patch } from "../../editors/patch/index.ts";
import { testEditor } from "../../testing.ts";
import { configOf, workplace } from "../support/pi.ts";
import { project, refusalOf } from "../support/project.ts";

const input = (...rows) => ({ input: ["*** Begin Patch", ...rows, "*** End Patch"].join("\n") });
const update = (...rows) => input("*** Update File: a.py", ...rows);

it.each([
  ["a numbered hunk with no context", ["@@ -0,0 +1,1 @@", "+import os"], "has no context"],
  ["a hunk that fits only inside the next function", ["@@ def a():", "-    return 1", "+    return 2"], "is not under"],
])("refuses %s", async (_name, rows, message) => {
  const place = project({ "a.py": "def a():\n    return 0\n\ndef b():\n    return 1\n" }, { plugins: [patch()] });
  expect(await refusalOf(place.call("apply_patch", update(...rows)))).toContain(message);
});

const POT = `class Pot:
    def fill(self):
        self.check()
        return 1

    def pour(
        self,
    ):
        self.check()
        return 1


class Cup:
    def fill(self):
        self.check()
        return 1
`;

async function changedLines(args, text = POT) {
  const p = project({ "a.py": text }, { plugins: [patch()] });
  await p.call("apply_patch", args);
  return p
    .get("a.py")
    .split("\n")
    .flatMap((line, index) => (line.includes("2") ? index + 1 : []));
}

const RETURN = ["-        return 1", "+        return 2"];

it("adds, updates, moves and deletes, in any layout, and is undone", async () => {
  await testEditor(patch(), [
    {
      files: { a: "one\ntwo\nthree\n", "old/b": "keep\nold\n", c: "gone\n", d: "as it is\n" },
      args: input(
        "*** Add File: new/n",
        "+first",
        "+",
        "+last",
        "*** Update File: a",
        "@@",
        " one",
        "-two",
        "+2",
        "+2.5",
        " three",
        "*** Update File: old/b",
        "*** Move to: new/b",
        "@@ keep",
        "-old",
        "+new",
        "*** Delete File: c",
        "*** Update File: d",
        "*** Move to: e",
      ),
      after: {
        "new/n": "first\n\nlast\n",
        a: "one\n2\n2.5\nthree\n",
        "old/b": null,
        "new/b": "keep\nnew\n",
        c: null,
        d: null,
        e: "as it is\n",
      },
      shows: ["[c: removed]", "[renamed from old/b]", "[created]"],
    },
    {
      files: { a: "x\ny\nx\n" },
      args: input("*** Update File: a", "-x", "+z", "*** End of File"),
      after: { a: "x\ny\nz\n" },
    },
    { files: { a: "x\n" }, args: input("*** Update File: a", "@@", "+y"), after: { a: "x\ny\n" } },
    { files: { a: "x\ny\n" }, args: input("*** Update File: a", "-y", "+z", " "), after: { a: "x\nz\n" } },
    { files: { a: "x  \n\ny\n" }, args: input("*** Update File: a", " x", "", "-y", "+z"), after: { a: "x  \n\nz\n" } },
    {
      files: { a: "x\n" },
      args: input("*** Update File: a", "-x", "+y", "", "*** Update File: a", "-y", "+z"),
      after: { a: "z\n" },
    },
    {
      files: { a: " *** Delete File: a\nx\n" },
      args: input("*** Update File: a", "  *** Delete File: a", "-x"),
      after: { a: " *** Delete File: a\n" },
    },
  ]);
});

it("is faulted by the tester for a file that should have gone, or that nobody expected", async () => {
  const sample = { files: { a: "x\n" }, args: input("*** Add File: b", "+y") };
  await expect(testEditor(patch(), [sample])).rejects.toThrow('b holds "y\\n", not null');
  await expect(testEditor(patch(), [{ ...sample, after: { a: null, b: "y\n" } }])).rejects.toThrow("a holds");
});

it.each([
  ["a block whose opening line is wrapped", ["@@ def pour(", ...RETURN], [10]],
  ["part of a line", ["@@ class Cup", ...RETURN], [16]],
  ["two scopes", ["@@ class Pot:", "@@     def fill(self):", ...RETURN], [4]],
  [
    "a scope that is also the first line of context",
    ["@@ class Cup:", " class Cup:", "     def fill(self):", "+        x = 2"],
    [15],
  ],
  ["the order of the hunks", ["@@ def pour(", ...RETURN, "@@", ...RETURN], [10, 16]],
  ["as many hunks as places", ["@@", ...RETURN, "@@ -9,1 +9,1 @@", ...RETURN, "@@", ...RETURN], [4, 10, 16]],
  ["hunks out of order, each with one place", ["@@ class Cup:", ...RETURN, "@@ def pour(", ...RETURN], [10, 16]],
])("places a hunk by %s", async (_, rows, lines) => {
  expect(await changedLines(update(...rows))).toEqual(lines);
});

it("takes a patch in a heredoc, with CRLF, and under other agents' keys", async () => {
  const text = update("@@ class Cup:", ...RETURN).input;
  for (const args of [
    { input: `apply_patch <<'EOF'\n${text}\nEOF\n` },
    { patch: text.replaceAll("\n", "\r\n") },
    { patchText: text },
  ])
    expect(await changedLines(args)).toEqual([16]);
});

it.each([
  [update(...RETURN), "hunk 1 fits 3 places"],
  [update("@@ class Pot:", ...RETURN), "hunk 1 fits 2 places"],
  [update("@@ def fill(self):", ...RETURN), "hunk 1 fits 2 places"],
  [update("@@", ...RETURN, "@@", ...RETURN), "hunk 1 fits 2 places"],
  [update("@@ class Mug:", ...RETURN), "no line of the file holds that"],
  [update("@@ class Cu", ...RETURN), "no line of the file holds that"],
  [update("@@ class Cup:", "-        self,"), 'is not under "class Cup:", but at line 7'],
  [update("-class Cup:", "*** End of File"), "is not at the end of the file"],
  [update("@@ class Cup:", "-    return 1", "+    return 2"), /is not in the file[\s\S]*4: {8}return 1/],
  [update("@@ class Cup:", "+    size = 2"), "has no context"],
  [update("+import os", "@@", "-class Cup:"), "hunk 1 has no context"],
  [update("-class Cup:", "@@", "-class Cup:", "+class Mug:"), "two hunks change line 13"],
  [update("class Cup:", "+    size = 2"), '"class Cup:" must start with a space'],
  [update(" class Cup:"), "no - or + line"],
  [update("*** Move to: b.py"), "b.py: it exists"],
  [input("*** Add File: a.py", "+x"), "a.py: it exists"],
  [input("*** Add File: c.py", "+x", "y"), '"y" must start with +'],
  [input("*** Delete File: c.py"), "c.py: no such file"],
  [input("*** Delete File: b.py", "*** Update File: a.py", "-absent"), "a.py: hunk 1 is not in the file"],
  [input("--- a.py"), "belongs to no file"],
  [input(), "names no file"],
  [{ input: "*** Begin Patch\n*** Delete File: b.py\n" }, "The last line must be"],
  [{ input: "*** Delete File: b.py\n*** End Patch" }, "The first line must be"],
])("refuses %j", async (args, cause) => {
  const p = project({ "a.py": POT, "b.py": "" }, { plugins: [patch()] });
  expect(await refusalOf(p.call("apply_patch", args))).toMatch(cause);
  expect([p.get("a.py"), p.get("b.py")]).toEqual([POT, ""]);
});

it("keeps a file that is deleted and added again, with its endings", async () => {
  const p = project({ a: "old\r\n" }, { plugins: [patch()] });
  const { ino } = statSync(p.path("a"));
  await p.call("apply_patch", input("*** Delete File: a", "*** Add File: a", "+new", "+text"));
  expect([p.get("a"), statSync(p.path("a")).ino]).toEqual(["new\r\ntext\r\n", ino]);
});

it("is off unless a config lists it, and shows hooks a removal as the whole text replaced by nothing", async () => {
  const gate = `export default (pi) => pi.on("tool_call", ({ toolName, input }) =>
    toolName === "edit" && input.path === "kept" ? { block: true, reason: JSON.stringify(input.edits) } : undefined);`;
  const place = workplace({ a: "x\n", kept: "one\ntwo\n" }, { "gate.ts": gate });
  const pi = await place.start({ before: [place.agent.path("gate.ts")] });
  expect(await pi.tools()).not.toHaveProperty("apply_patch");
  place.agent.put("plugins.config.ts", configOf("{ plugins: [patch()] }", "patch"));
  await pi.command("/reload-now");
  expect(await pi.tools()).toHaveProperty("apply_patch");
  const { text } = await pi.call("apply_patch", input("*** Delete File: a", "*** Delete File: kept"));
  expect(text).toContain(JSON.stringify([{ oldText: "one\ntwo\n", newText: "" }]));
  expect((await pi.call("apply_patch", input("*** Delete File: a"))).text).toBe("[a: removed]");
  expect(existsSync(place.path("a"))).toBe(false);
  expect([await pi.command("/undo-edit"), place.get("a")]).toEqual(["Restored a.", "x\n"]);
});
