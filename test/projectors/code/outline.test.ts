import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, it } from "vitest";
import { outline } from "../../../projectors/code/outline/index.ts";
import projectText from "../../../projectors/code/outline/project.ts";
import { url } from "../../../projectors/url/index.ts";
import { project, readCallsIn, refusalOf, tagIn } from "../../support/project.ts";
import { localNetwork, reply, serve } from "../../support/server.ts";

const rowsOf = (text) => text.split("\n").filter((line) => !line.startsWith("["));
const numbersIn = (text) => [...text.matchAll(/^(\d+):/gm)].map((match) => Number(match[1]));
const source = (...lines) => `${lines.join("\n")}\n`;

const CART = source(
  "// Unrelated.",
  "",
  "/** A cart. */",
  "@injectable()",
  "export class Cart {",
  "  /** Adds one. */",
  "  @logged",
  "  add(item: string): void {",
  "    const local = 1; // Not about the next line.",
  "  }",
  "  clear = () => {};",
  "}",
  "class Shelf {",
  "  add() {}",
  "}",
);

// biome-ignore format: a sample, its outline, then selectors with the lines that they give
const SAMPLES = {
  "a.ts": [
    ["export function f(a: string): void;", "export function f(a: unknown) {}", "export const g = async <T>(a: T) => {", "};",
      "namespace N.M {", "  export interface I { m(): void }", "}", "type T = 1;", "export default { run() {} };"],
    ["1 f()", "2 f()", "3-4 g()", "5-7 namespace N.M", " 6 interface I", "  6 m()", "8 type T", "9 export default", " 9 run()"],
    { f: [1, 2], "g()": [3, 4], "N.M.I": [6], "interface I": [6] },
  ],
  "a.tsx": [
    ["export const Row = () => {", "  const pick = useCallback(() => {", "  }, []);", "  return <li>{1}</li>;", "};"],
    ["1-5 Row()", " 2-3 pick()"],
    { "Row.pick": [2, 3] },
  ],
  "a.test.js": [
    ["const fs = require('fs');", "Cart.prototype.add = function () {};", "exports.max = () => 1;", "describe('cart', () => {",
      "  it.each([1])('adds 1.5 at 10:30 sharp', () => {", "  });", "});", "app.get('/cart', (request) => {});"],
    ["2 Cart.add()", "3 max()", "4-7 describe cart", " 5-6 it adds 1.5 at 10:30 sharp", "8 app.get /cart"],
    { "Cart#add": [2], "cart.adds 1.5 at 10:30 sharp": [5, 6] },
  ],
  "a.py": [
    ["LIMIT = 1", "class Größe:", "    # Cached.", "    @property", "    @cache(", "        1)", "    async def wert(self):", "        x = '😀'", "", "def f(): ..."],
    ["1 var LIMIT", "2-8 class Größe", " 3-8 wert()", "10 f()"],
    { "Größe.wert": [3, 4, 5, 6, 7, 8] },
  ],
  "a.go": [
    ["package p", "// Set holds.", "type Set[T any] struct{}", "// Add adds.", "func (s *Set[T]) Add(v T) {", "}", "const (", "\tA = 1", ")"],
    ["2-3 type Set", "4-6 Set.Add()", "8 const A"],
    { Set: [2, 3], "(*Set).Add": [4, 5, 6], Add: [4, 5, 6] },
  ],
  "a.rs": [
    ["//! The module.", "/// A cart.", "#[derive(Debug)]", "struct Cart<T>(T);", "impl<T> fmt::Display for Cart<T> {", "    /// Shows.", "    fn fmt(&self) {}", "}", "mod tests {}"],
    ["2-4 struct Cart", "5-8 impl fmt::Display for Cart", " 6-7 fmt()", "9 mod tests"],
    { "Cart::fmt": [6, 7], Cart: [2, 3, 4, 5, 6, 7, 8] },
  ],
  "A.java": [
    ["class A {", "  A() {}", "  /** One. */", "  @Override", "  void m(int a) {}", "  int size;", "  void m() {}", "  record R(int x) {}", "}"],
    ["1-9 class A", " 2 A()", " 3-5 m()", " 6 size", " 7 m()", " 8 record R"],
    { "A.m(int)": [3, 4, 5, 7], "A.A": [2] },
  ],
  "a.c": [
    ["#define MAX(a) (a)", "typedef struct node { int v; } node;", "/* Finds. */", "static char *", "find(int (*f)(void))", "{", "#if A", "  if (a) {", "#else", "  if (b) {", "#endif", "  }", "}", "int (*hook)(int);"],
    ["1 macro MAX", "2 type node", " 2 v", "3-13 find()", "14 var hook"],
    { hook: [14] },
  ],
  "a.hpp": [
    ["namespace shop {", "class SHOP_API Cart {", "  Q_OBJECT", "  ~Cart();", "};", "template <class T>", "T &Box<T>::get() {}", "bool operator==(A a, A b);", "}", "TEST(Cart, Adds) {}"],
    ["1-9 namespace shop", " 2-5 class Cart", "  4 ~Cart()", " 6-7 Box::get()", " 8 operator==()", "10 TEST Cart.Adds"],
    { "shop::Box::get": [6, 7], "Cart::~Cart": [4], "operator==": [8] },
  ],
  "a.cs": [
    ["namespace Shop.Core;", "/// <summary/>", "[Serializable]", "class Cart {", "  public Cart() {}", "  public int Size { get; }", "}"],
    ["1-7 namespace Shop.Core", " 2-7 class Cart", "  5 Cart()", "  6 property Size"],
    { Cart: [2, 3, 4, 5, 6, 7], "Shop.Core.Cart.Size": [6] },
  ],
  "a.rb": [
    ["module Shop", "  # Builds.", "  def self.build; end", "  class Cart", "    def empty?", "    end", "  end", "end", "RSpec.describe Cart do", "  it 'adds' do", "  end", "end"],
    ["1-8 module Shop", " 2-3 build()", " 4-7 class Cart", "  5-6 empty?()", "9-12 describe Cart", " 10-11 it adds"],
    { "Shop::Cart#empty?": [5, 6] },
  ],
  "a.php": [
    ["<?php", "namespace App\\Shop;", "class Cart {", "  /** Adds. */", "  #[Pure]", "  public function add() {}", "}"],
    ["2-7 namespace App\\Shop", " 3-7 class Cart", "  4-6 add()"],
    { "\\App\\Shop\\Cart::add": [4, 5, 6] },
  ],
  "A.SH": [
    ["#!/bin/sh", "usage() {", "  x=1", "}", "# Runs.", "function run-all { :; }"],
    ["2-4 usage()", "5-6 run-all()"],
    { "run-all": [5, 6] },
  ],
  "b.js": [
    ["export default defineConfig({", "  server: {", "    port: 1,", "  },", "  list: [", "    { a: 1 },", "  ],", "  name,", "  b: 2,", "});",
      "Object.defineProperties(Cart.prototype, {", "  size: {", "    value: 1,", "  },", "});", "Object.defineProperty(Cart, 'max', { value: 1 });", "const small = {", "  c: 1,", "};"],
    ["1-10 export default", " 2-4 server", "  3 port", " 5-7 list", " 8 name", " 9 b", "12-14 property Cart.size", "16 property Cart.max", "17-19 const small"],
    { "server.port": [3], size: [12, 13, 14] },
  ],
  "a.json": [
    ["{", '  "a": [', "    1,", "    {", '      "name": "b"', "    }", "  ],", '  "c:d": {}', "}"],
    ["2-7 a [2 items: name]", " 4-6 1 b", "  5 name", "8 c:d"],
    { "a[0]": [3], "$.a[1]": [4, 5, 6], "a.1.name": [5], "c:d": [8] },
  ],
  "a.yaml": [
    ["on: push", "jobs:", "  # Tests.", "  test:", "    steps:", "      - uses: a@v1", "        with: { b: 1 }"],
    ["1 on", "2-7 jobs", " 3-7 test", "  5-7 steps", "   6-7 0 a@v1", "    6 uses", "    7 with", "     7 b"],
    { "jobs.test": [3, 4, 5, 6, 7] },
  ],
  "a.toml": [
    ["a = 1", "[tool.b]", "c = 1", "[tool.b.d]", "[[bin]]", 'name = "e"'],
    ["1 a", "2-4 tool.b", " 3 c", " 4 d", "5-6 bin.0 e", " 6 name"],
    { "tool.b.d": [4], "bin[0]": [5, 6] },
  ],
  "a.css": [
    ["h1,", "h2 {", "}", "@media (width > 1px) {", "  .a:hover { top: 0 }", "}", "@keyframes b { to { top: 0 } }"],
    ["1-3 h1, h2", "4-6 @media (width > 1px)", " 5 .a:hover", "7 @keyframes b"],
    { "h1, h2": [1, 2, 3], ".a:hover": [5] },
  ],
  "a.lua": [
    ["local a = require('a')", "local M = {}", "--- Adds.", "function M:add()", "end", "local function b() end", "M.c = function() end"],
    ["2 var M", "3-5 M:add()", "6 b()", "7 M.c()"],
    { "M.add": [3, 4, 5] },
  ],
  "a.svelte": [
    ["<!--", "<script>function no() {}</script>", "-->", '<script lang="ts">', "  function a(b: 1) {}", "</script>", "<p>function no() {}</p>"],
    ["5 a()"],
    { a: [5] },
  ],
  "a.astro": [
    ["---", "const a = 1;", "---", "<p>{a}</p>", "<script>", "function b() {}", "</script>"],
    ["2 const a", "6 b()"],
    { b: [6] },
  ],
  "main.tf": [
    ["# The net.", 'resource "vpc" "main" {', "  tags = merge(", "    a,", "  )", "  timeouts {", '    create = "5m"', "  }", "}", "", 'variable "size" {}'],
    ['1-9 resource "vpc" "main"', " 3-5 tags = merge", " 6-8 timeouts", '11 variable "size" {}'],
    { "vpc.main.timeouts": [6, 7, 8], 'variable "size" {}': [11], size: [11] },
  ],
  "a.sql": [
    ["CREATE TABLE shop.cups (", "  id int", ");", "CREATE VIEW full_cups AS", "SELECT *", "FROM cups;", "", "CREATE FUNCTION fill() AS $$", "BEGIN", "  pour();", "", "END;", "$$;"],
    ["1-3 CREATE TABLE shop.cups", "4-6 CREATE VIEW full_cups AS", "8-13 CREATE FUNCTION fill() AS $$"],
    { cups: [1, 2, 3], full_cups: [4, 5, 6] },
  ],
  "pom.xml": [
    ["<project>", "  <!-- Ours. -->", "  <dependency>", "    <id>pot</id>", "  </dependency>", '  <target name="brew"', '      quiet="yes">', "  </target>", "</project>"],
    ["1-9 <project>", " 2-5 <dependency> pot", ' 6-8 <target name="brew"'],
    { "project.brew": [6, 7, 8], "<dependency> pot": [2, 3, 4, 5] },
  ],
  "a.kt": [
    ["import a.b", "", "class Pot(", "  val size: Int,", ") : Ware {", "  /**", "   * Fills.", "   */", "  @Test", "  fun <T> fill(a: T) {", "    run {", "      go()", "    }", "  }", "  fun empty() = 0", "}"],
    ["3-16 class Pot", " 6-14 fun <T> fill(a: T)", " 15 fun empty() = 0"],
    { "Pot.empty": [15], "fun <T> fill(a: T)": [6, 7, 8, 9, 10, 11, 12, 13, 14] },
  ],
  "a.swift": [
    ["extension Pot: Ware", "{", "#if os(Linux)", "    func pour() {", "        tilt()", "    }", "#endif", "}"],
    ["1-8 extension Pot: Ware", " 4-6 func pour()"],
    { pour: [4, 5, 6] },
  ],
  "a.md": [
    ["---", "# key", "title: x", "---", "Guide", "=====", "````sh", "```", "# comment", "````", "## `npm` use ##", "- item", "---", "<!--", "# hidden", "-->", "", "Two", "lines", "---", "    # code", ""],
    ["5-21 # Guide", " 11-16 ## `npm` use", " 18-21 ## Two lines"],
    { "Guide.npm use": [11, 12, 13, 14, 15, 16], "two lines": [18, 19, 20, 21], "## Two lines": [18, 19, 20, 21] },
  ],
};

it.each(Object.entries(SAMPLES))("outlines %s and selects from it, however it is saved", async (name, sample) => {
  const [lines, rows, symbols] = sample;
  for (const content of [source(...lines), `\uFEFF${lines.join("\r\n")}`]) {
    const { read } = project({ [name]: content });
    expect(rowsOf(await read(name, { selector: "outline" }))).toEqual(rows);
    for (const [symbol, numbers] of Object.entries(symbols)) {
      expect(numbersIn(await read(name, { selector: `symbol=${symbol}` })), symbol).toEqual(numbers);
    }
  }
});

// biome-ignore format: a file, a symbol, and its first and last lines
it.each([
  ["a.ts", "class A {\n  @Input() a = 1;\n  @Input() b = 2;\n}", "b", [3, 3]],
  ["a.ts", "class A {\n  /** Lists. */\n  @Get() @Reply({\n    status: 200,\n  })\n  list() {}\n}", "list", [2, 6]],
  ["a.ts", "class A {\n  @Get()\n\n  list() {}\n}", "list", [2, 4]],
  ["a.ts", "// Routes.\nexport const { GET, post: POST } = handlers;", "POST", [1, 2]],
  ["a.ts", "const user$ = 1;\nconst user = 2;", "user", [2, 2]],
  ["a.js", "function f() {}\nfunction $() {}", "$", [2, 2]],
  ["a.php", "<?php class A {\n  public $size;\n}", "A->size", [2, 2]],
  ["a.rs", "#[derive(Debug)]\n\nstruct A;", "A", [1, 3]],
  ["a.rs", "/// Apart.\n\nstruct A;", "A", [3, 3]],
  ["a.c", "/* out */ int a;\nint b;", "b", [2, 2]],
  ["a.c", "/** Opens. */\nLIB_API\nint open(void);", "open", [1, 3]],
  ["a.cpp", '/// Opens.\nextern "C"\nvoid open() {}', "open", [1, 3]],
  ["a.cpp", "template <>\nvoid V<std::vector<int>>::pop() {}", "V::pop", [1, 2]],
  ["a.cs", "class A {\n  /// Old.\n#if X\n  [Obsolete]\n#endif\n  void M() {}\n}", "M", [2, 6]],
  ["a.cs", "class A {\n  /// Old.\n#pragma warning disable 1\n  void M() {}\n}", "M", [2, 4]],
  ["a.rb", "# Goes.\nsig { void }\ndef go\nend", "go", [1, 4]],
  ["a.rb", "class A\n  B = 1\n  Q = <<~SQL # Why.\n    select 1\n  SQL\n  C = 1\nend", "Q", [3, 5]],
  ["a.rb", "class A\n  Q = <<~SQL.strip\n    select 1\n  SQL\nend", "Q", [2, 4]],
  ["a.go", "package p\nvar a, b error", "b", [2, 2]],
  ["a.java", "class A {\n  int a, b;\n}", "b", [2, 2]],
  ["a.sh", "f() {\n  [ \\( -n a \\) -a \\\n    \\( -n b \\) ] || exit\n}\ng() {\n  :\n}", "g", [5, 7]],
])("finds where a symbol begins and ends in %s: %j", async (path, content, name, ends) => {
  const numbers = numbersIn(await project({ [path]: source(content) }).read(path, { selector: `symbol=${name}` }));
  expect([numbers[0], numbers.at(-1)]).toEqual(ends);
});

it("admits to lines that it could not parse", async () => {
  const lines = [
    "class A:",
    "    def f(self):",
    "        x = (1 +",
    "  2)",
    "        return x",
    "",
    "class B:",
    "    pass",
  ];
  const { read } = project({ "a.py": source(...lines) });
  expect(await read("a.py:outline")).toMatch(/maybe incomplete: \d-\d did not parse/);
  expect(await refusalOf(read("a.py:symbol=B"))).toMatch(/lines \d-\d did not parse/);
});

it("lets a symbol's lines be edited, and no others", async () => {
  const { read, edit, get } = project({ "a.ts": CART });
  await refusalOf(edit("a.ts", tagIn(await read("a.ts:outline")), [{ at: "6-10", newText: "x" }]));
  const text = await read("a.ts:symbol=Cart.add");
  expect(numbersIn(text)).toEqual([6, 7, 8, 9, 10]);
  await refusalOf(edit("a.ts", tagIn(text), [{ at: "11", newText: "" }]));
  await edit("a.ts", tagIn(text), [{ at: "9", newText: "" }]);
  expect(get("a.ts")).toBe(CART.replace(/.*local.*\n/, ""));
});

it("narrows a symbol by lines", async () => {
  const { read } = project({ "a.ts": CART });
  expect(numbersIn(await read("a.ts:symbol=Cart:1-4"))).toEqual([3, 4]);
});

it.each([
  ["a.ts", "add", "is ambiguous", [6, 14]],
  ["a.ts", "Cart.claer", "is not declared", [3, 11]],
  ["a.ts", "Shelf.clear", "is not declared", [11, 13]],
  ["a.md", "Standup 9:15", "is not declared", [1]],
])("answers %s %s with selectors that work", async (path, name, problem, firstLines) => {
  const { read } = project({ "a.ts": CART, "a.md": "# Standup 9:15\n" });
  const message = await refusalOf(read(path, { selector: `symbol=${name}` }));
  expect(message).toContain(problem);
  const selectors = [...message.matchAll(/^(symbol=.*) \(\d+-\d+\)$/gm)].map((match) => match[1]);
  const texts = await Promise.all(selectors.map((selector) => read(path, { selector })));
  expect(texts.map((text) => numbersIn(text)[0])).toEqual(firstLines);
});

it("says so when there is nothing to list or nothing close", async () => {
  const { read } = project({ "a.ts": CART, "b.py": "print(1)\n" });
  expect(await read("b.py:outline")).toContain("No declarations");
  expect(await refusalOf(read("a.ts:symbol=zzz"))).toContain("outline");
});

it("drops the shortest declarations of a dense file, and says how to get them", async () => {
  const constants = Array.from({ length: 400 }, (_, index) => `const c${index} = ${index};`);
  const content = source(...constants, "function last() {", "}");
  const { read } = project({ "a.js": content });
  const text = await read("a.js:outline");
  expect(countTokens(text)).toBeLessThan(countTokens(content) / 5);
  expect(rowsOf(text).at(-1)).toBe("401-402 last()");
  expect(rowsOf(await read(readCallsIn(text)[0]))).toHaveLength(401);
  expect(numbersIn(await read("a.js:symbol=c399"))).toEqual([400]);
});

it("reaches into JSON on one line, and tells what an array holds", async () => {
  const cups = Array.from({ length: 400 }, (_, id) => ({ id, size: { litres: id / 8 } }));
  const { read } = project({ "a.json": JSON.stringify({ cups }), "b.json": JSON.stringify(cups, null, 1) });
  expect(rowsOf(await read("a.json:cups[12].size"))).toEqual(['"size":{"litres":1.5}']);
  expect(rowsOf(await read("a.json:outline"))).toEqual(["1 cups [400 items: id, size]"]);
  expect(await read("b.json:outline")).toMatch(/\n\[400 items: id, size\]\n2-7 0 0\n 4-6 size\n\[Left out/);
  expect(numbersIn(await read("b.json:[1].id"))).toEqual([9]);
  expect(await refusalOf(read("a.json:cups[400]"))).toContain("not declared");
});

it("says which line numbers each row of an outline gives", async () => {
  const { bounds } = outline();
  const { text, numbers } = await projectText({ name: "a.json", part: "outline", bounds, text: '[\n{\n"a": 1\n}\n]' });
  expect([text.split("\n"), numbers]).toEqual([
    ["[1 item: a]", "2-4 0", " 3 a"],
    [[], [2, 4], [3]],
  ]);
});

it("is mentioned by a read that is cut short", async () => {
  const { read } = project({ "a.js": "f();\n".repeat(2500) });
  expect(await read("a.js")).toContain("outline");
});

it("gives the same answers from a child process", async () => {
  const here = project({ "a.ts": CART });
  const there = project({ "a.ts": CART }, { plugins: [outline({ bounds: { threadBytes: 1 } })] });
  for (const path of ["a.ts:outline", "a.ts:symbol=Shelf"]) expect(await there.read(path)).toBe(await here.read(path));
});

it("ends a parse at the deadline, and goes on working", async () => {
  const files = { "a.cpp": "/* ".repeat(80_000), "a.ts": CART };
  const hurried = project(files, { plugins: [outline({ bounds: { timeoutMs: 300 } })] });
  expect(await refusalOf(hurried.read("a.cpp:outline"))).toContain("timeoutMs");
  expect(await project(files).read("a.ts:outline")).toContain("class Shelf");
});

it("stops at its depth", async () => {
  const { read } = project({ "a.js": `${"function f() {\n".repeat(100)}${"}\n".repeat(100)}` });
  expect(rowsOf(await read("a.js:outline"))).toHaveLength(16);
});

it("stops a parse that balloons, and reads the next file", async () => {
  const place = project(
    { "odd.ts": "a<".repeat(125_000), "a.ts": "function f() {}\n" },
    { plugins: [outline({ bounds: { memoryBytes: 256 << 20 } })] },
  );
  expect(await refusalOf(place.read("odd.ts:outline"))).toContain("over 256 MiB of memory");
  expect(await place.read("a.ts:outline")).toContain("f()");
});

it("takes a bare name, several names, and a compiler's position", async () => {
  const { read } = project({ "a.ts": CART, tool: "#!/bin/sh\nf() {\n  :\n}\n", "a.zig": "a\n".repeat(40) });
  const ends = async (path) =>
    numbersIn(await read(path)).filter((line, at, all) => all[at - 1] !== line - 1 || all[at + 1] !== line + 1);
  expect(await ends("a.ts:Cart.add")).toEqual([6, 10]);
  expect(await ends("a.ts:Cart:1-4")).toEqual([3, 4]);
  expect(await ends("a.ts:symbol=Cart.add, Shelf")).toEqual([6, 10, 13, 15]);
  expect(await ends("tool:f")).toEqual([2, 4]);
  expect(await ends("a.ts:9:11")).toEqual([6, 10]);
  expect(await ends("a.ts:1:1:")).toEqual([1, 11]);
  expect(await refusalOf(read("a.ts:99:1"))).toContain("line 99 is past the end");
  expect(await ends("a.zig:20:3")).toEqual([10, 30]);
  expect(await refusalOf(read("a.ts:symbol=Shelf,zzz"))).toContain('"zzz" is not declared');
  expect(await refusalOf(read("a.ts:claer"))).toContain("symbol=clear");
});

it("leaves other parts their meaning", async () => {
  const { read } = project({ "a.js": "function raw() {}\nfunction source() {}\nfunction page() {}\n", "a.zig": "a\n" });
  for (const part of ["raw", "source"]) expect((await read(`a.js:${part}`)).match(/function/g)).toHaveLength(3);
  for (const path of ["a.js:zzz", "a.js:page=3", "a.zig:zzz"])
    expect(await refusalOf(read(path))).toMatch(/no part .* takes raw/);
});

it("takes a name from the selector of a URL, but not from its fragment", async () => {
  localNetwork();
  const { host, origin } = await serve({ "/a.md": reply("# One\n# Two\n") });
  const { read } = project({}, { plugins: [url({ allow: [host] })] });
  expect(numbersIn(await read(`${origin}/a.md#Two`))).toEqual([1, 2]);
  expect(numbersIn(await read(`${origin}/a.md#One`, { selector: "Two" }))).toEqual([2]);
});
