import { describe, expect, it } from "vitest";
import { office } from "../../../plugins.config.ts";
import { chart, refused, shown, xlsx } from "../../support/office.ts";
import { project, readCallsIn } from "../../support/project.ts";

const read = (sheets, options, args) => shown("a.xlsx", xlsx(sheets, options), args);
const cellIn = async (cell, options, args) =>
  /^\| 1 \| (.*) \|$/m.exec(await read({ S: [[cell]] }, options, args))?.[1];
const within = (bounds) => ({ plugins: [office({ bounds })] });

it.each([
  [{ value: 1.5, format: 46 }, "36:00:00"],
  [{ value: 0.075, format: "0.0%" }, "7.5%"],
  [{ value: 2134, format: "00000" }, "02134"],
  [{ value: -5, format: '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\)' }, "$(5.00)"],
  [{ value: 1234.5, format: "#,##0.00\\ [$€-407]" }, "1,234.50 €"],
  [{ value: 45000, format: 14 }, "2023-03-15"],
  [{ value: 45000.5, format: "d mmm yyyy h:mm" }, "15 Mar 2023 12:00"],
  [{ value: "2023-03-15T12:00:00", type: "d", format: 22 }, "2023-03-15 12:00"],
  [{ value: "0.30000000000000004" }, "0.3"],
  [{ value: 123456789012345 }, "123456789012345"],
  [{ value: 7, format: ";;;" }, "[hidden: 7]"],
  [{ value: 1, type: "b" }, "TRUE"],
  [{ value: "#DIV/0!", type: "e", formula: "1/0" }, "#DIV/0!"],
  [{ formula: "B1*2" }, "[no stored value: =B1*2]"],
  [{ value: "", formula: "B1*2" }, "[no stored value: =B1*2]"],
  [{ value: 99, font: "<strike/>" }, "~~99~~"],
  [{ value: "ü", type: "str", font: '<name val="Wingdings"/>' }, "✓"],
  ["a|b_x000D_\nc", "a\\|b<br>c"],
])("shows %j as %s", async (cell, expected) => {
  expect(await cellIn(cell)).toBe(expected);
});

it("counts dates from 1904 where the workbook does, and durations from nothing", async () => {
  const options = () => ({ settings: '<workbookPr date1904="1"/>' });
  expect(await cellIn({ value: 0, format: 14 }, options())).toBe("1904-01-01");
  expect(await cellIn({ value: 1.5, format: 46 }, options())).toBe("36:00:00");
});

it("does not believe the zeros of a program that cannot calculate", async () => {
  expect(await cellIn({ value: 0, formula: "2+2" }, { settings: '<calcPr fullCalcOnLoad="1"/>' })).toBe(
    "[no stored value: =2+2]",
  );
  expect(await cellIn({ value: 0, formula: "2-2" })).toBe("0");
});

it("marks the runs of a text, and leaves out its pronunciation", async () => {
  const strings = ['<r><t>10</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>3</t></r><rPh><t>ju</t></rPh>'];
  expect(await cellIn({ value: 0, type: "s" }, { strings })).toBe("10^3");
});

it("marks what is hidden, and passes over what is empty", async () => {
  const data =
    '<row r="2" hidden="1"><c r="B2"><v>1</v></c><c r="XFD2"><v>2</v></c></row><row r="9"><c r="A9" s="0"/></row>';
  const before = '<cols><col min="2" max="3" hidden="1"/></cols>';
  expect(await read({ Old: { data, before, state: "veryHidden" }, Spare: [] })).toBe(
    "## Old (hidden, rows 1-2)\n|  | B (hidden) | XFD |\n|-|-|-|\n| 2 (hidden) | 1 | 2 |\n\n## Spare (empty)",
  );
});

it("reads a sheet with prefixes, no addresses and its texts in place", async () => {
  const row = (text) => `<x:row><x:c/><x:c t="inlineStr"><x:is><x:t>${text}</x:t></x:is></x:c></x:row>`;
  const xml = `<x:worksheet><x:sheetData>${row("a")}<x:row/>${row("b")}</x:sheetData></x:worksheet>`;
  expect(await read({ S: { xml } })).toContain("|  | B |\n|-|-|\n| 1 | a |\n| 3 | b |");
});

it("gives merges, links, comments, charts, controls and headers, and names the rest", async () => {
  const after = `<mergeCells><mergeCell ref="A1:B1"/></mergeCells><conditionalFormatting/>
    <hyperlinks><hyperlink ref="A1" r:id="hyperlink1"/><hyperlink ref="A2" r:id="hyperlink2"/></hyperlinks>
    <headerFooter><oddFooter>&amp;L&amp;"Arial,Bold"&amp;12R&amp;&amp;D&amp;R&amp;P</oddFooter></headerFooter>
    <controls><control shapeId="9" r:id="ctrlProp"><xdr:row>1</xdr:row></control></controls>`;
  const label =
    '<xdr:sp><xdr:cNvPr id="9" hidden="1"><a14:compatExt/></xdr:cNvPr><xdr:txBody><a:p><a:r><a:t>Paid</a:t></a:r></a:p></xdr:txBody></xdr:sp>';
  const note = (ref, text) => `<comment ref="${ref}" authorId="0"><text><r><t>${text}</t></r></text></comment>`;
  const links = {
    hyperlink1: "https://example.com/",
    hyperlink2: "mailto:a@example.com",
    comments: `<comments><author>Stores</author>${note("A1", "Before tax")}${note("A2", "[Threaded comment]")}</comments>`,
    threadedComment: '<x><threadedComment ref="A2" personId="p" done="1"><text>Right?</text></threadedComment></x>',
    drawing: [
      `<wsDr><anchor><c:chart r:id="chart"/></anchor><anchor>${label}</anchor></wsDr>`,
      { chart: chart(["May"], [3]) },
    ],
    ctrlProp: '<formControlPr objectType="CheckBox" checked="Checked"/>',
  };
  const targets = { person: '<x><person id="p" displayName="Audit"/></x>' };
  expect(
    (await read({ S: { rows: [["Site"], ["a@example.com"]], after, links } }, { targets })).split("\n").slice(5),
  ).toEqual([
    "[Merged: A1:B1]",
    "[Link at A1: https://example.com/]",
    "[Comment at A2 by Audit (resolved): Right?]",
    "[Comment at A1 by Stores: Before tax]",
    "[bar chart: Rain]",
    "",
    "|  | May |",
    "|-|-|",
    "| North | 3 |",
    "[x] Paid (row 2)",
    "[Footer] R&D [PAGE]",
    "[Left out: conditional formatting]",
  ]);
});

it("shows formulas on request, with those that are filled from another cell", async () => {
  const formula = 'SUM(A1:$B$1,A:A)&amp;"A1"&amp;LOG10(Q1!A$1)';
  const data = `<row r="1"><c r="C1"><f t="shared" ref="C1:D2" si="0">${formula}</f><v>1</v></c></row>
    <row r="2"><c r="D2"><f t="shared" si="0"/><v>2</v></c></row>`;
  const settings = '<definedNames><definedName name="Rate">S!$A$1</definedName></definedNames>';
  const { read } = project({ "a.xlsx": xlsx({ S: { data } }, { settings }) });
  const text = await read(readCallsIn(await read("a.xlsx"))[0]);
  expect(text).toContain('| 2 |  | =SUM(B2:$B$1,B:B)&"A1"&LOG10(Q1!B$1) |');
  expect(text).toContain("Rate = S!$A$1");
  expect(await cellIn({ value: 0.075, format: "0%" }, {}, { selector: "formulas=S" })).toBe("0.075");
});

it("spares the workbook when one sheet is a chart, and another is damaged", async () => {
  const links = { drawing: ['<wsDr><anchor><c:chart r:id="chart"/></anchor></wsDr>', { chart: chart([], []) }] };
  const sheets = { Trend: { xml: "<chartsheet/>", links }, Bad: { data: "<row><c></row>" }, Good: [["April"]] };
  const text = await read(sheets);
  expect(text).toContain("## Trend\n[bar chart: Rain]");
  expect(text).toContain("[values not stored: A1:A9]");
  expect(text).toMatch(/## Bad\n\[Left out: it is damaged: .* is not sound XML/);
  expect(text).toContain("| 1 | April |");
  expect(await read(sheets, {}, { find: "april" })).toMatch(/April.*Not searched, it is damaged.*: sheet=Bad.*1 hit/s);
});

it("names the sheets, or the last row, when a selector misses", async () => {
  const content = xlsx({ Totals: [[1]], "Log 2": [["a"], ["b"]] });
  expect(await shown("a.xlsx", content, { selector: "sheet=log 2?row=2:4" })).toMatch(/^\| 2 \| b \|/);
  expect(await refused("a.xlsx", content, { selector: "sheet=Nope" })).toContain("Send sheet=Totals, sheet=Log 2.");
  expect(await refused("a.xlsx", content, { selector: "sheet=Totals?row=2" })).toContain("ends at row 1");
  expect(await refused("a.xlsx", content, { selector: "page=1" })).toContain("Add ?row=N");
  expect(await shown("a.xlsx", content, { selector: "totals" })).toContain("| 1 | 1 |");
});

describe("a long sheet", () => {
  // Its rows and its strings each come in several blocks.
  const rows = Array.from({ length: 12_000 }, (_, at) => [`item ${at + 1} of the long list, in full`, at * 7]);
  const links = { comments: '<x><comment ref="A9000"><text><t>Deep note</t></text></comment></x>' };
  const content = xlsx({ Long: { rows, links }, Short: [["end"]] });

  it("is previewed, though a workbook that fits is shown whole", async () => {
    const text = await shown("a.xlsx", content, {}, within({ previewRows: 2 }));
    expect(text).toMatch(/^## Long \(rows 1-2 of 12000\)\n(.*\n){3}\| 2 \| item 2 .*\n\n## Short/);
    expect(readCallsIn(text)).toEqual([{ path: "a.xlsx", selector: "sheet=Long?row=3" }]);
    expect(await read({ S: rows.slice(0, 100) })).toMatch(/\| 100 \| item 100 .*$/);
  });

  it("gives each row and comment once, page by page", async () => {
    const { read } = project({ "a.xlsx": content });
    const lines = [];
    for (let call = { path: "a.xlsx", selector: "sheet=Long" }; call; call = readCallsIn(lines.at(-1))[0])
      lines.push(...(await read(call)).split("\n"));
    expect(lines.filter((line) => /^\| \d/.test(line))).toEqual(
      rows.map(([text, value], at) => `| ${at + 1} | ${text} | ${value} |`),
    );
    expect(lines.filter((line) => line.includes("Deep note"))).toHaveLength(1);
  });

  it("is searched to its end, and a search goes on from any row", async () => {
    const { read } = project({ "a.xlsx": content });
    expect(await read("a.xlsx", { find: "item 11990 " })).toMatch(
      /\[selector sheet=Long\?row=11951\].*\| 11990 \|.*\[1 hit\]/s,
    );
    expect(await read("a.xlsx", { find: "deep note" })).toContain("[selector sheet=Long?row=9000]");
    expect(await read("a.xlsx", { find: "item", selector: "hit=1@11998" })).toContain("[3 hits]");
  });
});
