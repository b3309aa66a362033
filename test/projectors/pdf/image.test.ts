import { existsSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { expect, test } from "vitest";
import projectImage from "../../../projectors/pdf/image.ts";
import { pdf } from "../../../projectors/pdf/index.ts";
import { entriesOf, zipOf } from "../../support/archives.ts";
import { inputOf, LOCKED_PDF } from "../../support/pdf.ts";
import { configOf, workplace } from "../../support/pi.ts";
import { project, readCallsIn, refusalOf } from "../../support/project.ts";
import { reply, serve } from "../../support/server.ts";
import { buildPdf, pdfOf, streamOf, textAt } from "../../support/writers/pdf-writer.ts";

const CJK_FONTS = "/usr/share/fonts/truetype/wqy";
const [BLACK, WHITE, RED] = ["000000", "ffffff", "ff0000"];
const redCorner = "1 0 0 rg 0 0 100 100 re f";

/** Decodes a PNG of one chunk of unfiltered RGBA. `at` takes shares of the width and the height. */
function pictureOf(bytes) {
  const png = Buffer.from(bytes);
  const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)];
  const rows = inflateSync(png.subarray(41));
  const at = (x, y) => {
    const start = Math.floor(y * height) * (4 * width + 1) + 1 + 4 * Math.floor(x * width);
    return rows.toString("hex", start, start + 3);
  };
  const isBlank = rows.every((byte, index) => byte === 255 || index % (4 * width + 1) === 0);
  return { width, height, at, isBlank };
}

async function render(content, { entries, part = "image=1", fontFolders = [], ...extras } = {}) {
  const input = inputOf(buildPdf([{ content, entries }], extras), part);
  const { inner, omissions } = await projectImage(input, fontFolders);
  return { ...pictureOf(inner.bytes), omissions };
}

test("a page is drawn in colour on white, at a size that can be read", async () => {
  const { width, height, at, omissions } = await render(redCorner);
  expect([width, height, at(0.05, 0.95), at(0.5, 0.5), omissions]).toEqual([1212, 1568, RED, WHITE, []]);
});

test("a page is turned and cropped as a viewer shows it", async () => {
  const turned = await render(redCorner, { entries: "/Rotate 90" });
  expect([turned.width, turned.height, turned.at(0.05, 0.05)]).toEqual([1568, 1212, RED]);
  const cropped = await render(redCorner, { entries: "/CropBox[0 0 200 100]" });
  expect([cropped.height, cropped.at(0.4, 0.1), cropped.at(0.6, 0.1)]).toEqual([784, RED, WHITE]);
});

test.each(["14400 14400", "2000000000 2000000000", "3 14400", "0.01 0.01", "0 0"])(
  "a page of %s points fits the image, and so does each tile",
  async (size) => {
    const entries = `/MediaBox[0 0 ${size}]`;
    const whole = await render("", { entries });
    const tiles = await Promise.all(whole.omissions.map(({ part }) => render("", { entries, part })));
    expect(Math.max(...[whole, ...tiles].flatMap(({ width, height }) => [width, height]))).toBe(1568);
  },
);

test("a page too large to read offers tiles, which reach its far corner", async () => {
  const poster = (part) => render("1 0 0 rg 2300 0 84 84 re f", { entries: "/MediaBox[0 0 2384 1684]", part });
  expect((await poster("image=1")).omissions).toEqual([
    { what: expect.stringContaining("6 tiles, 3 to a row"), part: "image=1.1" },
  ]);
  expect((await poster("image=1.5")).isBlank).toBe(true);
  const corner = await poster("image=1.6");
  expect([corner.at(0.99, 0.99), corner.at(0.85, 0.85)]).toEqual([RED, WHITE]);
  expect(await refusalOf(poster("image=1.7"))).toBe("no tile 7: page 1 has 6 tiles. Send image=1.");
});

// Each holds eight rows of four black and four white pixels.
const FAX = Buffer.from("26affffff0010010", "hex");
const JPX = Buffer.from(
  "/0//UQApAAAAAAAIAAAACAAAAAAAAAAAAAAACAAAAAgAAAAAAAAAAAABBwEB/1IADAAAAAEAAAQEAAH/XAAEQED/ZAAFAAF4/5AACgAAAAAARwAB/5Pf" +
    "gbARUEJ2wsOnRzgGEgT9YAAC/E5dUbVp+xHNh+bD82H5sPzYfmw/Nh+bD82H5sPzYfmw/Nh+bD//2Q==",
  "base64",
);
const segment = (number, type, data) =>
  `0000000${number}${type}0001${(data.length / 2).toString(16).padStart(8, "0")}${data}`;
const AREA = `0000000800000008${"0".repeat(16)}`;
const JBIG2 = Buffer.from(
  segment(0, "30", `${AREA}000000`) + segment(1, "26", `${AREA}0001${FAX.toString("hex")}`),
  "hex",
);

test.each([
  ["CCITTFaxDecode/DecodeParms<</K -1/Columns 8>>/BitsPerComponent 1", FAX],
  ["JBIG2Decode/BitsPerComponent 1", JBIG2],
  ["JPXDecode/BitsPerComponent 8", JPX],
])("a scan in %s is drawn", async (filter, bytes) => {
  const entries = `/Subtype/Image/Width 8/Height 8/ColorSpace/DeviceGray/Filter/${filter}`;
  const scan = { objects: [streamOf(bytes.toString("latin1"), entries)], resources: "/XObject<</I 3 0 R>>" };
  const { at } = await render("612 0 0 792 0 0 cm /I Do", scan);
  expect([at(0.2, 0.5), at(0.8, 0.5)]).toEqual([BLACK, WHITE]);
});

test("annotations are drawn, and so is a field that has only a value", async () => {
  const square = await render("", { entries: "/Annots[<</Subtype/Square/IC[1 0 0]/Rect[0 0 100 100]>>]" });
  expect(square.at(0.05, 0.95)).toBe(RED);
  const form = (value) =>
    render("", {
      entries: "/Annots[3 0 R]",
      objects: [`<</Subtype/Widget/FT/Tx/T(town)/V(${value})/DA(/Helv 12 Tf 0 g)/Rect[150 738 300 752]>>`],
      catalog: "/AcroForm<</Fields[3 0 R]/NeedAppearances true>>",
    });
  expect([(await form("")).isBlank, (await form("Lyon")).isBlank]).toEqual([true, false]);
});

test("a Latin font that is not embedded has a stand-in, and text with none is named", async () => {
  const fonts = "/F<</Type/Font/Subtype/TrueType/BaseFont/Unheard/Encoding/WinAnsiEncoding>>";
  expect(await render("BT /F 12 Tf 50 50 Td (Pump) Tj ET", { fonts })).toMatchObject({ isBlank: false, omissions: [] });
  const japanese = textAt(50, 50, "日本語", "japanese");
  expect((await render(japanese)).omissions).toEqual([{ what: expect.stringContaining("font"), part: "page=1" }]);
  expect((await render(`3 Tr ${japanese}`)).omissions).toEqual([]);
});

test.skipIf(!existsSync(CJK_FONTS))("a CJK font that is not embedded is taken from the machine", async () => {
  const fontFolders = ["/no/such/folder", CJK_FONTS];
  const picture = await render(textAt(50, 50, "日本語", "japanese"), { fontFolders });
  expect(picture).toMatchObject({ isBlank: false, omissions: [] });
});

test("locked, cut short, damaged and too short are told apart", async () => {
  const two = pdfOf(["one", "two"]);
  const files = { "locked.pdf": LOCKED_PDF, "cut.pdf": two.subarray(0, 60), "bad.pdf": "%PDF-1.4\n\0\n%%EOF\n" };
  const { read } = project({ ...files, "two.pdf": two, "end.pdf": two.subarray(0, -8) });
  expect(await refusalOf(read("locked.pdf:image=1"))).toContain("locked with a password");
  expect(await refusalOf(read("cut.pdf:image=1"))).toContain("cut short");
  expect(await refusalOf(read("bad.pdf:image=1"))).toContain("it is damaged");
  expect(await refusalOf(read("two.pdf:image=3"))).toContain("no page 3: it has 2 pages");
  expect(await read("end.pdf:image=1")).toMatch(/\n\[Left out: .*cut short/);
});

test("drawing is held to the memory bound", async () => {
  const { read } = project({ "a.pdf": pdfOf(["one"]) }, { plugins: [pdf({ bounds: { memoryBytes: 16 << 20 } })] });
  expect(await refusalOf(read("a.pdf:image=1"))).toContain("memoryBytes");
});

test("a page with no text, or with figures, offers its image", async () => {
  const [text, picture] = [textAt(50, 50, "Pump"), "q 90 0 0 90 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"];
  const { read } = project({ "a.pdf": buildPdf([text, picture, text + picture].map((content) => ({ content }))) });
  const offers = async (part) => readCallsIn(await read(`a.pdf:page=${part}`)).map(({ selector }) => selector);
  expect(await Promise.all(["1", "2", "3", "1-3"].map(offers))).toEqual([
    [],
    ["image=2"],
    ["image=3"],
    ["image=2", "image=3"],
  ]);
});

test("Pi gets the image of a page in a file, an archive or a download, and then the notes", async () => {
  const file = buildPdf([{ content: "" }, { content: redCorner }, { content: "" }]);
  const { origin, host } = await serve({ "/a.pdf": reply(file) });
  const place = workplace({ "a.pdf": file, "a.zip": zipOf(entriesOf({ "in/a.pdf": file })) });
  place.agent.put("plugins.config.ts", configOf(`{ plugins: [url({ allow: ["${host}"] })] }`, "url"));
  const pi = await place.start();
  for (const path of ["a.pdf", "a.zip:in/a.pdf", `${origin}/a.pdf`]) {
    const { content } = await pi.call("read", { path, selector: "image=2" });
    expect(content.map(({ type }) => type)).toEqual(["text", "image"]);
    expect(pictureOf(Buffer.from(content[1].data, "base64")).at(0.05, 0.95)).toBe(RED);
  }
  const { text } = await pi.call("read", { path: "a.zip:in/a.pdf:image=2-3" });
  expect(readCallsIn(text)).toEqual([{ path: "a.zip", selector: "in/a.pdf:image=3" }]);
});
