import { createHash } from "node:crypto";
import { truncateSync } from "node:fs";
import { appendFile } from "node:fs/promises";
import { encode } from "gpt-tokenizer";
import { describe, expect, it } from "vitest";
import { read as readWith } from "../../../core/read/read.ts";
import { project, readCallsIn, refusalOf } from "../../support/project.ts";
import { zipOf } from "../../support/writers/zip-writer.ts";

const lines = (length, make) => Array.from({ length }, (_, index) => `${make(index + 1)}\n`).join("");
const noise = (n, encoding) => createHash("sha384").update(String(n)).digest(encoding);
const recordOf = (n) => ({ cup: n, litres: n / 8 });

const CODE = lines(900, (n) => `def step_${n}(value):\n    value += ${n}\n    return value\n`);
const LOG = lines(5000, (n) => `03:04:05 served ${n}\n    at ${noise(n, "hex").slice(0, 12)}`);

describe("the first view of a text that does not fit a page", () => {
  it.each([
    ["a.py", CODE, /^\[Its outline of 3600 lines, in part\]\n1-3 step_1\(/m],
    ["a.md", lines(900, (n) => `## Part ${n}\n\nWords.`), /^\[Its outline.*\]\n1-3 ## Part 1$/m],
    ["a.json", JSON.stringify(Array.from({ length: 4000 }, (_, n) => recordOf(n))), /\[4000 × object\]\n cup: number/],
    ["a.jsonl", lines(3000, (n) => JSON.stringify(recordOf(n))), /^3000 records.*\n cup: number/m],
    ["a.csv", `cup,note\n${lines(3000, (n) => `${n},"a\nb"`)}`, /^3000 rows.*\ncup: number\nnote: text$/m],
    ["a.log", LOG, /^\[The last \d+ lines\]\n[^[]*served 5000\n10000: {4}at/m],
    ["base64", lines(3000, (n) => noise(n, "base64")), /^3000:/m],
    ["letters", lines(3000, (n) => noise(n, "base64").toLowerCase().replace(/\W|\d/g, "")), /^3000:/m],
    [
      "ideographs",
      lines(3000, (n) => String.fromCharCode(...[...noise(n)].map((byte) => 0x4e00 + byte * 71))),
      /^3000:/m,
    ],
  ])("of %s takes at most 3,000 tokens, and says how to go on", async (path, content, expected) => {
    const { read } = project({ [path]: content });
    const text = await read(path);
    expect(encode(text).length).toBeLessThanOrEqual(3000);
    expect(text).toMatch(expected);
    expect(text).toContain(`\n1:${content.split("\n")[0].slice(0, 20)}`);
    expect((await read(readCallsIn(text).at(-1))).length).toBeGreaterThan(10_000);
  });

  it("counts the lines at both ends as seen, and no others", async () => {
    const { read, call, get } = project({ "a.log": LOG });
    await read("a.log");
    const blank = (at) => call("edit", { path: "a.log", edits: [{ at, newText: "gone" }] });
    expect(await refusalOf(blank("999"))).toContain("served 500");
    await blank("2");
    await blank("10000");
    expect(get("a.log").match(/^gone$/gm)).toHaveLength(2);
  });

  it("is not for a file that fits, a selection, raw or a script", async () => {
    const { read, engine } = project({ "a.log": LOG, "fits.txt": lines(2000, () => "a") });
    const nested = readWith({ path: "a.log" }, engine.registry, { signal: new AbortController().signal, nested: true });
    const texts = [read("fits.txt"), read("a.log", { offset: 1 }), read("a.log:raw"), nested.then(({ text }) => text)];
    for (const text of await Promise.all(texts)) expect(text.split("\n").length).toBeGreaterThanOrEqual(2000);
  });

  it("numbers the end of a streamed file and of a member, and leaves a huge file's uncounted", async () => {
    const files = {
      "wide.log": Buffer.from(`\uFEFF${LOG.replaceAll("\n", "\r\n")}`, "utf16le"),
      "a.zip": zipOf([{ name: "a.log", data: LOG }]),
      "huge.log": LOG,
    };
    const { read, path } = project(files, { bounds: { taggedBytes: 1000 } });
    for (const name of ["wide.log", "a.zip:a.log"])
      expect(await read(name)).toMatch(/served 5000\n10000: {4}at \w+\n\[/);
    truncateSync(path("huge.log"), 2 ** 33);
    await appendFile(path("huge.log"), "\nlast but one\nlast\n");
    expect(await read("huge.log")).toContain("[The last 2 lines]\nlast but one\nlast\n[Cut after line");
  });
});

describe("a place in code", () => {
  it("is the declaration around file:N, and one line in ranges", async () => {
    const { read } = project({ "a.py": CODE, "a.zip": zipOf([{ name: "a.py", data: CODE }]) });
    expect(await read("a.py:142")).toBe(await read("a.py:142:1"));
    for (const path of ["a.py:142", "a.zip:a.py:142"])
      expect((await read(path)).match(/^\d+/gm)).toEqual(["141", "142", "143"]);
    expect((await read("a.py", { ranges: "142" })).match(/^\d+/gm)).toEqual(["142"]);
    expect(await refusalOf(read("a.py:9000"))).toContain("past the end");
  });

  it("has its number where others have none", async () => {
    const { read } = project({ "a.py": `def long():\n${lines(80, (n) => `    step(${n})`)}` }, { numberEvery: 10 });
    expect(await read("a.py:45")).toContain("\n    step(43)\n45:    step(44)\n");
  });

  it("counts limit from the start of a symbol", async () => {
    const { read } = project({ "a.py": CODE });
    for (const path of ["a.py", "."])
      expect((await read(path, { selector: "symbol=step_36", limit: 2 })).match(/^\d+/gm)).toEqual(["141", "142"]);
  });
});
