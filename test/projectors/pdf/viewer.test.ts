import { deflateSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { pdf } from "../../../projectors/pdf/index.ts";
import { pageText, projectPage } from "../../support/pdf.ts";
import { project, readCallsIn, refusalOf } from "../../support/project.ts";
import { buildPdf, pdfOf, streamOf, textAt } from "../../support/writers/pdf-writer.ts";

const body = textAt(50, 50, "Pay 40 now");
const look = (text) => streamOf(`BT /sans 9 Tf 2 2 Td (${text}) Tj ET`, "/Subtype/Form/BBox[0 0 99 14]");
const annotated = (annotation, extras) =>
  pageText(body, { entries: `/Annots[<</Rect[150 738 250 752]${annotation}>>]`, ...extras });
const leftOut = async (content, extras) => (await projectPage(content, extras)).omissions.map(({ what }) => what);
const embedded = (name, id) => `<</Type/Filespec/F(${name})/EF<</F ${id} 0 R>>>>`;

describe("a form's field", () => {
  test.each([
    ["a choice's label", "/FT/Ch/Ff 131072/Opt[[(s)(Small)][(l)(Large)]]/V(l)", "", "[Large]"],
    [
      "a list's choices",
      "/FT/Ch/Opt[[(s)(Small)](Fair)[(l)(Large)]]/V[(s)(Fair)]",
      "",
      "[Small, Fair (2 of 3 options)]",
    ],
    ["the chosen one of two with one value", "/FT/Ch/Ff 131072/Opt[[(1)(A)][(1)(B)]]/V(1)/I[1]", "", "[B]"],
    ["a formatted number", "/FT/Tx/V(1234.5)/AP<</N 3 0 R>>", "$1,234.50", "[$1,234.50]"],
    ["both of two values that disagree", "/FT/Tx/V(10)/AP<</N 3 0 R>>", "100", "[100 (stored as: 10)]"],
    ["a value that is only drawn", "/FT/Tx/AP<</N 3 0 R>>", "Lyon", "[Lyon]"],
    ["no password", "/FT/Tx/Ff 8192/V(secret)", "", "[password, not shown]"],
    ["a button's caption", "/FT/Btn/Ff 65536/AP<</N 3 0 R>>", "Send", "[button: Send]"],
  ])("shows %s", async (_, field, drawn, shown) => {
    expect(await annotated(`/Subtype/Widget/T(f)${field}`, { objects: [look(drawn)] })).toBe(`Pay 40 now\t${shown}`);
  });

  test("shows its value when the file says that its appearance is stale", async () => {
    const extras = { objects: [look("old")], catalog: "/AcroForm<</Fields[]/NeedAppearances true>>" };
    expect(await annotated("/Subtype/Widget/T(f)/FT/Tx/V(new)/AP<</N 3 0 R>>", extras)).toBe("Pay 40 now\t[new]");
  });

  test("shows a box as it is drawn, and a signature as unverified", async () => {
    const box = "<</Subtype/Widget/T(b)/FT/Btn/AS/On/AP<</N<</On 3 0 R>>>>/Rect[150 738 162 752]>>";
    const signature = "<</Subtype/Widget/T(s)/FT/Sig/V<</Name(Notary)/M(D:20240301)/Reason(Approval)>>/Rect[0 0 0 0]>>";
    expect(await pageText(body, { entries: "/Annots[4 0 R 5 0 R]", objects: [look(""), box, signature] })).toBe(
      "Pay 40 now\t[x]\n\n[signature, not verified: Notary, 2024-03-01, Approval]",
    );
  });
});

test.each([
  [
    "/StrikeOut/Rect[69 738 81 752]/QuadPoints[69 752 81 752 69 738 81 738]/Contents(45)",
    "[struck out: 40; comment: 45]",
  ],
  ["/Text/T(Sales)/Contents(Too low)", "[comment by Sales: Too low]"],
  ["/FreeText/AP<</N 3 0 R>>", "[comment: VOID]"],
  ["/Stamp/AP<</N 3 0 R>>", "[stamp: VOID]"],
  ["/Stamp/Name/Approved", "[stamp: Approved]"],
  ["/3D", "[3D model, not shown]"],
  ["/Text/F 2/Contents(hidden)", ""],
])("the annotation %s gives %j", async (annotation, note) => {
  expect(await annotated(`/Subtype${annotation}`, { objects: [look("VOID")] })).toBe(`Pay 40 now\n\n${note}`.trim());
});

test("images and drawings are named, and a table's lines are not", async () => {
  const image = "q 90 0 0 90 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q";
  expect(await leftOut([body, image, "0 0 m 9 9 l S"])).toEqual(["images and drawings on page 1"]);
  expect(await leftOut(body, { entries: "/Annots[<</Subtype/Ink/Rect[0 0 9 9]/InkList[[0 0 9 9]]>>]" })).toEqual([
    "drawings on page 1",
  ]);
  expect(await leftOut([body, "40 700 200 60 re S 40 730 m 240 730 l S"])).toEqual([]);
  expect(await pageText([body, `/Figure<</Alt(A pump)>> BDC ${image} EMC`])).toContain("[image: A pump]");
});

test("content that is missing or cut short is named, and the rest is shown", async () => {
  const whole = deflateSync(textAt(50, 62, "first") + textAt(50, 74, "second"), { level: 0 }).toString("latin1");
  const form = (bytes) => ({
    objects: [streamOf(bytes, "/Subtype/Form/BBox[0 0 612 792]/Filter/FlateDecode")],
    resources: "/XObject<</F 3 0 R>>",
  });
  const omissions = [{ what: expect.stringContaining("damaged") }];
  expect(await projectPage("/F Do", form(whole))).toMatchObject({ text: "[page 1]\nfirst\nsecond", omissions: [] });
  expect(await projectPage("/F Do", form(whole.slice(0, -30)))).toMatchObject({ text: "[page 1]\nfirst", omissions });
  expect(await projectPage([body, "/F Do"])).toMatchObject({ text: "[page 1]\nPay 40 now", omissions });
});

test("a hidden layer is left out, and can be asked for", async () => {
  const content = [body, "/OC /L BDC", textAt(50, 62, "Pay 90 later"), "EMC"];
  const layer = (state) => ({
    objects: ["<</Type/OCG/Name(Draft)>>"],
    catalog: `/OCProperties<</OCGs[3 0 R]/D<</${state}[3 0 R]>>>>`,
    resources: "/Properties<</L 3 0 R>>",
  });
  expect(await projectPage(content, layer("OFF"))).toMatchObject({
    text: "[page 1]\nPay 40 now",
    omissions: [{ what: "hidden layers", part: "layers=1" }],
  });
  expect(await pageText(content, { ...layer("OFF"), part: "layers=1" })).toBe("Pay 40 now\nPay 90 later");
  expect(await pageText(content, layer("ON"))).toBe("Pay 40 now\nPay 90 later");
});

test("a link's target is offered, unless the page spells it out", async () => {
  const entries = "/Annots[<</Subtype/Link/Rect[49 738 68 752]/A<</S/URI/URI(https://example.com/pay)>>>>]";
  expect((await projectPage(body, { entries })).omissions).toEqual([{ what: "link targets", part: "links=1" }]);
  expect(await pageText(body, { entries, part: "links=1" })).toBe("Pay\thttps://example.com/pay");
  expect(await leftOut(textAt(50, 50, "example.com/pay"), { entries })).toEqual([]);
});

test("a page's label is given, unless the page shows it", async () => {
  const catalog = "/PageLabels<</Nums[0<</S/r/St 4>>]>>";
  expect((await projectPage(body, { catalog })).text).toBe("[page 1] labelled iv\nPay 40 now");
  expect(await pageText([body, textAt(50, 700, "iv")], { catalog })).toBe("Pay 40 now\n\niv");
});

test("the title, bookmarks, scripts, an XFA form and a portfolio are named", async () => {
  const objects = ["<</Title(Bill 7)>>", "<</Title(Top)>>", streamOf("<data>7</data>")];
  const form = "/AcroForm<</Fields[]/XFA[(preamble) 5 0 R (datasets) 5 0 R (postamble) 5 0 R]>>";
  const catalog = `/Outlines<</First 4 0 R>>/Collection<<>>/Names<</JavaScript<</Names[]>>>>${form}`;
  const extras = { objects, catalog, trailer: "/Info 3 0 R" };
  expect((await leftOut(body, extras)).join("\n")).toMatch(/"Bill 7"\nbookmarks\n.*XFA.*\n.*scripts.*\n.*portfolio/);
  const { inner } = await projectPage(body, { ...extras, part: "attachment=xfa-data.xml" });
  expect(`${inner.bytes}`).toBe("<data>7</data>");
});

test.each(["unpdf", "pdftotext"])("with %s, an attachment opens as any file does", async (engine) => {
  const inner = Buffer.from(pdfOf(["one", "two"])).toString("latin1");
  const objects = [streamOf("first"), streamOf("second"), streamOf(inner), streamOf("pinned")];
  const catalog = `/Names<</EmbeddedFiles<</Names[(a)${embedded("n.txt", 3)}(b)${embedded("n.txt", 4)}(c)${embedded("in.pdf", 5)}]>>>>`;
  const entries = `/Annots[<</Subtype/FileAttachment/Rect[0 0 9 9]/FS 7 0 R>>]`;
  const file = buildPdf([{ content: body, entries }], { objects: [...objects, embedded("n.txt", 6)], catalog });
  const { read } = project({ "a.pdf": file }, { plugins: [pdf({ engine })] });
  expect(await read("a.pdf:attachment=in.pdf:page=2")).toMatch(/\[page 2\]\ntwo$/m);
  if (engine === "pdftotext") return;

  const texts = await Promise.all(readCallsIn(await read("a.pdf")).map((call) => read(call)));
  expect(texts.map((text) => /pinned|first|second|two/.exec(text)?.[0])).toEqual(["pinned", "first", "second", "two"]);
  expect(await read("a.pdf:attachments")).toMatch(/\nn\.txt\nn\.txt#2\nin\.pdf\n1\/n\.txt$/);
  expect(await refusalOf(read("a.pdf:attachment=x"))).toContain("It has n.txt, n.txt#2, in.pdf");
});
