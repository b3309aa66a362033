import { chmodSync, existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { refusalOf, tagIn } from "../../support/project.ts";
import { edited, editing, textOf } from "./support.ts";

const FILLED = {
  oldText: "",
  newText: "",
  at: "",
  before: "",
  after: "",
  all: false,
  move: "",
  copy: "",
  indent: 0,
  paths: [],
};

describe("lines", () => {
  it.each([
    [{ at: "2", newText: "x" }, "a\nx\nc\n"],
    [{ at: "2", newText: "x\n" }, "a\nx\nc\n"],
    [{ at: "2", newText: "x\r\ny\n\n" }, "a\nx\ny\n\nc\n"],
    [{ at: "2", newText: "\n" }, "a\n\nc\n"],
    [{ at: 2, newText: "" }, "a\nc\n"],
    [{ at: "2-", newText: "" }, "a\n"],
    [{ at: "L1-L2", newText: "x" }, "x\nc\n"],
    [{ at: "f:2", newText: "x" }, "a\nx\nc\n"],
    [{ before: "1", newText: "x" }, "x\na\nb\nc\n"],
    [{ after: 0, newText: "x" }, "x\na\nb\nc\n"],
    [{ before: "4", newText: "x" }, "a\nb\nc\nx\n"],
    [{ after: "1-2", newText: "x" }, "a\nb\nx\nc\n"],
    [{ after: "end", newText: "x" }, "a\nb\nc\nx\n"],
    [{ at: "1", copy: "3" }, "c\nb\nc\n"],
    [{ oldText: "a", move: "3" }, "c\nb\n"],
    [
      [
        { before: "2", newText: "1" },
        { after: "1", newText: "2" },
        { before: "2", newText: "3" },
      ],
      "a\n1\n2\n3\nb\nc\n",
    ],
    [
      [
        { after: "2", newText: "z" },
        { at: "2", newText: "b\ny" },
        { before: "2", newText: "x" },
      ],
      "a\nx\nb\ny\nz\nc\n",
    ],
    [
      [
        { after: "1", newText: "z" },
        { oldText: "a", newText: "a\ny" },
        { oldText: "b", newText: "0\nb" },
      ],
      "a\ny\nz\n0\nb\nc\n",
    ],
    [
      [
        { after: "3", move: "1" },
        { after: "1", newText: "x" },
        { oldText: "c", newText: "C" },
      ],
      "x\nb\nC\na\n",
    ],
    [
      [
        { at: "1", newText: "x" },
        { after: "end", copy: "1" },
      ],
      "x\nb\nc\na\n",
    ],
  ])("takes %j, with any filler", async (edits, expected) => {
    expect(await edited("f", "a\nb\nc\n", edits)).toBe(expected);
    const filled = (filler) => [edits].flat().map((edit) => ({ ...filler, ...edit }));
    const nulls = Object.fromEntries(Object.keys(FILLED).map((key) => [key, null]));
    for (const filler of [FILLED, nulls]) expect(await edited("f", "a\nb\nc\n", filled(filler))).toBe(expected);
  });

  it.each([
    [{ at: "2" }, "has no newText"],
    [{ at: "2", newText: null }, "has no newText"],
    [{ oldText: "b", newText: 0 }, "has no newText"],
    [{ newText: "x" }, "has no place"],
    [{ at: 0, before: 0, after: 0, newText: "x" }, "has no place"],
    [{ move: "1" }, "has nowhere to put"],
    [{ at: "1", after: "2", newText: "x" }, "has at and after"],
    [{ after: "2", newText: "x", move: "1" }, "has newText and move"],
    [{ after: "2", oldText: "b", newText: "x" }, "has oldText and after"],
    [{ at: "2", newText: "x", indent: 1 }, "has indent"],
    [{ at: "2", newText: "x", all: true }, "has all"],
    [{ at: "3-2", newText: "x" }, "ends before it starts"],
    [{ at: "0", newText: "x" }, "count from 1"],
    [{ at: "3-9", newText: "x" }, "it has 3 lines"],
    [{ at: "1,3", newText: "x" }, "one span"],
    [{ at: "g:1", newText: "x" }, "only move and copy take a path"],
    [{ line: 2, newText: "x" }, "Send at instead"],
    [{ at: "2", newText: "2:x" }, "read's number"],
    [{ at: "1-2", newText: "1:x\n2:y" }, "read's numbers"],
    [{ after: "2", move: "1-2" }, "into themselves"],
    [{ at: "2-3", move: "1-2" }, "into themselves"],
    [
      [
        { at: "1-2", newText: "x" },
        { after: "1", newText: "y" },
      ],
      "overlap",
    ],
    [
      [
        { at: "1-2", indent: 1 },
        { oldText: "b", newText: "y" },
      ],
      "overlap",
    ],
    [
      [
        { oldText: "a\nb", newText: "x" },
        { after: "1", newText: "y" },
      ],
      "overlap",
    ],
    [
      [
        { after: "3", move: "1" },
        { after: "2", move: "1" },
      ],
      "overlap",
    ],
  ])("refuses %j", async (edits, advice) => {
    const place = editing({ f: "a\nb\nc\n" });
    await place.look();
    expect(await place.refusal(edits)).toContain(advice);
  });

  it("takes one edit flat, and a list as JSON", async () => {
    const place = editing({ f: "a\nb\n" });
    await place.call("edit", { path: "f", tag: await place.look(), at: "1", newText: "x" });
    await place.call("edit", { path: "f", tag: "", edits: JSON.stringify([{ at: 2, newText: "y" }]) });
    expect(place.text()).toBe("x\ny\n");
  });

  it("starts a line of its own after a last line with no ending", async () => {
    const edits = [
      { after: "end", newText: "x" },
      { oldText: "b", newText: "B" },
    ];
    expect(await edited("f", "a\r\nb", edits)).toBe("a\r\nB\r\nx");
  });
});

describe("oldText", () => {
  it("is searched for only within at, by every tier", async () => {
    const place = editing({ f: 'x = 1\nx = 1\n\tsay("a")\n\tif y:\n\t\tz\n' });
    const result = await place.send([
      { at: "2", oldText: "1", newText: "2" },
      { oldText: 'say(\\"a\\")', newText: "say(b)" },
      { oldText: "if y:\n    z", newText: "if y:\n    w\n    z" },
    ]);
    expect(place.text()).toBe("x = 1\nx = 2\n\tsay(b)\n\tif y:\n\t\tw\n\t\tz\n");
    expect(result).toMatch(/edits\[1\] matched via unescape\n.*edits\[2\] matched via trim/);
  });

  it("shows each place of a repeated text, and at then picks one", async () => {
    const place = editing({ f: textOf("a x b x") });
    const refusal = await place.refusal({ oldText: "x", newText: "y" });
    expect(refusal).toMatch(/on line 2 and again on line 4.*\n\[f#\w+\]\n2:x\n4:x$/);
    await place.send({ at: "4", oldText: "x", newText: "y" }, { tag: tagIn(refusal) });
    expect(place.words()).toBe("a x b y");
  });

  it("says where a text is that is not within at", async () => {
    expect(await editing({ f: textOf("a b") }).refusal({ at: "1", oldText: "b", newText: "" })).toContain(
      "It is on line 2",
    );
  });

  it("works on a file too long for a tag, where lines alone do not", async () => {
    const place = editing({ f: textOf("a b c") }, { bounds: { taggedLines: 2 } });
    expect(await place.refusal({ at: "1", newText: "x" })).toContain("with oldText too");
    await place.send([
      { at: "1", oldText: "a", newText: "x" },
      { after: "end", newText: "y" },
    ]);
    expect(place.words()).toBe("x b c y");
  });

  it.each([
    ["caf café cafe\u0301 caf$ caf_ caf2 𝒜caf", "caf", "X café cafe\u0301 caf$ caf_ caf2 𝒜caf", "1 match; skipped 6"],
    ["a.b() ca.b() a.b()c", "a.b()", "X ca.b() Xc", "2 matches; skipped 1"],
    ["=== ==", "==", "X= X", "2 matches"],
  ])("with all, changes the whole words of %j", async (text, oldText, expected, note) => {
    const place = editing({ f: text });
    expect(await place.send({ oldText, newText: "X", all: true })).toContain(`Note: ${note}`);
    expect(place.text()).toBe(expected);
  });

  it.each([
    ["lon", "only in longer words"],
    ["  long", "is not in the file"],
  ])("with all, refuses %j", async (oldText, advice) => {
    expect(await editing({ f: "long\n" }).refusal({ oldText, newText: "x", all: true })).toContain(advice);
  });

  it("with paths, must match in each file, and leaves path alone", async () => {
    const place = editing({ f: "k\n", a: "k k\n", b: "k\n", c: "other\n" });
    const rename = (...paths) => ({ paths, oldText: "k", newText: "j", all: true });
    expect(await place.refusal(rename("a", "b", "c"))).toContain("c: edits[0].oldText is not in the file");
    expect(await place.send(rename("a", "./a", "b"))).toMatch(/Note: f is not in paths.*\nNote: 3 matches$/);
    expect(["f", "a", "b"].map(place.get)).toEqual(["k\n", "j j\n", "j\n"]);
  });

  it("renames in 200 files with a short result and no tags", async () => {
    const paths = Array.from({ length: 200 }, (_, index) => `f${index}`);
    const place = editing(Object.fromEntries(paths.map((path) => [path, "k\nl\nk\n"])));
    const result = await place.call("edit", { edits: [{ paths, oldText: "k", newText: "j", all: true }] });
    expect(new Set(paths.map(place.get))).toEqual(new Set(["j\nl\nj\n"]));
    expect(result).toBe(`[200 files changed: ${paths.join(" ")}]\nNote: 400 matches`);
  });

  it.each([
    ["cafe\u0301\n", "cafe", "bar", /parted a letter from its combining accent on line 1/],
    ["if a:\n        b()\n", "    b()", "    b()\n    c()", /began inside the indentation of line 2/],
    ["    b()\n", "b()", "b()\nc()", /began inside the indentation of line 1/],
  ])("notes a match in %j that may not be as meant, in each tool", async (text, oldText, newText, note) => {
    expect(await editing({ f: text }).send({ oldText, newText })).toMatch(note);
    expect(await editing({ f: text }).target("f", { type: "replace", target: oldText, replacement: newText })).toMatch(
      note,
    );
  });

  it.each([
    ["cafe\u0301", "caf\u00e9"],
    ["caf\u00e9", "cafe\u0301"],
  ])("gives the spelling of %j that lands", async (text, oldText) => {
    const place = editing({ f: `${text}\n` });
    const [, spelt] = /\(NF[CD]\): (".*")/.exec(await place.refusal({ oldText, newText: "tea" }));
    await place.send({ oldText: JSON.parse(spelt), newText: "tea" });
    expect(place.text()).toBe("tea\n");
  });
});

describe("indent", () => {
  it.each([
    ["f", "a {\n\tb\n}\nc\n \n\nd\n", "4-7", 1, "a {\n\tb\n}\n\tc\n \n\n\td\n"],
    ["f", "a {\n   b\n}\nc\n", "4", 2, "a {\n   b\n}\n      c\n"],
    ["f", "/**\n * x\n */\na {\n    b\n}\n", "5", -1, "/**\n * x\n */\na {\nb\n}\n"],
    ["f.go", "a\n", "1", 1, "\ta\n"],
    ["f.py", "a\n", "1", 1, "    a\n"],
  ])("uses the unit of %s %j", async (name, text, at, indent, expected) => {
    expect(await edited(name, text, { at, indent })).toBe(expected);
  });

  it("refuses to pass the margin", async () => {
    const place = editing({ f: "a\n  b\n" });
    await place.look();
    expect(await place.refusal({ at: "1-2", indent: -1 })).toContain("line 1 past the margin");
  });

  it("wraps a block, shows its seams alone, and keeps the old tag good inside it", async () => {
    const place = editing({ "f.js": "function f() {\n  a();\n  b();\n  c();\n  d();\n}\n" });
    const tag = await place.look();
    const result = await place.send([
      { before: "2", newText: "  try {" },
      { at: "2-5", indent: 1 },
      { after: "5", newText: "  } finally {}" },
    ]);
    expect(result.split("\n").slice(1).join("|")).toBe("@@ 2|1:function f() {|@@ 3-6|3:    a();|…|6:    d();|@@ 7|8:}");
    await place.send({ at: "4", oldText: "c", newText: "C" }, { tag });
    expect(place.text()).toBe("function f() {\n  try {\n    a();\n    b();\n    C();\n    d();\n  } finally {}\n}\n");
  });
});

describe("move and copy", () => {
  it("carry text in the destination's endings and encoding, and say so", async () => {
    const place = editing({ f: "x\n", g: Buffer.from("a\r\n\xe9\r\nc", "latin1") }, { encodings: { g: "latin1" } });
    const result = await place.send({ after: "end", move: `g#${(await place.tag("g")).slice(0, 4)}:2-3` });
    expect([place.text(), place.get("g")]).toEqual(["x\né\nc\n", "a"]);
    expect(result).toContain("Note: 2-3 moved unchanged");
    expect(result).toContain("latin1 kept");
  });

  it("copy from a read-only file, and do not make its lines seen", async () => {
    const place = editing({ f: "x\n", g: textOf("a b c d e") });
    chmodSync(place.path("g"), 0o444);
    await place.read("g", { ranges: "1,5" });
    const tag = tagIn(await place.send({ after: "end", copy: "g:1-5" }));
    expect(place.words()).toBe("x a b c d e");
    expect(await place.refusal({ at: "4", newText: "y" }, { tag })).toContain("not seen line 4");
  });

  it("refuse to multiply text past the bound", async () => {
    const place = editing({ f: `${"x".repeat(1 << 20)}\n` });
    expect(await place.refusal(Array(999).fill({ after: "end", copy: "1-" }))).toContain("over 16 MiB");
  });
});

describe("a missing file", () => {
  it("is made with its folders by after end, and undo leaves neither", async () => {
    const place = editing({ f: textOf("a b") });
    await place.look();
    const edits = [
      { after: "end", newText: "top" },
      { after: "end", move: "f:2" },
    ];
    expect(await place.send(edits, { path: "new/dir/g" })).toContain("[created]");
    expect([place.words(), place.get("new/dir/g")]).toEqual(["a", "top\nb\n"]);
    await place.engine.undo();
    expect([place.words(), existsSync(place.path("new"))]).toEqual(["a b", false]);
  });

  it.each([
    [[{ before: "1", newText: "x" }]],
    [
      [
        { after: "end", newText: "x" },
        { before: "1", newText: "y" },
      ],
    ],
    [
      [
        { after: "end", newText: "x" },
        { oldText: "x", newText: "y" },
      ],
    ],
    [
      [
        { after: "end", copy: "f:1" },
        { paths: ["f"], oldText: "absent", newText: "y" },
      ],
    ],
  ])("is not made by %j", async (edits) => {
    const place = editing({ f: "a\n" });
    expect(await refusalOf(place.send(edits, { path: "new/g" }))).toMatch(/no such file|is not in the file/);
    expect(existsSync(place.path("new"))).toBe(false);
  });

  it("is not taken for another whose name it extends by what looks like a tag", async () => {
    expect(await editing({ f: "a\n" }).refusal({ after: "end", newText: "x" }, { path: "f#2024" })).toContain(
      "unknown here",
    );
  });
});

it("shows the change in a long line", async () => {
  const place = editing({ f: `${"a ".repeat(200)}old${" b".repeat(200)}\n` });
  const result = await place.target("f", { type: "replace", target: "old", replacement: "new" });
  expect(result).toMatch(/\n-….* old .*…\n1:….* new .*…$/);
});

describe("filler in the other tools", () => {
  const filled = { expectedEndLine: "", expectedStartLineMatch: "exact", preserveIndent: false, lines: ["x"] };
  it.each([
    [1, 0, "x b c"],
    [2, 2, "a x c"],
    [2, 3, "a x"],
  ])("quick_edit takes %i to %i", async (start, end, words) => {
    const place = editing({ f: textOf("a b c") });
    await place.quick("f", { ...filled, start, end, expectedStartLine: "abc"[start - 1] });
    expect(place.words()).toBe(words);
  });

  it.each([
    [0, 0, 0],
    [1, 1, 1],
    [2, 1, 1],
    [1, 2, 3],
    [1, 0, 0],
  ])("target_edit takes line %i with range %i-%i", async (line, startLine, endLine) => {
    const place = editing({ f: textOf("a b c") });
    await place.target("f", { type: "replace", target: "b", replacement: "x", line, range: { startLine, endLine } });
    expect(place.words()).toBe("a x c");
  });
});
