import { existsSync, readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { project, refusalOf, tagIn } from "../../support/project.ts";

const OLD = "export const cups = 2;\r\nexport const pots = 1;\r\nexport const jugs = 0;";
const rename = (move) => ({ after: "end", move });

it("renames a file, changes it under either name and mends its importer, in one call", async () => {
  const p = project({ "src/old.ts": OLD, "src/main.ts": "import { cups } from './old';\n" });
  const tag = await p.tag("src/old.ts");
  const text = await p.call("edit", {
    path: "lib/new.ts",
    tag,
    edits: [
      rename("src/old.ts"),
      { at: "2", newText: "" },
      { paths: ["src/old.ts"], oldText: "= 2", newText: "= 3" },
      { paths: ["./lib/new.ts"], oldText: "= 0", newText: "= 9" },
      { paths: ["src/main.ts"], oldText: "./old", newText: "../lib/new" },
    ],
  });
  expect(text).toContain("[renamed from src/old.ts]");
  expect([p.get("lib/new.ts"), readdirSync(p.path("src"))]).toEqual([
    "export const cups = 3;\r\nexport const jugs = 9;",
    ["main.ts"],
  ]);
  expect(p.get("src/main.ts")).toContain("../lib/new");
});

it("says little of a plain rename, and carries over tags and seen lines, there and back", async () => {
  const p = project({ "a.txt": "1\n2\n3\n4\n5\n6\n7\n8\n" });
  const tag = await p.tag("a.txt", { ranges: "1-3" });
  await p.call("edit", { path: "a.txt", edits: [{ oldText: "1", newText: "0\n1" }] });
  const { text, details } = await p.engine.edit("edit", { path: "b.txt", edits: [rename("a.txt")] });
  expect(text).toBe(`[b.txt#${tagIn(text)}]\n[renamed from a.txt]`);
  expect(details.files).toMatchObject([{ path: "b.txt", event: "renamed", from: "a.txt" }]);
  const remove = (path, at) => p.call("edit", { path, tag, edits: [{ at, newText: "" }] });
  expect(await refusalOf(remove("b.txt", "7"))).toContain("not seen");
  await remove("b.txt", "3");
  expect(p.get("b.txt")).toBe("0\n1\n2\n4\n5\n6\n7\n8\n");
  await p.engine.undo();
  expect((await p.engine.undo()).text).toContain("renamed from b.txt");
  await remove("a.txt", "2");
  expect(p.get("a.txt")).toBe("0\n1\n3\n4\n5\n6\n7\n8\n");
});

it("renames several files, a binary one and one with no extension too", async () => {
  const png = Buffer.from("\x89PNG\0\0\x01\x02\xFF", "latin1");
  const p = project({ "a.png": png, README: "hello\n" });
  const edits = [rename("README"), { ...rename("a.png"), paths: ["img/b.png"] }];
  expect(await p.call("edit", { path: "README.md", edits })).toContain("[img/b.png: renamed from a.png]");
  expect([p.bytes("img/b.png"), readdirSync(p.cwd)]).toEqual([png, ["README.md", "img"]]);
});

it("keeps the encoding that the model chose", async () => {
  const p = project({ "a.csv": Buffer.from("caf\xE9\n", "latin1") });
  await p.read("a.csv", { selector: "encoding=windows-1252" });
  await p.call("edit", { path: "b.csv", edits: [rename("a.csv")] });
  expect(await p.read("b.csv")).toContain("café");
});

it("gives a file a name that only looks like its old one", async () => {
  const p = project({ "my\u202Fshot.txt": "x\n" });
  await p.call("edit", { path: "my shot.txt", edits: [rename("my\u202Fshot.txt")] });
  expect(readdirSync(p.cwd)).toEqual(["my shot.txt"]);
});

it("takes a bare word for a declaration where the file exists, though another file has that name", async () => {
  const p = project({ "pot.py": "def pour():\n    pass\n\n\ndef boil():\n    pass\n", pour: "a script\n" });
  await p.call("edit", { path: "pot.py", edits: [rename("pour")] });
  expect([p.get("pot.py").slice(0, 8), p.get("pour")]).toEqual(["def boil", "a script\n"]);
});

const FILES = {
  "pot.py": "def pour():\n    pass\n",
  "cup.py": "size = 1\n",
  pour: "a script\n",
  "dir/x": "",
  bin: "\0\0\0\x01",
};

it.each([
  ["cup.py", [rename("pot.py")], "pot.py:1-"],
  ["new.py", [{ after: "end", copy: "pot.py" }], "pot.py:1-"],
  ["new.py", [{ ...rename("pot.py"), indent: 1 }], "pot.py:1-"],
  ["pot.py", [{ ...rename("pour"), paths: ["new.py"] }], "pot.py:pour"],
  ["pot.py", [{ ...rename("pour"), paths: ["cup.py"] }], "pot.py:pour"],
  ["pot.py", [{ ...rename("1-2"), paths: ["new.py"] }], "pot.py:1-2"],
])("in %s, %j is refused with the spelling %s, which lands", async (path, [edit], spelling) => {
  const p = project(FILES);
  await p.read("pot.py");
  const key = edit.move ? "move" : "copy";
  expect(await refusalOf(p.call("edit", { path, edits: [edit] }))).toContain(`${key}: "${spelling}"`);
  await p.call("edit", { path, edits: [{ ...edit, [key]: spelling }] });
  expect([p.get(edit.paths?.[0] ?? path), p.get("pour")]).toEqual([expect.stringContaining("def pour"), FILES.pour]);
});

it.each([
  [[rename("missing.py")], "No file has that name"],
  [[rename("dir")], "it is a folder"],
  [[rename("pot.py"), rename("cup.py")], "only one file can take a name"],
  [[rename("pot.py"), { ...rename("pot.py"), paths: ["other.py"] }], "only once"],
  [[{ after: "end", newText: "# header" }, rename("pot.py")], 'send before: "1"'],
  [[rename("bin"), { oldText: "a", newText: "b" }], "it is binary data"],
  [[rename("pot.py"), { oldText: "absent", newText: "b" }], "oldText"],
])("refuses %j, and renames nothing", async (edits, cause) => {
  const p = project(FILES);
  expect(await refusalOf(p.call("edit", { path: "new.py", edits }))).toContain(cause);
  expect([existsSync(p.path("new.py")), p.get("pot.py")]).toEqual([false, FILES["pot.py"]]);
});

it("shows guards both names first, and an old syntax error is not a new one", async () => {
  const seen = [];
  const check = ({ file, change, removes, renamedFrom }) => {
    seen.push([file.path, change.after.text, removes, renamedFrom]);
    return file.path.startsWith("locked") ? { veto: "it is locked." } : undefined;
  };
  const guard = { name: "watch", api: 1, summary: "a test", bounds: { timeoutMs: 5000 }, check };
  const p = project({ "a.json": "{,", "locked.json": "{}" }, { plugins: [guard] });
  expect(await p.call("edit", { path: "b.json", edits: [rename("a.json")] })).not.toContain("syntax");
  expect(seen).toEqual([
    ["a.json", "", true, undefined],
    ["b.json", "{,", undefined, p.path("a.json")],
  ]);
  for (const [path, from] of [
    ["locked/b.json", "b.json"],
    ["c.json", "locked.json"],
  ])
    expect(await refusalOf(p.call("edit", { path, edits: [rename(from)] }))).toContain("it is locked");
  expect(readdirSync(p.cwd)).toEqual(["b.json", "locked.json"]);
});
