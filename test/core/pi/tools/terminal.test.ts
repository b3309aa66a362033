// Real calls, drawn by the component that draws them in Pi's terminal.
import { stripVTControlCharacters } from "node:util";
import { createReadToolDefinition, initTheme, ToolExecutionComponent } from "@earendil-works/pi-coding-agent";
import { expect, it } from "vitest";
import { editRenderers, readRenderers } from "../../../../core/pi/tools/render.ts";
import { patch, tagged } from "../../../../plugins.config.ts";
import { conversationIn } from "../../../released/support.ts";
import { notebookOf } from "../../../support/notebooks.ts";
import { project } from "../../../support/project.ts";

initTheme("dark");
const RENDERERS = {
  read: readRenderers(createReadToolDefinition("/")),
  edit: editRenderers(tagged()),
  apply_patch: editRenderers(patch()),
};

function draw(tool, args, result, { expanded = false, columns = 80 } = {}) {
  const component = new ToolExecutionComponent(tool, "id", args, {}, RENDERERS[tool], { requestRender() {} }, "/");
  // As a resumed conversation has it.
  component.updateResult(JSON.parse(JSON.stringify(result)));
  component.setExpanded(expanded);
  return component.render(columns).join("\n");
}

const plain = (screen) =>
  stripVTControlCharacters(screen)
    .replace(/^ | +$/gm, "")
    .trim();

function terminal(files) {
  const { engine } = project(files, { plugins: [patch()] });
  return async (tool, args) => {
    const result = await (tool === "read" ? engine.read(args) : engine.edit(tool, args));
    if (tool === "read") engine.sent.push(result);
    const raw = (view) => draw(tool, args, { content: [{ type: "text", text: result.text }], ...result }, view);
    return { ...result, collapsed: plain(raw()), expanded: plain(raw({ expanded: true, columns: 140 })), raw };
  };
}

const rows = (count) => Array.from({ length: count }, (_, index) => `row ${index + 1}\n`).join("");
const SOURCES = {
  "src/a.js": "function total() {\n  round();\n}\nfunction round() {\n  return 1;\n}\n",
  "src/b.js": "function round() {\n  total(1);\n}\n",
  "long.txt": rows(5000),
};

it.each([
  [{ path: "src/a.js", find: "round" }, 'search "round" in src/a.js\n2 hits'],
  [{ file_path: "src/a.js", find: "a|b" }, 'search "a|b" in src/a.js\nNo hits'],
  [{ path: "long.txt", ranges: "1-999", find: "row" }, 'search "row" in long.txt:1-999\n999 hits'],
  [{ path: "src", find: "round" }, 'search "round" in src\n3 hits in 2 files'],
  [{ path: "src", find: "absent" }, 'search "absent" in src\nNo hits'],
  [{ path: "src", selector: "symbol=total" }, "read src:symbol=total\nsrc/a.js:1-3"],
  [{ path: "src", selector: "symbol=round" }, "read src:symbol=round\n2 declarations"],
  [{ path: "src", selector: "symbol=return" }, "read src:symbol=return\nNo declaration. 1 hit in 1 file as a phrase"],
  [{ path: "src", selector: "outline" }, "read src:outline\nA map of 2 files"],
  [{ path: "src/a.js", selector: "outline" }, "read src/a.js:outline"],
  [{ path: "long.txt" }, "read long.txt\nA short first view of 5000 lines"],
  [{ path: "src/a.js", find: "" }, "read src/a.js"],
])("says what came of the read %j", async (args, collapsed) => {
  expect(await terminal(SOURCES)("read", args)).toMatchObject({ collapsed });
});

it("says how many lines were left out, and lines up rows that have no number", async () => {
  const call = terminal({ a: rows(100) });
  expect((await call("read", { path: "a" })).expanded).toContain("\n  9:row 9\n    row 10\n");
  const again = await call("read", { path: "a", ranges: "1-90" });
  expect(again.collapsed).toBe("read a:1-90\n84 lines left out, which the model already has");
  expect(again.expanded).toContain("[4-87 as you saw them");
});

it("shows a raw read as it is", async () => {
  const { expanded } = await terminal({ a: "1:x\n10:y\nz\n" })("read", { path: "a", selector: "raw" });
  expect(expanded).toMatch(/^read a:raw\n\n1:x\n10:y\nz$/);
});

it("says that a file was created, renamed or removed", async () => {
  const call = terminal({ a: "one\n", b: "two\n" });
  const edit = async (path, edit) => (await call("edit", { path, edits: [{ after: "end", ...edit }] })).collapsed;
  expect(await edit("c", { newText: "new" })).toBe("edit c\n\ncreated\n+1 new");
  expect(await edit("d", { move: "c" })).toBe("edit d\n\nrenamed from c");
  const sections = "*** Add File: e\n+e\n*** Delete File: a\n*** Update File: b\n*** Move to: f\n-two\n+2";
  const { collapsed } = await call("apply_patch", { input: `*** Begin Patch\n${sections}\n*** End Patch` });
  expect(collapsed.split("\n\n").sort()).toEqual([
    "a removed\n-1 one",
    "apply_patch e, a, b, f",
    "e created\n+1 e",
    "f renamed from b\n-1 two\n+1 2",
  ]);
});

it("cuts a long diff, but not the notes or the files after it", async () => {
  const edits = [
    { after: "end", newText: `${"f();\n".repeat(100)}{` },
    { paths: ["b"], after: "end", newText: "new" },
  ];
  const { collapsed } = await terminal({ "a.js": "" })("edit", { path: "a.js", edits });
  expect(collapsed).toMatch(/\(81 more lines.*\nNew syntax error.*\n\nb created\n\+1 new$/);
});

it("lists a sweep of 100 files in a few rows, and shows every diff when expanded", async () => {
  const paths = Array.from({ length: 100 }, (_, index) => `src/file-${index}.txt`);
  const edits = [
    { paths, oldText: "old", newText: "new", all: true },
    { paths: ["z"], after: "end", newText: "z" },
  ];
  const call = terminal(Object.fromEntries(paths.map((path) => [path, "a\nold\nb\n"])));
  const { collapsed, expanded } = await call("edit", { edits });
  expect(collapsed).toMatch(/and 96 more\n\nz \+1 created\nsrc\/file-0.txt \+1 -1\n.*\(91 more files and the diffs/s);
  expect(collapsed.split("\n").length).toBeLessThan(16);
  expect(expanded.match(/\+2 new/g)).toHaveLength(100);
});

it("shows a notebook's cells, and keeps the file's own diff for hooks", async () => {
  const call = terminal({ "a.ipynb": notebookOf(['x = "a"\nprint(x)', "y = 2"]) });
  await call("read", { path: "a.ipynb" });
  const edits = [
    { at: "cell=1", oldText: '"a"', newText: '"b"' },
    { at: "cell=2", newText: "" },
  ];
  const { collapsed, details } = await call("edit", { path: "a.ipynb", edits });
  expect(collapsed).toContain('[old cell=2, removed]\n-1 y = 2\n[cell=1]\n-1 x = "a"\n+1 x = "b"\n 2 print(x)');
  expect(collapsed).not.toContain("cell_type");
  expect(details.diff).toContain("cell_type");
  expect(Object.keys(details.files[0])).not.toContain("diff");
});

it("keeps a phrase, a name and a cell from commanding the terminal or passing for a row", async () => {
  const odd = "\u001b]0;title\u0007\nx";
  const names = Array.from({ length: 6 }, (_, index) => `${odd}${index}.js`);
  const call = terminal({
    ...Object.fromEntries(names.map((name, index) => [name, `function f${index}() {\n}\n`])),
    "a.ipynb": notebookOf([odd]),
  });
  const screens = [
    await call("read", { path: ".", find: odd }),
    await call("read", { path: ".", selector: "symbol=f0" }),
    await call("edit", { edits: [{ paths: names, after: "end", newText: "// end" }] }),
    await call("edit", { path: "moved", edits: [{ after: "end", move: names[0] }] }),
  ];
  for (const { collapsed } of screens) expect(collapsed).toContain("␛]0;title␇␊x");
  screens.push(await call("read", { path: "a.ipynb" }));
  screens.push(await call("edit", { path: "a.ipynb", edits: [{ at: "cell=1", newText: "" }] }));
  for (const { raw } of screens) expect(raw() + raw({ expanded: true })).not.toContain("\u001b]0");
});

it("draws the results that the first release stored", () => {
  const messages = conversationIn("/")
    .trim()
    .split("\n")
    .flatMap((row) => JSON.parse(row).message ?? []);
  const results = messages.filter(({ toolName, details }) => RENDERERS[toolName] && details?.version === 1);
  expect(new Set(results.map(({ toolName }) => toolName))).toEqual(new Set(["read", "edit"]));
  for (const result of results) {
    const screen = plain(draw(result.toolName, {}, result, { expanded: true }));
    const stored = result.details.files?.[0].diff ?? result.content[0].text;
    for (const row of stored.split("\n")) expect(screen).toContain(row.trim());
  }
});
