import { expect, test } from "vitest";
import { shape } from "../../projectors/shape/index.ts";
import { project } from "../support/project.ts";

const shapeOf = async (name, content, bounds) =>
  (await project({ [name]: content }, { plugins: [shape({ bounds })] }).read(name, { selector: "shape" })).split("\n");

test("merges the records of a list, and folds an object that is a table", async () => {
  const pots = [
    { id: 1, lid: null, tags: [] },
    { id: "b", tags: ["x", "y"] },
  ];
  const json = JSON.stringify({ pots, "by name": { a: { n: 1 }, b: { n: 1 }, c: { n: 1 }, d: { n: 1 } } });
  expect(await shapeOf("a.json", `\uFEFF// Pots\r\n${json}`, { keys: 3 })).toEqual([
    "[a.json: shape, read-only]",
    "object",
    " pots: [2 × object]",
    "  id: number|string",
    "  lid?: null",
    "  tags: [up to 2 × string]",
    ' "by name": object with 4 keys, such as a, b, c',
    "  *: object",
    "   n: number",
  ]);
});

test("counts a value on each line as a record, whatever the file's name", async () => {
  expect((await shapeOf("a.json", '{"a":1}\r\n\r\n{"b":NaN}')).slice(1)).toEqual([
    "2 records, each: object",
    " a?: number",
    " b?: number",
  ]);
});

test.each([
  ["UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["Latin-1", (text) => Buffer.from(text, "latin1")],
])("counts the rows of a table, not its lines, in %s", async (_, encode) => {
  expect((await shapeOf("a.csv", encode('id; note\r\n1,5;"caf\xE9\r\nnoir"\n2;\r\n \r\n'))).slice(1)).toEqual([
    '2 rows below the header, in 2 columns, separated by ";"',
    "id: number",
    "note: text|empty",
  ]);
});

test("takes no title for the header", async () => {
  const rows = await shapeOf("a.csv", `Sales\nBy day\n\nid;name\n${"1;tea\n".repeat(20)}`);
  expect(rows.slice(1, 3)).toEqual(['20 rows below the header, in 2 columns, separated by ";"', "id: number"]);
});

test("gives no count as exact if it saw only a part", async () => {
  const bounds = { sampleBytes: 1024 };
  expect((await shapeOf("a.tsv", "a\tb\n".repeat(10_000), bounds))[1]).toMatch(/^about 10000 rows/);
  expect(await shapeOf("a.json", JSON.stringify(Array(5000).fill(1)), bounds)).toEqual([
    "[a.json: shape, by its first 1 KiB, read-only]",
    "[at least 512 × number]",
  ]);
  expect((await shapeOf("a.json", "[1, 2"))[0]).toContain("as far as it is valid JSON");
});

test("counts every row of a table with no header, and passes over Excel's line for the delimiter", async () => {
  expect((await shapeOf("a.csv", "1,2\n".repeat(20))).join("\n")).toMatch(/20 rows with no header.*\ncolumn 1: number/);
  expect((await shapeOf("a.csv", `sep=;\na;b\n${"1;x\n".repeat(20)}`)).join("\n")).toMatch(
    /20 rows below.*\na: number/,
  );
});
