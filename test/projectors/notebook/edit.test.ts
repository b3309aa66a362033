import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Document } from "../../../core/text/document.ts";
import { notebook } from "../../../projectors/notebook/index.ts";
import project from "../../../projectors/notebook/project.ts";
import { notebookOf } from "../../support/notebooks.ts";
import { refusalOf } from "../../support/project.ts";

const plugin = notebook();
const locate = (json, place = "end") => plugin.locate(place, { document: Document.parse(json) }, {});
const kept = (was) => ({ text: was.text, was });
const ran = { execution_count: 3, outputs: [{ output_type: "stream", name: "stdout", text: ["out\n"] }] };

/** Rebuilds a notebook with what `arrange` makes of its pieces. */
async function rebuild(json, arrange) {
  const located = await locate(json);
  const { change, notes } = located.rebuild(arrange(...located.pieces.map(kept)));
  return { json: change.after.toString(), hunks: change.hunks, notes };
}

test.each([
  ["cell=2", 1],
  ["c3", 2],
  ["cell=c3", 2],
  ["cell=20240101", 0],
  ["end", 3],
])("finds the place %s", async (place, index) => {
  const located = await locate(notebookOf([{ source: "a\nb", id: "20240101" }, "c", ""]), place);
  expect(located.index).toBe(index);
  expect(located.pieces.map(({ name, text }) => `${name} ${text}`)).toEqual(["cell=1 a\nb", "cell=2 c", "cell=3 "]);
});

test.each([
  [notebookOf(["a"]), "cell=2", "it has 1. Send one cell=N"],
  [notebookOf(["a"]), "c9", "no cell c9"],
  [notebookOf(["a", "b"]), "cell=1-2", "Send one cell=N"],
  [notebookOf([]), "cell=1", 'after "end"'],
  [notebookOf(["a", { id: "c1" }]), "c1", "Send cell=1 or cell=2"],
  [notebookOf(["a"]).slice(0, 50), "end", "damaged"],
  ['{"nbformat":3,"worksheets":[{"cells":[]}]}', "end", 'selector "source"'],
])("refuses what is not one cell (%#)", async (json, place, message) => {
  expect(await refusalOf(locate(json, place))).toContain(message);
});

test("a changed code cell loses its outputs, and only the lines that differ are touched", async () => {
  const before = notebookOf([
    { source: "a\nb\nc\nd", ...ran },
    { cell_type: "markdown", source: [] },
    { source: "e", ...ran },
  ]);
  const { json, hunks, notes } = await rebuild(before, (code, prose, last) => [
    { ...code, text: "A\nb\nc\nD" },
    { ...prose, text: "# Title" },
    last,
  ]);
  expect(json).toBe(notebookOf(["A\nb\nc\nD", { cell_type: "markdown", source: "# Title" }, { source: "e", ...ran }]));
  expect(hunks.slice(0, 2).map(({ removed }) => removed)).toEqual([1, 1]);
  expect(notes).toEqual(["Cleared the outputs and execution count of cell=1."]);
});

test("escapes, numbers and NaN keep their spelling, and a string stays a string", async () => {
  const file = (source) =>
    `\uFEFF{"metadata": {"a": NaN, "b": 1.0E2, "c": -Infinity}, "cells": [{"cell_type": "raw", "source": "${source}"}]}\r\n`;
  const before = file(String.raw`caf\u00E9 a\/b NaN] 1 \ud83d\ude00 c/d`);
  const { json, notes } = await rebuild(before, (cell) => [{ ...cell, text: "café a/b NaN] ñ 😁 c/d" }]);
  expect(json).toBe(file(String.raw`caf\u00E9 a\/b NaN] \u00f1 \ud83d\ude01 c/d`));
  expect(notes).toEqual([]);
});

test("a cell from another notebook takes this one's layout, and an id only if this one has ids", async () => {
  const old = (cells) => JSON.stringify({ cells, nbformat: 4, nbformat_minor: 4 });
  const cell = { cell_type: "code", metadata: { tags: ["x"] }, source: ["a"], ...ran };
  const [withId] = (await locate(notebookOf([cell]))).pieces;
  const [without] = (await locate(old([cell]))).pieces;
  expect((await rebuild(old([]), () => [kept(withId)])).json).toBe(old([cell]));
  expect((await rebuild(notebookOf([]), () => [kept(withId)])).json).toBe(notebookOf([cell]));
  const { json } = await rebuild(notebookOf(["b"]), (own) => [own, kept(withId), kept(without)]);
  const ids = JSON.parse(json).cells.map(({ id }) => id);
  expect(json).toBe(notebookOf(["b", { ...cell, id: ids[1] }, { ...cell, id: ids[2] }]));
  expect(new Set(ids).size).toBe(3);
});

test("an empty file becomes a notebook, from a cell or from its whole JSON", async () => {
  const { json } = await rebuild("", () => [{ text: "x = 1" }]);
  expect(JSON.parse(json)).toMatchObject({ nbformat: 4, cells: [{ cell_type: "code", source: ["x = 1"] }] });
  expect((await rebuild("", () => [{ text: notebookOf(["a"]) }])).json).toBe(notebookOf(["a"]));
});

test("any list of pieces gives the bytes that the file's own writer would", async () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab\n\n"\\é😀😁\r,]'), maxLength: 8 });
  const writers = [
    (value) => `${JSON.stringify(value, null, 1)}\n`,
    (value) => JSON.stringify(value, null, "\t").replaceAll("\n", "\r\n"),
    (value) => JSON.stringify(value),
    (value) => JSON.stringify(value, null, 1).replace(/(,?)\n */g, (_, comma) => comma && ", "),
  ];
  const cells = fc.array(fc.record({ text, code: fc.boolean() }), { maxLength: 4 });
  const steps = fc.array(fc.record({ from: fc.nat(5), text: fc.option(text, { freq: 2 }) }), { maxLength: 6 });
  const law = async (cells, steps, write, asList, hasIds) => {
    const sourceOf = (text) => (asList || !cells.length ? text.split(/(?<=\n)/).filter(Boolean) : text);
    const cellOf = (id, text, code, { execution_count, outputs }) => ({
      cell_type: code ? "code" : "markdown",
      ...(code && { execution_count }),
      ...(hasIds && { id }),
      metadata: {},
      ...(code && { outputs }),
      source: sourceOf(text),
    });
    const fileOf = (cells) => write({ cells, metadata: { n: "?" }, nbformat: 4, nbformat_minor: hasIds ? 5 : 4 });
    const before = fileOf(cells.map(({ text, code }, index) => cellOf(`c${index}`, text, code, ran)));
    const isCopy = (at) => steps.findIndex(({ from }) => from === steps[at].from) < at;
    const { json } = await rebuild(before.replace('"?"', "NaN"), (...old) =>
      steps.map(({ from, text }, at) => ({ ...old[from], text: text ?? old[from]?.text ?? "", copied: isCopy(at) })),
    );

    const after = json.replace("NaN", '"?"');
    const ids = JSON.parse(after).cells.map(({ id }) => id);
    const expected = steps.map(({ from, text }, at) => {
      const was = cells[from];
      const state = was && (text ?? was.text) === was.text ? ran : { execution_count: null, outputs: [] };
      return cellOf(was && !isCopy(at) ? `c${from}` : ids[at], text ?? was?.text ?? "", was?.code ?? true, state);
    });
    expect(after).toBe(fileOf(expected));
    if (hasIds) expect(new Set(ids.filter(Boolean)).size).toBe(steps.length);
  };
  const property = fc.asyncProperty(cells, steps, fc.constantFrom(...writers), fc.boolean(), fc.boolean(), law);
  await fc.assert(property, { seed: 8, numRuns: 500 });
});

test("the projection says which rows show each cell's whole source", async () => {
  const json = notebookOf([{ source: "a\nb\n", ...ran }, `;base64,${"A".repeat(200)}`, "", "c"]);
  const { text, pieces } = await project({ text: async () => json, bounds: plugin.bounds });
  const shown = ({ name, text: source, rows }) => [name, source, text.split("\n").slice(rows[0] - 1, rows[1])];
  expect(pieces.map(shown)).toEqual([
    ["cell=1", "a\nb\n", ["--- cell 1 (code, id c1, run 3)", "a", "b"]],
    ["cell=3", "", ["--- cell 3 (code, id c3)"]],
    ["cell=4", "c", ["--- cell 4 (code, id c4)", "c"]],
  ]);
});

test("a new cell is code unless it has a kind, and a note says which", async () => {
  const added = [{ text: "a" }, { text: "# B", kind: "markdown" }, { text: "c", kind: "code" }];
  const { json, notes } = await rebuild(notebookOf(["x"]), (own) => [own, ...added]);
  const ids = JSON.parse(json).cells.map(({ id }) => id);
  const cells = added.map(({ text, kind }, at) => ({ cell_type: kind, source: text, id: ids[at + 1] }));
  expect(json).toBe(notebookOf(["x", ...cells]));
  expect(notes).toEqual([
    'cell=2, cell=4 are code. For markdown, send "cell_type": "markdown" in the edit.',
    'cell=3 is markdown. For code, send "cell_type": "code" in the edit.',
  ]);
});

test.each(["stays", "moves"])("a cell that %s can change its kind, and keeps its id and metadata", async (how) => {
  const [first, second] = [
    { id: "a", metadata: { tags: ["t"] } },
    { id: "b", source: "b()" },
  ];
  const order = (cells) => (how === "moves" ? cells.reverse() : cells);
  const before = notebookOf([
    { ...first, source: "a", ...ran },
    { ...second, cell_type: "markdown", attachments: {} },
  ]);
  const { json, notes } = await rebuild(before, (a, b) =>
    order([
      { ...a, text: "# A", kind: "markdown" },
      { ...b, kind: "code" },
    ]),
  );
  expect(JSON.parse(json)).toEqual(
    JSON.parse(notebookOf(order([{ ...first, source: "# A", cell_type: "markdown" }, second]))),
  );
  expect(notes.join(" ")).toMatch(/^Cleared .* is code\. .* is markdown\./);
});

test("an unknown kind is refused, and so is one that would lose an attachment", async () => {
  const json = notebookOf([{ cell_type: "markdown", attachments: { "a.png": {} } }]);
  expect(await refusalOf(rebuild(json, () => [{ text: "a", kind: "md" }]))).toContain('no cell_type "md". Send "code"');
  expect(await refusalOf(rebuild(json, (cell) => [{ ...cell, kind: "code" }]))).toContain("has attachments");
});

test.each([
  ["a()", "# Why\n\na()\n", true],
  ["if a:\r\n  # it's old\r\n  b('#')", 'if a:\n  # new """\n \n  b(\'#\')', true],
  ['s = """a"""\n!echo it\'s\n%time b()', 's = """a"""\n# c\n!echo it\'s\n\n%time b()', true],
  ["a()", "# a()", false],
  ["a()  # old", "a()  # new", false],
  ['s = """\n# old\n"""', 's = """\n# new\n"""', false],
  ["s = '\"\"\"' + '''\\'''\n'''", "s = '\"\"\"' + '''\\'''\n\n'''", false],
  ["# '''\ns = '''\n'''", "# '''\ns = '''\n\n'''", false],
  ['s = "a\\\n# old"', 's = "a\\\n# new"', false],
  ["a = 1 + \\\n  2", "a = 1 + \\\n\n  2", false],
  ["%%writefile a.md\n# old", "%%writefile a.md\n# new", false],
  ["%%time\na()", "# Why\n%%time\na()", false],
  ['!echo """\ns = """\n"""', '!echo """\ns = """\n\n"""', false],
])("in Python, %j to %j keeps the outputs: %s", async (source, text, keeps) => {
  const { json, notes } = await rebuild(notebookOf([{ source, ...ran }]), (cell) => [{ ...cell, text }]);
  expect(json).toBe(notebookOf([{ source: text, ...(keeps && ran) }]));
  expect(notes).toHaveLength(keeps ? 0 : 1);
});

test("in another language, a # line may be code", async () => {
  const before = notebookOf([{ source: "#define A 1", ...ran }]).replace("python", "c++");
  expect((await rebuild(before, (cell) => [{ ...cell, text: "#define A 2" }])).json).toContain('"outputs": []');
});
