import { utimesSync } from "node:fs";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { LineSearch } from "../../../core/read/find/line-search.ts";
import { patternOf } from "../../../core/read/find/phrase.ts";
import { read } from "../../../core/read/read.ts";
import { tagged } from "../../../editors/tagged/index.ts";
import { project, readCallsIn, refusalOf, tagIn } from "../../support/project.ts";
import { zipOf } from "../../support/writers/zip-writer.ts";

const lines = (length, make) => Array.from({ length }, (_, index) => `${make(index + 1)}\n`).join("");
const bodyOf = (text) => text.split("\n").slice(1);
const STREAMED = { bounds: { taggedBytes: 1 } };

const plugin = (hooks, bounds) => ({
  name: "x",
  api: 1,
  summary: "a test",
  match: { extensions: [".x"] },
  parts: { pattern: /^\w+=\d+$/, forms: "leaf=N" },
  bounds: { inputBytes: 1 << 20, outputBytes: 1 << 20, timeoutMs: 10_000, ...bounds },
  project: () => ({ text: "" }),
  ...hooks,
});
const projectWith = (hooks, bounds, config) =>
  project({ "a.x": "one" }, { plugins: [plugin(hooks, bounds)], ...config });

it.each([
  ["needle", "A NEEDLE", "plain", true],
  ["Needle", "a needle", "plain", false],
  ["a.c", "abc", "plain", false],
  ["f(x)[0]", "f(x)[0]", "plain", true],
  ["two words", "two\r\n  words", "plain", true],
  ["two words", "two\n\nwords", "plain", false],
  ["two  words", "two words", "plain", false],
  ["caf\u00e9", "cafe\u0301", "plain", true],
  ["日本語", "日本\n語", "plain", true],
  ["regression", "regres-\nsion", "plain", false],
  ["regression", "regres-\nsion", "typeset", true],
  ["well-known", "well-\nknown", "typeset", true],
  ["it's", "it’s", "typeset", true],
  ["snake_case", "snake\\_case", "typeset", true],
  ["a bold word", "a **bold** word", "markdown", true],
  ["see map (or set), then", "see [`map`](a_(b).html) (or *set*), then", "markdown", true],
  ["a b", "a *b", "typeset", false],
  ["self.x", "self._x", "markdown", false],
])("%j in %j, as %s: %s", (phrase, text, style, found) => {
  expect(patternOf(phrase, style).test(text)).toBe(found);
});

it("finds the same lines wherever the chunks are cut, and shows only what is there", () => {
  const piece = fc.oneof(
    fc.constantFrom("key word", "key\nword", "\n", "😀"),
    fc.nat(9000).map((n) => "x".repeat(n)),
  );
  const property = fc.property(
    fc.array(piece, { size: "medium" }),
    fc.integer({ min: 50, max: 30_000 }),
    (pieces, size) => {
      const text = pieces.join("");
      const all = text.split("\n");
      const covered = new Set();
      const finder = new LineSearch(patternOf("key word", "plain"), 1, (_, describe) => {
        const { rows, context } = describe();
        for (const { line, column, text, cut } of [...rows, ...context]) {
          expect(text).toBe(all[line - 1].slice(column - 1, cut ? column - 1 + text.length : undefined));
        }
        for (const { line } of rows) covered.add(line);
      });
      for (let at = 0; at < text.length; at += size) finder.write(text.slice(at, at + size), false);
      finder.write("", true);
      for (const { index } of text.matchAll(/key\sword/g))
        expect(covered).toContain(text.slice(0, index).split("\n").length);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
});

describe("in text", () => {
  const text = "one\ntwo\na needle\nfour\nfive\nsix\nNEEDLE\n";
  const rows = ["2:two", "3:a needle", "4:four", "6:six", "7:NEEDLE", "[2 hits]"];

  it.each([
    ["plain", text],
    ["CRLF and a BOM", `\uFEFF${text.replaceAll("\n", "\r\n")}`],
    ["UTF-16", Buffer.from(`\uFEFF${text}`, "utf16le")],
    ["no final newline", text.trimEnd()],
  ])("numbers the hits and their context: %s", async (_, content) => {
    for (const config of [{}, STREAMED])
      expect(bodyOf(await project({ a: content }, config).read("a", { find: "needle" }))).toEqual(rows);
  });

  it("tags the file, and only the lines shown whole count as seen", async () => {
    const { read, edit, get } = project({ a: `${text}${"x".repeat(500)} needle ${"y".repeat(500)}\n` });
    const found = await read("a", { find: "needle" });
    expect(found).toMatch(/\n8@422:x{79} needle y{79}…\n/);
    const change = (startLine) => edit("a", tagIn(found), [{ at: `${startLine}`, newText: "new" }]);
    expect(await refusalOf(change(8))).toContain("8");
    await change(3);
    expect(get("a").split("\n")[2]).toBe("new");
  });

  it("gives the total, and calls for more that reach every hit once", async () => {
    const { read } = project({ a: lines(900, (n) => (n % 3 ? "hay" : `needle ${n}`)) });
    const seen = [];
    for (let call = { path: "a", find: "needle" }; call; ) {
      const found = await read(call);
      expect(found).toContain("of 300 hits");
      expect(found.length).toBeLessThan(3000);
      seen.push(...found.match(/^\d+(?=:needle)/gm).map(Number));
      [call] = readCallsIn(found);
    }
    expect(seen).toEqual(Array.from({ length: 300 }, (_, index) => 3 * index + 3));
  });

  it("keeps to a line selection", async () => {
    const { read } = project({ a: text });
    for (const args of [{ ranges: "5-" }, { ranges: "-2" }, { offset: 4 }])
      expect(bodyOf(await read("a", { find: "needle", ...args }))).toEqual(["6:six", "7:NEEDLE", "[1 hit]"]);
  });

  it("says why there may be no hit, and what it cannot search", async () => {
    const { read } = project({ a: text, "b.bin": Buffer.from([0, 1, 2]) });
    expect(await read("a", { find: "one|two" })).toContain("[No hits. find is literal");
    expect(await read("a", { find: "One" })).toContain("In lower case");
    expect(await refusalOf(read(".", { find: "one", selector: "*.ts" }))).toContain("Send no selector");
    expect(await refusalOf(read("b.bin", { find: "one" }))).toContain("no text to search");
    expect(await refusalOf(read("a", { find: ["one", "two"] }))).toContain("one phrase");
  });
});

describe("in a plugin with no scan", () => {
  it("follows next and the parts on offer, each once, and names what has no part", async () => {
    const views = {
      undefined: {
        text: "a needle",
        next: { what: "more", part: "leaf=2" },
        omissions: [{ what: "notes", part: "note=1" }],
      },
      "leaf=2": { text: "hay\nneedle two", omissions: [{ what: "pictures" }, { what: "notes", part: "note=1" }] },
      "note=1": { inner: { name: "note.txt", bytes: Buffer.from("needle three") } },
    };
    expect(bodyOf(await projectWith({ project: ({ part }) => views[part] }).read("a.x", { find: "needle" }))).toEqual([
      "[selector view, ranges 1]",
      "a needle",
      "[selector leaf=2, ranges 1-2]",
      "hay",
      "needle two",
      "[selector note=1, ranges 1]",
      "needle three",
      "[Not searched, pictures: leaf=2]",
      "[3 hits]",
    ]);
  });

  it("counts once what a fuller view repeats", async () => {
    const first = { text: "title\nneedle", omissions: [{ what: "menus", part: "full=1" }] };
    const { read } = projectWith({ project: ({ part }) => (part ? { text: `menu needle\n${first.text}` } : first) });
    expect(await read("a.x", { find: "needle" })).toContain("[2 hits]");
  });

  const endless = ({ part = "leaf=1" }) => ({
    text: part,
    next: { what: "more", part: `leaf=${Number(part.slice(5)) + 1}` },
  });

  it("stops at the deadline, with the call that goes on", async () => {
    const found = await projectWith({ project: endless }, { timeoutMs: 50 }).read("a.x", { find: "needle" });
    expect(found).toMatch(/\[No hits so far\]\n\[Stopped at leaf=\d+: .*\(timeoutMs\)/);
    expect(readCallsIn(found)).toEqual([{ path: "a.x", selector: /at (leaf=\d+)/.exec(found)[1], find: "needle" }]);
  });

  it("can be aborted", async () => {
    const { engine } = projectWith({ project: endless });
    expect(await refusalOf(engine.read({ path: "a.x", find: "x" }, AbortSignal.timeout(20)))).toBe("Operation aborted");
  });
});

describe("in a plugin with a scan", () => {
  it("goes on after a deadline, at the section that it had not finished", async () => {
    async function* scan({ from }) {
      for (let index = from; index <= 3; index++) {
        if (index === 3 && from === 1) await new Promise(() => {});
        yield { index, part: `leaf=${index}`, text: "needle" };
      }
    }
    const { read } = projectWith({ scan }, { timeoutMs: 300 });
    const found = await read("a.x", { find: "needle" });
    expect(found).toContain("[2 hits so far]\n[Stopped at leaf=2");
    expect(bodyOf(await read(readCallsIn(found)[0]))).toEqual(["[selector leaf=3]", "needle", "[1 hit]"]);
  });

  it("goes on after an isolated scan has used up the room to unpack", async () => {
    const members = ["a", "b", "c"].map((name) => ({ name, data: `needle\n${"hay\n".repeat(100_000)}` }));
    const { read } = project({ "a.zip": zipOf(members) }, { bounds: { unpackedBytes: 1 << 20 } });
    const found = await read("a.zip", { find: "needle" });
    expect(found).toMatch(/\[2 hits so far\]\n\[Stopped at b: .*\(unpackedBytes\)/);
    expect(await read(readCallsIn(found)[0])).toContain("[selector c]\n1:needle");
  });

  it("goes on inside a container, and finds nothing past the last section", async () => {
    function* scan({ from }) {
      for (let index = from; index <= 2; index++) yield { index, part: `leaf=${index}`, text: "needle" };
    }
    const { read, put } = projectWith({ scan, project: () => ({ text: "needle" }) });
    put("a.zip", zipOf([{ name: "a.x", data: "one" }]));
    const rest = await read("a.zip", { selector: "a.x:hit=1@2", find: "needle" });
    expect(bodyOf(rest)).toEqual(["[selector a.x:leaf=2]", "needle", "[1 hit]"]);
    expect(bodyOf(await read("a.x", { selector: "hit=1@3", find: "needle" }))).toEqual(["[No hits]"]);
  });

  it("tells how far it has come", async () => {
    const { engine } = projectWith({ scan: () => [{ part: "leaf=1", text: "needle" }] });
    const told = [];
    const call = { signal: new AbortController().signal, onProgress: (words) => told.push(words) };
    await read({ path: "a.x", find: "needle" }, engine.registry, call);
    expect(told).toEqual(["1 hit, at leaf=1"]);
  });

  it("says that a member did not decode", async () => {
    const inner = { name: "a.txt", bytes: Buffer.from("un café noir", "latin1") };
    const found = await projectWith({ scan: () => [{ part: "leaf=1", inner }] }).read("a.x", { find: "café" });
    expect(found).toMatch(/Not searched, bytes that are not valid utf-?8: leaf=1/i);
  });

  it("keeps the hits before an error, and says when a section was cut", async () => {
    function* scan() {
      yield { text: "needle, and more" };
      throw new Error("it is cut short.");
    }
    expect(bodyOf(await projectWith({ scan }, { outputBytes: 6 }).read("a.x", { find: "needle" }))).toEqual([
      "needle",
      "[Not searched, the text past outputBytes]",
      "[1 hit so far]",
      "[Stopped: x: it is cut short.]",
    ]);
  });

  function counting(hooks, config) {
    const scans = [];
    async function* scan(input) {
      scans.push(input.name);
      yield { text: await input.text() };
    }
    return { ...projectWith({ scan, ...hooks }, {}, config), scans };
  }

  it("extracts once, and again when the bytes change, even under the same size and time", async () => {
    const { read, put, path, scans } = counting();
    utimesSync(path("a.x"), 1, 1);
    await read("a.x", { find: "two" });
    expect(await read("a.x", { find: "one" })).toContain("[1 hit]");
    expect(scans).toHaveLength(1);
    put("a.x", "two");
    utimesSync(path("a.x"), 1, 1);
    expect(await read("a.x", { find: "two" })).toContain("[1 hit]");
  });

  it("keeps nothing of a live source, and drops the oldest text at the bound", async () => {
    const live = counting({ live: true });
    for (const find of ["a", "b"]) await live.read("a.x", { find });
    expect(live.scans).toHaveLength(2);
    const small = counting({}, { bounds: { findCacheBytes: 150 } });
    small.put("b.x", "two");
    for (const name of ["a.x", "b.x", "b.x", "a.x"]) await small.read(name, { find: "a" });
    expect(small.scans).toEqual(["a.x", "b.x", "a.x"]);
  });
});

describe("the last lines", () => {
  it.each([
    ["a\nb\nc\nd\n", "-2", ["3:c", "4:d"]],
    ["a\r\nb\r\nc", "-1", ["3:c"]],
    ["a\n\n\n", "-2", ["2:", "3:"]],
    ["a\n", "-9", ["1:a"]],
    [Buffer.from("\uFEFFa\nb\u0a0a\nc\n", "utf16le"), "-2", ["2:b\u0a0a", "3:c"]],
  ])("of %j, by %s", async (content, ranges, rows) => {
    for (const config of [{}, STREAMED])
      expect((await project({ a: content }, config).read("a", { ranges })).match(/^\d+:.*/gm)).toEqual(rows);
  });

  it("are asked for wherever lines are", async () => {
    const { read } = project({ a: "a\nb\n", "a.gz": gzipSync("a\nb\n") });
    for (const args of [{ path: "a:-1" }, { path: "a", selector: "source:-1" }, { path: "a.gz:-1" }])
      expect((await read(args)).match(/^\d+:.*/gm)).toEqual(["2:b"]);
    expect(await refusalOf(read("a", { offset: -1 }))).toContain('ranges such as "-20"');
  });

  it("of a text of many chunks, and of a projection", async () => {
    const { read } = project({ a: lines(60_000, (n) => `é\v line ${n}`) }, STREAMED);
    expect(bodyOf(await read("a", { ranges: "-1" }))).toEqual(["60000:é\v line 60000"]);
    expect(bodyOf(await read("a", { ranges: "-30000" }))[0]).toBe("30001:é\v line 30001");
    expect(bodyOf(await projectWith({ project: () => ({ text: "a\nb\nc" }) }).read("a.x", { ranges: "-1" }))).toEqual([
      "c",
    ]);
  });
});

it.each([
  [{ query: "a" }, '[Ignored the key "query". To search, send find.]'],
  [{ tail: 5 }, 'send ranges such as "-20"'],
  [{ max_lines: 5 }, "send limit"],
  [{ colour: true }, "The keys are path, selector, ranges, offset, limit, find."],
])("notes the unknown key in %j", async (args, note) => {
  expect(await project({ a: "a\n" }).read("a", args)).toContain(note);
});

it("gives two figures that differ for a file just over a limit", async () => {
  const { read, put } = projectWith({});
  put("a.x", "a".repeat((1 << 20) + 1));
  expect(await refusalOf(read("a.x"))).toContain("1048577 bytes is over the limit of 1048576 bytes");
  const { call } = project({ a: "a".repeat((1 << 20) + 1) }, { plugins: [tagged({ bounds: { fileBytes: 1 << 20 } })] });
  const edits = [{ oldText: "a", newText: "b" }];
  expect(await refusalOf(call("edit", { path: "a", edits }))).toContain("1048577 bytes is over the limit of 1048576");
});

it("names the declarations that hold the hits which have no room, and marks a hit outside any", async () => {
  const body = (name, hits) => `def ${name}():\n${"    use(it)\n".repeat(hits)}\n`;
  const { read } = project({ "a.py": `${body("first", 2)}use(top)\n${body("long", 400)}${body("last", 3)}` });
  const text = await read("a.py", { find: "use" });
  expect(text).toContain("3:    use(it)\n[top level]\n5:use(top)\n[in long 6-406]\n");
  expect(text).toMatch(/\n\[Further hits are in long \(\d+\), last \(3\)\]\n/);
});

it("names the declaration that holds each hit in source", async () => {
  const { read } = project({ "a.py": "def one():\n    x = 1\n    return x\n\n\ndef two():\n    return 2\n" });
  expect(await read("a.py", { find: "return" })).toMatch(
    /\n\[in one 1-3\]\n2: {4}x = 1\n3: {4}return x\n\[in two 6-7\]\n6:def two\(\):\n7:/,
  );
});
