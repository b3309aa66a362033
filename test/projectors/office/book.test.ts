import { expect, it } from "vitest";
import { refused, shown, zip } from "../../support/office.ts";

const page = (body) => `<html><head><title/><link rel="stylesheet" href="../a.css"/></head><body>${body}</body></html>`;
const item = (id, href) => `<item id="${id}" href="${href}" media-type="application/xhtml+xml"/>`;
const FILES = {
  "META-INF/container.xml": '<container><rootfile full-path="book/a.opf"/></container>',
  "book/a.opf": `<package><dc:title>Pumps &amp; Pipes</dc:title><dc:creator>The Works</dc:creator>
    ${item("a", "text/a.xhtml")}${item("b", "text/b%20c.xhtml")}${item("n", "text/notes.xhtml")}${item("x", "lost.xhtml")}
    <itemref idref="b"/><itemref idref="a"/><itemref idref="x"/></package>`,
  "book/a.css": ".up { vertical-align: super }",
  "book/text/b c.xhtml": page(
    '<h1>Flow</h1><p><a id="p1"/>10<span class="up">3</span> l <img alt="A valve" src="../v.png"/></p>',
  ),
  "book/text/a.xhtml": page(
    "<p>Half is <math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>. <a href='notes.xhtml#n'>Note</a></p>",
  ),
  "book/text/notes.xhtml": Buffer.from(`\uFEFF${page("<aside>At sea level.</aside>")}`, "utf16le"),
};
const content = zip(FILES);

it("comes in its reading order, with its formulas, images and notes", async () => {
  expect((await shown("a.epub", content)).split("\n\n")).toEqual([
    "[Book: Pumps & Pipes, by The Works]\n[chapter=1: book/text/b c.xhtml]",
    "# Flow",
    "10^3 l ![A valve](book/v.png)",
    "[chapter=2: book/text/a.xhtml]",
    "Half is $\\frac{1}{2}$. [Note](book/text/notes.xhtml)",
    "[chapter=3: cannot be read]",
    "[chapter=4: book/text/notes.xhtml, outside the reading order]",
    "At sea level.\n[Left out: some content, since it is damaged: it lacks book/lost.xhtml]",
  ]);
});

it.each([
  [{ selector: "chapter=2" }, /^\[chapter=2.*Note.*xhtml\)$/s],
  [{ selector: "chapter=2:full" }, /^\[chapter=2.*Note.*xhtml\)$/s],
  [{ selector: "full" }, /Flow.*sea level/s],
  [{ selector: "outline" }, /^chapter=1 Flow\nchapter=2 Half is/],
  [{ find: "sea level" }, /\[selector chapter=4\]/],
])("answers %j", async (args, expected) => {
  expect(await shown("a.epub", content, args)).toMatch(expected);
});

it("is refused if its text is locked, but not for a scrambled font", async () => {
  const locking = (path) => zip({ ...FILES, "META-INF/encryption.xml": `<x><CipherReference URI="${path}"/></x>` });
  expect(await refused("a.epub", locking("book/text/a.xhtml"))).toContain("encrypted (DRM)");
  expect(await shown("a.epub", locking("book/a.otf"))).toContain("# Flow");
});
