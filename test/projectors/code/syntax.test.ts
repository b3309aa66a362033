import * as fc from "fast-check";
import { expect, it, vi } from "vitest";
import { syntax } from "../../../projectors/code/syntax/index.ts";
import { newJsonFault } from "../../../projectors/code/syntax/json.ts";
import { folder, project, refusalOf, startPi, tagIn } from "../../support/project.ts";

// The first parse starts a thread, which a busy machine can delay past the default deadline.
const patient = (options = {}) => ({ plugins: [syntax({ bounds: { timeoutMs: 60_000 }, ...options })] });
const noteIn = (text) => /New syntax error at line (.*)\.$/m.exec(text)?.[1];

/** The note for putting `lines` in place of line `start`. */
async function noteOn(path, content, start, lines) {
  const { quick } = project({ [path]: content }, patient());
  const expectedStartLine = content.split(/\r?\n/)[start - 1];
  return noteIn(await quick(path, { start, expectedStartLine, lines }));
}

const block = (head, test = "if (a) {") => `${head}\n  ${test}\n    f();\n  }\n  g();\n}\n`;
const SCRIPT = block("function m() {");

it.each([
  ["a.ts", block("function m(a: number) {")],
  ["a.tsx", block("function m(a = <b />) {")],
  ["a.js", SCRIPT.replaceAll("\n", "\r\n")],
  ["a.go", block("package p; func m() {", "if a {")],
  ["a.rs", block("fn m() {", "if a {")],
  ["a.java", block("void m() {")],
  ["a.c", block("API void m(local int *a b) {")],
  ["a.cpp", block("void A::m() {")],
  ["a.cs", block("void M() {")],
  ["a.php", block("<?php function m() {")],
  ["flow.js", block("function m(a: ?number) { // @flow")],
])("finds the brace that was dropped or doubled in %s", async (path, content) => {
  expect(await noteOn(path, content, 4, [])).toBe('2: unclosed "{"');
  expect(await noteOn(path, content, 4, ["  }", "  }"])).toBe('5: extra "}"');
  expect(await noteOn(path, content, 3, ['    f("}"); // {{'])).toBeUndefined();
});

const RUBY = "class A\n  def m\n    f\n  end\n\n  def n\n  end\nend\n";
const SHELL = "#!/usr/bin/env bash\nif a; then\n  f\nfi\ng\n";
const PYTHON = "def m():\n    if a:\n        # Why.\n        f()\n    g()\n";
const JSON_TEXT = '{\n  "a": 1,\n  "b": [2]\n}\n';

it.each([
  ["a.rb", RUBY, 4, [], /^[24]: /],
  ["a.sh", "if z; then\n  if a; then\n    g\n  fi\n\n  h\n  k\nfi\n", 4, [], '2: this block has no "fi"'],
  ["a.rb", RUBY, 4, ["  end", "  end"], '5: extra "end"'],
  ["script", SHELL, 4, [], /^\d: .*"fi"|parse/],
  ["a.sh", SHELL, 4, ["fi", "fi"], '5: extra "fi"'],
  ["a.py", PYTHON, 4, [], "2: no indented block follows"],
  ["a.py", PYTHON, 4, ["        f()", "          h()"], "5: indentation does not match its block"],
  ["a.py", PYTHON, 4, ["        f(1,"], '4: unclosed "("'],
  ["a.py", PYTHON, 2, ["    if a"], /^2: /],
  ["a.js", SCRIPT, 3, ["    let x = ;"], /^3: /],
  ["a.js", SCRIPT, 3, ['    f("a);'], /^3: /],
  ["a.js", SCRIPT, 3, ["    let x = a && ;"], /^3: /],
  ["a.c", block("void m() {"), 3, ["    int x = 1", "    f();"], /^3: /],
  ["a.json", JSON_TEXT, 2, ['  "a": 1'], '2: missing ","'],
  ["a.json", JSON_TEXT, 3, [], "2: trailing comma"],
  ["a.json", JSON_TEXT, 4, [], '3: missing "}"'],
  ["a.json", JSON_TEXT, 4, ["}", "}"], '5: unexpected "}"'],
  ["a.json", JSON_TEXT, 2, ["  // Why."], '2: unexpected "/"'],
  ["tsconfig.json", JSON_TEXT, 2, ['  "a": 1 // Why.'], '2: missing ","'],
  ["a.jsonl", "1\n{\n[]\n", 3, ["[]", "[1"], '4: missing "]"'],
])("notes a slip in %s (%#)", async (path, content, start, lines, note) => {
  expect(await noteOn(path, content, start, lines)).toMatch(note);
});

const BROKEN = `let x = ;\n\n\n${SCRIPT}`;

it.each([
  ["an old error that moves", "a.js", BROKEN, 1, ["// Why.", "let x = ;"]],
  ["an old error elsewhere", "a.js", BROKEN, 6, ["    h();"]],
  ["a repair", "a.js", SCRIPT.replace("  }\n", ""), 3, ["    f();", "  }"]],
  [
    "a new method after a lost brace",
    "a.java",
    "class A {\n  void m() {\n\n\n  void n() {}\n",
    5,
    ["  void o() {", "  }"],
  ],
  ["one of two JSON errors repaired", "a.json", "[\n1\n2,\n3\n4]\n", 2, ["1,"]],
  ["a comment in tsconfig", "tsconfig.base.json", JSON_TEXT, 3, ["  /* Why. */", '  "b": 1, // So.']],
  ["a comment where there was one", "a.json", `// Why.\n${JSON_TEXT}`, 3, ["  // So."]],
  ["a new record", "a.jsonl", "1\n{\n[]\n", 3, ["[]", '{"a":1}']],
  ["a macro", "a.c", block("void m() {"), 3, ["    list_for_each(a, b) {", "    }"]],
  ["two heads for one block", "a.c", block("void m() {"), 2, ["#if A", "  if (a) {", "#else", "  if (b) {", "#endif"]],
  ["a type that the grammar lacks", "a.ts", "f();\n", 1, ['let a: import("b").C<D>[];']],
  ["a shell pattern", "a.sh", SHELL, 3, ["  case a in b) f ;; esac"]],
  ["continued Python", "a.py", PYTHON, 4, ["        f(); h(1,", "  2); k()", "  # Odd.", "    else: pass"]],
  ["another language", "a.md", SCRIPT, 4, []],
])("is quiet about %s", async (_, path, content, start, lines) => {
  expect(await noteOn(path, content, start, lines)).toBeUndefined();
});

const inFunction = (line) => `void m() {\n  ${line}\n}`;

// biome-ignore-start lint/suspicious/noTemplateCurlyInString: shell
// biome-ignore format: a file's name, then code that is valid in it
const VALID = Object.entries({
  "a.jsx": ["const a = <p>R&D</p>;", 'const a = <a href="/?a=1&b=2" />;', "const a = (\n  <p>\n    Salt & pepper\n  </p>\n);"],
  "a.tsx": ["const a = <p>{b} & {c}</p>;", "const a = styled.div<{\n  on: boolean;\n}>`\n  color: red;\n`;"],
  "a.ts": ["const a = await db.query<User[]>`select 1`;", "export { a } from './a.json' with { type: 'json' };"],
  "a.sh": ["echo ${s:$i:1}", "echo $((10#$n))", "exec 3<>log", "time { a; }", "for i do a; done", "[ ! -f x -a \\( -d y \\) ]"],
  "a.c": ['printf("%" PRIu64 "\\n", a);', "n = va_arg(ap, unsigned long);", "p = container_of(a, struct b, c);",
    "list_for_each_entry(p, h, l)\n    f(p);", "double complex z = 1;"].map(inFunction),
  "a.cpp": [...["p = new int*[n];", "(a->*b)(1);", "f(typeid(int));"].map(inFunction), "template class V<int>;", "class A {\npublic slots:\n  void f();\n};"],
  "a.py": ["print(f'{t:=^40}')"],
  "a.java": [inFunction("switch (a) { case Outer.Point(var x) -> f(); }")],
}).flatMap(([path, samples]) => samples.map((code) => [path, code]));
// biome-ignore-end lint/suspicious/noTemplateCurlyInString: shell

it.each(VALID)("is quiet about what the grammar of %s lacks: %j", async (path, code) => {
  expect(await noteOn(path, /py|sh/.test(path) ? "# Old.\n" : "// Old.\n", 1, code.split("\n"))).toBeUndefined();
});

it("notes a new error beside an old one", async () => {
  expect(await noteOn("a.js", BROKEN, 6, ["    let y = ;"])).toMatch(/^6: /);
  expect(await noteOn("a.ts", "const a = ;\nconst b = 1;\n", 2, ["const b = ;"])).toMatch(/^2: /);
  expect(await noteOn("a.py", "def a(:\n    pass\n\ndef b():\n    return 1\n", 5, ["    return 1 +* /"])).toMatch(
    /^5: /,
  );
  expect(await noteOn("a.js", BROKEN, 7, [])).toBe('5: unclosed "{"');
});

it("agrees with JSON.parse", () => {
  const pieces = [
    "{",
    "}",
    "[",
    "]",
    ",",
    ":",
    '"a"',
    '"\\x"',
    '"',
    "1",
    "-",
    "01",
    "1e3",
    "null",
    " ",
    "\t",
    '{"a":1}',
  ];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((parts) => parts.join(""));
  const line = { first: 1, last: 1 };
  const agrees = (text) => {
    const fault = newJsonFault("a.json", "0", text, [{ before: line, after: line }]);
    if (fault) expect(() => JSON.parse(text)).toThrow();
    else if (text.trim()) JSON.parse(text);
  };
  fc.assert(fc.property(fc.oneof(texts, fc.json()), agrees), { seed: 1, numRuns: 3000 });
});

it("writes the edit and notes it, whichever editor asked", async () => {
  const { edit, tag, target, get } = project({ "a.js": SCRIPT, "b.js": SCRIPT }, patient());
  const results = await Promise.all([
    edit("a.js", await tag("a.js"), [{ at: "4", newText: "" }]),
    target("b.js", { type: "delete", target: "  }\n" }),
  ]);
  expect(results.map(noteIn)).toEqual(['2: unclosed "{"', '2: unclosed "{"']);
  expect([get("a.js"), get("b.js")]).toEqual(Array(2).fill(SCRIPT.replace("  }\n", "")));
});

it("refuses when told to block, but never an undo", async () => {
  const { target, get, engine } = project({ "a.js": BROKEN }, patient({ block: true }));
  await target("a.js", { type: "replace", target: "= ;", replacement: "= 1;" });
  expect(await refusalOf(target("a.js", { type: "delete", target: "  }\n" }))).toContain('line 5: unclosed "{"');
  expect(get("a.js")).toBe(BROKEN.replace("= ;", "= 1;"));
  await engine.undo();
  expect(get("a.js")).toBe(BROKEN);
});

/** A guard whose own clock jumps to just before its deadline. Core's clock is the real one. */
const nearlyLate = (guard) => ({
  ...guard,
  check(write, context) {
    vi.useFakeTimers({ toFake: ["setTimeout"] });
    const verdict = guard.check(write, context);
    vi.advanceTimersByTime(context.bounds.timeoutMs - 1).useRealTimers();
    return verdict;
  },
});

it.each([
  ["it took too long", () => nearlyLate(syntax({ block: true, bounds: { timeoutMs: 60_000 } }))],
  ["the file is over 10 characters", () => syntax({ block: true, bounds: { characters: 10 } })],
])("says that it gave up as %s, and does not block", async (reason, guard) => {
  const { target, get } = project({ "a.cpp": SCRIPT }, { plugins: [guard()] });
  const result = await target("a.cpp", { type: "delete", target: "  }\n" });
  expect(noteIn(result)).toBeUndefined();
  expect(result).toContain(`Syntax not checked: ${reason}.`);
  expect(get("a.cpp")).not.toContain("  }\n");
});

it("works in Pi, from outline to note", async () => {
  const pi = await startPi(folder({ "a.ts": SCRIPT }).cwd);
  expect((await pi.call("read", { path: "a.ts", selector: "outline" })).text).toContain("1-6 m()");
  const tag = tagIn((await pi.call("read", { path: "a.ts", selector: "symbol=m" })).text);
  const result = await pi.call("edit", { path: "a.ts", tag, edits: [{ at: "4", newText: "" }] });
  expect([result.isError, noteIn(result.text)]).toEqual([false, '2: unclosed "{"']);
});
