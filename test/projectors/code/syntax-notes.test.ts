// The guard by itself, with its parsers in this process.
import { expect, it } from "vitest";
import { excerptsOf } from "../../../projectors/code/syntax/excerpt.ts";
import { syntax } from "../../../projectors/code/syntax/index.ts";
import { compute, fileOf, locateIn, noteOn } from "../../support/code-hooks.ts";
import { CURRENT_SYNTAX } from "../../support/current-syntax.ts";

const splice = (file, startLine, deleteCount, newLines) => file.document.splice([{ startLine, deleteCount, newLines }]);

function noteFor(path, content, ...where) {
  const file = fileOf(path, content);
  return noteOn(file, splice(file, ...where));
}

it.each(Object.entries(CURRENT_SYNTAX))("is quiet about current syntax in %s", async (path, snippets) => {
  for (const code of snippets) expect(await noteFor(path, "", 1, 0, code.split("\n")), code).toBeUndefined();
});

it("still checks and names the code beside syntax that a grammar lacks", async () => {
  const lines = ["interface A {", "  abstract: keyof readonly B[];", "  c: 1;", "}"];
  expect(await noteFor("a.ts", "", 1, 0, [...lines, "let d = ;"])).toMatch(/line 5/);
  expect((await locateIn(fileOf("a.ts", lines.join("\n")), "A.abstract")).lines).toEqual([2, 2]);
});

it("is quiet wherever a character outside the BMP falls in a long file", async () => {
  const line = `const A: [char; 1100] = [${"'😀',".repeat(1100)}];`;
  expect(await noteFor("a.rs", "", 1, 0, [line])).toBeUndefined();
});

const YAML = "a: &x\n  b: 1\n  c: 2\nd: *x\n";

// biome-ignore format: a file, a splice, and its note
it.each([
  ["a.yml", YAML, [3, 1, [" c: 2"]], /line 3: all mapping items must start at the same column/],
  ["a.yml", YAML, [3, 1, ["  b: 2"]], /line 3: repeated key "b"/],
  ["a.yml", YAML, [1, 3, []], /line 1: no anchor for \*x/],
  ["a.yml", 'a: "{{ b }}"\nc: 1\n', [2, 1, ["c: d: e"]], /line 2/],
  ["a.toml", "[a]\nb = 1\n", [2, 1, ["b = one"]], /line 2: invalid/],
  ["a.toml", "[a]\nb = 1\n", [3, 0, ["[a]"]], /line 3: .*redefine/],
  ["a.css", "a {\n  top: 0;\n}\nb {\n}\n", [3, 1, []], /line 1: unclosed "\{"/],
  ["a.go", "package p\nconst (\n\tA = 1\n)\n", [5, 0, ["\tB = 2"]], /line 5: a statement outside/],
  ["a.lua", "function a()\n  b()\nend\n", [3, 1, []], /syntax error/],
  ["a.vue", "<p>{</p>\n<script>\nlet a = 1;\n</script>\n", [3, 1, ["let a = ;"]], /line 3/],
])("notes a slip in %s (%#)", async (path, content, where, note) => {
  expect(await noteFor(path, content, ...where)).toMatch(note);
});

it("is quiet about an old error in YAML or TOML", async () => {
  expect(await noteFor("a.yml", "a: b: c\nd: 1\n", 1, 0, ["z: 1"])).toBeUndefined();
  expect(await noteFor("a.toml", "a = \nd = 1\n", 2, 1, ["d = 2"])).toBeUndefined();
});

const CONFLICT = `a\n${"<".repeat(7)} ours\nb\n${"=".repeat(7)}\nc\n${">".repeat(7)} theirs\n`;

it("notes a conflict marker that is left unpaired, in any text", async () => {
  expect(await noteFor("a.txt", CONFLICT, 2, 3, [])).toMatch(/line 3: a conflict marker/);
  expect(await noteFor("a.txt", CONFLICT, 4, 3, [])).toMatch(/line 2: a conflict marker/);
  const file = fileOf("a.md", CONFLICT);
  const ends = [2, 6].map((startLine) => ({ startLine, deleteCount: 1, newLines: [] }));
  expect(await noteOn(file, file.document.splice(ends))).toMatch(/line 3: a conflict marker/);

  expect(await noteFor("a.js", CONFLICT + CONFLICT, 2, 5, ["b"])).toBeUndefined();
  expect(await noteFor("a.txt", CONFLICT, 3, 1, ["d"])).toBeUndefined();
  expect(await noteFor("a.rst", "Heading\n", 2, 0, ["=".repeat(7)])).toBeUndefined();
  expect(await noteFor("a.txt", `${">".repeat(7)} old\n`, 1, 0, ["a"])).toBeUndefined();
});

it("only notes a file that Pi's write has made, even when it blocks", async () => {
  const guard = syntax({ block: true });
  const file = fileOf("a.json", "");
  const context = { bounds: { ...guard.bounds, timeoutMs: 60_000 }, signal: new AbortController().signal, compute };
  const check = (origin) => guard.check({ origin, file, change: splice(file, 1, 0, ["[1,]"]) }, context);
  expect(await check("write")).toMatchObject({ note: "New syntax error at line 1: trailing comma." });
  expect(await check("edit")).toHaveProperty("veto");
});

it.each([
  ["", 5],
  ["  ", 25],
])("finds in an excerpt every slip that the whole file has (%#)", async (indent, floor) => {
  const method = (n) =>
    `  m${n}() {\n    if (a) {\n      f(\`\n${indent}b = 1;\n${indent}c = 1;\n\`);\n    }\n    /*\n\n    g();\n    */\n  }\n`;
  const methods = Array.from({ length: 20 }, (_, n) => method(n)).join("");
  const file = fileOf("a.ts", `${"const z = 1;\n".repeat(20)}class A {\n${methods}}\n${"f();\n".repeat(20)}`);
  let [short, slips] = [0, 0];
  for (const line of [1, 20, 21, 22, ...Array.from({ length: 12 }, (_, n) => 130 + n), 261, 262, 263, 282]) {
    for (const newLines of [[], ["}"], ["`"], ["let x = ;"], ["/* */"]]) {
      const change = splice(file, line, 1, newLines);
      const whole = { grammar: "typescript", texts: [change.after.text] };
      const parses = await compute(new URL("../../../projectors/code/syntax/parses.ts", import.meta.url), whole);
      expect(Boolean(await noteOn(file, change)), `${line} ${newLines}`).toBe(!parses);
      short += Number(excerptsOf("typescript", change) !== undefined);
      slips += Number(!parses);
    }
  }
  expect(Math.min(short, slips)).toBeGreaterThan(floor);
});
