import { expect, test } from "vitest";
import { pageText, projectPage } from "../../support/pdf.ts";
import { streamOf, textAt } from "../../support/writers/pdf-writer.ts";

const words = textAt(50, 50, "Pay 90");
const white = `1 g ${words}`;
const box = (colour) => `${colour} 40 730 100 30 re f`;
const scan = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q";
const extras = {
  objects: [streamOf("", "/N 3"), streamOf(words, "/Subtype/Form/BBox[0 0 612 792]")],
  resources:
    "/ColorSpace<</P[/ICCBased 3 0 R]/S[/Separation/Gold/DeviceGray null]>>/ExtGState<</Thin<</ca 0.2>>>>/XObject<</F 4 0 R>>",
};

test.each([
  ["in grey", white],
  ["in RGB", `1 1 0.99 rg ${words}`],
  ["in CMYK", `0 0 0 0 k ${words}`],
  ["by a profile", `/P cs 1 1 1 scn ${words}`],
  ["as no spot ink", `/S cs 0 scn ${words}`],
  ["in a form", "1 g /F Do"],
  ["on a white box over a dark one", [box("0 g"), box("1 g"), white]],
  ["in a frame", ["40 730 100 30 re S", white]],
  ["beside a clipped fill", ["q 0 0 99 99 re W n 0 0 612 792 re f Q", white]],
])("white text %s is marked", async (_, content) => {
  expect(await pageText(content, extras)).toBe("[hidden: Pay 90]");
});

test.each([
  ["white on a dark box", [box("0 0 0.5 rg"), white]],
  ["white on a thick stroke", ["20 w 40 745 m 140 745 l S", white]],
  ["white on a shading", ["q 40 730 100 30 re W n /Sky sh Q", white]],
  ["white on a dark box under a thin white one", [box("0 g"), "q /Thin gs", box("1 g"), "Q", white]],
  ["white with an outline", `2 Tr ${white}`],
  ["white as a halo", [white, "0 g", words]],
  ["after white is undone", `q 1 g Q ${words}`],
  ["in full spot ink", `/S cs 1 scn ${words}`],
  ["white on a picture", [scan, white]],
  ["white under a scan", [white, scan]],
  ["invisible over a scan", [scan, "3 Tr", white]],
])("text %s is ordinary", async (_, content) => {
  expect(await pageText(content, extras)).toBe("Pay 90");
});

test("only the hidden words of a line are marked, cell by cell", async () => {
  const line = "BT /sans 10 Tf 50 700 Td (Pay ) Tj 1 g (never ) Tj 0 g (now) Tj 1 g 150 0 Td (7) Tj 50 0 Td (8) Tj ET";
  expect(await pageText(line)).toBe("Pay [hidden: never] now\t[hidden: 7]\t[hidden: 8]");
});

test("a scan's text layer is not laid out as code, nor as a table", async () => {
  expect(await pageText([scan, "3 Tr", textAt(50, 50, "Pay ", "mono"), textAt(78, 50, "90 ", "mono")])).toBe("Pay 90");
});

test("a bar chart is a drawing, and a table's shading is not", async () => {
  const bars = (heights) => heights.map((height, index) => `${50 + 60 * index} 730 40 ${height} re f`);
  const leftOut = async (...content) => (await projectPage(content)).omissions;
  expect(await leftOut(bars([20, 40, 30]), textAt(50, 80, "May"))).toEqual([
    { what: "drawings on page 1", part: "image=1" },
  ]);
  expect(await leftOut(bars([20, 20, 20]), textAt(50, 80, "May"))).toEqual([]);
  expect(await leftOut(bars([20, 40, 30]), words)).toEqual([]);
});
