import * as fc from "fast-check";
import { expect, test } from "vitest";
import { bytesOf, contentOf } from "../support/naive/naive.ts";
import { project, readCallsIn } from "../support/project.ts";
import { holds, lineText, textOf } from "./arbitraries.ts";

const SMALL_PAGES = { pageLines: 3, pageBytes: 700 };
const line = fc.tuple(lineText, fc.constantFrom(1, 1, 1, 40, 300)).map(([text, times]) => text.repeat(times));
const file = textOf(line, 12).filter(({ lines }) => lines.length > 0);

const echo = {
  name: "echo",
  api: 1,
  summary: "the same text",
  match: { extensions: [".echo"] },
  bounds: { inputBytes: 1 << 20, outputBytes: 1 << 20, timeoutMs: 60_000 },
  project: async (input) => ({ text: new TextDecoder().decode(await input.bytes()) }),
};

/** Each page's result, following the call that the one before spells out. */
async function pagesOf(p, first) {
  const pages = [];
  for (let args = first; args; args = readCallsIn(pages.at(-1).text.split("\n").at(-1))[0]) {
    pages.push(await p.engine.read(args));
    expect(pages.length).toBeLessThan(500);
  }
  return pages;
}

test.each([
  ["a tagged file", {}, "utf-8"],
  ["a streamed file", { taggedBytes: 1 }, "utf-8"],
  ["a streamed UTF-16 file", { taggedBytes: 1 }, "utf-16le"],
])("paging %s yields each selected line once", async (_, bounds, encoding) => {
  const p = project({}, { bounds: { ...SMALL_PAGES, ...bounds } });
  await holds(
    fc.asyncProperty(file, fc.array(fc.tuple(fc.nat(), fc.nat(4)), { maxLength: 3 }), async (text, picks) => {
      p.put("f.txt", bytesOf({ ...text, encoding, bom: text.bom || encoding !== "utf-8" }));
      const windows = picks.map(([at, more]) => [(at % text.lines.length) + 1, more + 1]);
      const pages = await pagesOf(p, {
        path: "f.txt",
        ranges: windows.map((window) => window.join("+")).join() || "1-",
      });
      const found = [];
      for (const [, number, column, part] of pages.flatMap(({ text }) => [
        ...text.matchAll(/\n(\d+)(@\d+)?:([^\n]*)/g),
      ])) {
        if (column) found.at(-1)[1] += part;
        else found.push([Number(number), part]);
      }
      const selected = ([number]) =>
        !picks.length || windows.some(([at, length]) => number >= at && number < at + length);
      expect(found).toEqual(text.lines.map(({ text }, at) => [at + 1, text]).filter(selected));
    }),
    60,
  );
});

test.each([
  ["a projection", { path: "f.echo" }],
  ["raw text", { path: "f.echo", selector: "raw" }],
])("paging %s yields each character once", async (_, first) => {
  const p = project({}, { plugins: [echo], bounds: SMALL_PAGES });
  await holds(
    fc.asyncProperty(file, async (text) => {
      p.put("f.echo", contentOf(text));
      const pages = await pagesOf(p, first);
      const joined = pages.map(({ plain }) => plain.replace(/\n\[Cut [^\n]*$/, "")).join("");
      expect(joined).toBe(contentOf({ ...text, bom: false }));
    }),
    60,
  );
});
