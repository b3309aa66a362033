// What models send out of habit: globs, other tools' keys, placeholders and plain quotes.
import { chmodSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { notebookOf } from "../../support/notebooks.ts";
import { refusalOf } from "../../support/project.ts";
import { editing } from "./support.ts";

describe("a glob", () => {
  const files = {
    "src/a.ts": "size\n",
    "src/deep/b.ts": "resize\n",
    "src/c.ts": "other\n",
    "src/blob.ts": Buffer.from("size \0\0\xff", "latin1"),
    "src/out/d.ts": "size\n",
    ".gitignore": "out\n",
    ".git/HEAD": "",
  };
  const rename = (paths, more) => ({ paths, oldText: "size", newText: "area", all: true, ...more });

  it("skips what git ignores, binary files and files with no match", async () => {
    const place = editing(files);
    expect(await place.call("edit", { edits: [rename(["src/**/*.ts"])] })).toMatch(
      /^\[src\/a\.ts#\w+\]\n@@ 1\nNote: 1 match$/,
    );
    expect(["src/a.ts", "src/deep/b.ts", "src/out/d.ts"].map(place.get)).toEqual(["area\n", "resize\n", "size\n"]);
  });

  it("skips files that lack a place, and counts no file without a match against the limit", async () => {
    const place = editing({
      ...files,
      ...Object.fromEntries(Array.from({ length: 250 }, (_, n) => [`many/${n}.ts`, "x\n"])),
    });
    await place.call("edit", { path: "**/*.ts", oldText: "other", newText: "else" });
    await place.call("edit", { edits: [{ paths: ["src/*.ts"], after: "else", newText: "more" }] });
    expect(place.get("src/c.ts")).toBe("else\nmore\n");
  });

  it.each([
    [rename(["src/*.py"]), "no file"],
    [rename(["src/*.ts"], { oldText: "absent" }), "matches in no text file"],
    [{ paths: ["src/*.ts"], after: "absent line", newText: "x" }, "no line has"],
  ])("with no match at all refuses %j", async (edit, words) => {
    expect(await editing(files).refusal(edit)).toContain(words);
  });

  it("refuses the call for a file that matches and cannot be edited", async () => {
    const place = editing({ ...files, "src/old.ts": Buffer.from("size \xe9\n", "latin1") });
    expect(await place.refusal(rename(["src/*.ts"]))).toMatch(/old\.ts.*not UTF-8/);
    place.put("src/old.ts", "size\n");
    chmodSync(place.path("src/old.ts"), 0o444);
    expect(await place.refusal(rename(["src/*.ts"]))).toContain("read-only");
  });

  it("is not a file of that very name, nor a new one with brackets", async () => {
    const place = editing({ "[ab].ts": "size\n", "a.ts": "size\n" });
    await place.send([rename(["[ab].ts"]), { paths: ["app/[id].ts"], after: "end", newText: "x" }]);
    expect(["[ab].ts", "a.ts", "app/[id].ts"].map(place.get)).toEqual(["area\n", "size\n", "x\n"]);
  });
});

describe("another agent's spelling", () => {
  it.each([
    [{ file_path: "f", old_string: "two", new_string: "2" }, "one 2 ones"],
    [{ file_path: "f", old_string: "one", new_string: "1", replace_all: true }, "1 two 1s"],
    [{ filePath: "f", oldString: " two", newString: "", replaceAll: false }, "one ones"],
    [{ file_path: "f", edits: [{ old_string: "one", new_string: "1", replace_all: true }] }, "1 two 1s"],
    [{ command: "str_replace", path: "f", old_str: "two", new_str: "2" }, "one 2 ones"],
    [{ edits: [{ path: "f", old_text: "two", new_text: "2" }] }, "one 2 ones"],
  ])("lands: %j", async (args, after) => {
    const place = editing({ f: "one two ones" });
    await place.call("edit", args);
    expect(place.text()).toBe(after);
    expect(await place.read({ file_path: "f" })).toContain(after);
  });

  it("is refused with all its wrong keys at once, and where two spellings differ", async () => {
    const place = editing({ f: "one" });
    const edits = [
      { search: "one", code: "1" },
      { search: "x", code: "y" },
    ];
    expect((await place.refusal(edits, { hash: "x" })).match(/(?<=Unknown key )\S+/g)).toEqual([
      "edits[0].search.",
      "edits[0].code.",
      "hash.",
    ]);
    expect(await place.refusal({ oldText: "one", newText: "1", new_string: "2" })).toContain("new_string");
  });

  it("makes a Markdown cell with cell_type", async () => {
    const place = editing({ "n.ipynb": notebookOf(["run()"]) });
    await place.send({ after: "end", newText: "## Results", cell_type: "markdown" });
    expect(JSON.parse(place.text()).cells.map(({ cell_type }) => cell_type)).toEqual(["code", "markdown"]);
  });
});

describe("a comment that stands for code", () => {
  const body = "a();\nb();\nc();\nd();\ne();\nf();";

  it.each([
    "// ... rest unchanged ...",
    "# ...",
    "  /* ... existing code ... */",
    "<!-- rest of the file remains the same -->",
    "{/* … other props … */}",
    "// Rest of the implementation",
    "... (remaining lines omitted)",
  ])("%j is refused, unless oldText quotes what goes", async (comment) => {
    const place = editing({ f: body });
    await place.look();
    const newText = `a();\n${comment}`;
    expect(await place.refusal({ at: "1-6", newText })).toContain("drops 5 lines");
    const quick = place.quick("f", { start: 1, end: 6, expectedStartLine: "a();", lines: [comment] });
    expect(await refusalOf(quick)).toContain("drops 6 lines");
    await place.send({ oldText: body, newText });
    expect(place.text()).toBe(newText);
  });

  it.each([
    ["1-6", "go(...rest);"],
    ["1-6", "..."],
    ["1-6", "// Waiting... it takes a while"],
    ["1-6", "// The rest of the queue is drained later."],
    ["1-4", "// ... rest unchanged"],
  ])("at %s, %j is none", async (at, newText) => {
    const place = editing({ f: body });
    await place.look();
    await place.send({ at, newText });
    expect(place.text()).toContain(newText);
  });
});

describe("quotes, dashes and spaces", () => {
  it.each([
    [
      "Say “a” – then “b”\u00a0now.",
      'Say "a" - then "b" now',
      'Tell "a" - and "c" now',
      "Tell “a” – and “c”\u00a0now.",
    ],
    ["It’s 10\u00a0MB.", "It's 10 MB", "It's 20 MB, isn't it", "It’s 20\u00a0MB, isn't it."],
    ['say "a"', "say “a”", "say “b”", 'say "b"'],
  ])("match their look-alikes in %j, and keep their bytes", async (text, oldText, newText, after) => {
    const place = editing({ f: text, g: text });
    await place.send({ oldText, newText });
    await place.target("g", { type: "replace", target: oldText, replacement: newText });
    expect([place.get("f"), place.get("g")]).toEqual([after, after]);
  });

  it.each([
    ["the size is 10\u200bMB now\n", "size is 10MB", "zero-width space"],
    ["first line\nwait… what\nlast line\n", "line\nwait... what\nlast", "U+2026"],
    ["let \u0430pple = 1;\n", "apple = 1", "U+0430"],
  ])("any other near miss in %j names the character", async (f, oldText, name) => {
    expect(await editing({ f }).refusal({ oldText, newText: "x" })).toContain(name);
  });
});
