import { test } from "node:test";
import { testProjector } from "pi-splice/testing";
import office from "../src/index.ts";
import { cell, docx, paragraph, table, xlsx } from "./files.ts";

test("a document keeps its headings and its tables, merged cells included", async () => {
  const prices = table(
    [cell("Fruit"), cell("Price", '<w:gridSpan w:val="2"/>')],
    [cell("Fig", '<w:vMerge w:val="restart"/>'), cell("a|b"), cell("3")],
    [cell("", "<w:vMerge/>"), cell("dried"), cell("4")],
  );
  const content = docx(paragraph("Market", "Heading1"), prices);
  const shows = "# Market\n\n| Fruit | Price |  |\n|-|-|-|\n| Fig | a\\|b | 3 |\n|  | dried | 4 |";
  await testProjector(office(), [{ name: "a.DOCX", content, shows }]);
});

test("a workbook shows the start of each sheet, and the way to the rest", async () => {
  const numbers = [{ number: "9007199254740993" }, { number: "0.30000000000000004" }, { date: 45_000 }];
  const content = xlsx({ Totals: [["id", "share", "day"], [], numbers], "Log 2": [["a"], ["b"], ["c"]], Spare: [] });
  await testProjector(office({ bounds: { previewRows: 2, batchBytes: 30 } }), [
    {
      name: "a.xlsx",
      content,
      shows: ["|  | A | B | C |", "| 3 | 9007199254740993 | 0.3 | 2023-03-15 |", "sheet=Log 2?row=3", "Spare (empty)"],
    },
    { name: "a.xlsx", content, selector: "sheet=log 2?row=3", shows: /\|-\|-\|\n\| 3 \| c \|$/ },
    { name: "a.xlsx", content, selector: "sheet=Nope", refusal: "Send sheet=Totals, sheet=Log 2, sheet=Spare." },
  ]);
});

test("files that cannot be read each get their own message", async () => {
  await testProjector(office(), [
    { name: "locked.docx", content: Buffer.from("d0cf11e0a1b11ae10000", "hex"), refusal: "encrypted" },
    { name: "text.xlsx", content: "a,b\n", refusal: "not an Office file" },
    { name: "cut.docx", content: docx(paragraph("text")).subarray(0, 60), refusal: "damaged or cut short" },
    { name: "cut.xlsx", content: xlsx({ A: [["a"]] }).subarray(0, 200), refusal: "damaged or cut short" },
  ]);
});

test("a small file that unpacks to a huge one stops at the memory bound", async () => {
  const content = docx(paragraph("x").repeat(1_000_000));
  await testProjector(office({ bounds: { memoryBytes: 300 << 20, timeoutMs: 120_000 } }), [
    { name: "bomb.docx", content, refusal: "(memoryBytes)" },
  ]);
});
