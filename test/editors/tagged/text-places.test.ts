import { describe, expect, it } from "vitest";
import { readCallsIn } from "../../support/project.ts";
import { editing } from "./support.ts";

async function unread(name, text, edits) {
  const place = editing({ [name]: text });
  await place.send(edits);
  return place.text();
}

const PY = "import os\nimport os.path\n\n\ndef run(a):\n    total = a + 1\n    return total\n\n\nrun(1)\n";

describe("a line's text", () => {
  it.each([
    [{ after: "import os", newText: "import re" }, "import os\nimport re\nimport os.path"],
    [{ at: "return total", newText: "    return 0" }, "a + 1\n    return 0\n"],
    [{ before: "= a +", newText: "    a *= 2" }, "    a *= 2\n    total ="],
    [{ at: "total = a", oldText: "1", newText: "2" }, "a + 2"],
    [{ before: "import os", move: "import os.path" }, "import os.path\nimport os\n\n"],
    [{ after: "def run(a):", newText: "    a += 1" }, "def run(a):\n    a += 1\n"],
    [{ at: "import os\nimport os.path", newText: "import re" }, "import re\n\n"],
  ])("is a place in %j", async (edit, part) => {
    expect(await unread("a.py", PY, edit)).toContain(part);
  });

  it.each([
    [{ at: "= a + 1", newText: "x" }, '{"oldText":"= a + 1"'],
    [{ after: "os.path", newText: "x" }, "no declaration, and only part of a line"],
    [{ after: "import o", newText: "x" }, /"1" or "2":\n.*\n1:import os\n2:import os.path$/],
    [{ after: "import sys", newText: "x" }, /no line has .*\n1:import os/s],
    [{ after: "def run(a):", newText: "def go():\n    pass" }, 'after: "7"'],
  ])("is not in %j", async (edit, advice) => {
    expect(await editing({ "a.py": PY }).refusal(edit)).toMatch(advice);
  });

  it("comes after a name, unless that is spelt as the line that calls it", async () => {
    const script = "main() {\n  go\n}\nmain\n";
    expect(await unread("a.sh", script, { at: "main", newText: "" })).toBe("main\n");
    const place = editing({ "a.py": "def main():\n    go()\n\nmain()\n" });
    expect(await place.refusal({ at: "main()", newText: "" })).toContain('"1-2" or "4"');
  });

  it.each([
    [(at) => ({ at, newText: "" }), "a\nx\nb\n"],
    [(at) => ({ at, newText: "y" }), "a\nx\nb\ny\n"],
    [(after) => ({ after, newText: "y" }), "a\nx\nb\nx\ny\n"],
    [(move) => ({ before: "a", move }), "x\na\nx\nb\n"],
  ])("that is on two lines is refused with numbers that land (%#)", async (edit, after) => {
    const place = editing({ f: "a\nx\nb\nx\n" });
    expect(await place.refusal(edit("x"))).toContain('"2" or "4"');
    await place.send(edit("4"));
    expect(place.text()).toBe(after);
  });
});

describe("a run", () => {
  const cut = (at) => ({ at, newText: "" });

  it.each([
    ["a.js", "if (old) { ... }", 'if (old) {\n  if (x) {\n    say("}"); // }\n  }\n}\n'],
    ["a.js", "function f( ... }", "function f(\n  { a },\n) {\n  go();\n}\n"],
    ["a.js", "on(( ... });", "on((a) => {\n  go();\n});\n"],
    ["a.js", "if (a) { ... } else { ... }", "if (a) {\n  x();\n} else {\n  y();\n}\n"],
    ["a.txt", "while (a) ... }", "while (a)\n{\n  x();\n}\n"],
    ["a.txt", "Item( ... ),", "Item(\n  a(),\n),\n"],
    ["a.sh", "if [ -f a ] ... fi", "if [ -f a ]; then\n  if b; then\n    c\n  fi\nelse\n  d\nfi\n"],
    ["a.rb", "items.each do ... end", "items.each do |a|\n  if a\n    b\n  end\nend\n"],
    ["a.txt", "<ul> ... </ul>", "<ul>\n  <ul id=a>\n  </ul>\n</ul>\n"],
    ["a.txt", "BEGIN rows ... END rows", "-- BEGIN rows\n1\n1\n-- END rows\n"],
    ["a.txt", "wait ... go", "wait ... go\n"],
    ["a.txt", "wait ... now ... the end", "wait ... now\nx\nthe end\n"],
  ])("in %s, %j deletes its lines unread", async (name, run, block) => {
    expect(await unread(name, `top()\n${block}${name === "a.js" ? "{\n}\n" : "tail\n"}`, cut(run))).toMatch(
      /^top\(\)\n(\{\n\}|tail)\n$/,
    );
  });

  it.each([
    ["if (a) { ... }", "if (a) { ... } else { ... }"],
    ["go({ ... }", "go({ ... });"],
  ])("%j is refused, and the run that it offers lands", async (run, offered) => {
    const place = editing({ "a.js": "if (a) {\n  x();\n} else {\n  y();\n}\ngo({\n  a,\n});\n" });
    expect(await place.refusal(cut(run))).toContain(JSON.stringify(offered));
    await place.send(cut(offered));
    expect(place.text()).not.toContain(run.slice(0, 4));
  });

  it.each([
    ["x = 1; ... }", "x = 1;\nif (a) {\n}\n", "surely closes"],
    ["if (a) { ... }", "if (a) {\n  x = /{/;\n}\nif (b) {\n  y = /}/;\n}\n", "surely closes"],
    ["one two ... x y", "one two\nx y\nx y\n", '"1-2" or "1-3"'],
    ["x y ... z z", "x y\nx y\nz z\n", "line 1,2"],
    ["z z ... x y", "x y\nz z\n", "no line after line 2"],
  ])("%j is refused in %j", async (run, text, advice) => {
    expect(await editing({ "a.txt": text }).refusal(cut(run))).toContain(advice);
  });

  it("of names moves unread, with comments and spacing, and is replaced only once seen", async () => {
    const one = (name) => `# ${name}\nclass ${name}:\n    pass\n`;
    const place = editing({ "types.py": ["A", "B", "C", "D"].map(one).join("\n\n") });
    expect(await place.refusal({ at: "A ... B", newText: "x = 1" })).toContain("not seen");
    await place.send({ after: "end", move: "types.py:B ... C" }, { path: "more.py" });
    expect([place.text(), place.get("more.py")]).toEqual(
      [
        ["A", "D"],
        ["B", "C"],
      ].map((names) => names.map(one).join("\n\n")),
    );
  });
});

describe("lines that were not seen", () => {
  const rows = Array.from({ length: 1000 }, (_, index) => `row ${index + 1};\n`).join("");

  it("can be moved, copied and indented once their ends were", async () => {
    const place = editing({ f: rows });
    expect(await place.refusal({ at: "10-900", indent: 1 })).toMatch(/\]\n10:row 10;\n900:row 900;$/);
    expect(await place.refusal({ after: "end", copy: "10-800" })).toContain("not seen line 800");
    await place.send({ after: "end", move: "10-900" });
    expect(place.text()).toContain("row 1000;\nrow 10;");
    expect(await place.refusal({ at: "row 20; ... row 21;", newText: "x" })).toContain("not seen");
  });

  it("can be moved by an outline's numbers, but not deleted", async () => {
    const place = editing({ "a.py": "def a():\n    x()\n\n\ndef b():\n    y()\n" });
    expect(await place.read("a.py", { selector: "outline" })).toMatch(/^\[a\.py#\w+\]/);
    expect(await place.refusal({ at: "1-2", newText: "" })).toContain("not seen");
    await place.send({ after: "end", move: "a.py:5-6" }, { path: "b.py" });
    expect(place.get("b.py")).toBe("def b():\n    y()\n");
  });

  it("are offered as a run, and as a read, when there are too many to show", async () => {
    const place = editing({ f: rows });
    const refusal = await place.refusal({ at: "10-900", newText: "" });
    expect(readCallsIn(refusal)).toEqual([{ path: "f", ranges: "10-900" }]);
    await place.send({ at: /send at: "(.*?)"/.exec(refusal)[1], newText: "" });
    expect(place.text()).toContain("row 9;\nrow 901;");
  });
});

it('offers the rest of the file for a run to an "end" that closes nothing', async () => {
  const place = editing({ "log.md": `# Log\n\n## New\n\na\n\n## Old\n\nb\n\n## Older\n\n${"c\n".repeat(99)}` });
  const refusal = await place.refusal({ at: "## Old ... end", newText: "" });
  expect(refusal).toContain('Send "7-9" or "7-111"');
  await place.send({ at: "7-111", newText: "" });
  expect(place.text()).toBe("# Log\n\n## New\n\na\n\n");
});
