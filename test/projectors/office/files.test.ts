import { expect, it } from "vitest";
import { office } from "../../../plugins.config.ts";
import { testProjector } from "../../../testing.ts";
import { docx, pack, paragraph, refused, shown, xlsx, zip } from "../../support/office.ts";
import { workplace } from "../../support/pi.ts";

const letter = docx(paragraph("A letter"), {}, { "word/note.txt": "one\ntwo\n" });

it.each(["a.DOCX", "a.dotm", "a.xlsx", "download"])(
  "knows a document by its content, under the name %s",
  async (name) => {
    expect(await shown(name, letter)).toBe("A letter");
  },
);

it.each([
  [{ selector: "word/note.txt:2-2" }, /^2:two/],
  [{ selector: "word" }, /^3 members/],
  [{ selector: "./" }, /^5 members/],
  [{ selector: "word/", find: "two" }, /\[selector word\/note.txt\]/],
])("leaves %j to the zip", async (args, expected) => {
  expect(await shown("a.docx", letter, args)).toMatch(expected);
});

it("answers a part that is no member with its own", async () => {
  expect(await refused("a.docx", letter, { selector: "page=2" })).toContain("Send outline, lines");
});

it("leaves other zips of the family to the zip, and text to be text", async () => {
  expect(await shown("a.nupkg", zip({ "[Content_Types].xml": "<Types/>" }))).toMatch(/^1 member/);
  expect(await shown("a.xlsb", pack("xl/workbook.bin", "\0"))).toMatch(/^4 members/);
  expect(await shown("a.xlsx", "a,b\n")).toContain("a,b");
});

it.each([
  ["encrypted", Buffer.from("d0cf11e0a1b11ae10000", "hex"), "it is encrypted, or in the old"],
  ["cut short", letter.subarray(0, 200), "cut short"],
  ["no zip", Buffer.alloc(100), "damaged"],
  ["no document", zip({ a: "" }), 'The selector "./" lists its members'],
  ["broken XML", docx("<w:p>"), "word/document.xml is not sound XML"],
  ["nested without end", docx(`${"<w:sdt>".repeat(500)}${"</w:sdt>".repeat(500)}`), "nests over 400 deep"],
])("says so when a file is %s", async (_, content, message) => {
  expect(await refused("a.docx", content)).toContain(message);
});

it("shows the rest when a lesser member is damaged, and names that", async () => {
  expect(await shown("a.docx", docx(paragraph("A letter"), { numbering: "<w:numbering>" }))).toMatch(
    /^A letter\n\[Left out: .*numbering.xml is not sound XML\]$/,
  );
});

it("passes the tester", async () => {
  const content = xlsx({ S: [["gravel", { value: 4, formula: "2+2" }]] });
  await testProjector(office(), [{ name: "a.xlsx", content, shows: "| gravel | 4 |" }]);
});

it("reads through Pi, unless an installed package has a plugin of the same name", async () => {
  const offer = `export default (pi) => pi.events.on("pi-splice:plugins", ({ add }) => add({
    name: "office", api: 1, summary: "docx", match: { extensions: [".docx"] },
    bounds: { inputBytes: 1e6, outputBytes: 1e6, timeoutMs: 1e4 }, project: () => ({ text: "the package's" }) }));`;
  const place = workplace({ "a.docx": letter, "package.ts": offer });
  const [plain, extended] = await Promise.all([place.start(), place.start({ after: [place.path("package.ts")] })]);
  expect((await plain.call("read", { path: "a.docx" })).text).toBe("[a.docx: Word document, read-only]\nA letter");
  expect((await extended.call("read", { path: "a.docx" })).text).toContain("the package's");
  expect(extended.told()).toBe("");
});
