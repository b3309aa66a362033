// Calls that name a place by its text, and leave out something that the file shows.
import { describe, expect, it } from "vitest";
import { edited, editing } from "./support.ts";

const remove = (at) => ({ at, newText: "" });

async function refusal(name, text, edits) {
  const place = editing({ [name]: text });
  await place.look();
  return place.refusal(edits);
}

describe("a call that is spelt as its function is", () => {
  const python = "def main():\n    work()\n    cleanup()\n\n\ndef other():\n    pass\n\n\ndef cleanup():\n    pass\n";

  it("does not end a run at the declaration", async () => {
    expect(await refusal("a.py", python, remove("work() ... cleanup()"))).toContain('Send "2-11" or "2-3"');
  });

  it("is in doubt with a semicolon after it too", async () => {
    const text = "function main() {\n  setup();\n}\nfunction setup() {}\n";
    expect(await refusal("a.js", text, { after: "setup()", newText: "  more();" })).toContain('Send "4" or "2"');
  });
});

describe("a declaration that is named by its first line", () => {
  const view = "@login\ndef admin():\n    return 1\n";

  it.each([
    ["keeps its decorator from what goes before it", { before: "def admin():", newText: "x = 1" }, `x = 1\n${view}`],
    ["takes a further decorator", { before: "def admin():", newText: "@cached" }, view.replace("def", "@cached\ndef")],
    ["takes its decorator when it goes", [remove("def admin(): ... return 1"), { after: "end", newText: "x" }], "x\n"],
    ["keeps its decorator when replaced", { at: "def admin():", newText: "def a():" }, view.replace("admin", "a")],
  ])("%s", async (_name, edits, after) => {
    expect(await edited("a.py", view, edits)).toBe(after);
  });
});

describe("text that is typed at the margin", () => {
  it.each([
    ["a.yml", "web:\n  port: 80\n", { at: "port: 80", newText: "port: 81" }, "web:\n  port: 81\n"],
    ["Makefile", "test:\n\tpytest\n", { at: "pytest", newText: "ruff" }, "test:\n\truff\n"],
    ["Makefile", "all:\n\tcc a\n\tld a\n", { after: "cc a", newText: "nm a" }, "all:\n\tcc a\n\tnm a\n\tld a\n"],
    [
      "a.py",
      'if a:\n  s = """\n  one\n  """\n',
      { after: "one", newText: "two" },
      'if a:\n  s = """\n  one\ntwo\n  """\n',
    ],
    ["a.py", "if a:\n  b()\n  d()\n", { after: "b()", newText: "c()" }, "if a:\n  b()\n  c()\n  d()\n"],
    ["a.py", "if a:\n  b()\n", { after: "b()", newText: "c()" }, "if a:\n  b()\nc()\n"],
    ["a.py", "if a:\n  b()\n  c()\n", { at: "  c()", newText: "d()" }, "if a:\n  b()\nd()\n"],
    ["a.py", "if a:\n  b()\n  c\n", { at: "b()", newText: 's = """\nx"""' }, 'if a:\n  s = """\nx"""\n  c\n'],
  ])("goes to its depth in %s: %j", async (name, before, edit, after) => {
    expect(await edited(name, before, edit)).toBe(after);
  });

  it.each([
    ["a.py", "if a:\n  b()\n  c()\n", { at: "b()", newText: "if c:\n    b()" }],
    ["a.py", "def f():\n  b()\n", { at: "b()", newText: "b()\n\nf()" }],
    ["a.py", "def f():\n  for a in b:\n    c()\n  d()\n", { after: "c()", newText: "e()" }],
    ["a.sh", "cat <<EOF\n  hello\n  you\nEOF\n", { at: "hello", newText: "hello\nworld" }],
  ])("is refused where its depth is not sure, in %s: %j", async (name, before, edit) => {
    expect(await refusal(name, before, edit)).toContain("is indented");
  });
});

describe("a run", () => {
  it.each([
    ["a.js", "if (a) {\n  b();\n}\nelse {\n  c();\n}\n", "if (a) { ... }", "goes on at line 4"],
    ["a.js", "do {\n  b();\n}\nwhile (x);\n", "do { ... }", "goes on at line 4"],
    ["a.py", "try:\n  b()\n# why\nfinally:\n  c()\n", "try: ... b()", "goes on at line 4"],
    ["a.md", "This stays. The old mode\nis slow.\n", "The old mode ... is slow.", '"This stays." would go too'],
    ["a.md", "The old mode\nis slow. This stays.\n", "The old mode ... is slow.", '"This stays." would go too'],
    ["a.py", "if a:\n  go()  # now\nkeep()\ngo()\n", "if a: ... go()", 'Send "1-2" or "1-4"'],
    ["a.lua", "if a then x() end\ndo\n  keep()\nend\n", "if a then ... end", 'no "end" surely closes'],
    ["a.rb", "class A\n  def a; 1; end\n  def b\n  end\nend\n", "def a ... end", 'no "end" surely closes'],
  ])("that would take too much or too little of %s is refused: %j", async (name, text, run, message) => {
    expect(await refusal(name, text, remove(run))).toContain(message);
  });

  it("takes a marker's comment signs, and a function's modifiers", async () => {
    const text = "a\n<!-- BEGIN x -->\nb\n<!-- END x -->\n";
    expect(await edited("a.md", text, remove("BEGIN x ... END x"))).toBe("a\n");
    expect(await edited("a.js", "x;\n\nexport function f() {\n  a;\n}\n", remove("function f ... }"))).toBe("x;\n\n");
  });

  it("whose first line is there twice is offered from each", async () => {
    const text = "if (a) {\n  b();\n}\n".repeat(2);
    expect(await refusal("a.js", text, remove("if (a) { ... }"))).toContain('Send "1-3" or "4-6"');
    expect(await refusal("a.js", text, remove("if (a) {...}"))).toContain("a space on each side");
  });

  it("that is deleted unread names the declarations in it", async () => {
    const place = editing({ "a.py": "A = 1\ndef g():\n    pass\nZ = 1\nkeep = 1\n" });
    expect(await place.send(remove("A = 1 ... Z = 1"))).toContain("removed A, g, Z");
  });

  it("does not end inside a string", async () => {
    const text = "keep();\nif (a) {\n  s = `\n}\n`;\n  more();\n}\n";
    expect(await edited("a.js", text, remove("if (a) { ... }"))).toBe("keep();\n");
  });
});

it("does not make a moved method local to the last function of a file", async () => {
  const place = editing({
    "b.py": "def z():\n    pass\n",
    "a.py": "class A:\n    x = 1\n    def m():\n        pass\n",
  });
  await place.send({ after: "end", move: "a.py:A.m" });
  expect(place.text()).toMatch(/\ndef m\(\):\n {4}pass\n$/);
});

it.each([
  ["a.yml", "web:\n  port: 80\n", "8080", "web:\n  port: 8080\n"],
  ["a.yml", "web:\n  port: 80\n", "  host: a", "web:\n  host: a\n"],
  ["a.toml", "[web]\nport = 80\n", '"a = b"', '[web]\nport = "a = b"\n'],
  ["a.toml", "[web]\nport = 80\n", "host = 1", "[web]\nhost = 1\n"],
])("keeps the key in %s only for a value alone: %j to %j", async (name, before, newText, after) => {
  expect(await edited(name, before, { at: "web.port", newText })).toBe(after);
});

it.each(["...", "// ... checks ...", "// keep existing implementation", "// Rest of the code stays as it was"])(
  "takes %j for a placeholder",
  async (line) => {
    const text = `function f() {\n${[1, 2, 3, 4, 5].map((n) => `  a${n}();\n`).join("")}}\n`;
    expect(await refusal("a.js", text, { at: "f", newText: `function f() {\n  b();\n  ${line}\n}` })).toContain(
      "drops",
    );
  },
);

it("lets a body become a stub", async () => {
  const text = `def f():\n${[1, 2, 3, 4, 5].map((n) => `    a${n}()\n`).join("")}`;
  expect(await edited("a.py", text, { at: "f", newText: "def f():\n    ..." })).toBe("def f():\n    ...\n");
});

it("gives new text no curly quote that merely lines up with an old one", async () => {
  const edit = { oldText: '"say "hi" now"', newText: 't("greeting")' };
  expect(await edited("a.js", 'm = "say “hi” now";\n', edit)).toBe('m = t("greeting");\n');
});

it.each([
  ["a.sh", "N=1; echo $N $NO\n", "N", "T=1; echo $T $NO\n"],
  ["a.js", "N + $N\n", "N", "T + $N\n"],
  ["a.vue", '<a class="b b-c" />\n', "b", '<a class="T b-c" />\n'],
])("knows the words of %s", async (name, before, oldText, after) => {
  expect(await edited(name, before, { oldText, newText: "T", all: true })).toBe(after);
});

it("creates a file whose name has brackets, though they would match another", async () => {
  const place = editing({ "app/i/page.tsx": "old\n" });
  await place.send({ paths: ["app/[id]/page.tsx"], after: "end", newText: "new" });
  expect([place.text(), place.get("app/[id]/page.tsx")]).toEqual(["old\n", "new\n"]);
});

it("spares the files of a glob that starts with !", async () => {
  const place = editing({ "a.ts": "x\n", "a.test.ts": "x\n", "b.ts": "x\n" });
  await place.send({ paths: ["*.ts", "!*.test.ts", "!b.ts"], oldText: "x", newText: "y" });
  expect(["a.ts", "a.test.ts", "b.ts"].map(place.get)).toEqual(["y\n", "x\n", "x\n"]);
});

it("does not put text for a renamed file's old name into the new one", async () => {
  const edits = [
    { paths: ["b.js"], after: "end", move: "a.js" },
    { after: "end", newText: "export * from './b';" },
  ];
  expect(await refusal("a.js", "export const a = 1;\n", edits)).toContain("To make a new a.js, send a second call");
});
