import { writeFileSync } from "node:fs";
import type { Case } from "./case.ts";

/** One entry of a reference manual, about as dense in elements as a generated one. */
function section(number: number): string {
  const tokens = ["const", "total", "=", `measure${number}`, "(", "rows", ")", ";"];
  const code = tokens.map((token) => `<span class="token">${token}</span>`).join(" ");
  return `<section id="s${number}"><h2><code>measure${number}(rows)</code><a href="#s${number}">¶</a></h2>
<p>Adds up the <em>rows</em> that are still open, and gives their total. A row with no amount counts as nothing, and
one with a wrong amount raises <a href="errors.html#e${number}"><code>RangeError</code></a>.</p>
<ul><li><code>rows</code>: the rows, in any order.</li><li>Returns a number.</li></ul>
<div class="highlight"><pre>${code}\n${code}</pre></div>
<table><tr><th>Version</th><th>Change</th></tr><tr><td>2.${number}</td><td>Takes any iterable.</td></tr></table></section>\n`;
}

function manual(bytes: number): string {
  const sections = Array.from({ length: Math.ceil(bytes / section(100).length) }, (_, number) => section(number));
  return `<!doctype html><title>Measures</title><nav><a href="index.html">Home</a></nav>
<main><h1>Measures</h1>${sections.join("")}</main><footer>Printed from the manual.</footer>`;
}

export default [
  { name: "HTML, 100 KB page", path: "100kb.html", write: (file) => writeFileSync(file, manual(100_000)) },
  { name: "HTML, 1 MB page", path: "1mb.html", write: (file) => writeFileSync(file, manual(1_000_000)) },
  {
    name: "HTML, 5 MB of deep nesting",
    path: "deep.html",
    write: (file) => writeFileSync(file, `<body>${"<div>".repeat(455_000)}The bottom.${"</div>".repeat(455_000)}`),
  },
] satisfies Case[];
