import { test } from "node:test";
import { testProjector } from "pi-splice/testing";
import office from "../src/index.ts";
import { zip } from "./files.ts";

const NAMES = 'xmlns:p="p" xmlns:a="a" xmlns:c="c" xmlns:m="m" xmlns:r="r"';
const run = (text, style = "") => `<a:r><a:rPr ${style}/><a:t>${text}</a:t></a:r>`;
const line = (runs, style = "") => `<a:p><a:pPr>${style}</a:pPr>${runs}</a:p>`;
const box = (lines, mark = "") => `<p:sp><p:nvSpPr>${mark}</p:nvSpPr><p:txBody>${lines}</p:txBody></p:sp>`;
const page = (shapes, flags = "") => `<p:sld ${NAMES} ${flags}><p:cSld><p:spTree>${shapes}</p:spTree></p:cSld></p:sld>`;
const cell = (text, flags = "") => `<a:tc ${flags}><a:txBody>${line(run(text))}</a:txBody></a:tc>`;
const point = (name, value) => `<c:${name}><c:pt idx="0"><c:v>${value}</c:v></c:pt></c:${name}>`;
const symbol = (name, text) => `<m:${name}><m:r><m:t>${text}</m:t></m:r></m:${name}>`;
const links = (targets) =>
  `<Relationships>${Object.entries(targets)
    .map(([id, target]) => `<Relationship Id="${id}" Type="x/${id}" Target="${target}"/>`)
    .join("")}</Relationships>`;

const steps = ["Fill", "Start"].map((text) => line(run(text), '<a:buAutoNum type="romanUcPeriod" startAt="3"/>'));
const content = zip({
  "ppt/presentation.xml": `<p:presentation ${NAMES}><p:sldIdLst><p:sldId r:id="b"/><p:sldId r:id="a"/></p:sldIdLst></p:presentation>`,
  "ppt/_rels/presentation.xml.rels": links({
    a: "slides/slide1.xml",
    b: "/ppt/slides/slide2.xml",
    commentAuthors: "authors.xml",
  }),
  "ppt/slides/slide2.xml": page(
    box(line(run("Pumps")), '<p:ph type="title"/>') +
      `<p:grpSp>${box(line(run("10") + run("3", 'baseline="30000"') + run(" l, ") + run("9", 'strike="sngStrike"')) + steps.join(""))}</p:grpSp>` +
      box(line(`<a:m><m:oMath><m:f>${symbol("num", 1)}${symbol("den", 2)}</m:f></m:oMath></a:m>`)) +
      '<p:pic><p:nvPicPr><p:cNvPr descr="A valve"/></p:nvPicPr></p:pic>' +
      `<p:graphicFrame><a:tbl><a:tr>${cell("Flow")}${cell("", 'hMerge="1"')}</a:tr><a:tr>${cell(1)}${cell(2)}</a:tr></a:tbl></p:graphicFrame>` +
      '<p:graphicFrame><c:chart r:id="chart"/></p:graphicFrame><p:graphicFrame><a:relIds r:dm="data"/></p:graphicFrame><p:graphicFrame/>',
  ),
  "ppt/slides/_rels/slide2.xml.rels": links({
    notesSlide: "../notes.xml",
    chart: "../chart.xml",
    data: "../data.xml",
    comments: "../comments.xml",
    slideLayout: "../layout.xml",
  }),
  "ppt/slides/slide1.xml": page(box(line(run("Spare")), '<p:cNvPr hidden="1"/>'), 'show="0"'),
  "ppt/notes.xml": page(
    box(line(run("Speak slowly.")), '<p:ph type="body"/>') + box(line(run(1)), '<p:ph type="sldNum"/>'),
  ),
  "ppt/layout.xml": page(box(line(run("Draft"))) + box(line(run("Click to edit")), "<p:ph/>")),
  "ppt/chart.xml": `<c:chartSpace ${NAMES}><c:ser>${point("tx", "Sales")}${point("cat", "May")}${point("val", 4.5)}</c:ser></c:chartSpace>`,
  "ppt/data.xml": `<a:model ${NAMES}><a:pt><a:t>${line(run("Intake"))}</a:t></a:pt></a:model>`,
  "ppt/comments.xml": `<p:cmLst ${NAMES}><p:cm authorId="0"><p:text>Check this.</p:text></p:cm></p:cmLst>`,
  "ppt/authors.xml": `<p:list ${NAMES}><p:cmAuthor id="0" name="Editor"/></p:list>`,
});

test("a presentation shows or names all that is on its slides, in their order", async () => {
  const shows = [
    "## Slide 1",
    "### Pumps",
    "10^(3) l, ~~9~~\nIII. Fill\nIV. Start",
    "$\\frac{1}{2}$",
    "[image: A valve]",
    "| Flow | ← |\n|-|-|\n| 1 | 2 |",
    "[chart]",
    "Sales: May = 4.5",
    "[diagram]\nIntake",
    "[embedded object]",
    "On each slide of this design: Draft",
    "Notes: Speak slowly.",
    "Comment by Editor: Check this.",
    "## Slide 2 (hidden)",
    "[hidden] Spare",
  ].join("\n\n");
  await testProjector(office(), [
    { name: "a.pptx", content, shows },
    { name: "a.pptx", content, selector: "slide=2", shows: /2 slides, read-only\]\n## Slide 2/ },
    { name: "a.pptx", content, selector: "slide=3", refusal: "it has 2" },
    { name: "a.pptx", content, selector: "sheet=A", refusal: "Send slide=N" },
    { name: "cut.pptx", content: content.subarray(0, 300), refusal: "damaged or cut short" },
  ]);
});
