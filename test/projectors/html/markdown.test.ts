import { expect, test } from "vitest";
import { parseTree } from "../../../projectors/html/tree.ts";
import { convert } from "./support.ts";

test.each([
  ["white space and entities", "<p> a\n b&nbsp;&lt;c&gt; <p>d<br>e", "a b <c>\n\nd\ne"],
  ["blocks that touch", "<div>a</div><div>b</div><button>c</button><button>d</button>", "a\nb\nc d"],
  ["a heading with a permalink", '<h2>Use <code>f</code><a href="#f">¶</a></h2>', "## Use `f`"],
  ["a signature", "f(<em>*args</em>, a_b, [c])", "f(*args, a_b, [c])"],
  ["marks", "a<b> b <b>c</b> </b>d <del>9</del> 10<sup>3</sup> x<sub>i+1</sub>", "a **b c** d ~~9~~ 10^3 x_(i+1)"],
  ["a mark left open", "<b>a<p>b<p>c", "a\n\nb\n\nc"],
  ["lists", '<ol start="3"><li><p>a<ul><li>b<li>c</ul><li>d</ol>e', "3. a\n   - b\n   - c\n4. d\n\ne"],
  ["a list's own numbers", '<ol reversed><li>a<li>b</ol><ol><li value="5">c<li>d</ol>', "2. a\n1. b\n\n5. c\n6. d"],
  ["a list by letters", '<ol type="a" start="2"><li>x<li>y</ol>', "b. x\nc. y"],
  ["a power in code", "<code>2<sup>31</sup>-1</code><pre>2<sup>n-1</sup></pre>", "`2^31-1`\n\n```\n2^(n-1)\n```"],
  ["code with its lines further in", "<pre><div><code><div>a</div><div>b</div></code></div></pre>", "```\na\nb\n```"],
  ["definitions", "<dl><dt>f()<dd><p>One.<p>Two.</dl>", "f()\n  One.\n  Two."],
  ["a quote", "a<blockquote><p>b<p>c</blockquote>d", "a\n\n> b\n>\n> c\n\nd"],
  ["code", '<pre><code class="language-py">if a:\n\n\t<b>b</b> &lt; 1\n</code></pre>', "```py\nif a:\n\n\tb < 1\n```"],
  ["code with a block a line", "<pre><code><div>a</div><div>  b</div></code></pre>", "```\na\n  b\n```"],
  ["backticks in code", "<code>a`b</code><pre>```</pre>", "`` a`b ``\n\n````\n```\n````"],
  ["code in a list", "<ul><li>a<pre>b\n c</pre></ul>", "- a\n  ```\n  b\n   c\n  ```"],
  ["a table", "<table><caption>T<tr><th>a<th>b<tr><td>x|y<td>1<br>2", "T\n| a | b |\n|-|-|\n| x\\|y | 1<br>2 |"],
  [
    "spans, which keep each value in its column",
    '<table><tr><th colspan="2">a<th>b<tr><td rowspan="2">1<td>2<td>3<tr><td>4<td>5',
    "| a | ← | b |\n|-|-|-|\n| 1 | 2 | 3 |\n| ↑ | 4 | 5 |",
  ],
  ["a table that lays out a page", "<table><tr><td>menu<td><h1>T</h1><pre>a</pre>", "menu\n\n# T\n\n```\na\n```"],
  ["an address, once", '<a href="b.html">b</a> <a href="b.html">again</a>', "[b](b.html) again"],
  ["links to nowhere", '<a href="#x">a</a> <a href="page.html#x">b</a> <a href="javascript:f()">c</a>', "a b c"],
  ["a link around blocks", '<a href="b.html"><h3>T</h3><p>a</p></a>', "### T\n\na\n\n[link](b.html)"],
  ["images", '<img alt="a" src="a.png"><img alt="" src="b"> <img alt="c" src="data:,A">', "![a](a.png) ![c]"],
  ["a frame", '<iframe src="b.html">old</iframe>', "[frame](b.html)"],
  ["what is not text", "a<script>b</script><style>c</style><svg><path/></svg><!--e--><template>f", "a"],
  ["a formula", '<math alttext="x^2"><mi>x</mi><mn>2</mn></math><span aria-hidden="true">x2</span>', "$x^2$"],
  [
    "controls",
    '<input type="checkbox" checked>a<input placeholder="b"><input type="hidden" value="c">',
    "[x] a [hint: b]",
  ],
])("writes %s", (_, html, markdown) => {
  expect(convert(html)).toBe(markdown);
});

test("makes addresses absolute when it knows a base", () => {
  const place = { self: "https://example.com/a/b", base: "https://example.com/a/b" };
  expect(convert('<a href="../c">c</a> <a href="b#d">d</a>', place)).toBe("[c](https://example.com/c) d");
});

test.each(["<div>", "<b>", "<ul><li>", "<blockquote>", "<table><tr><td>"])("keeps all text in 3,000 of %s", (tags) => {
  const html = `${tags}x `.repeat(3000);
  expect(parseTree(html, 256).depth).toBeLessThan(260);
  const markdown = convert(html);
  expect(markdown.match(/x/g)).toHaveLength(3000);
  expect(markdown.length).toBeLessThan(3000 * 60);
});
