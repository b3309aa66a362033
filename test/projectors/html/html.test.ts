import { once } from "node:events";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { html } from "../../../projectors/html/index.ts";
import { url } from "../../../projectors/url/index.ts";
import { folder, project, readCallsIn, refusalOf, startPi, tagIn } from "../../support/project.ts";

const PROSE = "<p>The river rose through the night, and by morning the lower road was closed to all traffic.</p>";
const ARTICLE = `<!doctype html><title>Road closed | Town News</title>
<header><nav><a href="/">Front page</a><a href="/sport">Sport</a></nav></header>
<article><header><h1>Road closed</h1><p>By the news desk, <time>3 May</time></p></header>
${PROSE.repeat(5)}<p>See the <a href="map.html">map</a>.</p></article>
<aside><h2>Most read</h2><a href="/fair">Fair opens</a></aside><footer>All rights reserved</footer>`;

const latin1 = (text) => Buffer.from(text, "latin1");
/** Most pages here are only fragments, which would be read as source. */
const AS_MARKDOWN = { plugins: [html({ local: "markdown" })] };
const readPage = (content, config) => project({ "a.html": content }, { ...AS_MARKDOWN, ...config }).read("a.html");
const HEADER = '[a.html: html as Markdown (selector "source" to edit), read-only]';

/** Serves one page for every path, and keeps the paths that were asked for. */
async function serve(body, type = "text/html") {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    response.setHeader("content-type", type).end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close());
  const host = `127.0.0.1:${server.address().port}`;
  return { origin: `http://${host}`, requests, ...project({}, { plugins: [url({ allow: [host] })] }) };
}

test("gives the title and the article, with a call for the rest", async () => {
  const { read } = project({ "a.html": ARTICLE });
  const text = await read("a.html");
  expect(text).toContain(`${HEADER}\n# Road closed | Town News\n\nBy the news desk, 3 May\n`);
  expect(text).toContain("See the [map](map.html).");
  expect(text).not.toMatch(/Sport|Most read|reserved/);
  expect(await read(readCallsIn(text)[0])).toMatch(/Sport[\s\S]*river[\s\S]*Most read[\s\S]*reserved/);
});

test("keeps the headings, version notes, closed tabs and asides of a reference page", async () => {
  const entry = (name) => `<section><h2><code>${name}()</code><a href="#${name}">#</a></h2>
    <div class="api_metadata">Added in: ${name}.1</div><ul><li><a href="types.html">string</a></li></ul>
    <pre hidden>${name}(1)</pre><svg><path d="M0 0"/></svg>${PROSE}</section>`;
  const names = ["share", "comments", "related"];
  const note = `<aside>${"A note that matters. ".repeat(6)}</aside>`;
  const text = await readPage(`<nav><a href="/">Index</a></nav><main>${names.map(entry).join("")}${note}</main>`);
  for (const name of names) {
    for (const piece of [`## \`${name}()\``, `Added in: ${name}.1`, `${name}(1)`]) expect(text).toContain(piece);
  }
  expect(text).toContain("A note that matters.");
  expect(text).not.toMatch(/Index|svg/);
});

test("keeps short footnotes, and headings that are buttons", async () => {
  const page = `<main><h2><button>Why?</button></h2>${PROSE.repeat(20)}<aside class="footnote">In May.</aside></main>`;
  expect(await readPage(page)).toMatch(/## Why\?[\s\S]*In May\.$/);
});

test("drops no word from a sentence, however like clutter it looks, and no short warning", async () => {
  const page = `<nav><a href="/">Index</a></nav><main>${PROSE.repeat(20)}
    <p>Due on <span class="date">3 May</span>, see <a class="xref" href="#s2">part 2</a> and <a href="b.html#x">b</a>.
    <ul><li>Call <a href="#main">main()</a> first</ul><div class="alert">Never as root.</div></main>`;
  const text = await readPage(page);
  expect(text).toContain("Due on 3 May, see part 2 and [b](b.html#x).\n\n- Call main() first\n\nNever as root.\n");
  expect(text).not.toContain("Index");
});

test("reads a fragment with no body, and claims no omission", async () => {
  expect(await readPage("<h2>Hi</h2><p>there")).toBe(`${HEADER}\n## Hi\n\nthere`);
});

test("shows the whole page when the main content would be a small part of it", async () => {
  const text = await readPage(`<article>${PROSE.repeat(15)}</article><div>${"<p>Other text. ".repeat(200)}</div>`);
  expect(text.match(/river/g)).toHaveLength(15);
  expect(text.match(/Other text/g)).toHaveLength(200);
});

test.each([
  ["large", ARTICLE + "<i></i>".repeat(9000)],
  ["deep", "<div>".repeat(20_000) + ARTICLE],
])("shows a %s page whole", async (_, page) => {
  expect(await readPage(page)).toMatch(/whole page[\s\S]*Sport[\s\S]*river/);
});

test("past the output bound, calls reach each line once", async () => {
  const lines = Array.from({ length: 30 }, (_, index) => `línea ${index}`);
  const plugins = [html({ local: "markdown", bounds: { outputBytes: 120 } })];
  const { read } = project({ "a.html": lines.join("<br>") }, { plugins });
  const pages = [await read("a.html")];
  while (readCallsIn(pages.at(-1)).length) pages.push(await read(readCallsIn(pages.at(-1))[0]));
  expect(pages).toHaveLength(3);
  expect(pages.join("\n").match(/línea \d+/g)).toEqual(lines);
  expect(await refusalOf(read("a.html:full=4"))).toContain("the page has 3");
});

test.each([
  ["a meta charset", latin1('<meta charset="iso-8859-1"><p>niño')],
  ["http-equiv", latin1('<meta http-equiv="Content-Type" content="text/html; charset=latin1"><p>niño')],
  ["a meta tag after a long comment", latin1(`<!--${" ".repeat(2000)}--><meta charset="latin1"><p>niño`)],
  ["an XML declaration", latin1('<?xml version="1.0" encoding="ISO-8859-1"?><p>niño')],
  ["a BOM, over its meta tag", Buffer.from('\uFEFF<meta charset="latin1"><p>niño', "utf16le")],
  ["nothing, as UTF-8", "<p>niño"],
])("decodes a page by %s", async (_, content) => {
  expect(await readPage(content)).toBe(`${HEADER}\nniño`);
});

test("decodes a page by its header, over its meta tag", async () => {
  const { read, origin } = await serve(latin1('<meta charset="utf-8"><p>niño'), "text/html; charset=ISO-8859-1");
  expect(await read(origin)).toContain("\nniño");
});

test("decodes an undeclared page by the config, and otherwise says what is wrong", async () => {
  expect(await readPage(latin1("<p>niño"), { encodings: { "*.html": "windows-1252" } })).toContain("\nniño");
  expect(await refusalOf(readPage(latin1("<p>niño")))).toContain("not UTF-8");
  expect(await readPage(latin1('<meta charset="utf-8"><p>niño'))).toContain("ni\uFFFDo\n[Left out: bytes that are not");
});

test.each([
  ["a.xhtml", ""],
  ["a.html", '<?xml version="1.0"?>\n'],
])("lets the tags of XHTML close themselves, in %s", async (name, prolog) => {
  const page = '<html><head><title/></head><body><p>a<b/><br/>b</p><script src="x.js"/><p>c</p></body></html>';
  expect(await project({ [name]: prolog + page }).read(name)).toMatch(/read-only\]\na\nb\n\nc$/m);
});

test("CDATA is text in XHTML, and a comment in HTML", async () => {
  const page = `<html><head><style>/*<![CDATA[*/ .x { display: none } /*]]>*/</style></head><body><!-- <![CDATA[ -->
    <p>if <![CDATA[a < b &amp; <i>]]><b class="x">gone</b></p><pre><![CDATA[<!-- a -->\n  b]]]]><![CDATA[>]]></pre></body></html>`;
  const { read } = project({ "a.xhtml": page, "a.html": page });
  expect(await read("a.xhtml")).toMatch(/\]\nif a < b &amp; <i>\n\n```\n<!-- a -->\n {2}b\]\]>\n```$/);
  expect(await read("a.html")).not.toContain("a < b");
});

const FOOTER = `<footer>${PROSE.repeat(5)}</footer>`;

test.each([
  ["a few words", '<h1>Tickets</h1>Loading…<script src="a.js"></script>', true],
  ["an empty main", `<main>Loading…</main>${FOOTER}<script type="module">go()</script>`, true],
  ["an empty mount", `<div id="root"></div>${FOOTER}<script src="a.js"></script>`, true],
  ["a filled mount", `<div id="root">${ARTICLE}</div><script src="a.js"></script>`, false],
  ["a few words and data", '<p>Hello</p><script type="application/ld+json">{}</script>', false],
])("says whether scripts build a page with %s", async (_, page, isBuilt) => {
  const { read, origin } = await serve(page);
  expect((await read(origin)).includes("[Left out: whatever its scripts would build")).toBe(isBuilt);
});

test("does not take binary data for a page", async () => {
  expect(await readPage(Buffer.from(Array.from({ length: 999 }, (_, index) => index)))).toContain("binary data");
});

test("fetches nothing that a page refers to, and makes its links absolute", async () => {
  const embeds = '<link rel="stylesheet" href="/a.css"><script src="/a.js"></script><iframe src="/b"></iframe>';
  const { read, origin, requests } = await serve(ARTICLE + embeds);
  expect(await read(`${origin}/news/today#top`)).toContain(`[map](${origin}/news/map.html)`);
  expect(requests).toEqual(["/news/today"]);
});

test("a template and a fragment are tagged source, but not in an archive or when a view is asked for", async () => {
  const template = ARTICLE.replace("3 May", "{{ story.date }}");
  const { tag, read } = project({ "a.html": template, "b.html": PROSE, "c.html.gz": gzipSync(PROSE) });
  expect(await tag("a.html")).toBeDefined();
  expect(await tag("b.html")).toBeDefined();
  for (const part of ["full", "view"]) expect(await read(`b.html:${part}`)).toContain("as Markdown");
  expect(await read("c.html.gz")).toContain("as Markdown, read-only");
});

test("a page with no text is tagged source if it is local, and otherwise offers its source", async () => {
  const shell =
    '<title>App</title><body><noscript>Turn scripts on.</noscript><div id="app"></div><script>go()</script>';
  expect(tagIn(await readPage(shell))).toBeDefined();
  const { read, origin } = await serve(shell);
  expect(await read(readCallsIn(await read(origin))[0])).toContain("go()");
});

test("source, offset and the local option give tagged text", async () => {
  const { tag } = project({ "a.HTM": ARTICLE });
  expect(await tag("a.HTM")).toBeUndefined();
  expect(await tag("a.HTM", { selector: "source" })).toBeDefined();
  expect(await tag("a.HTM", { limit: 1 })).toBeDefined();
  const web = project({ "a.html": ARTICLE, "b.html.gz": gzipSync(ARTICLE) }, { plugins: [html({ local: "source" })] });
  expect(await web.tag("a.html")).toBeDefined();
  expect(await web.read("a.html:full")).toContain("as Markdown");
  expect(await web.read("b.html.gz")).toContain("as Markdown");
});

test("a project's own page is source, and its header names the view", async () => {
  const pages = { "a.html": ARTICLE, "dist/a.html": ARTICLE, "packed.html": gzipSync(ARTICLE) };
  const files = { ...pages, ".git/HEAD": "", ".gitignore": "dist\n" };
  const { read } = project(files);
  expect(await read("a.html")).toMatch(/^\[a\.html#\w+\] source; selector "view" gives Markdown\n1:<!doctype/);
  expect(await read("a.html", { find: "3 May" })).toMatch(/^\[a\.html#\w+\]\n.*^3:<article>/ms);
  for (const path of ["a.html:view", "dist/a.html", "packed.html"])
    expect(await read(path)).toContain("\n# Road closed");
  expect(await project(files, AS_MARKDOWN).read("a.html")).toContain("\n# Road closed");
});

test("a hit in the view has no number, and names the call that shows it", async () => {
  const { read } = project({ "a.html": ARTICLE });
  const [, selector, ranges, row] = /^\[selector (\w+), ranges (\d+)\]\n(.*)/m.exec(
    await read("a.html", { find: "see the map" }),
  );
  expect(row).toBe("See the [map](map.html).");
  expect(await read("a.html", { selector, ranges })).toContain(`]\n${row}\n`);
});

test("an oversized page is refused with a call for its text", async () => {
  const { read } = project({ "a.html": ARTICLE }, { plugins: [html({ bounds: { inputBytes: 100 } })] });
  const refusal = await refusalOf(read("a.html"));
  expect(refusal).toContain("inputBytes");
  expect(await read(readCallsIn(refusal)[0])).toContain("<article>");
});

test("reads a page in real Pi", async () => {
  const pi = await startPi(folder({ "a.html": ARTICLE }).cwd);
  const { text } = await pi.call("read", { path: "a.html" });
  expect(text).toContain("The river rose");
  expect(text).not.toContain("Sport");
});
