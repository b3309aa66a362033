import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { html } from "../../../projectors/html/index.ts";
import { url } from "../../../projectors/url/index.ts";
import { rowsOf, zipOf } from "../../support/archives.ts";
import { project, readCallsIn, refusalOf } from "../../support/project.ts";
import { reply, serve } from "../../support/server.ts";

const PAGE = `<!doctype html><title>Pump</title><nav><h2>Menu</h2><a href="/">Home</a></nav><main>
<h1>Pump</h1><p>It lifts <a href="water.html">water</a>.</p>
<section id="priming"><span id="old-name"></span><h2>Priming<a href="#priming">¶</a></h2><p>Fill it with <a href="water.html">water</a>.</p>
  <h3 id="2.1">Cold days</h3><p>Warm it.</p></section>
<div class="heading"><h2>Care <a name="care-note"></a></h2></div><p id="oil">Oil it.</p><p>Dry it.</p>
<h2>Care</h2><ol type="a"><li>Open<li id="wipe">Wipe</ol>
<dl><dt id="pump.start">start()<dt>go()<dd>Starts.<dd>Loudly.<dt>stop()<dd>Stops.</dl>
<table><tr><th>Part<th>Price<tr id="seal"><td>Seal<td>3</table>
<a name="source"></a>Made in town.<h2 id="café">C#</h2><p>The end.</p></main><footer>All rights reserved</footer>`;

const textOf = (result) => rowsOf(result).slice(0, -1).filter(Boolean).join("\n");
const PRIMING = "## Priming\nFill it with [water](water.html).\n### Cold days\nWarm it.";

test.each([
  ["priming", PRIMING],
  ["old-name", PRIMING],
  ["2.1", "### Cold days\nWarm it."],
  ["care-note", "## Care\nOil it.\nDry it."],
  ["oil", "Oil it."],
  ["wipe", "b. Wipe"],
  ["pump.start", "start()\ngo()\n  Starts.\n  Loudly."],
  ["seal", expect.stringMatching(/Part.*Price.*Seal.*3/s)],
  ["source", "Made in town."],
  ["caf%C3%A9", "## C#\nThe end."],
])("#%s gives its section", async (id, text) => {
  expect(textOf(await project({ "a.html": PAGE }).read("a.html", { selector: `#${id}` }))).toEqual(text);
});

test("the outline lists each heading with a selector that opens it", async () => {
  const { read } = project({ "a.html": PAGE, "b.html": "<p>Only words" });
  const rows = rowsOf(await read("a.html:outline"));
  expect(rows).toEqual([
    "#pump Pump",
    " #priming Priming",
    "  #2.1 Cold days",
    " #care Care",
    " #care-1 Care",
    " #café C#",
  ]);
  for (const [, selector, title] of rows.map((row) => /(\S+) (.+)/.exec(row)))
    expect(rowsOf(await read("a.html", { selector }))[0].replace(/^#+ /, "")).toBe(title);
  expect(await read("b.html:outline")).toContain("No headings found.");
});

test("a box that ends with a heading is part of that heading", async () => {
  const method = (
    name,
  ) => `<details><summary><section id="method.${name}">Since ${name}.0<h4>fn ${name}()</h4></section></summary>
    <p>Does ${name}.</p><h5>Examples</h5></details>`;
  const page = `<main><h1>Vec</h1>${method("push")}${method("pop")}</main>`;
  const { read } = project({ "a.html": page }, { plugins: [html({ bounds: { outlineBytes: 60 } })] });
  expect(textOf(await read("a.html#method.push"))).toBe("Since push.0\n#### fn push()\nDoes push.\n##### Examples");
  const outline = await read("a.html:outline");
  expect(textOf(outline)).toBe("#vec Vec\n #method.push fn push()\n #method.pop fn pop()");
  expect(await read(readCallsIn(outline)[0])).toContain("\n  #examples-1 Examples");
});

test("a view that is cut offers the outline", async () => {
  expect(await project({ "a.html": PAGE }, { bounds: { pageLines: 3 } }).read("a.html")).toContain(
    "Or selector outline.",
  );
});

test("an anchor may end a path, a file URL or a member, and takes lines and a search", async () => {
  const { read, path } = project({ "a.html": PAGE, "a.zip": zipOf([{ name: "a.html", data: PAGE }]) });
  for (const address of ["a.html#priming", `${pathToFileURL(path("a.html"))}#priming`, "a.zip:a.html#priming"])
    expect(textOf(await read(address))).toBe(PRIMING);
  for (const address of ["a.html#priming:1", "a.html:#priming:1"])
    expect(await read(address)).toMatch(/\]\n## Priming\n\[/);
  expect(await read("a.html#2.1")).toContain("]\n### Cold days");
  expect(await read("a.html#oil", { find: " it" })).toContain("[1 hit]");
  expect(await read(readCallsIn(await read("a.html#oil"))[0])).toContain("The end.");
  expect(await refusalOf(read("a.html#gone"))).toContain('no text has the id "gone". The selector outline');
});

test("a URL's anchor gives its section, or the page if it has none or a selector is sent", async () => {
  const { origin, host } = await serve({ "/": reply(PAGE, { "content-type": "text/html" }) });
  const { read } = project({}, { plugins: [url({ allow: [host] })] });
  expect(textOf(await read(`${origin}/#oil`))).toBe("Oil it.");
  expect(await read(`${origin}/#oil`, { find: "the end" })).toContain("[1 hit]");
  for (const [anchor, selector] of [["/route"], ["oil", "view"], ["oil", "full"], ["oil", "raw"]])
    expect(await read(`${origin}/#${anchor}`, { selector })).toContain("The end.");
});
