import { describe, expect, test } from "vitest";
import { pageText, projectPage, textOf } from "../../support/pdf.ts";
import { streamOf, textAt, unicodeString } from "../../support/writers/pdf-writer.ts";

const show = (operators, font = "sans") => `BT /${font} 10 Tf 50 700 Td ${operators} ET`;

/** A font named `own`, whose codes a, b, c… stand for these texts. Each is 5 points wide, unless it is a mark. */
function fontOf(...texts) {
  const pairs = texts.map((text, index) => `<${(97 + index).toString(16)}> ${unicodeString(text).replace("FEFF", "")}`);
  const map = `1 begincodespacerange <00> <ff> endcodespacerange ${texts.length} beginbfchar ${pairs.join(" ")} endbfchar`;
  const widths = `/FirstChar 97/LastChar ${96 + texts.length}/Widths[${texts.map((text) => (/^\p{Mn}/u.test(text) ? 0 : 500)).join(" ")}]`;
  const fonts = `/own<</Type/Font/Subtype/Type1/BaseFont/Own${widths}/FontDescriptor<</FontName/Own/Flags 4>>/ToUnicode 3 0 R>>`;
  return { fonts, objects: [streamOf(map)] };
}

/** The text of these glyphs, drawn from left to right. */
const drawn = (...texts) =>
  pageText(show(`(${texts.map((_, index) => String.fromCharCode(97 + index)).join("")}) Tj`, "own"), fontOf(...texts));

describe("an accent joins its letter", () => {
  test.each([
    ["before it", "[(caf) -111 (\\264) 444 (e noir)] TJ", "café noir"],
    ["after it", "[(gar) (c) 416 (\\270) -83 (on)] TJ", "garçon"],
    ["raised over a capital", "2.5 Ts [-167 (\\264) 500] TJ 0 Ts (Ecole) Tj", "École"],
    ["in a later pass", "(Godel and Noether) Tj 8.9 0 Td (\\250) Tj", "Gödel and Noether"],
    ["as an ASCII sign", "[(r) -43 (^) 512 (ole)] TJ", "rôle"],
    ["as a slash across a sign", "[(a =) 431 (/) -153 ( b =/ c)] TJ", "a ≠ b =/ c"],
    ["as an underscore below a sign", "[(a <) 570 (_) -14 ( b)] TJ", "a ≤ b"],
    ["as a lowered full stop", "[(Kr) 305] TJ -2 Ts [(.) -27] TJ 0 Ts (ta) Tj", "Kṛta"],
  ])("drawn %s", async (_, operators, text) => expect(await textOf(show(operators))).toBe(text));

  test("over a dotless i, stacked, or with no width", async () => {
    expect(await pageText(show("[(a) 500 (b)] TJ", "own"), fontOf("¨", "ı"))).toBe("ï");
    const stacked = show("3 Ts [(a) 500] TJ 0 Ts [(b) 500 (c)] TJ", "own");
    expect(await pageText(stacked, fontOf("´", "ˆ", "e"))).toBe("ế");
    expect(await drawn("e", "\u0301", "t")).toBe("ét");
  });

  test("but not one that stands beside it", async () => {
    expect(await textOf(show("(`ls` ~a x^y a_b) Tj"))).toBe("`ls` ~a x^y a_b");
  });
});

test.each([
  ["through a word strikes it", "63.9 703 m 75 703 l", "Is ~~99~~ 79"],
  ["under it does not", "63.9 698.5 m 75 698.5 l", "Is 99 79"],
  ["that runs on, as in a chart, does not", "10 703 m 300 703 l", "Is 99 79"],
])("a line %s", async (_, line, text) => {
  expect(await textOf(`${show("(Is) Tj 13.9 0 Td (99 79) Tj")} ${line} S`)).toBe(text);
});

describe("overprinting", () => {
  test.each([
    [
      "by letter",
      [..."1100"].map((digit, index) => [0, 0.3].map((shift) => textAt(50 + 5.56 * index + shift, 50, digit))),
    ],
    ["as a shadow", [textAt(51, 51, "1100"), textAt(50, 80, ""), textAt(50, 50, "1100")]],
    ["in other pieces", [textAt(50, 50, "1100"), textAt(50.2, 50, "1"), textAt(55.76, 50, "100")]],
    ["by stepping back", show("[(1) 530 (1) 26 (1) 530 (1) 26 (00) 1090 (00)] TJ")],
  ])("%s comes once", async (_, content) => expect(await textOf(content)).toBe("1100"));

  test("is not seen in tight double letters", async () => {
    expect(await textOf(show("-0.6 Tc (illicit 11) Tj"))).toBe("illicit 11");
  });
});

describe("ActualText", () => {
  const span = (text, operators) => `/Span<</Lang(en)/ActualText ${text}>> BDC ${operators} EMC`;

  test("stands for its glyphs, in any encoding, and the outermost wins", async () => {
    expect(await textOf(show(`(3) Tj ${span("(.)", "(x) Tj")} (5) Tj`))).toBe("3.5");
    expect(await textOf(show(span(unicodeString("≤ 5 €"), span("(no)", "(abc) Tj"))))).toBe("≤ 5 €");
    expect(await textOf(show(`(a) Tj ${span("(\\240\\(1\\))", "(x) Tj")}`))).toBe("a€(1)");
  });

  test("may stand for a blank glyph, a picture, or a word on two lines", async () => {
    expect(await textOf(show(`(3) Tj ${span("(.)", "( ) Tj")} (5) Tj`))).toBe("3.5");
    const picture = "q 10 0 0 10 40 700 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q";
    expect(await textOf(span("(O)", picture), show("(nce) Tj"))).toBe("Once");
    expect(await textOf(show(`(a ) Tj ${span("(Zucker)", "(Zuk-) Tj 0 -12 Td (ker) Tj")}`))).toBe("a Zucker");
  });

  test("is found among the resources, and in the structure tree", async () => {
    const named = { resources: "/Properties<</P1<</ActualText(right)>>>>" };
    expect(await pageText(show("/Span /P1 BDC (wrong) Tj EMC"), named)).toBe("right");
    const objects = [
      "<</Type/StructTreeRoot/K 4 0 R/ParentTree<</Nums[0[4 0 R 4 0 R]]>>>>",
      "<</S/Span/P 3 0 R/K[0 1]/ActualText(right)>>",
    ];
    const tagged = { objects, catalog: "/StructTreeRoot 3 0 R", entries: "/StructParents 0" };
    expect(await pageText(show("/Span<</MCID 0>> BDC (wr) Tj EMC /Span<</MCID 1>> BDC (ong) Tj EMC"), tagged)).toBe(
      "right",
    );
  });
});

describe("right-to-left text", () => {
  test("keeps the order within a ligature, and spells out a joined form", async () => {
    expect(await drawn("م", "لا", "ك")).toBe("كلام");
    expect(await drawn("\ufee1", "\ufefc", "\ufedb")).toBe("كلام");
  });

  test("keeps numbers, Latin words and brackets the right way round", async () => {
    expect(await drawn("1", "2", ".", "5", "%", " ", "ב", "א")).toBe("אב 12.5%");
    expect(await drawn("ד", " ", "f", "(", "x", ")", " ", "(", "ג", ")", " ", "ב", "א")).toBe("אב (ג) f(x) ד");
    expect(await drawn("s", "a", "y", " ", "ג", " ", "ב", "א", " ", "t", "o")).toBe("say אב ג to");
  });

  test("keeps a vowel mark after its letter", async () => {
    expect(await drawn("ן", "\u05b5", "ב")).toBe("בֵן");
  });
});

describe("scripts", () => {
  const script = (rise, text, size = 7) => `/sans ${size} Tf ${rise} Ts (${text}) Tj /sans 10 Tf 0 Ts`;

  test.each([
    [`(10) Tj ${script(4, "3", 10)} ( m) Tj`, "10^3 m"],
    [`(10) Tj ${script(6.5, "-3")}`, "10^-3"],
    [`(10) Tj ${script(2, "3")} (5) Tj`, "10^{3}5"],
    [`(2) Tj ${script(4, "n+1")} (-1) Tj`, "2^{n+1}-1"],
    [`(2) Tj ${script(4, "2")} ${script(7, "3", 5)}`, "2^{2^3}"],
    [`${script(4, "1")} (5 pears) Tj`, "^{1}5 pears"],
    [`(in 1990.) Tj ${script(4, "2")}`, "in 1990.^2"],
    [`(x) Tj ${script(-2, "i")} ( H) Tj ${script(-2, "2")} (O) Tj`, "x_i H2O"],
    [`(log) Tj ${script(-2, "2")} (8) Tj`, "log_{2}8"],
    [`(101) Tj ${script(-3, "2", 10)}`, "101_2"],
  ])("%s is %s", async (operators, text) => expect(await textOf(show(operators))).toBe(text));

  test("a superscript character stays one", async () => {
    expect(await textOf(show("(10\\263 1\\275) Tj"))).toBe("10³ 1½");
  });
});

describe("a stroke", () => {
  const rule = (x, y, width) => `${x} ${792 - y} ${width} 0.4 re f`;
  const half = [textAt(57, 46, "1", "sans", 7), rule(57, 47.5, 3.9), textAt(57, 53.5, "2", "sans", 7)];

  test("is an underscore in a gap of a word, and a fraction's bar within a line", async () => {
    expect(await textOf(textAt(50, 50, "a"), rule(56.2, 50, 3), textAt(59.2, 50, "b"))).toBe("a_b");
    expect(await textOf(textAt(50, 50, "3"), half, textAt(65, 50, "cups"))).toBe("3 1/2 cups");
    expect(await textOf(textAt(50, 50, "3"), half[0], half[2], half[1])).toBe("3 1/2");
  });

  test("is neither under a word or over a total", async () => {
    expect(await textOf(textAt(50, 50, "a"), rule(50, 51, 5.5), textAt(55.6, 50, "b"))).toBe("ab");
    expect(await textOf(textAt(50, 50, "12"), rule(50, 53, 11.1), textAt(50, 63, "15"))).toBe("12\n15");
  });
});

test("a font that does not identify its glyphs gives no letters, and says so", async () => {
  const descendant =
    "<</Subtype/CIDFontType2/BaseFont/Own/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)>>/FontDescriptor<</FontName/Own/Flags 4>>>>";
  const fonts = `/own<</Subtype/Type0/BaseFont/Own/Encoding/Identity-H/DescendantFonts[${descendant}]>>`;
  expect(await projectPage(show("<00310032> Tj", "own"), { fonts })).toMatchObject({
    text: "[page 1]\n\uFFFD\uFFFD",
    omissions: [{ what: expect.stringMatching(/font does not identify.* page 1/) }],
  });
});

test("glyphs go by their names where the font's map is silent", async () => {
  const names =
    "/Encoding<</Differences[1/negationslash/equal/f_f_i/minus]>>/FirstChar 1/LastChar 4/Widths[0 700 800 600]";
  const { objects } = fontOf("x");
  const fonts = `/own<</Subtype/Type1/BaseFont/Own${names}/FontDescriptor<</FontName/Own/Flags 4>>/ToUnicode 3 0 R>>`;
  expect(await pageText(show("<01020304> Tj", "own"), { fonts, objects })).toBe("≠ffi−");
});

test("a soft hyphen that is drawn is a minus, and spaced letters are a word", async () => {
  expect(await drawn("\u00ad", "5")).toBe("-5");
  expect(await textOf(show("2 Tc (TOTAL 150) Tj"))).toBe("TOTAL 150");
  expect(await textOf(show("[(in ) -200 (2) -200 (0) -200 (2) -200 (4)] TJ"))).toBe("in 2024");
  expect(await textOf(show("[(in) -300 (2) -300 (0) -300 (2) -300 (4)] TJ"))).toBe("in 2 0 2 4");
  expect(await textOf(show("[(from) -300 (1) -300 (a) -300 (5) ( on)] TJ"))).toBe("from 1 a 5 on");
});

test("content is read past comments, escapes, inline images and a form that draws itself", async () => {
  const image = "q 9 0 0 9 0 0 cm BI /W 9 /H 1 /BPC 8 /CS /G ID (EI \x01\x02\x03)( EI Q";
  const form = streamOf(`${show("(d) Tj")} /F#6frm Do`, "/Subtype/Form/BBox[0 0 612 792]/Matrix[1 0 0 1 0 -24]");
  const content = [image, "% (no) Tj", show("12 TL (a\\\n(b)\\051) Tj <63> '"), "/Form Do"];
  expect(await pageText(content, { objects: [form], resources: "/XObject<</Form 3 0 R>>" })).toBe("a(b))\nc\nd");
});

test("files opened at once each give their own text", async () => {
  expect(await Promise.all(["a", "b", "c"].map((text) => textOf(textAt(50, 50, text))))).toEqual(["a", "b", "c"]);
  expect("pdfDocument" in {}).toBe(false);
});
