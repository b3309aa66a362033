import { expect, test } from "vitest";
import { notebook } from "../../../projectors/notebook/index.ts";
import { notebookOf } from "../../support/notebooks.ts";
import { folder, project, readCallsIn, refusalOf, startPi, tagIn } from "../../support/project.ts";

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

const stream = (text, name = "stdout") => ({ output_type: "stream", name, text });
const display = (data) => ({ output_type: "display_data", metadata: {}, data });
const withCells = (cells, bounds = {}) =>
  project({ "a.ipynb": notebookOf(cells) }, { plugins: [notebook({ bounds })] });
const withOutputs = (...outputs) => withCells([{ source: "run()", outputs }]);
const cellsIn = (text) => [...text.matchAll(/^--- cell (\d+)/gm)].map((match) => Number(match[1]));

test("shows each cell with its number, type and id, and its outputs as they looked", async () => {
  const error = {
    output_type: "error",
    ename: "KeyError",
    evalue: "'x'",
    traceback: [`\x1b[31m${"-".repeat(70)}\x1b[0m`, "----> 1 d['x']", "\x1b[31mKeyError\x1b[0m: 'x'"],
  };
  const outputs = [stream("10%\r"), stream("100%\r\n"), stream(["done\n"]), stream("slow\n", "stderr")];
  const { read } = withCells([
    { cell_type: "markdown", source: "# Niño\r\nText\n" },
    { source: "fit()", execution_count: 7, outputs: [...outputs, display({ "text/plain": "3", "text/html": "<b>3" })] },
    { source: "d['x']", outputs: [error, { ...error, traceback: [] }] },
  ]);
  expect(await read("a.ipynb")).toBe(`[a.ipynb#43C35079ED68319C] python notebook, 3 cells
--- cell 1 (markdown, id c1)
# Niño
Text
--- cell 2 (code, id c2, run 7)
fit()
--- stdout
100%
done
--- stderr
slow
--- output
3
--- cell 3 (code, id c3)
d['x']
--- error
----> 1 d['x']
KeyError: 'x'
--- error
KeyError: 'x'`);
});

test("reads nbformat 3, over all of its worksheets", async () => {
  const outputs = [
    { output_type: "stream", stream: "stderr", text: ["careful\n"] },
    { output_type: "pyout", prompt_number: 2, text: ["42"] },
    { output_type: "display_data", png: `${PIXEL}\n`, text: ["<Figure>"] },
    { output_type: "pyerr", ename: "Oops", evalue: "no", traceback: [] },
  ];
  const worksheets = [
    { cells: [{ cell_type: "heading", level: 2, source: ["Old", "bare lines"] }] },
    { cells: [{ cell_type: "code", language: "python", input: ["a\n", "b"], prompt_number: 2, outputs }] },
  ];
  const text = await project({ "a.IPYNB": JSON.stringify({ nbformat: 3, worksheets }) }).read("a.IPYNB");
  expect(text).toContain("python notebook, 2 cells");
  expect(text).toContain("## Old\nbare lines\n--- cell 2 (code, run 2)\na\nb\n--- stderr\ncareful\n--- output\n42\n");
  expect(text).toMatch(/\[image\/png, \d+ bytes: output=2\.3\]\n--- error\nOops: no/);
});

test("a 2 MB image becomes a short note", async () => {
  const text = await withOutputs(display({ "image/png": "AAAA".repeat(700_000) })).read("a.ipynb");
  expect(text).toContain("run()\n--- output [image/png, 2 MiB: output=1.1]");
  expect(text.length).toBeLessThan(300);
});

test("keeps base64 in Markdown and in attachments out of the text", async () => {
  const source = `![a](data:image/png;base64,${"AAAA".repeat(500)}) after`;
  const attachments = { "b.png": { "image/png": PIXEL } };
  const text = await withCells([{ cell_type: "markdown", source, attachments }]).read("a.ipynb");
  expect(text).toContain("![a](data:image/png;base64,…) after\n--- attachment b.png [image/png");
  expect(readCallsIn(text).map((call) => call.selector)).toEqual(["output=1.1", "source"]);
});

test("a long output keeps both ends, and its calls reach every line", async () => {
  const lines = Array.from({ length: 2500 }, (_, index) => `step ${index + 1}`);
  const { read } = withOutputs(stream("first", "stderr"), stream(lines.join("\n")));
  const text = await read("a.ipynb");
  expect(text).toContain("step 15\n[… 2470 lines: output=1.2]\nstep 2486");
  const start = await read(readCallsIn(text)[0]);
  const end = await read(readCallsIn(start)[0]);
  expect((start + end).match(/step \d+/g)).toEqual(lines);
});

test("shortens one long line", async () => {
  const text = await withOutputs(stream("x".repeat(10_000))).read("a.ipynb");
  expect(text).toContain("x\n[… 7000 characters: output=1.1]\nx");
});

test("looks past text that only names an object", async () => {
  const { read } = withOutputs(
    display({ "text/plain": "<Markdown object>", "text/markdown": "**sum**" }),
    display({ "application/json": { total: 3 } }),
    display({ "text/plain": "<HTML object>", "text/html": "<table><tr><th>é<th>b<tr><td>1<td>2</table>" }),
  );
  const text = await read("a.ipynb");
  expect(text).toContain('**sum**\n--- output\n{\n "total": 3\n}\n--- output [text/html');
  expect(await read(readCallsIn(text)[0])).toContain("| é | b |\n|-|-|\n| 1 | 2 |");
});

test.each([
  ["cell=2", [2]],
  ["cell=2-3", [2, 3]],
  ["cells=2-3", [2, 3]],
  ["cell=3-", [3, 4]],
  ["cell=3-99", [3, 4]],
  ["cell=2-4:3-4", [3]],
])("selects %s", async (selector, cells) => {
  expect(cellsIn(await withCells(["a", "b", "c", "d"]).read(`a.ipynb:${selector}`))).toEqual(cells);
});

test.each([
  ["cell=3", "no cell 3: they count from 1, and it has 2"],
  ["cell=0", "no cell 0"],
  ["cell=2-1", "Send cell=1-2"],
  ["output=1.1", "that cell has 0"],
  ["page=1", "cell=2-4"],
])("refuses %s", async (selector, message) => {
  expect(await refusalOf(withCells(["a", "b"]).read("a.ipynb", { selector }))).toContain(message);
});

test("past the output bound, calls reach each cell once, and the source has the end of a giant one", async () => {
  const { read } = withCells(["a", "b", "c", "long\n".repeat(50), "e"], { outputBytes: 70 });
  const pages = [await read("a.ipynb")];
  const next = () => readCallsIn(pages.at(-1)).find((call) => call.selector !== "source");
  while (next()) pages.push(await read(next()));
  expect(pages.map(cellsIn)).toEqual([[1, 2], [3], [4], [5]]);
  expect((await read(readCallsIn(pages[2])[0])).match(/long/g)).toHaveLength(50);
});

test.each([
  ["cut short", notebookOf(["a"]).slice(0, 60), "damaged or cut short"],
  ["in conflict", `{\n${"<".repeat(7)} HEAD\n}`, "merge conflict markers"],
  ["other JSON", "[1]", "JSON, but no notebook"],
  ["with a broken cell", '{"cells":[null]}', "cell 1 has no type"],
  ["too new", '{"nbformat":5,"cells":[]}', "nbformat 5 is not supported"],
])("a file that is %s gets its own message, and a call for its text", async (_, content, message) => {
  const { read } = project({ "a.ipynb": content });
  const refusal = await refusalOf(read("a.ipynb"));
  expect(refusal).toContain(message);
  expect(tagIn(await read(readCallsIn(refusal)[0]))).toBeDefined();
});

test("reads a notebook with no cells, and one saved with a BOM or as UTF-16", async () => {
  const json = `\uFEFF${notebookOf(["niño"])}`;
  const { read } = project({ "0.ipynb": notebookOf([]), "8.ipynb": json, "16.ipynb": Buffer.from(json, "utf16le") });
  expect(await read("0.ipynb")).toContain("0 cells");
  expect(await read("8.ipynb")).toContain("\nniño");
  expect(await read("16.ipynb")).toContain("\nniño");
});

test("reads the NaN that Python writes into JSON", async () => {
  const outputs = [display({ "application/json": [1, "?", 2] })];
  const json = notebookOf([{ source: "x = NaN,\nNaN", outputs }]).replace('"?"', "NaN");
  const text = await project({ "a.ipynb": json }).read("a.ipynb");
  expect(text).toContain('x = NaN,\nNaN\n--- output\n[\n 1,\n "NaN",\n 2\n]');
});

test("its cells and its source have one tag", async () => {
  const { tag } = withCells(["a"]);
  expect(await tag("a.ipynb")).toBe(await tag("a.ipynb", { selector: "source" }));
  expect(await tag("a.ipynb", { selector: "source" })).toBeDefined();
  expect(await tag("a.ipynb", { offset: 2 })).toBeDefined();
});

test("in real Pi, the call in an image's note gives the image", async () => {
  const cells = [{ source: "plot()", outputs: [display({ "image/png": PIXEL, "text/plain": "<Figure>" })] }];
  const pi = await startPi(folder({ "a.ipynb": notebookOf(cells) }).cwd);
  const { text } = await pi.call("read", { path: "a.ipynb" });
  const { content } = await pi.call("read", readCallsIn(text)[0]);
  expect(content.find((block) => block.type === "image")).toMatchObject({ mimeType: "image/png", data: PIXEL });
});

test("the outline lists the headings, each with its cells", async () => {
  const markdown = (source) => ({ cell_type: "markdown", source });
  const cells = [
    markdown("# Fit\r\n\r\n```sh\r\n# a comment\r\n```\r\n<!--\n# hidden\n-->"),
    markdown('<a id="data"></a>\n## Data <a name="d"></a> ##'),
    "# a comment",
    markdown("That was all.\n\nModel in C#\n---\n\n<h3 style='x'>Loss</h3>"),
    "fit()",
    markdown("Notes\n====="),
  ];
  const { read } = project({ "a.ipynb": notebookOf(cells), "b.ipynb": notebookOf(["x"]) });
  expect((await read("a.ipynb:outline")).split("\n")).toEqual([
    "[a.ipynb: outline of 6 cells, read-only]",
    "cell=1-5 Fit",
    " cell=2-4 Data",
    " cell=4-5 Model in C#",
    "  cell=4-5 Loss",
    "cell=6 Notes",
  ]);
  expect(await read("b.ipynb:outline")).toContain("No headings found.");
});
