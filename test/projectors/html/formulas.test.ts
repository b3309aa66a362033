import { expect, test } from "vitest";
import { convert, omissionsOf } from "./support.ts";

const [x, one, two] = ["<mi>x</mi>", "<mn>1</mn>", "<mn>2</mn>"];
const HALF = `<mfrac>${one}${two}</mfrac>`;

test.each([
  [HALF, "\\frac{1}{2}"],
  [`<msup><mn>10</mn><mn>3</mn></msup>${one}${two}`, "10^{3}1 2"],
  [`<msqrt>${two}</msqrt><mroot>${x}${two}</mroot>`, "\\sqrt{2}\\sqrt[2]{x}"],
  [`<msubsup><mrow>${x}<mo>+</mo>${one}</mrow>${one}${two}</msubsup>`, "{x+1}_{1}^{2}"],
  [`<munderover><mo>∑</mo>${one}${two}</munderover><mover>${x}<mo>¯</mo></mover>`, "∑_{1}^{2}\\overline{x}"],
  [`<mmultiscripts><mi>C</mi><none/><none/><mprescripts/><mn>6</mn><mn>14</mn></mmultiscripts>`, "{}_{6}^{14}C"],
  [`<mi>sin</mi>${x}<mfenced>${one}${two}</mfenced><mphantom>${one}</mphantom>`, "\\sin x(1,2)"],
  [
    `<mtable><mtr><mtd>${one}</mtd><mtd>${two}</mtd></mtr><mtr><mtd>${x}</mtd></mtr></mtable>`,
    "\\begin{matrix}1 & 2 \\\\ x\\end{matrix}",
  ],
  [`<mi><munder>${x}${one}</munder></mi>`, "\\underset{1}{x}"],
  ["<apply><power/><ci>x</ci><cn>2</cn></apply>", "power(x, 2)"],
  [`<semantics>${HALF}<annotation encoding="MathType-MTEF">QUJD</annotation></semantics>`, "\\frac{1}{2}"],
])("writes the MathML %s", (mathml, tex) => {
  expect(convert(`<math>${mathml}</math>`)).toBe(`$${tex}$`);
});

const svg = (kind, inner) => `<g data-mml-node="${kind}">${inner}</g>`;
const glyph = (code, y) => `<g data-mml-node="mn" transform="translate(9,${y})"><use data-c="${code}"/></g>`;
const box = (code) => `<mjx-mn><mjx-c class="mjx-c${code}"></mjx-c></mjx-mn>`;
const row = (text, top = -3) => `<span style="top:${top}em"><span style="height:2.7em"></span>${text}</span>`;
const stack = (name, rows) =>
  `<span class="${name}"><span class="vlist-t"><span class="vlist">${rows}</span></span></span>`;
const katex = (drawn) => `<span class="katex"><span class="katex-html" aria-hidden="true">${drawn}</span></span>`;

test.each([
  [
    "KaTeX",
    '<span class="katex"><span><math><semantics><mn>1</mn><annotation encoding="application/x-tex">1/2</annotation></semantics></math></span><span class="katex-html">21</span></span>',
    "$1/2$",
  ],
  [
    "KaTeX's drawing alone",
    katex(stack("mfrac", row(2) + row("") + row(1)) + stack("msupsub", row(3)) + stack("msupsub", row(4, -2.5))),
    "$\\frac{1}{2}^{3}_{4}$",
  ],
  [
    "MathJax 2",
    '<span class="MathJax_Preview">12</span><span class="MathJax">12</span><script type="math/tex">1/2</script>',
    "$1/2$",
  ],
  ["MathJax 2 before it has run", 'a<script type="math/tex; mode=display">x % why\n+ 1</script>b', "a\n$$x + 1$$\nb"],
  [
    "MathJax 2 saved without scripts",
    `<span class="MathJax" data-mathml='<math>${HALF}</math>'>12</span>`,
    "$\\frac{1}{2}$",
  ],
  [
    "MathJax 3",
    `<mjx-container><mjx-math>12</mjx-math><mjx-assistive-mml><math>${HALF}</math></mjx-assistive-mml></mjx-container>`,
    "$\\frac{1}{2}$",
  ],
  [
    "MathJax 3's boxes alone",
    `<mjx-container><mjx-msubsup>${box("1D465")}<mjx-script>${box(32)}${box(31)}</mjx-script></mjx-msubsup></mjx-container>`,
    "$x_{1}^{2}$",
  ],
  [
    "MathJax 3's SVG alone",
    `<mjx-container><svg>${svg("msubsup", glyph(78, 0) + glyph(32, 400) + glyph(31, -200))}</svg></mjx-container>`,
    "$x_{1}^{2}$",
  ],
  [
    "MediaWiki",
    '<span class="mwe-math-element"><span style="display:none"><math alttext="{\\displaystyle x^{2}}"></math></span><img alt="{\\displaystyle x^{2}}"></span>',
    "$x^{2}$",
  ],
  ["an image", '<img class="math" alt="x+1" src="a.png"> <img alt="\\frac{1}{2}" src="b.png">', "$x+1$ $\\frac{1}{2}$"],
  ["MathML with a prefix", "<m:math><m:msup><m:mn>10</m:mn><m:mn>3</m:mn></m:msup></m:math>", "$10^{3}$"],
  ["MathML whose alternative text says nothing", `<math alttext="equation">${HALF}</math>`, "$\\frac{1}{2}$"],
  [
    "scripts",
    "2<sup>2<sup>n</sup></sup> x<sup>2</sup>y H<sub>2</sub>O <code>log<sub>2</sub>8</code>",
    "2^(2^n) x^(2)y H_2O `log_(2)8`",
  ],
  [
    "scripts made by styles",
    '<style>.c1{vertical-align:super}</style>10<span class="c1">3</span> a<span style="vertical-align: sub">1</span>',
    "10^3 a_1",
  ],
])("reads a formula in %s", (_, html, text) => {
  expect(convert(html)).toBe(text);
});

test("names a drawn formula that it cannot put in order", () => {
  const html = katex(stack("col-align-c", row(3) + row(1)));
  expect(convert(html)).toBe("[formula]");
  expect(omissionsOf(html)).toEqual(["1 formula that the page only draws"]);
});
