// An edit by name changes what it names, and nothing else.
import { describe, expect, it } from "vitest";
import { tagged } from "../../../editors/tagged/index.ts";
import { edited, editing, tagsIn } from "./support.ts";

const method = (name, indent = "    ") => `${indent}def ${name}(self):\n${indent}    return 1\n`;
const def = (name) => method(name, "");
const cart = (...methods) => `class Cart:\n${methods.map((name) => method(name)).join("\n")}`;
const CART = `${cart("add", "total", "clear")}\n\n${def("main")}`;

const FORGETFUL = { plugins: [tagged({ bounds: { snapshotBytes: 1 } })] };

async function seen(files) {
  const place = editing(files);
  await place.look();
  return place;
}

describe("the outline is the check", () => {
  // biome-ignore format: a file, an edit, and what its refusal says
  it.each([
    ["a.py", CART, { at: "total", indent: -1 }, "Cart.clear inside total"],
    ["a.py", CART, { after: "add", move: "main", indent: 2 }, undefined],
    ["a.py", "class A:\n    def f(self):\n        pass\n    x = 1\n", { at: "f", indent: -1 }, "A.x inside f"],
    ["a.py", CART, { at: "total", newText: method("total", "        ") }, "total inside Cart.add"],
    ["a.py", CART, { after: "total", newText: method("sum", "        ") }, "sum inside Cart.total"],
    ["a.py", CART, { at: "total", oldText: method("total"), newText: def("total") }, "Cart.clear inside total"],
    ["a.toml", 'title = "x"\nport = 1\n\n[db]\nhost = "h"\n', { before: "title", move: "db" }, "title and 1 more inside db"],
    ["a.toml", "[a]\nb = 1\nc = 2\n", { after: "a.b", newText: "[d]" }, "a.c inside d"],
    ["a.yml", "a:\n  b:\n    c: 1\n  d: 2\n", { at: "a.b", indent: -1 }, "a.d inside b"],
    ["a.js", "function a() {}\nfunction b() {}\n", { after: "a", newText: "void" }, "b where it does not parse"],
    ["a.rb", "class A\n  def b\n  end\n  def c\n  end\nend\n", { after: "b", newText: "end\nclass D" }, "A.c inside D"],
  ])("in %s %#", async (path, content, edit, stray) => {
    const place = await seen({ [path]: content });
    if (stray) expect(await place.refusal(edit)).toContain(`would put ${stray}`);
    else expect(await place.send(edit)).toContain("moved");
  });

  // biome-ignore format: a file, and edits that land
  it.each([
    ["a renamed class", "a.py", CART, { at: "Cart", oldText: "Cart:", newText: "Basket:" }],
    ["a wrapped declaration", "a.ts", "function a() {}\nfunction b() {}\n", [{ before: "a", newText: "namespace N {" }, { after: "a", newText: "}" }]],
    ["a restructuring by lines beside it", "a.py", CART, [{ before: "5", newText: "class Sums:" }, { at: "main", newText: "" }]],
    ["a heading of another level", "a.md", "# A\n\n## B\n\n## C\n", { before: "C", newText: "# D\n" }],
    ["a table between a table and its own", "a.toml", "[a]\nb = 1\n[a.c]\nd = 1\n", { before: "a.c", newText: "[e]" }],
    ["a rule that looks like a path", "a.css", "a.b:hover {}\nc {}\n", { after: "c", move: "a.b:hover" }],
    ["a method after its class", "a.py", CART, { after: "Cart", newText: method("last") }],
  ])("lets through %s", async (_, path, content, edits) => {
    expect(await edited(path, content, edits)).not.toBe(content);
  });

  // biome-ignore format: a file, an edit, and what went
  it.each([
    ["a.py", CART, { at: "Cart", newText: "" }, "Cart (add, total, clear)"],
    ["a.py", CART, { at: "Cart", newText: cart("add", "clear") }, "Cart.total"],
    ["a.py", CART, { at: "Cart", newText: cart("add", "total", "clear").replace("Cart", "Basket") }, "Cart"],
    ["a.py", CART, { at: "add", newText: method("add").replace("1", "2") }, undefined],
    ["a.py", CART, { after: "main", move: "add" }, undefined],
    ["a.md", "# A\n\n## B\n\n### C\n\n## D\n", { at: "B", newText: "## B\n\nNew." }, "A.B.C"],
    ["a.toml", "[a]\nb = 1\n[a.c]\n[[a.d]]\n[e]\n", { at: "a", newText: "" }, "a (c, d.0)"],
    ["a.yml", "a:\n  - b: 1\n  - b: 2\n", { at: "a[0]", newText: "" }, "a[0]"],
  ])("names what went from %s %#", async (path, content, edit, gone) => {
    expect(/removed (.*)/.exec(await (await seen({ [path]: content })).send(edit))?.[1]).toBe(gone);
  });
});

describe("a replacement by name", () => {
  const ADMIN = '# Staff only.\n@route("/a")\n@login\ndef admin():\n    return 1\n';
  const BARE = "def admin():\n    return 2";

  // biome-ignore format: a file, a name, its new text, and the result
  it.each([
    ["a.ts", "/** A. */\nfunction a() {}\n", "a", "function b() {}\nfunction a(x) {}", "function b() {}\n/** A. */\nfunction a(x) {}\n"],
    ["a.ts", "/** A. */\nfunction a() {}\n", "a", "// B.\nfunction a() {}", "// B.\nfunction a() {}\n"],
    ["a.ts", "let z;\n/** A. */\nfunction a() {}\n", "a", "// Gone.", "let z;\n// Gone.\n"],
    ["a.py", ADMIN, "admin", `@login\n@route("/b")\n${BARE}`, `# Staff only.\n@login\n@route("/b")\n${BARE}\n`],
    ["a.py", 'LOW = 1\n"""The least."""\n', "LOW", "LOW = 2", 'LOW = 2\n"""The least."""\n'],
    ["a.rs", "#[a]\n/// B.\nfn c() {}\n", "c", "#[a]\nfn c(d: u8) {}", "/// B.\n#[a]\nfn c(d: u8) {}\n"],
    ["a.yml", "z: 1\n# A.\na: 1\n", "a", "a: 2", "z: 1\n# A.\na: 2\n"],
    ["a.md", "(a)=\n# A\n\nOld.\n", "A", "# A\n\nNew.", "(a)=\n# A\n\nNew.\n"],
    ["a.json", '{\n  "a": 1,\n  "b": 2\n}\n', "a", '{ "c": 3 }', '{\n  "a": { "c": 3 },\n  "b": 2\n}\n'],
  ])("keeps what its text lacks in %s %#", async (path, content, at, newText, result) => {
    expect(await edited(path, content, { at, newText })).toBe(result);
  });

  it("is refused for the numbers of a read, before anything is put above them", async () => {
    const place = await seen({ "a.py": "class A:\n    # B.\n    def b(self):\n        pass\n" });
    expect(await place.refusal({ at: "b", newText: "3:    def b(self):\n4:        return" })).toMatch(/number|prefix/);
  });

  it("is refused for a lost decorator, with a call that keeps it and one that drops it", async () => {
    for (const [call, result] of [ADMIN.replace("return 1", "return 2"), `# Staff only.\n${BARE}\n`].entries()) {
      const place = await seen({ "a.py": ADMIN });
      const refusal = await place.refusal({ at: "admin", newText: BARE });
      expect(refusal).toContain("leaves out @route, @login.");
      await place.send({ at: [...refusal.matchAll(/at: "(.*?)"/g)][call][1], newText: BARE });
      expect(place.text()).toBe(result);
    }
  });

  it.each([
    [
      "a.py",
      ADMIN,
      "admin",
      `@route("/a")\n${BARE}`,
      '@login. To keep it, add it to newText; to drop it, send at: "2-5"',
    ],
    ["a.py", `${ADMIN}def next(): ...\n`, "admin ... next", BARE, "@route, @login."],
    ["a.java", "class A {\n  @Test void b() {}\n}\n", "b", "  void b() {}", "@Test. To keep it, add"],
    ["a.rs", "#[derive(A)]\nstruct B;\n", "B", "struct B(u8);", "#[derive]"],
  ])("names what it leaves out of %s", async (path, content, at, newText, lost) => {
    expect(await (await seen({ [path]: content })).refusal({ at, newText })).toContain(`leaves out ${lost}`);
  });

  it.each([
    ["## Setup", "(a)=\n## Setup"],
    ["Setup\n-----\n", "(a)=\nSetup\n-----"],
    ["(b)=\n## Setup", "(b)=\n## Setup"],
  ])("renames a section, unread, for the lone heading %j", async (newText, heading) => {
    const place = editing({ "a.md": "# Shop\n\n(a)=\n## Install\n\nRun it.\n\n### Linux\n" });
    expect(await place.send({ at: "## Install", newText })).not.toContain("removed");
    expect(place.text()).toBe(`# Shop\n\n${heading}\n\nRun it.\n\n### Linux\n`);
  });
});

describe("depth", () => {
  // biome-ignore format: a file, an edit, and the result
  it.each([
    ["a.py", CART, { after: "main", move: "clear" }, `${cart("add", "total")}\n\n${def("main")}\n\n${def("clear")}`],
    ["a.py", CART, { before: "add", move: "main" }, cart("main", "add", "total", "clear")],
    ["a.py", CART, { at: "total", newText: def("sum") }, CART.replace("total", "sum")],
    ["a.py", CART, { at: "clear", newText: def("wipe") }, CART.replace("clear", "wipe")],
    ["a.py", CART, { at: "total", newText: method("sum").trimStart() }, CART.replace("total", "sum")],
    ["a.py", CART, { after: "add", newText: `\n${def("sum")}` }, `${cart("add", "sum", "total", "clear")}\n\n${def("main")}`],
    ["a.py", cart("add"), { after: "add", newText: `\n${def("free")}` }, `${cart("add")}\n${def("free")}`],
    ["a.yml", "a:\n  b: 1\n  c: 2\n", { after: "b", newText: "d:\n  e: 3" }, "a:\n  b: 1\n  d:\n    e: 3\n  c: 2\n"],
    ["a.js", "class A {\n  b() {}\n}\n", { at: "b", newText: "c() {}" }, "class A {\nc() {}\n}\n"],
    ["a.rs", "fn a() {\n}\nmod m {\n\tfn b() {}\n}\n", { after: "b", move: "a" }, "mod m {\n\tfn b() {}\n\tfn a() {\n\t}\n}\n"],
    ["a.md", "# A\n\n    code\n\n# B\n", { after: "B", copy: "3" }, "# A\n\n    code\n\n# B\n    code\n"],
    ["a.toml", "[a]\nb = 1\n\n[a.c]\nd = 1\n", { after: "a", newText: "e = 2" }, "[a]\nb = 1\ne = 2\n\n[a.c]\nd = 1\n"],
    ["a.toml", "[a]\n[a.c]\n", { after: "a", newText: "[e]" }, "[a]\n[a.c]\n[e]\n"],
    ["a.yml", "a: |+\n  x\n\nb: 1\n\n\nc: 2\n", { after: "b", move: "a" }, "b: 1\n\n\na: |+\n  x\n\nc: 2\n"],
    ["a.yml", "a: |+\n  x\n\nb: 1\n", { at: "b", newText: "" }, "a: |+\n  x\n\n"],
  ])("in %s %#", async (path, content, edit, result) => {
    expect(await edited(path, content, edit)).toBe(result);
  });

  it("is told where it changed", async () => {
    const place = await seen({ "a.py": CART });
    expect(await place.send({ at: "add", newText: def("put") })).toContain("edits[0] was indented");
    expect(await place.send({ after: "main", move: "clear" })).toContain("but for indentation");
  });
});

describe("a short name", () => {
  const TWO = `${def("add")}\n\n${cart("add", "clear")}`;

  it.each([[{ at: "add", newText: "" }], [{ at: "1-4", newText: "" }], [{ at: "add", newText: def("plus") }]])(
    "does not pass to another declaration after %j",
    async (edit) => {
      const place = await seen({ "a.py": TWO });
      await place.send(edit);
      expect(await place.refusal({ at: "add", newText: "" })).toMatch(/add is gone.*"Cart.add"/);
      expect(await place.refusal({ at: "add ... clear", newText: "" })).toContain("add is gone");
      await place.send({ at: "Cart.add", newText: "" });
    },
  );

  it("is known to have gone with no earlier text at hand, as after a resume", async () => {
    const place = editing({ "a.py": `${TWO}# Resumed.\n` }, FORGETFUL);
    await place.send({ at: "add", newText: "" });
    expect(await place.refusal({ at: "add", newText: "" })).toContain("add is gone");
  });

  it("means what has been read since, and follows a renamed parent", async () => {
    const place = await seen({ "a.py": TWO });
    await place.send({ at: "add", newText: "" });
    await place.look();
    await place.send({ oldText: "Cart", newText: "Basket" });
    await place.send({ at: "clear", newText: "" });
    await place.send({ at: "add", newText: method("put") });
    expect(place.text()).toBe(cart("put").replace("Cart", "Basket"));
  });
});

describe("a name with an index", () => {
  const FORMATS = {
    "a.yml": (names) => `steps:\n${names.map((name) => `  - name: ${name}\n    run: make\n`).join("")}`,
    "a.toml": (names) => names.map((name) => `[[steps]]\nname = "${name}"\nrun = "make"\n`).join(""),
    "a.json": (names) => `${JSON.stringify({ steps: names.map((name) => ({ name, run: "make" })) }, null, 2)}\n`,
    "b.json": (names) => JSON.stringify({ steps: names.map((name) => ({ name, run: "make" })) }),
  };
  const NAMES = ["fetch", "cache", "lint", "test", "ship"];
  const drop = (at) => ({ at, newText: "" });

  describe.each(Object.entries(FORMATS))("in %s", (path, contentOf) => {
    const start = async () => {
      const place = editing({ [path]: contentOf(NAMES) });
      return { place, tag: await place.look() };
    };

    it("means the item that an old tag showed", async () => {
      const { place, tag } = await start();
      await place.send(drop("steps[1]"), { tag });
      await place.send({ at: "steps[4].name", oldText: "ship", newText: "sail" }, { tag });
      await place.send({ before: "steps[0]", move: "steps[3]" }, { tag });
      await place.send(drop("steps.2"), { tag });
      await place.send({ after: "steps[3]", move: "steps[4]" }, { tag });
      await place.send({ before: "steps[4]", move: "steps[0]" }, { tag });
      expect(place.text()).toBe(contentOf(["test", "fetch", "sail"]));
      expect(await place.refusal(drop("steps[1]"), { tag })).toContain("not what you saw");
    });

    it("is refused with no tag after a shift, and either item then lands", async () => {
      for (const [choice, left] of ["test", "lint"].entries()) {
        const { place } = await start();
        await place.send(drop("steps[1]"));
        const refusal = await place.refusal(drop("steps[2]"));
        await place.send(drop([...refusal.matchAll(/^\[(steps.*)\]$/gm)][choice][1]), { tag: tagsIn(refusal)[0] });
        expect(place.text()).toBe(contentOf(["fetch", left, "ship"]));
      }
    });

    it("needs its item seen", async () => {
      const place = editing({ [path]: contentOf(NAMES) });
      expect(await place.refusal(drop("steps[2]"))).toMatch(/not seen steps\[2\].*lint/s);
      await place.send(drop("steps[2]"));
      expect(place.text()).toBe(contentOf(NAMES.toSpliced(2, 1)));
    });

    it("follows its item through a change from outside", async () => {
      const { place, tag } = await start();
      place.put(path, contentOf(["new", ...NAMES]));
      await place.send(drop("steps[0]"), { tag });
      expect(place.text()).toBe(contentOf(["new", ...NAMES.slice(1)]));
    });
  });

  // biome-ignore format: an edit, and the result
  it.each([
    [{ at: "a[0].b", newText: "b:\n  d: 3" }, "  - b:\n      d: 3\n    c: 2"],
    [{ at: "a[0].b", newText: "  - b: 3\n    d: 4" }, "  - b: 3\n    d: 4\n    c: 2"],
    [{ after: "a[0].b", newText: "d: 3" }, "  - b: 1 # B.\n    d: 3\n    c: 2"],
    [{ after: "a[0].c", move: "a[0].b" }, "  - c: 2\n    b: 1 # B."],
  ])("reaches the key after an item's dash: %j", async (edit, result) => {
    expect(await edited("a.yml", "a:\n  - b: 1 # B.\n    c: 2\n", edit)).toBe(`a:\n${result}\n`);
  });

  it("reaches into the arrays of TOML, and mends their commas", async () => {
    const edits = [drop("a[1]"), { after: "b[1]", move: "b[0]" }, { before: "a[0]", newText: "0" }];
    expect(await edited("a.toml", 'a = [1, 2]\nb = [\n  "c", # C.\n  "d"\n]\n', edits)).toBe(
      'a = [0, 1]\nb = [\n  "d",\n  "c" # C.\n]\n',
    );
  });

  it("with no earlier text at hand, lands only above every change", async () => {
    const place = editing({ "a.yml": FORMATS["a.yml"]([...NAMES, "resume"]) }, FORGETFUL);
    const tag = await place.look();
    await place.send(drop("steps[2]"), { tag });
    expect(await place.refusal(drop("steps[3]"), { tag })).toContain("not what you saw");
    await place.send(drop("steps[1]"), { tag });
    expect(place.text()).toBe(FORMATS["a.yml"](["fetch", "test", "ship", "resume"]));
  });

  it("holds for the ends of a run too", async () => {
    const place = editing({ "a.yml": FORMATS["a.yml"](NAMES) });
    expect(await place.refusal(drop("steps[1] ... steps[2]"))).toMatch(/not seen.*cache.*lint/s);
    const tag = await place.look();
    await place.send(drop("steps[0]"), { tag });
    const refusal = await place.refusal(drop("steps[1] ... steps[2]"), { tag });
    await place.send(drop("steps[0] ... steps[1]"), { tag: tagsIn(refusal)[0] });
    expect(place.text()).toBe(FORMATS["a.yml"](["test", "ship"]));
  });

  it("is in doubt under a later tag that never showed it", async () => {
    const place = await seen({ "a.yml": FORMATS["a.yml"](NAMES) });
    const [tag] = tagsIn(await place.send(drop("steps[0]")));
    expect(await place.refusal(drop("steps[3]"), { tag })).toMatch(/test.*ship/s);
    await place.send(drop("steps[3]"), { tag });
    expect(place.text()).not.toContain("ship");
  });
});

describe("JSON on one line", () => {
  it("takes no item for the one that two edits put it in place of", async () => {
    const place = editing({ "a.json": '{"steps":[{"a":1},{"b":2}]}' });
    const tag = await place.look();
    await place.send({ before: "steps[0]", newText: '{"c":3}' }, { tag });
    await place.send({ at: "steps[0]", newText: "" }, { tag });
    expect(await place.refusal({ at: "steps[0]", newText: "" }, { tag })).toContain("not what you saw");
  });

  const TEXT = '{ "a": [1, 2, 3], "b": { "c": "x", "d": "x" } }\n';

  // biome-ignore format: edits, and the result
  it.each([
    [{ at: "b.c", newText: '"e": 1,' }, '{ "a": [1, 2, 3], "b": { "e": 1, "d": "x" } }'],
    [{ at: "b.d", newText: "[]" }, '{ "a": [1, 2, 3], "b": { "c": "x", "d": [] } }'],
    [{ at: "b.d", oldText: "x", newText: "y" }, '{ "a": [1, 2, 3], "b": { "c": "x", "d": "y" } }'],
    [[{ at: "a[1]", newText: "" }, { at: "a[2]", newText: "" }, { at: "b.d", newText: "" }], '{ "a": [1], "b": { "c": "x" } }'],
    [[{ before: "a[0]", newText: "0" }, { after: "a[2]", newText: "4" }], '{ "a": [0, 1, 2, 3, 4], "b": { "c": "x", "d": "x" } }'],
    [{ after: "b", move: "b.c" }, '{ "a": [1, 2, 3], "b": { "d": "x" }, "c": "x" }'],
    [{ after: "b", move: "a" }, '{ "b": { "c": "x", "d": "x" }, "a": [1, 2, 3] }'],
  ])("takes %j", async (edits, result) => {
    expect(await edited("a.json", TEXT, edits)).toBe(`${result}\n`);
  });

  it("is changed as far as it was read, however long it is", async () => {
    const cups = Array.from({ length: 45_000 }, (_, id) => ({ id, size: { ml: id } }));
    const place = editing({ "a.json": JSON.stringify({ cups }) });
    await place.read("a.json:cups[7]");
    await place.send({ at: "cups[7].size", newText: '{"l":1}' });
    expect(await place.refusal({ at: "cups[8].size", newText: "0" })).toMatch(/not seen.*"size":\{"ml":8\}$/s);
    expect(place.text()).toBe(JSON.stringify({ cups: cups.with(7, { id: 7, size: { l: 1 } }) }));
  });
});
