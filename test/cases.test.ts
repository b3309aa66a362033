// Inputs on which tools of this kind have been known to damage a file or refuse a sound call, and their relatives.
import { lstatSync, rmSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { project, refusalOf, tagIn } from "./support/project.ts";

const latin1 = (text) => Buffer.from(text, "latin1");
const splice = (startLine, deleteCount, ...newLines) => ({ startLine, deleteCount, newLines });
const replace = (target, replacement) => ({ type: "replace", target, replacement });

/** Each way to put `lines` in place of the `old` ones, which start at line `start`. */
const editors = {
  edit: async (p, path, start, old, lines) =>
    p.splices(path, (await p.tag(path)) ?? "0".repeat(16), [splice(start, old.length, ...lines)]),
  "edit by script": async (p, path, start, old, lines) => {
    const head = `[${path}#${(await p.tag(path)) ?? "0".repeat(16)}]\nPUT ${start}.=${start + old.length - 1}:`;
    return p.call("edit", { script: [head, ...lines].join("\n+") });
  },
  "edit by oldText": (p, path, _, old, lines) =>
    p.call("edit", { path, edits: [{ oldText: old.join("\n"), newText: lines.join("\n") }] }),
  quick_edit: (p, path, start, old, lines) =>
    p.quick(path, { start, end: start + old.length - 1, expectedStartLine: old[0], lines }),
  target_edit: (p, path, _, old, lines) => p.target(path, replace(old.join("\n"), lines.join("\n"))),
};

describe.each(Object.entries(editors))("%s", (name, send) => {
  test.each([
    ["mixed endings", "one\r\ntwo\nthree\n", 3, ["three"], ["3"], "one\r\ntwo\n3\n"],
    ["a CRLF line among LF ones", "one\ntwo\r\nthree\n", 2, ["two"], ["2"], "one\n2\r\nthree\n"],
    ["a line added to a CRLF file", "a\r\nb\r\n", 1, ["a"], ["a", "x"], "a\r\nx\r\nb\r\n"],
    ["a line added where lines end in CR", "a\rb\rc\r", 2, ["b"], ["b", "x"], "a\rb\rx\rc\r"],
    ["the last of such lines", "\uFEFFa\rb\rc", 2, ["b", "c"], ["x", "y", "z"], "\uFEFFa\rx\ry\rz"],
    ["a run of NULs", `a\n${"\0".repeat(512)}b\nd\n`, 3, ["d"], ["D"], `a\n${"\0".repeat(512)}b\nD\n`],
    ["a line added after the last", "a\r\nb", 2, ["b"], ["b", "c"], "a\r\nb\r\nc"],
    ["a BOM", "\uFEFFk=1\n", 1, ["k=1"], ["k=2"], "\uFEFFk=2\n"],
    ["replacement patterns", "v=OLD;", 1, ["v=OLD;"], ["v=$&-$$ $1 $` $';"], "v=$&-$$ $1 $` $';"],
    ["escapes in new text", "a\n", 1, ["a"], ['"\\n\\t\\u00e9\\\\"'], '"\\n\\t\\u00e9\\\\"\n'],
    ["other line separators", "a\rb\u2028c\f\u0085\nd\n", 2, ["d"], ["D"], "a\rb\u2028c\f\u0085\nD\n"],
    ["look-alikes elsewhere", "“e\u0301”\u00A0— \nd\n", 2, ["d"], ["D"], "“e\u0301”\u00A0— \nD\n"],
    ["a doubled CR elsewhere", "a\r\r\nd\r\n", 2, ["d"], ["D"], "a\r\r\nD\r\n"],
    ["a NUL elsewhere", "a\0b\nd\n", 2, ["d"], ["D"], "a\0b\nD\n"],
    ["a real U+FFFD elsewhere", "\uFFFD\nd\n", 2, ["d"], ["D"], "\uFFFD\nD\n"],
    ["a line that is a JSON list", "d\n", 1, ["d"], ['["a", "b"]'], '["a", "b"]\n'],
    ["numbers that are not these lines'", "a\nb\n", 1, ["a", "b"], ["9:00", "10:30"], "9:00\n10:30\n"],
  ])("keeps the bytes around %s", async (_, before, start, old, lines, after) => {
    const p = project({ f: before });
    await send(p, "f", start, old, lines);
    expect(p.get("f")).toBe(after);
  });

  test("refuses Latin-1 until its encoding is configured, and then keeps its bytes", async () => {
    const files = { f: latin1("n=1\n# se\xF1or\n") };
    const [plain, told] = [project(files), project(files, { encodings: { f: "windows-1252" } })];
    expect(await refusalOf(send(plain, "f", 1, ["n=1"], ["n=2"]))).toMatch(/not UTF-8.*encoding=/);
    expect(plain.bytes("f")).toEqual(files.f);
    await send(told, "f", 1, ["n=1"], ["n=é"]);
    expect(told.bytes("f")).toEqual(latin1("n=\xE9\n# se\xF1or\n"));
  });

  test("writes through a symlink, in the encoding of its target", async () => {
    const p = project({ "legacy/f": "a\n" }, { encodings: { "legacy/**": "windows-1252" } });
    symlinkSync("legacy/f", p.path("link"));
    await send(p, "link", 1, ["a"], ["é"]);
    expect([lstatSync(p.path("link")).isSymbolicLink(), p.bytes("legacy/f")]).toEqual([true, latin1("\xE9\n")]);
  });

  test.each([
    ["a second BOM", "\uFEFFa\n", "\uFEFFb", "utf-8", /second BOM/],
    ["the bytes of another encoding's BOM", "a\n", "ÿþab", "windows-1252", /no longer read/],
    ["a NUL that makes UTF-16 pass for UTF-32", Buffer.from("\uFEFFa\n", "utf16le"), "\0b", "utf-8", /no longer read/],
    ["U+FFFD in a single-byte encoding", "a\n", "\uFFFD", "windows-1252", /cannot hold/],
    ["a character that comes back as another", "a\n", "¥", "shift_jis", /cannot hold/],
  ])("refuses %s", async (_, before, line, encoding, cause) => {
    const p = project({ f: before }, { encodings: { f: encoding } });
    expect(await refusalOf(send(p, "f", 1, ["a"], [line]))).toMatch(cause);
    expect(p.bytes("f")).toEqual(Buffer.from(before));
  });

  test("writes a doubled brace as sent, with a note", async () => {
    const p = project({ f: "if (a) {\n x()\n}\n" });
    expect(await send(p, "f", 2, [" x()"], [" y()", "}"])).toMatch(/Note: .*repeats.*"}"/);
    expect(p.get("f")).toBe("if (a) {\n y()\n}\n}\n");
  });

  test("takes copied read output only if it is target_edit", async () => {
    const p = project({ f: "cat\ndog\n" });
    const sent = send(p, "f", 1, ["cat", "dog"], ["1:lion", "2:wolf"]);
    if (name === "target_edit") await sent;
    else expect(await refusalOf(sent)).toContain("read's numbers");
    expect(p.get("f")).toBe(name === "target_edit" ? "1:lion\n2:wolf\n" : "cat\ndog\n");
  });

  test("lands both of two parallel calls", async () => {
    const p = project({ f: "p\nq\n" });
    await Promise.all([send(p, "f", 1, ["p"], ["P"]), send(p, "f", 2, ["q"], ["Q"])]);
    expect(p.get("f")).toBe("P\nQ\n");
  });

  test("leaves a first tag pointing at the line that it named", async () => {
    const p = project({ f: "a\nb\nc\n" });
    const tag = await p.tag("f");
    await send(p, "f", 1, ["a"], ["top", "a"]);
    await p.splices("f", tag, [splice(3, 1, "C")]);
    expect(p.get("f")).toBe("top\na\nb\nC\n");
  });
});

describe("a target that is not quite in the file", () => {
  test("matches with spaces for tabs, and the tabs stay", async () => {
    const p = project({ f: "\tgo()\n\tstop()\n" });
    expect(await p.target("f", replace("    go()\n    stop()", "    go()\n    wait()"))).toContain("matched via trim");
    expect(p.get("f")).toBe("\tgo()\n\twait()\n");
  });

  test("does not indent twice a replacement that has the file's indentation already", async () => {
    const p = project({ f: "if a:\n    go()\n" });
    await p.target("f", { ...replace("go()", "    go()\n    if b:\n        stop()"), matchMode: "trim" });
    expect(p.get("f")).toBe("if a:\n    go()\n    if b:\n        stop()\n");
  });

  test("is refused if the replacement starts at another depth, which its first line would lose", async () => {
    const p = project({ f: "\t\tgo()\n" });
    expect(await refusalOf(p.target("f", replace("        go()", "    if b:\n        go()")))).toContain("indent");
  });

  test.each([
    ["an escape", "\\u00e9\n", ["é"], "\\u00e9"],
    ["a decomposed accent", "cafe\u0301\n", ["café"], "cafe\u0301"],
    ["another middle line", "f() {\n real()\n}\n", ["f() {", " fake()", "}"], "real()"],
  ])("is refused for %s, and the hint shows the file's spelling", async (_, content, old, spelling) => {
    const p = project({ f: content });
    for (const name of ["target_edit", "edit by oldText", ...(old.length > 1 ? [] : ["quick_edit"])]) {
      const refusal = await refusalOf(editors[name](p, "f", 1, old, ["new"]));
      expect(refusal.replaceAll("\\\\", "\\"), name).toContain(spelling);
      if (name === "target_edit" && old.length > 1) expect(refusal).toContain("Candidate block 1-3");
    }
    expect(p.get("f")).toBe(content);
  });
});

test("a new empty last line that becomes the final newline still pairs off with the old last line", async () => {
  const p = project({ f: "a\r\nb\nc" });
  await editors.edit(p, "f", 1, ["a", "b", "c"], ["x", ""]);
  expect(p.get("f")).toBe("x\r\n");
});

describe("insertions", () => {
  test.each([
    ["a\r\nb\r\n", 2, "a\r\nx\r\nb\r\n"],
    ["", 1, "x\n"],
    ["\uFEFF", 1, "\uFEFFx\n"],
    ["\uFEFFa\r\n", 1, "\uFEFFx\r\na\r\n"],
  ])("edit adds to %j before line %i", async (before, line, after) => {
    const p = project({ f: before });
    await p.splices("f", await p.tag("f"), [splice(line, 0, "x")]);
    expect(p.get("f")).toBe(after);
  });

  test("an append to an empty file leaves no blank line first", async () => {
    const p = project({ f: "", g: "" });
    await p.quick("f", { start: "eof", lines: ["x"] });
    await p.splices("g", await p.tag("g"), [], { appendLines: ["x"] });
    expect([p.get("f"), p.get("g")]).toEqual(["x\n", "x\n"]);
  });

  test.each([
    ["insert_after", "a", 1],
    ["insert_after", "a\n", 1],
    ["insert_before", "\nb", 2],
  ])("%s %j goes between the two lines", async (type, target, line) => {
    const p = project({ f: "a\r\nb\r\n" });
    await p.target("f", { type, target, line, lines: ["x"] });
    expect(p.get("f")).toBe("a\r\nx\r\nb\r\n");
  });

  test("one that repeats its anchor at the far end is told so", async () => {
    const p = project({ f: "a\n" });
    expect(await p.target("f", { type: "insert_before", target: "a", line: 1, lines: ["a", "x"] })).toContain(
      "repeats",
    );
  });

  test("an empty span before line 1 does not delete that line", async () => {
    const p = project({ f: "a\n" });
    expect(await refusalOf(p.quick("f", { start: 1, end: 0, expectedStartLine: "a", lines: ["x"] }))).toContain(
      "To insert",
    );
  });
});

describe("after a change from outside", () => {
  test("an edit lands where a formatter left its line, or is shown the lines afresh", async () => {
    const p = project({ f: "a\nb\nc\nd\ne\n" });
    const tag = tagIn(await p.splices("f", await p.tag("f"), [splice(1, 1, "A")]));
    p.put("f", "A\nb(\n)\nc\nd\ne\n");
    expect(await refusalOf(p.splices("f", tag, [splice(2, 1, "B")]))).toContain("2:b(");
    await p.splices("f", tag, [splice(4, 1, "D")]);
    expect(p.get("f")).toBe("A\nb(\n)\nc\nD\ne\n");
  });

  test.each([
    ["one of two like lines was deleted", "a\nx\nb\nx\n", "a\nx\n", splice(2, 1, "X")],
    ["its block was copied and the original altered", "a\np\nq\nr\nb\n", "a\np\nQ\nr\np\nq\nr\nb\n", splice(3, 1, "X")],
    ["the end was copied and the original altered", "a\np\nq\nr\n", "a\np\nQ\nr\np\nq\nr\n", splice(3, 2, "X")],
    ["the copy has more of its old neighbours", "a\np\nq\nr\nb\n", "a\nP\nq\np\nq\nr\nb\n", splice(3, 1, "X")],
    ["the line before a gap was doubled", "a\nb\n", "a\na\nb\n", splice(2, 0, "X")],
  ])("an edit is refused if %s", async (_, before, after, edit) => {
    const p = project({ f: before });
    const tag = await p.tag("f");
    p.put("f", after);
    expect(await refusalOf(p.splices("f", tag, [edit]))).toContain("stale");
  });

  test("a line is not seen just because another with its text had its number", async () => {
    const p = project({ f: "f {\n}\ng {\n}\nend\n" });
    await p.read("f");
    p.put("f", "e {\n}\nf {\n}\ng {\n}\nend\n");
    const tag = tagIn(await p.quick("f", { start: "eof", lines: ["more"] }));
    expect(await refusalOf(p.splices("f", tag, [splice(4, 1, "} // g")]))).toContain("not seen");
  });

  test("undo does not follow a link to another file with the same bytes", async () => {
    const p = project({ f: "a\n", g: "b\n" });
    symlinkSync("f", p.path("link"));
    await p.target("link", replace("a", "b"));
    rmSync(p.path("link"));
    symlinkSync("g", p.path("link"));
    expect(await refusalOf(p.engine.undo())).toContain("changed since");
  });
});

describe("arguments", () => {
  test("a list sent as a JSON string is that list", async () => {
    const p = project({ f: "a\nb\nc\n" });
    await p.splices("f", await p.tag("f"), JSON.stringify([splice(1, 1, "A")]));
    await p.call("quick_edit", {
      path: "f",
      edits: JSON.stringify([{ start: 2, expectedStartLine: "b", lines: ["B"] }]),
    });
    await p.call("target_edit", { path: "f", ops: JSON.stringify([replace("c", "$&-$$")]) });
    await p.call("edit", { path: "f", edits: JSON.stringify([{ oldText: "-", newText: "+" }]) });
    expect(p.get("f")).toBe("A\nB\n$&+$$\n");
  });

  test.each([
    ["edit", { files: [{ path: "f", edits: [{ oldText: "a", newText: "b" }] }] }, "no files or tag"],
    ["edit", { path: "f", edits: [splice(1, 1, "b")] }, "tag is missing"],
    ["quick_edit", { path: "f", start: 1, lines: ["b"] }, "It goes in edits"],
    ["target_edit", { path: "f", ops: [{ target: "a" }] }, "one of replace, delete"],
  ])("%s names the mistake in %j", async (tool, args, advice) => {
    expect(await refusalOf(project({ f: "a\n" }).call(tool, args))).toContain(advice);
  });

  test("new text may spell the keys of another shape", async () => {
    const p = project({ f: "a\n" });
    await p.splices("f", await p.tag("f"), [splice(1, 1, '{ "oldText": 1 }', '"oldText')]);
    expect(p.get("f")).toBe('{ "oldText": 1 }\n"oldText\n');
  });

  test("a guard may end in the CR that grep printed", async () => {
    const p = project({ f: "a\r\n" });
    await p.quick("f", { start: 1, expectedStartLine: "a\r", lines: ["b"] });
    expect(p.get("f")).toBe("b\r\n");
  });

  test("empty fields of a read are absent, and a final newline is no line", async () => {
    const p = project({ f: "a\nb\n" });
    expect(await p.read("f", { selector: "", ranges: "", offset: null })).toBe(await p.read("f"));
    expect(await p.read("f", { limit: 1 })).toContain("[1 more line:");
    expect(await refusalOf(p.read("f", { offset: 3 }))).toContain("2 lines");
  });
});

test.each([{ block: true }, { vetoe: "no" }, new Error("no"), false])("a guard's %o vetoes", async (verdict) => {
  const guard = { name: "guard", api: 1, summary: "a slip", bounds: { timeoutMs: 60_000 }, check: () => verdict };
  const p = project({ f: "a\n" }, { plugins: [guard] });
  expect(await refusalOf(p.target("f", replace("a", "b")))).toContain("a guard must return");
});

test("a projector that throws leaves other files readable", async () => {
  const broken = {
    name: "broken",
    api: 1,
    summary: "nothing",
    match: { extensions: [".bad"] },
    bounds: { inputBytes: 1000, outputBytes: 1000, timeoutMs: 60_000 },
    project: () => Promise.reject(new Error("a fault")),
  };
  const p = project({ "f.bad": "a\n", "f.txt": "a\n" }, { plugins: [broken] });
  expect(await refusalOf(p.read("f.bad"))).toContain("broken: a fault");
  expect(await p.read("f.txt")).toContain("1:a");
});
