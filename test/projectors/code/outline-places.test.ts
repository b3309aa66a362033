import { expect, it, vi } from "vitest";
import { outline } from "../../../projectors/code/outline/index.ts";
import { compute, fileOf, locateIn, outlineIn, take } from "../../support/code-hooks.ts";
import { tryDeclarations } from "../../support/declaration-trials.ts";
import { Random } from "../../support/naive/random.ts";
import { project, refusalOf } from "../../support/project.ts";

const locate = (path, content, place) => locateIn(fileOf(path, content), place);
const CART =
  "class Cart {\n  /** Adds. */\n  @logged\n  add() {\n  }\n\n  Size() {}\n}\nclass Shelf {\n  add() {}\n}\n";

// biome-ignore format: a file, a place, and its lines
it.each([
  ["a.ts", CART, "Cart.add", [2, 5]],
  ["a.ts", `\uFEFF${CART.replaceAll("\n", "\r\n").trim()}`, "symbol=Shelf", [9, 11]],
  ["a.ts", CART, "Size()", [7, 7]],
  ["a.ts", "function end() {} // Last.\n", "symbol=end", [1, 1]],
  ["a.go", "package p\n\n// A is.\ntype A struct {\n}\nconst (\n\tB = 1\n)\n", "A", [3, 5]],
  ["a.go", "package p\nconst (\n\tB = 1\n)\n", "B", [3, 3]],
  ["a.c", "struct a {\n  int v;\n};\n#define B 1\n\nint c;\n", "a", [1, 3]],
  ["a.c", "#define B 1\n\nint c;\n", "B", [1, 1]],
  ["a.c", "int a;\n/* Only there. */\n#if X\nint b;\n#endif\n", "b", [4, 4]],
  ["a.rs", "struct A;\nimpl A {}\n", "struct A", [1, 1]],
  ["a.rb", "class A\n  private def b\n  end\nend\n", "b", [2, 3]],
  ["a.sh", "export A=1\n", "A", [1, 1]],
  ["tool", "#!/usr/bin/env python3\ndef main():\n    pass\n\n\nmain()\n", "main", [2, 3]],
  ["a.md", "# A\n\n## B\n\ntext\n\n\n## C\n", "B", [3, 5]],
  ["a.ts", "function a() {\n  let x = ;\n}\nfunction b() {\n}\n", "a", [1, 3]],
  ["a.ts", "function a() {\n}\nfunction b() {\n  if (x) {\n}\n", "a", [1, 2]],
  ["a.vue", "<template>\n  <p>{{ a }}</p>\n</template>\n<script setup lang=\"ts\" generic=\"T extends A<B>\">\n// Adds.\nfunction add() {\n}\n</script>\n", "add", [5, 7]],
  ["ci.yml", "jobs:\n  lint:\n    run: |\n      # text\n  # Tests.\n  test:\n    run: x\n    # more: y\n\n  # Ships.\n  ship: {}\n", "jobs.test", [5, 8]],
  ["a.json", '{\n  "a": {\n    "lodash.merge": 1\n  },\n  "merge": 2\n}', "a.lodash.merge", [3, 3]],
  ["a.toml", '# Tools.\n[tool . "ruff"]\nselect = [\n  "]", # [x\n]\ntext = """\n[no]\n"""\n\n[b]\n', "tool.ruff", [1, 8]],
  ["a.toml", "[[a]]\n[[a]]\n[a.b]\nc = 1\n[[a]]\n", "a[1]", [2, 4]],
  ["a.toml", '[a]\nb = 1\n["a.c"]\nd = 1\n', "a", [1, 2]],
  ["a.toml", "[[a]]\n[[a.b]]\n[[a]]\n[a.b.c]\n", "a[0].b[0]", [2, 2]],
  ["a.js", "let z;\n// #region A\nlet a;\n// #endregion\n// B.\nfunction b() {}\n", "b", [5, 6]],
  ["a.js", "let z;\n/* eslint-disable x */\nfunction a() {}\n/* eslint-enable x */\n", "a", [3, 3]],
  ["a.js", "let z;\n// Gives the\n// region.\n// As {a:{b:{}}}\n// eslint-disable-next-line\nfunction a() {}\n", "a", [2, 6]],
  ["a.py", "# fmt: off\nA = 1\n# fmt: on\ndef b(): ...\n", "b", [4, 4]],
  ["a.yml", "a: 1\n# yamllint enable\nb: 1\n", "b", [3, 3]],
  ["a.js", "let z;\n\n/** @param x */\n\nfunction a(x) {\n}\n", "a", [3, 6]],
  ["a.js", "let z;\n\n/** Helpers. */\n\nfunction a() {\n}\n", "a", [5, 6]],
  ["a.php", "<?php\n/** Dates. */\n\nfunction a() {\n}\n/** B. */\n\nfunction b() {\n}\n/** C. */\n\n", "a", [4, 5]],
  ["a.ts", "interface A {\n  b: 1\n  in_use: 2\n}\n", "in_use", [3, 3]],
  ["a.c", "int a;\nLIB_API\nint b(void);\n", "b", [2, 3]],
  ["a.cpp", "int a;\n// Ours.\nQT_BEGIN_NAMESPACE\nclass B {};\n", "B", [4, 4]],
  ["a.h", "class A {\n  int b(M* m) const\n      LOCKS_EXCLUDED(m);\n  int c();\n};\n", "b", [2, 3]],
  ["a.d.ts", 'declare const a: import("b").C<{\n  d: 1;\n}>;\n', "a", [1, 3]],
  ["a.md", "# A\n\n(b)=\n\n<a id=\"b\"></a>\n## B\n\nb\n\n<a name=\"c\"></a>\n\n## C\n", "B", [3, 8]],
  ["a.md", "# A\n<a id=\"a\"></a>\n\n# B\n", "A", [1, 2]],
  ["a.md", "a\n\n(b)=\nB\n---\n", "B", [3, 5]],
  ["a.md", "# A\n\n[a]: b c d\n\n[e]: f\n  'G'\n[^h]: I\nj\n\n    k\n", "A", [1, 3]],
  ["a.md", "# A\n\n```\n\n[a]: b\n```\n", "A", [1, 6]],
  ["a.py", 'A = 1  # One.\n"""The\nleast."""\n\n"""Apart."""\n', "A", [1, 3]],
  ["a.yml", "a:\n  b: |+\n    x\n\n\nc: |\n  y\n\nd: 1\n", "a", [1, 5]],
  ["a.toml", 'a = [\n  [1, 2], # B.\n  { c = "," },\n]\n', "a[1]", [3, 3]],
  ["a.yml", "a:\n  - b\n  - c\n", "a[1]", [3, 3]],
  ["a.json", '{\n"a": [\n1,\n{ "b": 2 }\n]\n}', "a[1]", [4, 4]],
  ["a.js", "it('a\u00a0b  c', () => {});\n", "a\u00a0b  c", [1, 1]],
  ["a.md", "# A  b\n", "# A b", [1, 1]],
  ["a.rs", "struct P {\n  size: u8,\n}\nimpl P {\n  fn size() {}\n}\n", "P::size", [5, 5]],
  ["a.ts", "function f(a: 1): void;\nfunction f(a) {\n}\n", "f#2", [2, 3]],
  ["a.css", "#a {\n}\n/* Wide. */\n.a {\n}\n", ".a", [3, 5]],
])("locates in %s: %j", async (path, content, place, lines) => {
  expect((await locate(path, content, place)).lines).toEqual(lines);
});

// biome-ignore format: a file, the lines that open it, and a declaration `f`
it.each([
  ["a.js", "#!/usr/bin/env node\n", "// Runs.\nfunction f() {}"],
  ["a.py", "#!/usr/bin/env python\n# -*- coding: utf-8 -*-\n", "# Runs.\ndef f(): ..."],
  ["a.py", "# coding=utf-8\n", "@cache\ndef f(): ..."],
  ["a.py", '"""The module."""\n', "def f(): ..."],
  ["a.py", "# Copyright 2020 Example\n#\n# Use it as you like.\n", "def f(): ..."],
  ["a.rb", "# frozen_string_literal: true\n", "# Runs.\ndef f; end"],
  ["a.rs", "//!The crate.\n//!\n", "/// Runs.\nfn f() {}"],
  ["a.c", "/*\n * Released under the MIT License.\n */\n", "/* Runs. */\nint f(void);"],
  ["a.c", "/* a.c -- small things */\n", "int f(void);"],
  ["a.ts", "// SPDX-License-Identifier: MIT\n", "/** Runs. */\nfunction f() {}"],
  ["a.ts", "// Small things.\n", "/** Runs. */\nfunction f() {}"],
  ["a.ts", "/** @fileoverview Small things. */\n", "function f() {}"],
  ["a.ts", '/// <reference types="node" />\n/* eslint-disable */\n', "// eslint-disable-next-line\nfunction f() {}"],
  ["a.ts", "", "/** Checks the license key. */\nfunction f() {}"],
  ["a.php", "<?php\n/* (c) 2020 Example */\n", "function f() {}"],
  ["a.lua", "--[[\nLicence: MIT\n]]\n", "--- Runs.\nfunction f() end"],
  ["a.yml", "# yaml-language-server: $schema=a.json\n", "# Runs.\nf: 1"],
])("leaves the opening lines of %s: %j", async (path, opening, declaration) => {
  expect((await take(fileOf(path, `${opening}${declaration}\n`), "f")).after.text).toBe(opening);
});

// biome-ignore format: a file, a place, and what its refusal says
it.each([
  ["a.ts", CART, "add", /names 2 declarations.*\n"2-5" Cart.add\n"10" Shelf.add$/],
  ["a.ts", CART, "size", /not declared.*\n"7" Size$/],
  ["a.ts", CART, "Cart.add(item)", /not declared.*\n"2-5" Cart.add$/],
  ["a.ts", CART, "zzz", /not declared.*outline/],
  ["a.ts", "function f(a: 1): void;\nfunction f(a) {\n}\n", "f", /\n"1" f\n"2-3" f$/],
  ["a.json", '{\n"a": {\n"lodash.merge": 1\n}\n}', "merge", /not declared.*\n"3" lodash.merge$/],
  ["a.css", ".a {\n}\n", "#a", /not declared/],
  ["a.js", "function a() {} function b() {}\n", "a", /shares a line.*"1"/],
  ["a.js", "function a() {} function b() {}\n", "b", /shares a line/],
  ["a.js", "const a = 1,\n  b = 2;\n", "b", /shares a line/],
  ["a.js", "function a() {} /* Next\n*/\n", "a", /shares a line/],
  ["a.js", "f(); /* Old\n*/ function a() {}\n", "a", /shares a line/],
  ["a.c", "int a, b;\n", "a", /shares a line/],
  ["a.py", "a = b = 1\n", "a", /shares a line/],
  ["a.php", "<?php function a() {}\n", "a", /shares a line/],
  ["a.vue", "<script>function a() {}\n</script>\n", "a", /shares a line/],
  ["a.toml", "[[a]]\n[[a]]\n[b]\n[a.c]\n", "a[1]", /"2" and more tables further down/],
  ["a.yml", "a: [1, 2]\n", "a[1]", /shares a line.*read it/],
  ["a.yml", "- a:\n    b: 2\n", "a", /shares a line/],
  ["a.js", "function a() {\n  if (x) {\n}\n\nfunction b() {\n}\n", "a", /in doubt|did not parse/],
  ["a.js", "function a() {\n  f();\n  }\n  g();\n}\n", "a", /"1-3", but a syntax error/],
  ["a.java", "class A {\n  void a() {\n    if (x) {\n  }\n  void b() {\n  }\n}\n", "a", /in doubt/],
  ["a.py", "def a():\n    f()\n  g()\n", "a", /in doubt/],
  ["a.rb", "def a\n  f\n  end\n  g\nend\n", "a", /in doubt/],
  ["a.json", '{\n"a": {\n"b": 1,\n"c": 2\n}\n', "a", /in doubt/],
])("refuses in %s: %j", async (path, content, place, message) => {
  expect(await refusalOf(locate(path, content, place))).toMatch(message);
});

// biome-ignore format: a place, the code of its refusal, and the lines that it offers
it.each([
  ["add", "ambiguous", [[2, 5], [10, 10]]],
  ["size", "near", [[7, 7]]],
  ["Cart.add(item)", "absent", [[2, 5]]],
  ["zzz", "absent", undefined],
  ["# Shelf", "absent", [[9, 11]]],
  ["left", "ambiguous", [[12, 12]]],
  ["Left", "near", []],
])("says why %s is refused, and what it offers", async (place, code, offers) => {
  const refusal = await locate("a.ts", `${CART}let left, right;\n`, place).catch((error) => error);
  expect([refusal.code, refusal.facts.offers]).toEqual([code, offers]);
});

it("keeps the definitions in a section that the rest of the document refers to", async () => {
  const text = "# A\n\n[Guide]\n\n# B\n\n[guide]: a\n[own]: b\n\n[own]\n";
  expect((await take(fileOf("a.md", text), "B")).after.text).toBe("# A\n\n[Guide]\n\n\n[guide]: a\n");
});

// biome-ignore format: a file, and the line, comments and decorators of its last declaration
it.each([
  ["a.py", '# A.\n@a.b(\n  # No.\n)\n# B.\n@c\ndef f(x=d.e): ...\n', 7, [[1, 1], [5, 5]], ["@a.b", "@c"]],
  ["a.py", '# A.\nA = 1\n"""B."""\n', 2, [[1, 1], [3, 3]], []],
  ["a.ts", "class A {\n  /** A.\n   */\n  @b() c(@d e) {}\n}", 4, [[2, 3]], ["@b"]],
  ["a.rs", "#[derive(A)]\n/// B.\n#[c]\nstruct D;", 4, [[2, 2]], ["#[derive]", "#[c]"]],
  ["a.java", "class A {\n  @B @C(1)\n  public void d(@E int f) {}\n}", 3, [], ["@B", "@C"]],
  ["a.cs", "class A {\n  [B, C(1)]\n  void D([E] int f) {}\n}", 3, [], ["B", "C"]],
  ["a.php", "<?php\n#[A(1)]\nfunction b() {}", 3, [], ["A"]],
  ["a.rb", "sig { void }\ndef a; end", 2, [], ["sig"]],
  ["a.c", "int z;\n/* A. */\nLIB_API\nint b(void);", 4, [[2, 2]], ["LIB_API"]],
])("tells what stands around a declaration in %s: %j", async (path, content, ...facts) => {
  const { line, comments, decorators } = (await outlineIn(fileOf(path, content))).entries.at(-1);
  expect([line, comments, decorators.map(({ name }) => name)]).toEqual(facts);
});

it("parses a file once for all the places of a call, and gives them one mend", async () => {
  const plugin = outline();
  const counted = vi.fn(compute);
  const file = fileOf("a.json", '{\n"a": 1,\n"b": 2\n}');
  const [a, b] = await Promise.all(
    ["a", "b"].map((place) => plugin.locate(place, file, { bounds: plugin.bounds, compute: counted })),
  );
  expect(counted).toHaveBeenCalledTimes(1);
  expect([a.lines, b.lines, a.mend]).toEqual([[2, 2], [3, 3], b.mend]);
});

it("declines the end, and a language that it does not know", async () => {
  expect(await locate("a.ts", "function end() {}\n", "end")).toBeUndefined();
  expect(await locate("a.txt", "a\n", "a")).toBeUndefined();
});

// biome-ignore format: a file, a member, the line that it moves above if any, and the result
it.each([
  ["a.json", '{\n"a": 1,\n"b": 2\n}', "b", 0, '{\n"a": 1\n}'],
  ["a.json", '{\r\n"a": 1, // A.\r\n"b": [2]\r\n}', "b", 2, '{\r\n"b": [2],\r\n"a": 1 // A.\r\n}'],
  ["a.json", '{\n"a": 1\n, "b": 2\n}', "a", 0, '{\n  "b": 2\n}'],
  ["a.jsonc", '{\n"a": 1,\n"b": 2,\n}', "b", 0, '{\n"a": 1,\n}'],
  ["a.js", "x = {\na() {},\nb() {} // B.\n};", "b", 2, "x = {\nb() {}, // B.\na() {},\n};"],
  ["a.rs", "enum E {\nA,\nB\n}", "A", 4, "enum E {\nB,\nA,\n}"],
  ["a.java", "enum E {\nA,\nB;\nint m() {}\n}", "A", 4, "enum E {\nB,\nA;\nint m() {}\n}"],
  ["a.java", "enum E {\nA,\nB;\nint m() {}\n}", "B", 0, "enum E {\nA;\nint m() {}\n}"],
])("mends the separators of %s: %j", async (path, content, name, before, result) => {
  expect(String((await take(fileOf(path, content), name, before)).after)).toBe(result);
});

it("serves edit, in a script known by its first line and in a manifest", async () => {
  const { call, get } = project({
    tool: "#!/bin/sh\na() { :; }\nb() { :; }\n",
    "a.json": '{\n  "a": 1,\n  "b": 2\n}\n',
  });
  for (const path of ["tool", "a.json"]) await call("edit", { path, edits: [{ at: "b", newText: "" }] });
  expect([get("tool"), get("a.json")]).toEqual(["#!/bin/sh\na() { :; }\n", '{\n  "a": 1\n}\n']);
});

const members = (row) => Array.from({ length: 9 }, (_, index) => row(index)).join(",\n");

// biome-ignore format: a file for each language
const SOURCES = {
  "a.ts": `// Copyright 2020\nexport const a = 1;\n/** B. */\n@x\nclass B {\n  c = 1; d = 2;\n  @y\n  e() {\n  }\n  f = () => {};\n}\nconst g = {\n${members((n) => `  k${n}: ${n}`)}\n};\n`,
  "a.py": "A = 1\n\n@x\nclass B:\n    c = 1\n    # D.\n    def d(self):\n        pass\n        # More.\n\n# E.\ndef e():\n    def f(): ...\n",
  "a.go": "package p\n\nvar a, b int\n// C.\ntype C struct {\n\td int\n\te int // E.\n}\n\nfunc (c C) F() {\n}\n",
  "a.rs": "//! M.\n#[derive(X)]\nenum A {\n    B,\n    /// C.\n    C(u8)\n}\nstruct D {\n    e: u8,\n    f: u8\n}\nfn g() {}\n",
  "a.java": "enum A {\n  B,\n  C(1),\n  D;\n  /** E. */\n  int e() {\n  }\n  int f;\n}\n",
  "a.cpp": "#define A 1\n/* B. */\n#ifdef X\nint b();\n#endif\ntemplate <class T>\nclass C {\n  int d;\n  void e() {}\n};\n",
  "a.cs": "enum A {\n  B,\n  C\n}\nclass D {\n  [X]\n  int E { get; } = 1;\n  void F() {}\n}\n",
  "a.rb": "A = <<~X\n  a\nX\nclass B\n  # C.\n  def c; end\n  def d\n  end\nend\n",
  "a.php": "<?php\nclass A {\n  const B = 1;\n  /** C. */\n  function c() {}\n}\nfunction d() {}\n",
  "a.sh": "#!/bin/sh\nA=1\nb() {\n  cat <<X\n}\nX\n}\nc() { :; }\n",
  "a.lua": "local M = {\n  a = function() end,\n  b = function() end\n}\n-- C.\nfunction M.c()\nend\n",
  "a.css": "a {\n}\n@media print {\n  .b {\n  }\n  .c { top: 0 }\n}\n",
  "a.md": "# A\n\n## B\n\nb\n\n## C\n\n# D\n",
  "a.json": `{\n"a": [\n{\n"b": 1\n},\n{\n"c": 1\n}\n],\n"d": {\n${members((n) => `"k${n}": ${n}`)}\n}\n}\n`,
  "a.yml": "a: |\n  text\nb:\n  - c: 1\n    d: 2\n  - e: 1\n  # More.\nf:\n",
  "a.toml": "[a]\nb = 1\nc = [\n1]\n\n# D.\n[[d]]\ne = 1\n[[d]]\ne = 2\n",
};

const NAMESAKES = {
  "b.rs": "struct P {\n  a: u8,\n}\nimpl P {\n  fn a() {}\n}\nimpl P {\n  fn b() {}\n}\nfn end() {}\nfn L2() {}\n",
  "b.yml": "a:\n  b: 1\n---\na:\n  b: 2\n12: 3\n' ': 4\nsymbol=a: 5\n",
  "b.md": "# 1. A  b\n\n## `C` at 9:15\n\n## D\n\n## D\n\n# E.D\n",
};

it.each(Object.entries({ ...SOURCES, ...NAMESAKES }))("finds each entry of %s by its place", async (path, content) => {
  const file = fileOf(path, content);
  const { entries } = await outlineIn(file);
  for (const [index, { place, lines, parent }] of entries.entries()) {
    const found = await locateIn(file, place).then(
      ({ named }) => [named.lines],
      ({ facts, message }) => (/shares a line/.test(message) ? [lines] : facts.offers),
    );
    expect(found, place).toEqual([lines]);
    const holds = (outer, at) => at < index && outer.lines[0] <= lines[0] && lines[1] <= outer.lines[1];
    if (parent === undefined) expect(entries.filter(holds).filter((outer) => outer.lines[1] > lines[1])).toEqual([]);
    else expect(holds(entries[parent], parent), place).toBe(true);
  }
});

it.each(Object.entries(SOURCES))(
  "deletes, replaces and moves each declaration of %s, and harms no other",
  async (path, content) => {
    const trials = await tryDeclarations(path, content, Infinity, new Random(1));
    expect(trials.filter(({ outcome }) => outcome === "breach")).toEqual([]);
    expect(trials.filter(({ outcome }) => outcome === "clean").length).toBeGreaterThan(4);
  },
);
