import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { pdf } from "../../../projectors/pdf/index.ts";
import { showPages } from "../../../projectors/pdf/pages.ts";
import { LOCKED_PDF } from "../../support/pdf.ts";
import { has } from "../../support/programs.ts";
import { folder, project, readCallsIn, refusalOf, startPi } from "../../support/project.ts";
import { buildPdf, pdfOf, textAt } from "../../support/writers/pdf-writer.ts";

const numbered = (length, text) => Array.from({ length }, (_, index) => text(index + 1));
const three = pdfOf(["one", "two", "three"]);
const picture = { content: "q 600 0 0 780 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q" };

const POPPLER_NOTE = /\n\[Left out: by pdftotext.*superscript.*/;

describe.each(["unpdf", "pdftotext"])("with %s", (engine) => {
  const it = test.skipIf(engine === "pdftotext" && !has("pdftotext"));
  function open(bytes, bounds, config) {
    const opened = project({ "a.pdf": bytes }, { plugins: [pdf({ engine, bounds })], ...config });
    return { ...opened, read: async (...args) => (await opened.read(...args)).replace(POPPLER_NOTE, "") };
  }

  it("shows every page, read-only and untagged", async () => {
    expect(await open(three).read("a.pdf")).toBe(
      "[a.pdf: pdf, pages 1-3 of 3, read-only]\n[page 1]\none\n[page 2]\ntwo\n[page 3]\nthree",
    );
  });

  it("selects pages, and lines of them", async () => {
    const { read } = open(three);
    expect(await read("a.pdf:page=3-9,1")).toMatch(/pages 1,3 of 3.*\n\[page 1\]\none\n\[page 3\]\nthree$/);
    expect(await read("a.pdf", { selector: "page=2-", ranges: "4" })).toMatch(/\]\nthree$/);
    expect(await refusalOf(read("a.pdf:page=4"))).toContain("no page 4: it has 3 pages");
  });

  it("continues to the end of a selection with each line once", async () => {
    const pages = numbered(7, (page) => numbered(30, (line) => `line ${page}.${line}`));
    const file = pdfOf(pages.map((lines) => lines.join("\n")));
    const { read } = open(file, { batchBytes: 400 }, { bounds: { pageLines: 50 } });
    const seen = [];
    for (let call = { path: "a.pdf", selector: "page=2-6" }; call; ) {
      const text = await read(call);
      seen.push(...text.match(/^line .*/gm));
      call = readCallsIn(text).at(-1);
    }
    expect(seen).toEqual(pages.slice(1, 6).flat());
  });

  it("names the pages that have no text", async () => {
    const text = await open(pdfOf(["one", "", "", "four", ""])).read("a.pdf");
    expect(text).toContain("[Left out: no text on pages 2-3,5: scanned or blank");
  });

  it("tells locked, cut short, damaged and scanned apart", async () => {
    const damaged = "%PDF-1.4\n\0 nothing of use\n%%EOF\n";
    expect(await refusalOf(open(LOCKED_PDF).read("a.pdf"))).toContain("locked with a password");
    expect(await refusalOf(open(three.subarray(0, 300)).read("a.pdf"))).toContain("cut short");
    expect(await refusalOf(open(damaged).read("a.pdf"))).toContain("it is damaged");
    expect(await open(buildPdf([picture, picture])).read("a.pdf")).toContain("no text on pages 1-2: scanned");
  });

  it("says that a file is cut short even when its pages can be salvaged", async () => {
    expect(await open(three.subarray(0, -8)).read("a.pdf")).toMatch(/three\n\[Left out: .*cut short/);
  });

  it("keeps a table's row on one line", async () => {
    const content = textAt(50, 50, "bolt") + textAt(50, 62, "nut") + textAt(200, 50, "12") + textAt(200, 62, "7");
    expect(await open(buildPdf([{ content }])).read("a.pdf")).toMatch(/bolt[ \t]+12\nnut[ \t]+7/);
  });
});

test.skipIf(!has("pdftotext"))("pdftotext reads Japanese or asks for poppler-data, and never drops it", async () => {
  const { read } = project({ "a.pdf": pdfOf(["one\n日本語"]) }, { plugins: [pdf({ engine: "pdftotext" })] });
  expect(await read("a.pdf").catch((error) => error.message)).toMatch(/one\n日本語\n|need poppler-data installed/);
});

test.skipIf(!has("pdftotext"))("pdftotext says what it does not mark", async () => {
  const { read } = project({ "a.pdf": three }, { plugins: [pdf({ engine: "pdftotext" })] });
  expect(await read("a.pdf")).toMatch(POPPLER_NOTE);
});

test("parses only the pages that it shows", async () => {
  const parsed = [];
  const read = async (page) => ({ text: `${parsed.push(page)}`.repeat(10) });
  const { next } = await showPages({ total: 2000, read }, { part: "page=900-", bounds: { pages: 50, batchBytes: 25 } });
  expect(parsed).toEqual([900, 901, 902]);
  expect(next.part).toBe("page=903-2000");
});

test("a page that fails is named, and the others are shown", async () => {
  const pages = { total: 3, read: async (page) => (page === 2 ? Promise.reject(new Error("torn")) : { text: "fine" }) };
  const { bounds } = pdf();
  expect(await showPages(pages, { bounds })).toMatchObject({
    text: "[page 1]\nfine\n[page 3]\nfine",
    omissions: [{ what: "page 2: torn" }],
  });
  expect(await refusalOf(showPages(pages, { part: "page=2", bounds }))).toBe("torn");
});

test("a long scan stops at the page bound, and goes on from there", async () => {
  const { read } = project({ "a.pdf": pdfOf(["", "", "text"]) }, { plugins: [pdf({ bounds: { pages: 2 } })] });
  const first = await read("a.pdf");
  expect(first).toContain("no text on pages 1-2");
  expect(await read(readCallsIn(first).at(-1))).toContain("[page 3]\ntext");
});

test("reads Japanese in fonts with predefined CMaps, across and down", async () => {
  const down = textAt(300, 50, "一行目です", "vertical") + textAt(285, 50, "二行目です", "vertical");
  const { read } = project({
    "a.pdf": buildPdf([{ content: textAt(50, 50, "日本語の文書", "japanese") }, { content: down }]),
  });
  expect(await read("a.pdf")).toContain("日本語の文書\n[page 2]\n一行目です\n二行目です");
});

test("offers the bookmarks of a document that takes several reads", async () => {
  const pages = numbered(2, (page) => ({ content: textAt(50, 50, `text ${page}`) }));
  const objects = [
    "<</First 4 0 R/Last 4 0 R>>",
    "<</Title(Pumps)/Parent 3 0 R/Dest[7 0 R/Fit]/First 5 0 R/Last 5 0 R>>",
    "<</Title(Seals)/Parent 4 0 R/Dest[9 0 R/Fit]>>",
  ];
  const files = { "a.pdf": buildPdf(pages, { catalog: "/Outlines 3 0 R", objects }), "plain.pdf": three };
  const { read } = project(files, { plugins: [pdf({ bounds: { pages: 1 } })] });
  expect(await read(readCallsIn(await read("a.pdf"))[0])).toMatch(/\nPumps\t1\n Seals\t2$/);
  expect(await refusalOf(read("plain.pdf:outline"))).toContain("no bookmarks");
});

test("shows what a form was filled in with, and comments", async () => {
  const entries = `/Annots[
    <</Subtype/Widget/FT/Tx/T(town)/V(Lyon)/Rect[150 738 300 752]>>
    <</Subtype/Widget/FT/Btn/T(paid)/V/Yes/AS/Yes/AP<</N<</Yes 3 0 R>>>>/Rect[150 718 162 732]>>
    <</Subtype/Widget/FT/Btn/T(sent)/V/Off/AS/Off/AP<</N<</Yes 3 0 R>>>>/Rect[150 698 162 712]>>
    <</Subtype/Text/Contents(Check this)/Rect[0 0 9 9]>>]`;
  const content = textAt(50, 50, "Town") + textAt(50, 70, "Paid") + textAt(50, 90, "Sent");
  const file = buildPdf([{ content, entries }], { objects: ["<</Length 0>>\nstream\n\nendstream"] });
  expect(await project({ "a.pdf": file }).read("a.pdf")).toContain(
    "Town\t[Lyon]\nPaid\t[x]\nSent\t[ ]\n\n[comment: Check this]",
  );
});

test("goes by content as well as by name", async () => {
  const padded = Buffer.concat([Buffer.alloc(3), three, Buffer.alloc(5000)]);
  const { read } = project({ bare: three, "A.PDF": padded, "a.pdf.gz": gzipSync(three), "notes.pdf": "just text\n" });
  for (const path of ["bare", "A.PDF", "a.pdf.gz"]) expect(await read(`${path}:page=2`)).toMatch(/\[page 2\]\ntwo$/);
  expect(await read("notes.pdf")).toContain("1:just text");
});

test("refuses what it cannot read, each in its own words", async () => {
  const files = {
    "a.pdf": three,
    "empty.pdf": "",
    "other.pdf": Buffer.alloc(99),
    "big.pdf": pdfOf(Array(40).fill("x")),
  };
  const { read } = project(files, { plugins: [pdf({ bounds: { inputBytes: 4096 } })] });
  expect(await refusalOf(read("empty.pdf"))).toContain("empty");
  expect(await refusalOf(read("other.pdf"))).toContain("not a PDF");
  expect(await refusalOf(read("big.pdf"))).toContain("over the limit of 4 KiB");
  expect(await refusalOf(read("a.pdf:chapter=1"))).toContain("page=3-5");
  expect(await refusalOf(read("a.pdf:page=3-2"))).toContain("Send page=2-3");
});

test("names the program that its engine lacks", async () => {
  const { read, cwd } = project({ "a.pdf": three }, { plugins: [pdf({ engine: "pdftotext" })] });
  vi.stubEnv("PATH", cwd);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await refusalOf(read("a.pdf"))).toMatch(/not installed.* needs poppler/);
});

test("works in Pi", async () => {
  const pi = await startPi(folder({ "a.pdf": pdfOf(["one", "日本語"]) }).cwd);
  const { text } = await pi.call("read", { path: "a.pdf", selector: "page=2" });
  expect(text).toBe("[a.pdf: pdf, page 2 of 2, read-only]\n[page 2]\n日本語");
});
