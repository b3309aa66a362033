import { expect, test, vi } from "vitest";
import { convert, mainOf } from "./support.ts";

const rows = (row) => row(1, "if x:") + row(2, "    5");

test.each([
  [
    "CodeMirror",
    `<div class="cm-editor"><div class="cm-gutters" aria-hidden="true"><div>9</div>${rows((n) => `<div>${n}</div>`)}</div>
     <div>${rows((_, text) => `<div class="cm-line">${text}</div>`)}</div></div>`,
  ],
  [
    "Ace",
    `<div class="ace_editor"><div class="ace_gutter">${rows((n) => `<div>${n}</div>`)}</div>
     <div>${rows((_, text) => `<div class="ace_line">${text}</div>`)}</div></div>`,
  ],
  [
    "a coverage report",
    `<main id="source">${rows((n, text) => `<p><span class="n"><a id="t${n}" href="#t${n}">${n}</a></span><span>${text}</span></p>`)}</main>`,
  ],
  [
    "a table whose cells are called lines",
    `<pre><table>${rows((n, text) => `<tr><td class="a-line" data-line-number="${n}"><td class="a-line">${text}`)}</table></pre>`,
  ],
  ["a utility class", '<pre><span class="select-none">1</span>if x:\n    5</pre>'],
  ["a style", '<code style="white-space:pre">if x:\n    5</code>'],
  ["line breaks", "<code>\n  if x:<br>\n  &nbsp; &nbsp; 5\n</code>"],
])("the code of %s keeps its lines and indentation, without numbers", (_, html) => {
  expect(convert(html)).toBe("```\nif x:\n    5\n```");
});

test.each([
  ['10<span style="position:relative;top:-.5em">3</span>', "10^3"],
  ['10<small style="vertical-align:4px">3</small>', "10^3"],
  ['10<span style="vertical-align:top;font-size:70%">3</span>', "10^3"],
  ['10<span class="align-super">3</span>', "10^3"],
  ['x<span style="font-variant-position:sub">3</span>', "x_3"],
  ['a <span style="position:relative;top:-3px">tag</span>', "a tag"],
  ['a<span style="position:relative;top:1px">b</span>', "ab"],
  ["2<sup>3</sup>&frasl;<sub>4</sub>", "2 3/4"],
  ["x<sup>2</sup><sub>1</sub>", "x^(2)_1"],
  ['2<span><span class="num">3</span>⁄<span class="den">4</span></span>', "2 3/4"],
  ['<span class="numerator">a<sup>2</sup>+1</span><span class="denominator">2</span>', "(a^2+1)/2"],
  ['0.<span style="text-decoration:overline">3</span>', "0.\\overline{3}"],
  ['√<span style="border-top:1px solid">2+x</span>', "√(2+x)"],
  ['<math alttext="figure_2.gif"><msqrt><mn>2</mn></msqrt></math>', "$\\sqrt{2}$"],
  ['<math><mstyle mathvariant="bold"><mi>A</mi></mstyle><mo>\\</mo><mi>B</mi></math>', "$\\mathbf{A}\\backslash B$"],
  ['<span data-latex="a^2"></span>', "$a^2$"],
  ['<div class="d-flex"><span>1</span><span>2</span></div>', "1 2"],
  ['<span style="float:left">1</span>2<span style="margin-left:8px">3</span>', "1 2 3"],
  ['<a href="#a">1</a><a href="#b">2</a><x-count>3</x-count>', "1 2 3"],
  ['<span class="c1">20</span><span class="c2">24</span>', "2024"],
  ['5<sup><a href="#note">1</a></sup>', "5^1"],
  ['<pre>a <span class="comment block">b</span></pre>', "```\na b\n```"],
  ['<p class="whitespace-pre-wrap">1\n  2</p><p style="white-space:pre-line">3\n  4</p>', "1\n  2\n\n3\n4"],
  ["if x:<br>&nbsp;&nbsp;y", "if x:\n  y"],
  ['<pre><span data-code-marker="-">a</span>\n<span data-code-marker="+">b</span></pre>', "```\n-a\n+b\n```"],
  ['<div role="row"><span role="cell">1</span><span role="cell">2</span></div>', "1 | 2 |"],
  ['<button role="switch" aria-checked="true">Wifi</button>', "[x] Wifi"],
  ['<div role="progressbar" aria-valuenow="40"></div>', "[40]"],
])("%s reads %j", (html, text) => expect(convert(html)).toBe(text));

test.each([
  ['<ion-icon name="close"></ion-icon>', "[icon: close]"],
  ['<i class="ti ti-check"></i>', "[icon: check]"],
  ['<span class="dot green"></span>', "[icon: dot green]"],
  ['<span data-tooltip="Partly"></span>', "[Partly]"],
  ['<img alt="" src="tick.png">', "![tick](tick.png)"],
])("a cell that holds only %s is not empty", (icon, text) => {
  expect(convert(`<table><tr><th>Model<th>Wifi<tr><td>A<td>${icon}</table>`)).toContain(`| A | ${text} |`);
});

test("links that are called languages are content, unless they lead to translations", async () => {
  const page = (more) =>
    `<main><p>It has bindings for these, and more are planned.<div class="languages"><a href="go" ${more}>Go</a></div></main>`;
  expect(await mainOf(page(""))).toContain("[Go](go)");
  expect(await mainOf(page("hreflang=de"))).not.toContain("[Go]");
});

test("a local page that gives a relative address for itself logs nothing", async () => {
  const warn = vi.spyOn(console, "warn");
  expect(await mainOf('<meta property="og:url" content="/a"><div><p>The pump stops by itself.</div>')).toContain(
    "pump",
  );
  expect(warn).not.toHaveBeenCalled();
});
