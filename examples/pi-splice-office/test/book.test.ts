import { test } from "node:test";
import { testProjector } from "pi-splice/testing";
import office from "../src/index.ts";
import { zip } from "./files.ts";

const page = (body) =>
  `<?xml version="1.0"?><html><head><title/><link href="../a.css"/></head><body>${body}</body></html>`;
const item = (id, href) => `<item id="${id}" href="${href}" media-type="application/xhtml+xml"/>`;
const FILES = {
  "META-INF/container.xml": '<container xmlns="c"><rootfile full-path="book/a.opf"/></container>',
  "book/a.opf": `<package xmlns="p" xmlns:dc="dc"><dc:title>Pumps &amp; Pipes</dc:title><dc:creator>The Works</dc:creator>
    ${item("a", "text/a.xhtml")}${item("b", "text/b%20c.xhtml")}${item("n", "text/notes.xhtml")}${item("x", "lost.xhtml")}
    <itemref idref="b"/><itemref idref="a"/><itemref idref="x"/></package>`,
  "book/a.css": ".up { vertical-align: super }",
  "book/text/b c.xhtml": page(
    '<h1>Flow</h1><p><a id="p1"/>10<span class="up">3</span> l <img alt="A valve" src="v.png"/></p>',
  ),
  "book/text/a.xhtml": page(
    '<nav><a href="b.xhtml">Back</a></nav><p>Half is <math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>.</p>',
  ),
  "book/text/notes.xhtml": page("<aside>At sea level.</aside>"),
};
const content = zip(FILES);

test("a book comes in its reading order, with its formulas, images and notes", async () => {
  const shows = [
    "# Pumps & Pipes",
    "By The Works",
    "[chapter=1: book/text/b c.xhtml]",
    "# Flow",
    "10^3 l ![A valve](v.png)",
    "[chapter=2: book/text/a.xhtml]",
    "Half is $\\frac{1}{2}$.",
    "[chapter=3: book/lost.xhtml]",
    "[Left out: the book lacks this file]",
    "[chapter=4: book/text/notes.xhtml, outside the reading order]",
    "At sea level.",
  ].join("\n\n");
  await testProjector(office(), [
    { name: "a.epub", content, shows: [shows, '"selector":"full"'] },
    { name: "a.epub", content, selector: "chapter=2", shows: [/Pipes\n\n\[chapter=2/, "chapter=2:full"] },
    { name: "a.epub", content, selector: "chapter=2:full", shows: "[Back](b.xhtml)" },
    { name: "a.epub", content, selector: "chapter=5", refusal: "it has 4" },
  ]);
});

test("a book that cannot be read says why", async () => {
  const lock = '<encryption xmlns="e"><CipherReference URI="book/text/a.xhtml"/></encryption>';
  await testProjector(office(), [
    { name: "locked.epub", content: zip({ ...FILES, "META-INF/encryption.xml": lock }), refusal: "DRM" },
    { name: "bare.epub", content: zip({ mimetype: "x" }), refusal: "lacks META-INF/container.xml" },
  ]);
});
