import { symlinkSync } from "node:fs";
import { encode } from "gpt-tokenizer";
import { describe, expect, it } from "vitest";
import { read as readWith } from "../../../core/read/read.ts";
import { workplace } from "../../support/pi.ts";
import { project, readCallsIn, refusalOf } from "../../support/project.ts";
import { pdfOf } from "../../support/writers/pdf-writer.ts";

const untagged = (text) => text.replace(/#[0-9A-F]+\]/g, "#]").split("\n");
const many = (length, make) => Object.fromEntries(Array.from({ length }, (_, index) => make(index)));

const KETTLE = "export class Kettle {\n  boil() {\n    return heat(100);\n  }\n}\n";
const HEAT = "// Warms it.\nexport function heat(degrees) {\n  return degrees;\n}\n";

/** A third party's format: `.rev` files hold their text backwards, and `.menu` files have a course a paragraph. */
const DECLARATION = { api: 1, summary: "a test", bounds: { inputBytes: 1000, outputBytes: 1000, timeoutMs: 60_000 } };
const PLUGINS = [
  {
    ...DECLARATION,
    name: "rev",
    match: { extensions: [".rev"] },
    project: async (input) => ({ text: [...(await input.text())].reverse().join("") }),
  },
  {
    ...DECLARATION,
    name: "menu",
    match: { extensions: [".menu"] },
    parts: { pattern: /^course=/, forms: "course=NAME", required: true },
    project: () => undefined,
    outline: ({ document }) => ({
      entries: [1, 4].map((line) => ({
        name: document.line(line),
        place: document.line(line),
        lines: [line, line + 1],
      })),
    }),
  },
];

describe("find in a folder", () => {
  it("names each hit's declaration, skips what git ignores, and lets an edit follow at once", async () => {
    const { read, call, get } = project({
      ".gitignore": "out/\n",
      "out/kettle.js": KETTLE,
      "src/kettle.js": KETTLE.replaceAll("\n", "\r\n"),
      "src/notes.txt": "Cold.\nHEAT(1)\n",
    });
    expect(untagged(await read(".", { find: "heat(" }))).toEqual([
      "[src/kettle.js#]",
      "[in Kettle.boil 2-4]",
      "3:    return heat(100);",
      "[src/notes.txt#]",
      "2:HEAT(1)",
      "[2 hits in 2 files]",
    ]);
    expect(await refusalOf(call("edit", { path: "src/notes.txt", edits: [{ at: "1", newText: "" }] }))).toContain(
      "Cold",
    );
    await call("edit", { path: "src/kettle.js", edits: [{ at: "3", newText: "    return 90;" }] });
    expect(get("src/kettle.js")).toContain("{\r\n    return 90;\r\n");
    expect(await read("out", { find: "heat(" })).toContain("[out/kettle.js#");
  });

  it("searches every format that read shows, and numbers only a text's own lines", async () => {
    const cells = [{ cell_type: "code", metadata: {}, source: ["x = 1\n", "green tea"], outputs: [] }];
    const files = {
      "a.ipynb": JSON.stringify({ nbformat: 4, metadata: {}, cells }),
      "b.pdf": pdfOf(["None here", "Some green tea"]),
      "c.html": `<!doctype html><html><body>\n\n\n<p>Hot <b>green</b> tea</p></body></html>`,
      "d.rev": "aet neerg",
      "e.txt": Buffer.from("\uFEFFa\ngreen tea\n", "utf16le"),
      "f.txt": Buffer.from("caf\xE9\ngreen tea\n", "latin1"),
      "g.txt": `${"filler\n".repeat(50_000)}green\ntea\n`,
    };
    const text = await project(files, { plugins: PLUGINS }).read(".", { find: "green tea" });
    expect(text).toMatch(/\[a\.ipynb: read-only\]\n\[selector cell=1\]\ngreen tea\n/);
    expect(text).toMatch(/\[b\.pdf: read-only\]\n\[selector page=2.*\]\nSome green tea\n/);
    expect(text).toMatch(/\[c\.html: read-only\]\n\[selector view, ranges \d\]\nHot \*\*green\*\* tea\n/);
    expect(text).toMatch(/\[d\.rev: read-only\]\n.*\ngreen tea\n/);
    expect(text).toMatch(/\[f\.txt: no tag, not UTF-8/);
    expect(text.match(/^\d+:.*/gm)).toEqual(["2:green tea", "2:green tea", "50001:green", "50002:tea"]);
  });

  it("counts what it leaves out, and fails on none of it", async () => {
    const files = {
      "a.txt": "tea",
      "big.txt": "tea".repeat(400),
      "bad.pdf": "%PDF-1.4\0\0",
      x: Buffer.alloc(9, 1).fill(0, 4),
    };
    const { read, path } = project(files, { bounds: { folderFileBytes: 1024 } });
    symlinkSync(".", path("loop"));
    expect(untagged(await read(".", { find: "tea" })).slice(2)).toEqual([
      "[Left out, links: loop]",
      "[Left out, in whole or part (find in one says why): bad.pdf]",
      "[Left out, over 1 KiB: big.txt]",
      "[Left out, binary files]",
      "[1 hit in 1 file]",
    ]);
  });

  it("shares the answer among the files, so that a long one crowds none out", async () => {
    const text = await project({ "a.txt": "tea\n".repeat(5000), "b.txt": "tea\ntea\n" }).read(".", { find: "tea" });
    expect(text).toMatch(/\n\[\d+ more\]\n\[b\.txt#\w+\]\n1:tea\n2:tea\n\[\d+ of 5002 hits in 2 files\. For all/);
    expect(text.length).toBeLessThan(8500);
  });

  it.each([
    ["a full answer", { folderFindBytes: 300 }],
    ["the time limit", { folderMs: 0.001 }],
  ])("goes on after %s, and reaches each file once", async (_, bounds) => {
    const files = many(24, (n) => [`${["", "a/", "a/z/", "a.b/", "b/"][n % 5]}f${n}.txt`, "tea\n"]);
    const { read } = project(files, { bounds });
    const pages = [await read(".", { find: "tea" })];
    while (readCallsIn(pages.at(-1))[0]) pages.push(await read(readCallsIn(pages.at(-1))[0]));
    expect(pages.length).toBeGreaterThan(3);
    expect(
      pages
        .join("\n")
        .match(/(?<=^\[)\S+(?=#)/gm)
        .sort(),
    ).toEqual(Object.keys(files).sort());
  });

  it("answers a glob with the call that searches its folder", async () => {
    const { read } = project({ "src/a.txt": "tea" });
    expect(await read(readCallsIn(await refusalOf(read("src/**/*.txt", { find: "tea" })))[0])).toContain("1:tea");
  });

  it("tells its progress, and stops on abort", async () => {
    const { engine } = project({ "a/x.txt": "tea", "b/y.txt": "tea", "c/z.txt": "tea" });
    const [stop, told] = [new AbortController(), []];
    const onProgress = (words) => told.push(words) === 3 && stop.abort();
    const reading = readWith({ path: ".", find: "tea" }, engine.registry, { signal: stop.signal, onProgress });
    expect([await refusalOf(reading), told.at(-1)]).toEqual(["Operation aborted", "1 file, at b/"]);
  });
});

describe("symbol= in a folder", () => {
  it("gives the declaration rather than its uses or its docs, ready to edit", async () => {
    const users = many(30, (n) => [`a/use${n}.js`, `import { heat } from "../z/heat.js";\nheat(${n});\n`]);
    const { read, call, get } = project({ ...users, "a.md": "# heat\n\nWarms.\n", "z/heat.js": HEAT });
    expect(untagged(await read(".", { selector: "symbol=heat" }))).toEqual([
      "[z/heat.js#]",
      ...HEAT.trim()
        .split("\n")
        .map((line, at) => `${at + 1}:${line}`),
    ]);
    await call("edit", { path: "z/heat.js", edits: [{ at: "3", newText: "  return 0;" }] });
    expect(get("z/heat.js")).toContain("return 0;");
  });

  it("lists several, by paths that can be read, and takes a qualified name", async () => {
    const { read } = project({ "kettle.js": KETTLE, "pot.py": "class Pot:\n    def boil(self):\n        pass\n" });
    const rows = (await read(".", { selector: "symbol=boil" })).split("\n").slice(1);
    expect(rows).toEqual(["kettle.js:2-4 Kettle.boil", "pot.py:2-3 Pot.boil"]);
    expect(await read(rows[1].split(" ")[0])).toContain("2:    def boil");
    expect(await read(".:symbol=Pot::boil")).toMatch(/^\[pot\.py#/);
  });

  it("finds a declaration that looks like a use, among many that are", async () => {
    const users = many(12, (n) => [`a${n}.js`, "run(soup);\n"]);
    const { read } = project({ ...users, "z.menu": "soup\nleek\n\npie\nplum\n" }, { plugins: PLUGINS });
    expect(untagged(await read(".", { selector: "symbol=soup" })).slice(0, 3)).toEqual([
      "[z.menu#]",
      "1:soup",
      "2:leek",
    ]);
  });

  it("searches for a name that no outline has", async () => {
    const text = await project({ "a.c": "DEFINE_POT(teapot, 2);\n" }).read(".", { selector: "symbol=teapot" });
    expect(text).toMatch(/^\[No declaration of "teapot".*\n\[a\.c#\w+\]\n1:DEFINE_POT/);
  });
});

describe("the outline of a folder", () => {
  it("is its tree, with each file's top-level names", async () => {
    const files = {
      ".gitignore": "out/\n",
      "out/a.js": HEAT,
      "lunch.menu": "soup\nleek\n\npie\nplum\n",
      "src/org/acme/kettle.js": KETTLE,
      "src/org/acme/heat.js": HEAT,
      "src/org/acme/read me.txt": "Words.\n",
    };
    expect((await project(files, { plugins: PLUGINS }).read(".", { selector: "outline" })).split("\n")).toEqual([
      "[.: map of 5 files]",
      ".gitignore",
      "lunch.menu: soup pie",
      "src/org/acme/",
      ' "read me.txt"',
      " heat.js: heat",
      " kettle.js: Kettle{boil}",
    ]);
  });

  it("keeps to 2,000 tokens, and accounts for every file", async () => {
    const source = (n) => [0, 1, 2].map((k) => `export function weighBatch${n}x${k}() {\n}\n`).join("");
    const files = many(1500, (n) => [`part${n % 70}/unit${n % 3}/ledger${n}.js`, source(n)]);
    const text = await project(files).read(".", { selector: "outline" });
    expect(encode(text).length).toBeLessThanOrEqual(2000);
    expect(text).toMatch(/\.js: weighBatch/);
    const counted = text.match(/(?<=\()\d+(?=\))/g).reduce((sum, files) => sum + Number(files), 0);
    expect(counted + text.match(/ledger\d+\.js/g).length).toBe(1500);
  });
});

it("asks hooks on read only about the files that it would show, and a blocked one adds nothing", async () => {
  const hook = `import { appendFileSync } from "node:fs";
    export default (pi) => pi.on("tool_call", ({ input: { path } }) => {
      appendFileSync("asked.log", path + " ");
      if (path.includes("secret")) return { block: true, reason: "Not that one." };
    });`;
  const files = { "src/heat.js": HEAT, "src/plain.txt": "Cold.\n" };
  const place = workplace({ ...files, "src/secret.js": HEAT }, { "hook.ts": hook });
  const pi = await place.start({ after: [place.agent.path("hook.ts")] });
  const { read } = project(files);
  for (const args of [{ find: "degrees" }, { selector: "symbol=heat" }, { selector: "outline" }])
    expect((await pi.call("read", { path: "src", ...args })).text).toBe(await read("src", args));
  expect(place.get("asked.log")).toBe("src src/heat.js src/secret.js src src ");
});
