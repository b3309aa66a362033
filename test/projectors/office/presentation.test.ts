import { expect, it } from "vitest";
import { office } from "../../../plugins.config.ts";
import { chart, pack, refused, shown } from "../../support/office.ts";
import { project, readCallsIn } from "../../support/project.ts";

const run = (text, look = "", more = "") => `<a:r><a:rPr ${look}>${more}</a:rPr><a:t>${text}</a:t></a:r>`;
const line = (runs, bullet = "", level = 0) =>
  `<a:p><a:pPr lvl="${level}">${bullet}</a:pPr>${runs.startsWith("<") ? runs : run(runs)}</a:p>`;
const box = (lines, label = "") => `<p:sp><p:nvSpPr>${label}</p:nvSpPr><p:txBody>${lines}</p:txBody></p:sp>`;
const page = (shapes, flags = "", more = "") =>
  `<p:sld ${flags}><p:cSld><p:spTree>${shapes}</p:spTree></p:cSld>${more}</p:sld>`;
const titled = (text) => box(line(text), '<p:ph type="title"/>');

/** A slide is its XML, or that and its links. */
function pptx(slides, { settings = "", targets } = {}) {
  const entries = slides.map((_, at) => `<p:sldId id="${256 + at}" r:id="slide${at}"/>`).join("");
  const own = Object.fromEntries(slides.map((slide, at) => [`slide${at}`, slide]));
  return pack(
    "ppt/presentation.xml",
    `<p:presentation><p:sldIdLst>${entries}</p:sldIdLst>${settings}</p:presentation>`,
    { ...own, ...targets },
  );
}
const read = (slide, options) => shown("a.pptx", pptx([slide], options));

it("shows or names all that is on a slide", async () => {
  const cell = (text, flags = "") => `<a:tc ${flags}><a:txBody>${line(text)}</a:txBody></a:tc>`;
  const point = (id, text) => `<d:pt modelId="${id}"><d:t>${line(text)}</d:t></d:pt>`;
  const tie = (from, to, order) => `<d:cxn srcId="${from}" destId="${to}" srcOrd="${order}"/>`;
  const shapes = [
    `<p:grpSp>${box(line(run("10") + run("3", 'baseline="30000"') + run(" l, ") + run("9", 'strike="sngStrike"') + run("\uF0E0", "", '<a:sym typeface="Wingdings"/>')))}</p:grpSp>`,
    titled("Pumps"),
    box(line("<a14:m><m:oMath><m:r><m:t>𝑥=2</m:t></m:r></m:oMath></a14:m>")),
    box(line(run("Site", "", '<a:hlinkClick r:id="hyperlink"/>'))),
    '<p:pic><p:nvPicPr><p:cNvPr descr="A valve"/><a:videoFile r:link="video"/></p:nvPicPr><a:blip r:embed="image"/></p:pic>',
    `<a:tbl><a:tr>${cell("Flow", 'gridSpan="2"')}${cell("", 'hMerge="1"')}</a:tr><a:tr>${cell("1")}${cell("2")}</a:tr></a:tbl>`,
    '<c:chart r:id="chart"/><d:relIds r:dm="diagramData"/><a:graphicData><am:model3d/></a:graphicData>',
    box(line("Spare"), '<p:cNvPr hidden="1"/>'),
    box('<a:p><a:fld type="slidenum"><a:t>7</a:t></a:fld></a:p>'),
  ];
  const links = {
    hyperlink: "https://example.com/",
    image: "v.png",
    video: "v.mp4",
    chart: chart(["May", "June"], [4.5, "4.4000000000000004"]),
    diagramData: `<d:model>${point(0, "")}${point(1, "Second")}${point(2, "First")}${point(3, "Inner")}${tie(0, 1, 1)}${tie(0, 2, 0)}${tie(2, 3, 0)}</d:model>`,
    notesSlide: page(box(line("Speak slowly."), '<p:ph type="body"/>') + box(line("1"), '<p:ph type="sldNum"/>')),
    comments: `<p:cmLst><p:cm authorId="0"><p:reply authorId="0"><p:txBody>${line("Done.")}</p:txBody></p:reply><p:text>Check.</p:text></p:cm></p:cmLst>`,
  };
  const slide = page(shapes.join(""), 'show="0"', "<p:timing><p:spTgt/></p:timing>");
  const settings = '<p14:section name="Intro"><p14:sldId id="256"/></p14:section>';
  const targets = { commentAuthors: '<p:list><p:cmAuthor id="0" name="Editor"/></p:list>' };
  expect((await read([slide, links], { settings, targets })).split("\n\n")).toEqual([
    "## Slide 1: Pumps (hidden, starts the section Intro)",
    "10^3 l, ~~9~~→",
    "$x=2$",
    "[Site](https://example.com/)",
    "[video](ppt/v.mp4) ![A valve](ppt/v.png)",
    "| Flow | ← |\n|-|-|\n| 1 | 2 |",
    "[bar chart: Rain]",
    "|  | May | June |\n|-|-|-|\n| North | 4.5 | 4.4 |",
    "[diagram]\n- First\n  - Inner\n- Second",
    "[model3d]",
    "[hidden]\n  Spare",
    "1",
    "[Notes]\n  Speak slowly.",
    "[Comment by Editor: Check.]\n[Comment by Editor: Done.]\n[Left out: animations]",
  ]);
});

it("takes bullets and numbers from the layout and the master, and gives their own text once", async () => {
  const numbered = '<a:lstStyle><a:lvl1pPr><a:buAutoNum type="romanUcParenR" startAt="3"/></a:lvl1pPr></a:lstStyle>';
  const beside = '<a:xfrm><a:off x="-9" y="0"/><a:ext cx="5" cy="5"/></a:xfrm>';
  const master = page(
    box(line("Confidential")) + box(line("Palette"), beside),
    "",
    "<p:txStyles><p:bodyStyle><a:lvl2pPr><a:buChar/></a:lvl2pPr></p:bodyStyle></p:txStyles>",
  );
  const layout = page(box(numbered + line("Click to edit"), '<p:ph idx="1"/>'));
  const lines =
    line("Fill") + line("slowly", "", 1) + line("") + line("Start") + line("Then", "<a:buNone/>") + line("Stop");
  const slide = [page(box(lines, '<p:ph idx="1"/>')), { slideLayout: "presentation-layout.xml" }];
  const text = await shown("a.pptx", pptx([slide, slide], { targets: { layout: [layout, { slideMaster: master }] } }));
  const list = "III) Fill\n  - slowly\nIV) Start\nThen\nIII) Stop";
  expect(text).toBe(`## Slide 1\n\n${list}\n\n[On each slide of this design]\n  Confidential\n\n## Slide 2\n\n${list}`);
});

it("cuts a long chart, and says so", async () => {
  const slide = [page('<c:chart r:id="chart"/>'), { chart: chart(["a", "b", "c"], [1, 2, 3]) }];
  expect(await shown("a.pptx", pptx([slide]), {}, { plugins: [office({ bounds: { chartPoints: 2 } })] })).toMatch(
    /\| North \| 1 \| 2 \|\n.*\(chartPoints\)/,
  );
});

it("is paged, listed and searched by slide, past one that is damaged", async () => {
  const bold = box(line(run("a ") + run("big", 'b="1"') + run(" valve")));
  const content = pptx([page(titled("One")), "<p:sld>", page(titled("Three") + bold)]);
  const { read } = project({ "a.pptx": content }, { plugins: [office({ bounds: { batchBytes: 20 } })] });
  const first = await read("a.pptx");
  expect(first).toMatch(/3 slides.*One\n\n\[slide=2: cannot be read\]\n\[Left out: .* is not sound XML/s);
  expect(readCallsIn(first).map(({ selector }) => selector)).toEqual(["outline", "slide=3-3"]);
  expect(await read("a.pptx:outline")).toMatch(/slide=1 One\n.*\nslide=3 Three/);
  expect(await read("a.pptx:slide=3-9")).toMatch(/\]\n## Slide 3: Three/);
  expect(await read("a.pptx", { find: "a big valve" })).toMatch(/\[selector slide=3\].*Not searched.*1 hit/s);
  expect(await refused("a.pptx", content, { selector: "slide=4" })).toContain("it has 3");
  expect(await refused("a.pptx", content, { selector: "sheet=A" })).toContain("Send slide=N");
});
