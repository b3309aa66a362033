// Indentation that an editor adds never changes the value of a string.
import { describe, expect, it } from "vitest";
import { project } from "../support/project.ts";
import { edited, editing } from "./tagged/support.ts";

// biome-ignore format: a file, and the lines that stay where they are when all of it is indented
it.each([
  ["a.py", 'a = """\n  b\n  """\nc = "\'"  # """\n', "2-3"],
  ["a.py", 'def f():\n    """A.\n\n    B.\n    """\n', ""],
  ["a.ts", "const r = /`/;\nconst a = `\n  b`;\nf();\n", "3"],
  ["a.go", "package p\nvar a = `\nb`\n", "3"],
  ["a.rs", "fn f<'a>() {\n  let a = \"b\n  c\";\n}\n", "3"],
  ["a.java", 'class A {\n  String a = """\n    b""";\n}\n', ""],
  ["a.cs", 'var a = @"\n  b";\nvar c = """\n  d\n  """;\n', "2"],
  ["a.cpp", 'auto a = R"(\n  b)";\nint c;\n', "2"],
  ["a.rb", "a = <<X\n  b\nX\nc = <<~Y\n  d\nY\n=begin\ne\n=end\nf\n", "2-3,7-9"],
  ["a.php", "<?php\n$a = <<<X\n  b\n  X;\n$c = 'd\ne';\n", "6"],
  ["a.sh", "cat <<X\n  b\nX\n(\n  c\n)\n", "2-3"],
  ["a.lua", "a = [[\n  b]]\nf()\n", "2"],
  ["a.vue", "<pre>\n  a\n</pre>\n<p>\n</p>\n", "2-3"],
  ["a.yml", "- run: |\n    a\n\n    b\n  c: d\n", ""],
  ["a.toml", "a = '''\n  b'''\nc = 1\n", "2"],
  ["a.kt", '// It\'s "odd.\nval a = """\n  b"""\nval c = """\n  d""".trimIndent()\n', "3"],
  ["a.tf", "a = <<-EOT\n  b\n  EOT\nc = <<EOT\nd\nEOT\n", "5-6"],
  ["a.sql", "select 'a\n  b';\ndo $f$\n  c\n$f$;\nselect 1;\n", "2,4-5"],
  ["a.js", "f(\n  'a', // `\n);\n", ""],
  ["a.zig", 'a "\nb\n', ""],
  ["a.txt", 'He said "a\nb".\n', ""],
])("indents %s and takes that back: %j", async (path, content, kept) => {
  const place = editing({ [path]: content });
  const result = await place.send({ at: "1-", indent: 1 }, { tag: await place.look() });
  const [old, now] = [content, place.text()].map((text) => text.split("\n"));
  const stayed = old.flatMap((line, at) => (line !== "" && line === now[at] ? [at + 1] : []));
  const listed = kept.split(",").filter(Boolean).flatMap((range) => {
    const [first, last = first] = range.split("-").map(Number);
    return Array.from({ length: last - first + 1 }, (_, at) => first + at);
  });
  expect([stayed, /inside a string: (.*)/.exec(result)?.[1] ?? ""]).toEqual([listed, kept]);
  await place.send({ at: "1-", indent: -1 }, { tag: await place.look() });
  expect(place.text()).toBe(content);
});

const GREET = "def greet():\n    prepare()\n    finish()\n";
const SAYS = 'def greet():\n    say("""one\ntwo""")\n    finish()\n';
const TYPED = 'say("""one\ntwo""")\nfinish()';

describe("a new string is as it was typed", () => {
  it.each([
    ["edit", { edits: [{ oldText: "prepare()\nfinish()", newText: TYPED }] }],
    [
      "target_edit",
      { ops: [{ type: "replace", target: "prepare()\nfinish()", replacement: TYPED, matchMode: "trim" }] },
    ],
    [
      "quick_edit",
      { edits: [{ start: 2, end: 3, expectedStartLine: "    prepare()", lines: [TYPED], preserveIndent: true }] },
    ],
  ])("in %s", async (tool, args) => {
    const { call, get } = project({ "a.py": GREET.replaceAll("\n", "\r\n") });
    await call(tool, { path: "a.py", ...args });
    expect(get("a.py")).toBe(SAYS.replaceAll("\n", "\r\n"));
  });

  it("in a notebook's cell, which keeps its strings when it is indented too", async () => {
    const cells = [{ cell_type: "code", execution_count: null, metadata: {}, outputs: [], source: [GREET] }];
    const place = editing({ "n.ipynb": JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 4 }) });
    const source = () => [JSON.parse(place.text()).cells[0].source].flat().join("");
    await place.look();
    await place.send({ at: "cell=1", oldText: "prepare()\nfinish()", newText: TYPED });
    expect(source()).toBe(SAYS);
    await place.send({ at: "cell=1", indent: 1 });
    expect(source()).toBe('    def greet():\n        say("""one\ntwo""")\n        finish()');
  });
});

// biome-ignore format: a file, an edit, and the result
it.each([
  ["retyped with its indentation off", "a.py", 'def f():\n    a = """x\n      y\n    z"""\n', { oldText: 'a = """x\n  y\nz"""', newText: 'a = """x\n  w\nv"""' }, 'def f():\n    a = """x\n      w\n    v"""\n'],
  ["whose own lines are indented", "a.js", "a = `\nb\nc\n`;\n", { at: "2-3", indent: 1 }, "a = `\n  b\n  c\n`;\n"],
  ["half of which is indented", "a.java", 'class A {\n  String a = """\n    b\n    """;\n}\n', { at: "2-3", indent: 1 }, 'class A {\n    String a = """\n    b\n    """;\n}\n'],
  ["moved out of a class", "a.py", 'class A:\n    x = 1\n    y = """a\n    b\nc"""\nz = 1\n', { after: "z", move: "y" }, 'class A:\n    x = 1\nz = 1\ny = """a\n    b\nc"""\n'],
  ["typed at the margin for a method", "a.py", "class A:\n    def f(self):\n        pass\n", { at: "f", newText: 'def f(self):\n    return """a\nb"""' }, 'class A:\n    def f(self):\n        return """a\nb"""\n'],
])("a string %s", async (_, path, content, edit, result) => {
  expect(await edited(path, content, edit)).toBe(result);
});

it("gives a Makefile's recipe a tab, and its other lines what the file uses", async () => {
  const text = "SRC = a \\\n    b\nifdef X\nA = 1\nendif\nall:\n\techo a\necho b\n";
  const edits = ["4", "8"].map((at) => ({ at, indent: 1 }));
  expect(await edited("Makefile", text, edits)).toBe(text.replace("A =", "    A =").replace("echo b", "\techo b"));
});

it.each([
  ["a.css", ".btn, .btn-primary, .my-btn, .btn--big {}", "btn", ".X, .btn-primary, .my-btn, .btn--big {}"],
  ["a.html", '<!--btn--><a class="btn btn-x">', "btn", '<!--X--><a class="X btn-x">'],
  ["a.yml", "a: run -f --f f-g", "f", "a: run -X --X f-g"],
  ["a.js", "n-1 + n", "n", "X-1 + X"],
])("all takes a hyphen for part of a word where %s does", async (path, text, oldText, result) => {
  expect(await edited(path, text, { oldText, newText: "X", all: true })).toBe(result);
});
