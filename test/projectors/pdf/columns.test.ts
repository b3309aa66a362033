import * as fc from "fast-check";
import { expect, test } from "vitest";
import { layOut } from "../../../projectors/pdf/layout.ts";
import { textOf } from "../../support/pdf.ts";
import { textAt } from "../../support/writers/pdf-writer.ts";

const PUMP = [
  "Each spring the pump is lifted out of",
  "its well and washed in clean water,",
  "and the worn seals are thrown away.",
  "New ones are kept in the shed by the",
  "gate, on the shelf above the paint.",
];
const TANK = [
  "The tank is drained on the same day",
  "so that its walls can be scrubbed and",
  "looked over for cracks. Any that are",
  "found must be filled and left to dry for",
  "a week before the water comes back.",
];
const PIPE = [
  "Last of all the pipes are flushed from",
  "the top of the hill down to the yard,",
  "one branch at a time, until what runs",
  "out of each tap is clear. Then the log",
  "is signed and hung back on its nail.",
];

const column = (x, y, lines) => lines.map((line, index) => textAt(x, y + 12 * index, line));
const across = (...columns) => columns[0].map((_, row) => columns.map((lines) => lines[row] ?? ""));
const linesOf = async (...content) => (await textOf(content)).split(/\n+/);

test("columns are read in turn, between the title and the footer, in whatever order the lines are drawn", async () => {
  const title = "The yearly care of the pump, the tank and the pipes of the farm";
  const lines = [
    [textAt(30, 30, "Notes"), textAt(540, 30, "7"), textAt(30, 70, title, "sans", 18)],
    [column(30, 100, PUMP), column(220, 100, TANK), column(410, 104, PIPE), textAt(30, 700, "Printed in May")],
  ].flat(2);
  const expected = ["Notes\t7", title, ...PUMP, ...TANK, ...PIPE, "Printed in May"];
  const orders = await fc.sample(fc.shuffledSubarray(lines, { minLength: lines.length }), { seed: 24, numRuns: 30 });
  for (const order of [lines, lines.toReversed(), ...orders]) expect(await linesOf(order)).toEqual(expected);
});

test("a title is read first, wherever it is drawn among the columns", async () => {
  const title = "The yearly care of the pump and the tank";
  const [top, left, right] = [textAt(50, 70, title, "sans", 18), column(50, 100, PUMP), column(250, 100, TANK)];
  for (const order of [
    [left, right, top],
    [left, top, right],
    [right, top, left],
  ])
    expect(await linesOf(order)).toEqual([title, ...PUMP, ...TANK]);
});

test("a line across the page parts the columns above it from those below", async () => {
  const caption = "Figure 1. The pump and the tank, as they are seen from the top of the hill.";
  const above = across(column(50, 100, PUMP), column(250, 100, TANK));
  const below = across(column(50, 200, PIPE), column(250, 200, PUMP));
  expect(await linesOf(above, textAt(50, 175, caption), below)).toEqual([...PUMP, ...TANK, caption, ...PIPE, ...PUMP]);
});

test("a line that runs into the gutter stays in its column", async () => {
  const left = [...PUMP, "See the-list-of-spare-parts-for-the-pump-and-tank", ...PIPE];
  const right = [column(250, 100, TANK), column(250, 172, PUMP)];
  expect(await linesOf(column(50, 100, left), right)).toEqual([...left, ...TANK, ...PUMP]);
});

test("a short second column, and a label that hangs before it, are read after the first", async () => {
  const text = await textOf(
    across(column(50, 100, [...PUMP, ...PIPE]), column(270, 100, TANK.slice(0, 3))),
    textAt(250, 100, "b)"),
  );
  expect(text.replaceAll("\t", " ").split(/\n+ ?/)).toEqual([...PUMP, ...PIPE, `b) ${TANK[0]}`, ...TANK.slice(1, 3)]);
});

test("a wide table between columns keeps its rows, though it leaves the gutter clear", async () => {
  const rows = [
    ["Part", "May", "June", "July"],
    ["Seal", "4", "0", "2"],
    ["Bolt", "9", "1", "5"],
  ];
  const table = rows.map((cells, row) => cells.map((cell, index) => textAt(50 + 100 * index, 180 + 22 * row, cell)));
  const prose = (y) => across(column(50, y, PUMP), column(250, y, TANK));
  expect(await linesOf(prose(100), table, prose(260))).toEqual(
    [PUMP, TANK, rows.map((cells) => cells.join("\t")), PUMP, TANK].flat(),
  );
});

test.each([
  ["sentences", PUMP.map((line) => `A ${line}.`), TANK.map((line) => `A ${line}.`)],
  ["phrases", ...[PUMP, TANK].map((lines) => lines.map((line) => line.toLowerCase().replaceAll(".", "")))],
  ["cells that wrap", [...PUMP.slice(0, 3), "", "", "", ...PIPE], [...TANK, "", ...PUMP]],
])("a table of wide %s stays rows", async (_, left, right) => {
  const rows = left.map((cell, row) => `${cell}\t${right[row]}`).filter((row) => row.trim());
  expect(await linesOf(across(column(50, 100, left), column(270, 100, right)))).toEqual(rows);
});

test("right-to-left columns are read from the right", () => {
  const line = (word, left, row) => ({
    text: `${`${word} `.repeat(8)}${word}.`,
    left,
    right: left + 170,
    y: 12 * row,
    size: 10,
  });
  const spans = [0, 1, 2, 3, 4].flatMap((row) => [line("שני", 0, row), line("אחד", 200, row)]);
  expect(layOut(spans)).toMatch(/^[^ש\t]+\n\n[^א\t]+$/);
});

test("a column that starts beside a wide caption is read whole, after the two columns under that", async () => {
  const caption = "Figure 1. The pump and the tank, as they are seen from the top of the hill.";
  const tall = [...TANK, ...PIPE, ...PUMP];
  const columns = [column(410, 100, tall), column(220, 220, TANK), column(30, 220, PUMP), textAt(30, 196, caption)];
  expect(await linesOf(columns)).toEqual([caption, ...PUMP, ...TANK, ...tall]);
});
