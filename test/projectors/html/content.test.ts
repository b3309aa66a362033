import { expect, test } from "vitest";
import { isTemplateOrFragment } from "../../../projectors/html/template.ts";
import { convert, mainOf, omissionsOf } from "./support.ts";

const CODE = "x = 1\n5 + x";
const each = (line, between = "\n") =>
  CODE.split("\n")
    .map((text, index) => line(index + 1, text))
    .join(between);

test.each([
  ["Pygments", `<pre>${each((n, text) => `<span class="linenos">${n}</span>${text}`)}</pre>`],
  [
    "Pygments' table",
    `<table class="highlighttable"><tr><td class="linenos"><pre>1\n2</pre><td><pre>${CODE}</pre></table>`,
  ],
  [
    "Chroma's styles",
    `<pre>${each((n, text) => `<span style="display:flex"><span style="user-select:none">${n}</span><span>${text}\n</span></span>`, "")}</pre>`,
  ],
  [
    "Chroma's table",
    `<table><tr><td><pre><code><span class="lnt">1\n</span><span class="lnt">2\n</span></code></pre><td><pre><code>${CODE}</code></pre></table>`,
  ],
  [
    "Rouge",
    `<pre><code><table><tr><td class="rouge-gutter gl"><pre class="lineno">1\n2\n</pre><td><pre>${CODE}</pre></table></code></pre>`,
  ],
  [
    "highlight.js",
    `<pre><code><table>${each((n, text) => `<tr><td class="hljs-ln-numbers">${n}</td><td>${text}</td></tr>`)}</table></code></pre>`,
  ],
  [
    "GitHub",
    `<table class="highlight">${each((n, text) => `<tr> <td data-line-number="${n}"></td> <td>${text}</td></tr>`)}</table>`,
  ],
  [
    "Doxygen",
    `<div class="fragment">${each((n, text) => `<div class="line"><span class="lineno"> ${n}</span>${text}</div>`)}</div>`,
  ],
  ["an unknown one's lines", `<pre>${each((n, text) => `<i class="q7">${n + 8}</i>${text}`)}</pre>`],
  ["an unknown one's column", `<div><div>1<br>2</div><pre>${CODE}</pre></div>`],
])("keeps the line numbers of %s out of the code, and says so", (_, html) => {
  expect(convert(html)).toBe(`\`\`\`\n${CODE}\n\`\`\``);
  expect(omissionsOf(html)).toEqual(["line numbers beside code"]);
});

test.each([
  ['<pre><span class="mi">1</span> fig\n<span class="mi">2</span> pear</pre>', "1 fig\n2 pear"],
  ['<pre><span style="color:red">1</span>, 5\n<span style="color:red">2</span>, 6</pre>', "1, 5\n2, 6"],
  ['<div class="highlight"><pre class="line-numbers"><code>1\n2</code></pre></div>', "1\n2"],
  ["<div><pre>1\n2</pre><pre>a\nb</pre></div>", "1\n2"],
  ['<p>Gap: <span class="gutter">16</span> px', "16"],
  ['<pre><div>a</div>import<span class="w"> </span>b</pre>', "import b"],
])("keeps what only looks like a gutter: %s", (html, text) => {
  expect(convert(html)).toContain(text);
  expect(omissionsOf(html)).toEqual([]);
});

test.each([
  [
    "an icon's label",
    '<svg aria-label="Yes"></svg><svg><title>No</title></svg><i class="fa" title="Soon">\uF00C</i>',
    "[Yes] [No] [Soon]",
  ],
  [
    "a label elsewhere",
    '<svg hidden><symbol id="s"><title>Yes</title></symbol></svg><svg><use href="#s"/></svg><i aria-labelledby="t"></i><b id="t" hidden>No</b>',
    "[Yes] [No]",
  ],
  [
    "a link that is an icon",
    '<a href="a.html" aria-label="Home"><svg></svg></a><a href="#x" aria-label="Permalink"></a>',
    "[Home](a.html)",
  ],
  [
    "a cell that is an icon",
    '<table><tr><td>a<td><i class="fas fa-check"></i><td><svg></svg></table>',
    "| a | [icon: check] | [icon] |\n|-|-|-|",
  ],
  [
    "a drawing",
    '<svg><text>1<tspan x="0">2</tspan></text><foreignObject><p>b</p></foreignObject></svg><svg width="400"></svg>',
    "[drawing: 1 2; b] [drawing]",
  ],
  [
    "text kept from screen readers, and text for them",
    '<span aria-hidden="true">$5</span><span class="sr-only">5 dollars</span>',
    "$5 5 dollars",
  ],
  ["a menu", "<select><option>S<option selected>M<option>L</select>", "[M (or: S; L)]"],
  [
    "fields",
    '<input value="4"><input><input type="password" value="k"><input type="submit"><textarea>a</textarea>',
    "[4] [___] [•••] [Submit] [a]",
  ],
  ["gauges", '<progress value="7" max="10">old</progress><meter value="0.5"></meter>', "[7 of 10] [0.5 of 1]"],
  ["details", "<details><summary>Why</summary>So</details>", "Why\nSo"],
  [
    "numerals",
    '<ol type="I" start="4"><li>a</ol><ol style="list-style-type:lower-alpha" start="27"><li>b</ol>',
    "IV. a\n\naa. b",
  ],
  [
    "struck text",
    '<span style="text-decoration:line-through">9</span>8<del><p>a<p>b</del>',
    "~~9~~8\n\n~~a~~\n\n~~b~~",
  ],
  ["struck code", "<pre>n = <del>1</del><ins>2</ins></pre>", "```\nn = ~~1~~2\n```"],
  ["ruby and quotes", "<ruby>漢<rp>(</rp><rt>kan</rt><rp>)</rp>字<rt>ji</rt></ruby> <q>a</q>", "漢(kan)字(ji) “a”"],
  [
    "a footer row last, and a span at a row's end",
    '<table><tfoot><tr><td>s<td>t<tbody><tr><td>a<td rowspan="0">b<tr><td>c</table>',
    "| a | b |\n|-|-|\n| c | ↑ |\n| s | t |",
  ],
  [
    "media",
    '<video><source src="a.mp4">old</video><audio src="b.ogg"></audio><embed src="c.pdf"><canvas></canvas>',
    "[video](a.mp4) [audio](b.ogg) [embedded](c.pdf) [canvas]",
  ],
  [
    "a frame's own page, and a shadow tree",
    '<iframe srcdoc="<p>a"></iframe><div><template shadowrootmode="open">b</template></div>',
    "> a\n\nb",
  ],
  [
    "no hidden word, and a mark on a hidden block",
    '<span style="display:none">007</span>7<p hidden>Failed</p>',
    "7\n[hidden]\n  Failed",
  ],
  [
    "what another rule may show",
    '<style>.a{display:none} @media screen{.a{display:inline}}</style><span class="a">7</span>',
    "7",
  ],
  ["text that a style adds", '<style>.a::before{content:"\\2212"}</style><span class="a">7</span>', "−7"],
  ["boxes side by side", '<div style="display:flex"><span>1</span><span>2</span></div>', "1 2"],
])("shows %s", (_, html, text) => {
  expect(convert(html)).toBe(text);
});

const PROSE = "<p>The pump lifts water from the lower tank, and stops when the upper one is full.</p>".repeat(30);
const LINKS = '<ul><li><a href="a.html">Elsewhere</a><li><a href="b.html">Further</a></ul>';
const NAMES = "tags comments author date meta menu header footer sidebar toc navigation promo ad-hoc copyright".split(
  " ",
);

test.each(["main", "article", "div"])("drops nothing in a %s for its id or class", async (tag) => {
  const parts = NAMES.map((name) => `<div id="${name}" class="${name}"><p>On ${name}.</p></div>`).join("");
  const text = await mainOf(
    `<div class="sidebar">${LINKS}</div><${tag}><div class="post-content">${PROSE}</div>${parts}</${tag}>`,
  );
  for (const name of NAMES) expect(text).toContain(`On ${name}.`);
  expect(text).not.toContain("Elsewhere");
});

test("drops a table of this page's contents, and keeps one of other pages", async () => {
  const contents = (page) => `<div class="toc"><a href="${page}#a">On ${page}</a></div>`;
  expect(await mainOf(`<main>${contents("page.html")}${contents("b.html")}${PROSE}</main>`)).toMatch(/^\[On b\.html/);
});

test("keeps the indentation of Doxygen's code, without its tooltips", () => {
  const html =
    '<div class="fragment"><div class="line">a</div>\n<div class="line">  b</div><div class="ttc">c</div></div>';
  expect(convert(html)).toBe("```\na\n  b\n```");
});

test("keeps a section of links, an infobox and a form", async () => {
  const parts = `<div id="menu"><h2>Menu</h2>${LINKS}</div><table class="infobox"><tr><td>Mass<td>4 kg</table><form><label>Size <input value="9"></label></form>`;
  expect(await mainOf(`<main>${PROSE}${parts}</main>`)).toMatch(/Elsewhere[\s\S]*4 kg[\s\S]*Size \[9\]/);
});

test.each([{}, { isSmall: false }, { url: "https://en.wikipedia.org/wiki/Pump" }])(
  "opens a wiki's article with the article, given %o",
  async (search) => {
    const page = `<main><header><h1>Pump</h1><div id="p-lang-btn"><label>9 languages</label>${LINKS}</div></header>
    <div id="mw-content-text">${PROSE}<h2>Uses</h2><span class="mw-editsection">[<a href="e.html">edit</a>]</span></div></main>`;
    expect(await mainOf(page, search)).toMatch(/^The pump lifts[\s\S]*## Uses$/);
  },
);

test.each([
  "{% if user %}Hi{% endif %}",
  '<a href="{{ url }}">a</a>',
  "{{range .Items}}a{{end}}",
  "{{#each items}}a{{/each}}",
  "{{{body}}}",
  "<%= name %>",
  "<?php echo $name ?>",
  '<p *ngIf="shown">a',
  '<p v-for="item in items">a',
  '<p th:text="name">a',
  "\n@if (shown) { a }",
])("takes a page with %j for a template", (markup) => {
  expect(isTemplateOrFragment(`<!doctype html><body>${markup}`)).toBe(true);
});

test.each([
  "<pre>{% if user %}</pre><code>{{ name }}</code> &lt;%= name %&gt;",
  "<script>a = `{{ b }}`</script><!-- {{ c }} -->",
  '\\(x^{{2}} + {{a}}\\) <p data-mw="{{cite web}}">',
])("takes a page that only quotes %j for a document", (markup) => {
  expect(isTemplateOrFragment(`<!doctype html><body>${markup}`)).toBe(false);
});
