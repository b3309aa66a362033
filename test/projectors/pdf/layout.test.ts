import { expect, test } from "vitest";
import { layOut } from "../../../projectors/pdf/layout.ts";
import { textOf } from "../../support/pdf.ts";
import { textAt } from "../../support/writers/pdf-writer.ts";

const column = (x, y, lines) => lines.map((line, index) => (line ? textAt(x, y + 12 * index, line) : ""));
const prose = (side, length) => Array.from({ length }, (_, index) => `the ${side} column goes on in its line ${index}`);
const table = [
  ["Part", "Count", "Price"],
  ["hex bolt", "12", "0.40"],
  ["nut", "", "0.10"],
  ["", "3", "2.00"],
  ["washer", "100", "0.02"],
];
const cellAt = (row, index) => (table[row][index] ? textAt(50 + 90 * index, 50 + 14 * row, table[row][index]) : "");
const tabbed = table.map((row) => row.join("\t")).join("\n");

test("a table keeps its columns and its empty cells, whichever way it is drawn", async () => {
  expect(await textOf(table.map((cells, row) => cells.map((_, index) => cellAt(row, index))))).toBe(tabbed);
  expect(await textOf(table[0].map((_, index) => table.map((_, row) => cellAt(row, index))))).toBe(tabbed);
});

test("a spreadsheet keeps its numbers apart, each under its heading", () => {
  const cell = (text, left, y) => ({ text, left, right: left + 6 * text.length, y, size: 10 });
  const head = [cell("q1", 0, 50), cell("q2", 60, 50), cell("q3", 120, 50)];
  const body = [cell("123456789", 3, 62), cell("987654321", 63, 62), cell("7", 170, 62)];
  expect(layOut([...head, ...body])).toBe("q1\tq2\tq3\n123456789\t987654321\t7");
});

test("a wrapped cell stays in its column", async () => {
  const first = [column(50, 50, ["-v"]), column(100, 50, ["say", "much", "more", "here"]), column(200, 50, ["off"])];
  const second = [column(50, 98, ["-q"]), column(100, 98, ["hush"]), column(200, 98, ["on"])];
  expect(await textOf(first, second)).toBe("-v\tsay\toff\n\tmuch\n\tmore\n\there\n-q\thush\ton");
});

test("a table of wide cells, drawn a column at a time, is not taken for prose", async () => {
  const faults = ["the pump runs but no water comes out", "noise", "a leak", "no power"];
  const cures = ["prime it", "tighten the four bolts of the housing", "new seal", "fuse"];
  const text = await textOf(column(50, 50, faults), column(300, 50, cures));
  expect(text.split("\n")).toEqual(faults.map((fault, index) => `${fault}\t${cures[index]}`));
});

test.each([
  ["level", 8, 80],
  ["with a short second one", 3, 80],
  ["on different baselines", 8, 85],
])("two columns of prose, %s, are read one after the other", async (_, length, y) => {
  const [left, right] = [prose("left", 8), prose("right", length)];
  const text = await textOf(textAt(250, 50, "A title"), column(50, 80, left), column(320, y, right));
  expect(text).toBe(["A title", "", ...left, "", ...right].join("\n"));
});

test("code keeps its indentation", async () => {
  const lines = [textAt(50, 50, "if ready:", "mono"), textAt(74, 62, "go()", "mono"), textAt(122, 62, "# now", "mono")];
  expect(await textOf(lines)).toBe("if ready:\n    go()    # now");
});

test("a superscript is marked, and a subscript that would lengthen a number", async () => {
  expect(await textOf(textAt(50, 50, "11"), textAt(61.2, 52, "2", "sans", 7))).toBe("11_2");
  expect(await textOf(textAt(50, 50, "10"), textAt(61.2, 46, "3", "sans", 7))).toBe("10^3");
});

test("text drawn twice for boldness, and dot leaders, are not paid for", async () => {
  const leader = textAt(50, 62, `Seals ${". ".repeat(30)}7`);
  expect(await textOf(textAt(50, 50, "Index"), textAt(50.3, 50, "Index"), leader)).toBe("Index\nSeals … 7");
});

test("turned text is read in its own direction, apart from the rest", async () => {
  const turned = ["q 0 1 -1 0 800 0 cm\n", column(50, 400, ["up one", "up two"]), "Q\n"];
  expect(await textOf(column(50, 50, ["a", "b", "c"]), turned)).toBe("a\nb\nc\n\nup one\nup two");
});

test("a cell that runs into the next stays apart from it", () => {
  const span = (text, left, right) => ({ text, left, right, y: 50, size: 10 });
  expect(layOut([span("part 1000", 0, 50), span("25", 40, 50)])).toBe("part 1000 25");
});

test("right-to-left words are read from the right", () => {
  const word = (text, left) => ({ text, left, right: left + 20, y: 50, size: 10 });
  expect(layOut([word("עולם", 0), word("12", 24), word("שלום", 48)])).toBe("שלום 12 עולם");
});
