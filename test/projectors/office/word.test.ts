import { describe, expect, it } from "vitest";
import { chart, docx, paragraph, run, shown, xlsx } from "../../support/office.ts";

const read = (body, targets, args) => shown("a.docx", docx(body, targets), args);
const set = (name, value) => `<w:${name} w:val="${value}"/>`;
const UP = set("vertAlign", "superscript");
const mark = (type, data = "") => `<w:r><w:fldChar w:fldCharType="${type}">${data}</w:fldChar></w:r>`;
const field = (code, result, data) =>
  `${mark("begin", data)}<w:r><w:instrText> ${code} </w:instrText></w:r>${result ? mark("separate") + run(result) : ""}${mark("end")}`;
const style = (id, content) => `<w:style w:styleId="${id}">${content}</w:style>`;

it.each([
  ["a power", run("10") + run("1", UP) + run("2", UP) + run(" l"), "10^12 l"],
  ["a power that is raised by hand", run("10") + run("3", set("position", 6)), "10^3"],
  ["a subscript", run("x") + run("i+1", set("vertAlign", "subscript")), "x_(i+1)"],
  ["struck text", run("99", "<w:strike/>") + run("79", set("strike", 0)), "~~99~~79"],
  [
    "bold and highlighted text",
    run("a", "<w:b/>") + run(" b ", set("highlight", "yellow")) + run("c"),
    "**a** ==b== c",
  ],
  ["a number that is partly bold", run("1") + run("0", "<w:b/>") + run("0"), "100"],
  ["hidden text", run("5") + run("0", "<w:vanish/>"), "5[hidden: 0]"],
  ["Symbol's letters", run("5 ") + run("m", '<w:rFonts w:ascii="Symbol"/>') + run("g"), "5 μg"],
  [
    "symbols",
    ["Symbol F0B3", "Wingdings F0FE", "Wingdings F021"]
      .map((each) => `<w:r><w:sym w:font="${each.replace(" ", '" w:char="')}"/></w:r>`)
      .join(""),
    "≥☑[symbol]",
  ],
  [
    "tabs, breaks and hyphens",
    "<w:r><w:t>1</w:t><w:tab/><w:t>2</w:t><w:noBreakHyphen/><w:t>3</w:t><w:br/><w:t>4</w:t></w:r>",
    "1 2-3\n4",
  ],
  ["text that looks like markup", run("&lt;b&gt;a &amp;amp; b"), "<b>a &amp; b"],
  ["ruby", `<w:r><w:ruby><w:rt>${run("kan")}</w:rt><w:rubyBase>${run("漢")}</w:rubyBase></w:ruby></w:r>`, "漢(kan)"],
  ["a field's result", run("Figure ") + field("SEQ Figure", "4") + field('XE "pump"'), "Figure 4"],
  ["a field with no result", field("AUTONUM"), "[field: AUTONUM]"],
  [
    "a link in a field",
    field('HYPERLINK "https://example.com/a" \\l "b" \\o "tip"', "site"),
    "[site](https://example.com/a#b)",
  ],
  [
    "a form's boxes",
    ["", "<w:checked/>"]
      .map((on) => field("FORMCHECKBOX", "", `<w:ffData><w:checkBox>${set("default", 0)}${on}</w:checkBox></w:ffData>`))
      .join(""),
    "[ ][x]",
  ],
  [
    "a form's list",
    field(
      "FORMDROPDOWN",
      "",
      `<w:ffData><w:ddList>${set("result", 1)}${set("listEntry", "S")}${set("listEntry", "M")}</w:ddList></w:ffData>`,
    ),
    "[M]",
  ],
  [
    "a content control",
    `<w:sdt><w:sdtPr>${set("alias", "Box")}</w:sdtPr><w:sdtContent>${run("☒")}</w:sdtContent></w:sdt>`,
    "☒",
  ],
])("shows %s", async (_, content, expected) => {
  expect(await read(paragraph(content))).toBe(expected);
});

it("marks tracked changes, and names who made them", async () => {
  const changes = `<w:del w:author="A"><w:r><w:delText>30</w:delText></w:r></w:del><w:ins w:author="B">${run("60")}</w:ins>`;
  expect(await read(paragraph(changes + run(" days")))).toBe(
    "[Tracked changes by A, B: {++inserted++}, {--deleted--}]\n\n{--30--}{++60++} days",
  );
});

const m = (name, ...content) =>
  `<m:${name}>${content.map((each) => (each.startsWith("<") ? each : `<m:r><m:t>${each}</m:t></m:r>`)).join("")}</m:${name}>`;
it.each([
  [m("f", m("num", "1"), m("den", "x+12")), "\\frac{1}{x+12}"],
  [m("sSup", m("e", "10"), m("sup", "-3")), "10^{-3}"],
  [m("rad", m("deg"), m("e", "2")) + m("rad", m("deg", "3"), m("e", "𝑥")), "\\sqrt{2}\\sqrt[3]{x}"],
  [m("nary", m("naryPr", '<m:chr m:val="∑"/>'), m("sub", "i=1"), m("sup", "n"), m("e", "i")), "∑_{i=1}^{n}i"],
  [m("d", m("dPr", '<m:begChr m:val="["/><m:endChr m:val=""/>'), m("e", "a"), m("e", "b")), "[a|b"],
  [
    m("m", m("mr", m("e", "1"), m("e", "2")), m("mr", m("e", "3"), m("e", "4"))),
    "\\begin{matrix}1 & 2 \\\\ 3 & 4\\end{matrix}",
  ],
  [m("acc", m("e", "x")) + m("sPre", m("sub", "6"), m("sup", "14"), m("e", "C")), "\\hat{x}{}_{6}^{14}C"],
  [m("func", m("fName", '<m:r><m:rPr><m:sty m:val="p"/></m:rPr><m:t>sin</m:t></m:r>'), m("e", "x")), "\\sin x"],
])("writes equation %# as TeX", async (math, tex) => {
  expect(await read(paragraph(m("oMath", math)))).toBe(`$${tex}$`);
});

it("follows styles through those that they are based on, and lists the headings", async () => {
  const styles = `<w:styles>${style("H", set("name", "heading 2"))}${style("Base", `${set("basedOn", "Mine")}<w:pPr>${set("outlineLvl", 0)}</w:pPr>`)}
    ${style("Mine", set("basedOn", "Base"))}${style("Up", `<w:rPr>${UP}</w:rPr>`)}</w:styles>`;
  const body =
    paragraph("Pumps", set("pStyle", "Mine")) +
    paragraph(run("m") + run("2", set("rStyle", "Up"))) +
    paragraph("Valves", set("pStyle", "H"));
  expect(await read(body, { styles })).toBe("# Pumps\n\nm^2\n\n## Valves");
  expect(await read(body, { styles }, { selector: "outline" })).toBe("1 # Pumps\n5 ## Valves");
});

it("joins a dropped capital to its word", async () => {
  expect(await read(paragraph("O", '<w:framePr w:dropCap="drop"/>') + paragraph("nce"))).toBe("Once");
});

it("keeps leading spaces, and fences lines of code", async () => {
  const code = (text) => paragraph(run(text, '<w:rFonts w:ascii="Consolas"/>'));
  const body =
    paragraph("Say:") + paragraph(run("  ") + run("  so", "<w:b/>")) + code("if a:") + code("") + code(" b  = 1");
  expect(await read(body)).toBe("Say:\n\n    **so**\n\n```\nif a:\n\n b  = 1\n```");
});

describe("lists", () => {
  const level = (at, format, text, more = "") =>
    `<w:lvl w:ilvl="${at}">${more}${set("start", 1)}${set("numFmt", format)}${set("lvlText", text)}</w:lvl>`;
  const list = (id, definition, more = "") =>
    `<w:num w:numId="${id}">${set("abstractNumId", definition)}${more}</w:num>`;
  const numbering = (levels, more = "") =>
    `<w:numbering><w:abstractNum w:abstractNumId="0">${levels}</w:abstractNum>${list(1, 0)}${more}</w:numbering>`;
  const item = (at, id = 1, more = "", text = "x") =>
    paragraph(text, `<w:numPr>${set("ilvl", at)}${set("numId", id)}</w:numPr>${more}`);
  const CLAUSES =
    level(0, "upperRoman", "%1.") + level(1, "decimal", "%1.%2", "<w:isLgl/>") + level(2, "lowerLetter", "(%3)");
  const labels = async (body, targets) => (await read(body, targets)).match(/\S+(?= x$)/gm).join(" ");

  it("counts through levels, and on after a paragraph", async () => {
    const body = item(0) + item(1) + item(2) + item(2) + paragraph("Then") + item(1) + item(2) + item(0);
    expect(await read(body, { numbering: numbering(CLAUSES) })).toBe(
      "I. x\n  1.1 x\n    (a) x\n    (b) x\n\nThen\n\n  1.2 x\n    (a) x\nII. x",
    );
  });

  it("starts anew only where a list says so", async () => {
    const more = list(2, 0) + list(3, 0, `<w:lvlOverride w:ilvl="0">${set("startOverride", 9)}</w:lvlOverride>`);
    expect(
      await labels([1, 2, 3, 3, 0].map((id) => item(0, id)).join(""), { numbering: numbering(CLAUSES, more) }),
    ).toBe("I. II. IX. X.");
  });

  it("gives a deleted item no number", async () => {
    const deleted = item(0, 1, "<w:rPr><w:del/></w:rPr>", `<w:del>${run("y")}</w:del>`);
    expect(await labels(item(0) + deleted + item(0), { numbering: numbering(CLAUSES) })).toBe("I. II.");
  });

  it("takes a heading's number from its style", async () => {
    const styles = `<w:styles>${style("H", `${set("name", "heading 1")}<w:pPr><w:numPr>${set("numId", 1)}</w:numPr></w:pPr>`)}</w:styles>`;
    const levels = level(0, "decimal", "%1") + level(1, "decimal", "%1.%2", set("pStyle", "H"));
    expect(await read(paragraph("x", set("pStyle", "H")) + item(0), { styles, numbering: numbering(levels) })).toBe(
      "# 1.1 x\n\n2 x",
    );
  });

  it.each([
    ["lowerLetter", 28, "bb"],
    ["lowerRoman", 1994, "mcmxciv"],
    ["ordinal", 112, "112th"],
    ["ordinalText", 42, "Forty-second"],
    ["decimalZero", 7, "07"],
    ["chineseCounting", 21, "二十一"],
    ["bullet", 1, "-"],
  ])("spells a number in %s", async (format, start, label) => {
    const levels = level(0, format, format === "bullet" ? "•" : "%1", set("start", start));
    expect(await labels(item(0), { numbering: numbering(levels) })).toBe(label);
  });

  it("says when it cannot spell one", async () => {
    expect(await read(item(0), { numbering: numbering(level(0, "hebrew1", "%1.")) })).toMatch(
      /^1\. x\n\[Left out: .*hebrew1/,
    );
  });
});

it("keeps a table's merged cells in their columns", async () => {
  const cell = (text, settings = "") => `<w:tc><w:tcPr>${settings}</w:tcPr>${paragraph(text)}</w:tc>`;
  const rows = [
    cell("Fruit") + cell("Price", set("gridSpan", 2)),
    `${cell("Fig", set("vMerge", "restart")) + cell("a|b")}<w:sdt><w:sdtContent>${cell("3")}</w:sdtContent></w:sdt>`,
    cell("", "<w:vMerge/>") + cell("dried") + cell("4"),
    `<w:trPr>${set("gridBefore", 2)}</w:trPr>${cell("7")}`,
  ];
  expect(await read(`<w:tbl>${rows.map((row) => `<w:tr>${row}</w:tr>`).join("")}</w:tbl>`)).toBe(
    "| Fruit | Price | ← |\n|-|-|-|\n| Fig | a\\|b | 3 |\n| ↑ | dried | 4 |\n|  |  | 7 |",
  );
});

it("gives notes and comments after the paragraph that cites them", async () => {
  const cite = (kind, id) => `<w:r><w:rPr>${UP}</w:rPr><w:${kind}Reference w:id="${id}"/></w:r>`;
  const notes = (kind, id, text) =>
    `<w:${kind}s><w:${kind} w:id="${id}" w:author="Editor">${text}</w:${kind}></w:${kind}s>`;
  const quoted = `<w:commentRangeStart w:id="0"/>${run("5")}<w:commentRangeEnd w:id="0"/>${cite("comment", 0)}`;
  const body = `${paragraph(quoted + cite("footnote", 7)) + paragraph(run("End") + cite("endnote", 2))}<w:sectPr><w:footnotePr>${set("numStart", 3)}</w:footnotePr></w:sectPr>`;
  const targets = {
    footnotes: notes("footnote", 7, paragraph("Net.")),
    endnotes: notes("endnote", 2, paragraph("Or so.")),
    comments: notes("comment", 0, `<w:p w14:paraId="A">${run("Sure?")}</w:p>`),
    commentsExtended: '<x><w15:commentEx w15:paraId="A" w15:done="1"/></x>',
  };
  expect((await read(body, targets)).split("\n\n")).toEqual([
    "5[^3]",
    '[Comment by Editor on "5" (resolved): Sure?]',
    "[^3]: Net.",
    "End[^i]",
    "[^i]: Or so.",
  ]);
});

it("gives the headers and footers that some page shows, with watermarks and without stale page numbers", async () => {
  const references = [
    ["header", "default", 1],
    ["header", "first", 2],
    ["footer", "default", 3],
  ].map(([kind, type, id]) => `<w:${kind}Reference w:type="${type}" r:id="m${id}"/>`);
  const targets = {
    m1: `<w:hdr>${paragraph('<w:r><w:pict><v:shape><v:textpath string="DRAFT"/></v:shape></w:pict></w:r>')}</w:hdr>`,
    m2: `<w:hdr>${paragraph("Cover")}</w:hdr>`,
    m3: `<w:ftr>${paragraph(run("Page ") + field("PAGE \\* MERGEFORMAT", "2"))}</w:ftr>`,
  };
  const body = (more) => `${paragraph("Text")}<w:sectPr>${references.join("")}${more}</w:sectPr>`;
  expect(await read(body(""), targets)).toBe("[Header]\nDRAFT\n[Footer] Page [PAGE]\n\nText");
  expect(await read(body("<w:titlePg/>"), targets)).toContain("[Header, first page] Cover");
});

it("shows or names what is drawn, and searches what is embedded", async () => {
  const drawing = (content, label = "") =>
    `<w:r><w:drawing><wp:inline><wp:docPr ${label}/><a:graphicData>${content}</a:graphicData></wp:inline></w:drawing></w:r>`;
  const box = `<w:txbxContent>${paragraph("Boxed")}</w:txbxContent>`;
  const body = [
    drawing(
      '<pic:pic><pic:nvPicPr><pic:cNvPr descr="A valve"/></pic:nvPicPr><a:blip r:embed="image"/></pic:pic>',
      'descr="A valve"',
    ),
    `<mc:AlternateContent><mc:Choice>${drawing(`<wps:wsp>${box}</wps:wsp>`)}</mc:Choice><mc:Fallback>${drawing(box)}</mc:Fallback></mc:AlternateContent>`,
    drawing('<c:chart r:id="chart"/>'),
    drawing("<wps:wsp/>"),
    '<w:r><w:object><o:OLEObject ProgID="Excel.Sheet.12" r:id="package"/></w:object></w:r>',
    `<w:hyperlink r:id="hyperlink">${run("More")}</w:hyperlink>`,
  ].map((content) => paragraph(content));
  const targets = {
    image: "v.png",
    chart: chart(["May"], [0.25], "0%"),
    package: "b.xlsx",
    hyperlink: "https://example.com/",
    vbaProject: "m.bin",
  };
  const content = docx(body.join(""), targets, { "word/b.xlsx": xlsx({ S: [["gravel"]] }) });
  expect((await shown("a.docm", content)).split("\n\n")).toEqual([
    "![A valve](word/v.png)",
    "Boxed",
    "[bar chart: Rain]",
    "|  | May |\n|-|-|\n| North | 25% |",
    "[embedded: Excel.Sheet.12](word/b.xlsx)",
    "[More](https://example.com/)\n[Left out: macros]\n[Left out: shapes and lines that have no text]",
  ]);
  expect(await shown("a.docm", content, { find: "gravel" })).toContain("[selector word/b.xlsx:sheet=S]");
});

it("keeps the rows and empty cells of a table that holds another", async () => {
  const cell = (inner) => `<w:tc>${inner.startsWith("<") ? inner : `<w:p><w:r><w:t>${inner}</w:t></w:r></w:p>`}</w:tc>`;
  const table = (...rows) => `<w:tbl>${rows.map((row) => `<w:tr>${row.map(cell).join("")}</w:tr>`).join("")}</w:tbl>`;
  const text = await read(table(["Plan", "Fee", "Monthly"], ["Basic", "", "10"], [table(["x", "y"]), "50", ""]));
  expect(text).toContain("| Plan | Fee | Monthly |\n|-|-|-|\n| Basic |  | 10 |\n");
  expect(text).toMatch(/x.*y.* \| 50 \| {2}\|$/);
});
