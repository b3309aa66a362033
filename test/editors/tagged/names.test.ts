import { describe, expect, it } from "vitest";
import { edited, editing } from "./support.ts";

const fn = (name) => `/** About ${name}. */\nfunction ${name}() {\n  return 1;\n}\n`;
const script = (...names) => names.map(fn).join("\n");
const method = (name) => `    def ${name}(self):\n        pass\n`;
const def = (name) => `def ${name}():\n    pass\n`;
const python = (...methods) => `class A:\n${methods.map(method).join("\n")}\n\n${def("f")}`;
const klass = (...names) => `class A {\n${names.map((name) => `  ${name}() {}\n`).join("\n")}}\n`;

/** With no read first. */
async function unread(name, text, edits) {
  const place = editing({ [name]: text });
  await place.send(edits);
  return place.text();
}

describe("a declaration by name keeps the file's spacing", () => {
  it.each([
    ["f.js", script("a", "b", "c"), { at: "b", newText: "" }, script("a", "c")],
    ["f.js", script("a", "b", "c"), { at: "symbol=a", newText: "" }, script("b", "c")],
    [
      "f.js",
      script("a", "b", "c"),
      [
        { at: "c", newText: "" },
        { at: "b", newText: "" },
      ],
      script("a"),
    ],
    ["f.js", script("a", "b", "c"), { after: "c", move: "a" }, script("b", "c", "a")],
    ["f.js", script("a", "b", "c"), { before: "a", move: "c" }, script("c", "a", "b")],
    ["f.js", script("a", "b", "c"), { after: "a", move: "c" }, script("a", "c", "b")],
    [
      "f.js",
      script("a", "b", "c"),
      [
        { after: "end", move: "b" },
        { after: "end", move: "a" },
      ],
      script("c", "b", "a"),
    ],
    ["f.js", script("a", "b"), { before: "b", copy: "a" }, script("a", "a", "b")],
    ["f.js", script("a"), { after: "a", newText: "x();" }, `${fn("a")}x();\n`],
    ["f.js", script("a").trimEnd(), { after: "a", newText: "x();" }, `${fn("a")}x();`],
    ["f.js", `${fn("a")}\n${fn("b")}\n\n\n${fn("c")}`, { at: "b", newText: "" }, `${fn("a")}\n\n\n${fn("c")}`],
    ["f.js", klass("a", "b", "c"), { at: "A.a", newText: "" }, klass("b", "c")],
    ["f.js", klass("a", "b", "c"), { before: "A.a", move: "A.c" }, klass("c", "a", "b")],
    ["f.js", klass("a", "b", "c"), { after: "A.c", move: "A.a" }, klass("b", "c", "a")],
    ["f.py", python("a", "b"), { at: "A.b", newText: "" }, python("a")],
    ["f.py", python("a", "b"), { after: "A.b", move: "A.a" }, python("b", "a")],
    ["f.py", python("a", "b"), { after: "f", move: "A.b", indent: -1 }, `${python("a")}\n\ndef b(self):\n    pass\n`],
    [
      "f.py",
      `#!/usr/bin/env python\n# coding: utf-8\n${def("a")}\n\n${def("b")}`,
      { after: "b", move: "a" },
      `#!/usr/bin/env python\n# coding: utf-8\n\n\n${def("b")}\n\n${def("a")}`,
    ],
    ["tool", `#!/bin/sh\na() {\n  :\n}\nb() {\n  :\n}\n`, { at: "a", newText: "" }, "#!/bin/sh\nb() {\n  :\n}\n"],
    ["f.rs", "//! The crate.\nfn a() {}\nfn b() {}\n", { at: "a", newText: "" }, "//! The crate.\nfn b() {}\n"],
    ["f.json", '{\n  "a": 1,\n  "b": 2\n}\n', { at: "b", newText: "" }, '{\n  "a": 1\n}\n'],
    ["f.json", '{\n  "a": 1,\n  "b": 2\n}\n', { after: "b", move: "a" }, '{\n  "b": 2,\n  "a": 1\n}\n'],
    [
      "f.json",
      '{\n  "a": {\n    "x": 1\n  },\n  "b": {\n    "y": 2\n  }\n}\n',
      { after: "b.y", copy: "a.x" },
      '{\n  "a": {\n    "x": 1\n  },\n  "b": {\n    "y": 2,\n    "x": 1\n  }\n}\n',
    ],
    [
      "f.yml",
      "run:\n  a: 1\n  test:unit: 2\n",
      { before: "run.a", move: "run.test:unit" },
      "run:\n  test:unit: 2\n  a: 1\n",
    ],
  ])("%s %# %j", async (name, text, edits, expected) => {
    expect(await unread(name, text, edits)).toBe(expected);
  });

  it("in a new file, and in one with other spacing", async () => {
    const place = editing({ "f.py": `${def("a")}\n\n${def("b")}\n\n${def("c")}`, "g.py": `${def("x")}\n${def("y")}` });
    await place.send(
      [
        { after: "end", newText: "import os" },
        { after: "end", move: "f.py:a" },
      ],
      { path: "lib/new.py" },
    );
    await place.send({ after: "end", move: "f.py:c" }, { path: "g.py" });
    expect(["f.py", "lib/new.py", "g.py"].map(place.get)).toEqual([
      def("b"),
      `import os\n\n\n${def("a")}`,
      `${def("x")}\n${def("y")}\n${def("c")}`,
    ]);
  });

  it("but not by numbers", async () => {
    expect(await edited("f.js", script("a", "b"), { after: "b", move: "1-4" })).toBe(`\n${fn("b")}${fn("a")}`);
  });
});

it("replaces a declaration only as it was seen", async () => {
  const place = editing({ "f.js": script("a", "b") });
  await place.look();
  place.put("f.js", `first();\n${fn("a")}\n${fn("b").replace("1", "2")}`);
  expect(await place.refusal({ at: "b", newText: "y();" })).toMatch(/not seen.*\n9: {2}return 2;/s);
  await place.send([
    { at: "a", newText: "x();" },
    { at: "b", newText: "y();" },
  ]);
  expect(place.text()).toBe("first();\n/** About a. */\nx();\n\n/** About b. */\ny();\n");
});

it("takes along a doc comment that stands one blank line apart, but no heading of a run or type", async () => {
  const apart = (name) => fn(name).replace("\n", "\n\n");
  const top = "/** The file. */\n\nlet top;\n\n/** Imports. */\n\n";
  const type = "/** @typedef {number} N */\n\n";
  const text = `${top}var x = 1;\nvar y = 2;\n\n${apart("a")}\n${apart("b")}\n${type}function c() {\n}\n\nend();\n`;
  const edits = [
    { at: "x", newText: "" },
    { at: "c", newText: "" },
    { before: "a", move: "b" },
  ];
  expect(await unread("f.js", text, edits)).toBe(`${top}var y = 2;\n\n${apart("b")}\n${apart("a")}\n${type}end();\n`);
});

it("searches within a name, unread", async () => {
  const expected = `${fn("a")}\n${fn("b").replace("1", "2")}`;
  expect(await unread("f.js", script("a", "b"), { at: "b", oldText: "1", newText: "2" })).toBe(expected);
});

it.each([
  ["function a() {} function b() {}\n", "a", /shares/],
  [script("total"), "Total", /1-4/],
  [`${klass("a")}class B {\n  a() {}\n}\n`, "a", /A\.a.*B\.a/s],
])("refuses a name in %j", async (text, at, advice) => {
  expect(await editing({ "f.js": text }).refusal({ at, newText: "" })).toMatch(advice);
});

it("shows the first line and the count of what a name removed", async () => {
  const result = await editing({ "f.js": script("a", "b") }).send({ at: "b", newText: "" });
  expect(result).toContain("-/** About b. */\n-… 5 lines in all\n-}");
});

it("tells the end of the file from a declaration named end", async () => {
  const place = editing({ "f.js": script("end", "b") });
  expect(await place.send({ after: "end", newText: "x();" })).toContain('the declaration is "symbol=end"');
  await place.send({ at: "end", newText: "" });
  expect(place.text()).toBe(`${fn("b")}x();\n`);
});
