import { expect, test } from "vitest";
import { notebook } from "../../../projectors/notebook/index.ts";
import project from "../../../projectors/notebook/project.ts";
import { asOnScreen } from "../../../projectors/notebook/terminal.ts";
import { notebookOf } from "../../support/notebooks.ts";
import { refusalOf } from "../../support/project.ts";

const { bounds } = notebook();
const displaying = (data) => notebookOf([{ source: "f()", outputs: [{ output_type: "display_data", data }] }]);

/** The projection in this process: its text after the cell's source, or the bytes that it hands on. */
async function view(json, part) {
  const { text, inner } = await project({ text: async () => json, part, bounds });
  return inner ? String(inner.bytes).trimEnd() : text.split("f()\n")[1];
}

test.each([
  ["n: 10\b\b25", "n: 25"],
  ["a\n\b\bb😀\b", "a\nb"],
  ["step 1 of 9\rstep 2", "step 2 of 9"],
  ["1000 left\r\x1b[K9 left", "9 left"],
  ["1000 left\x1b[2K\x1b[1Gdone\r\n", "done"],
  ["abcd\x1b[2D\x1b[1K", "   d"],
  ["outer 1\ninner 1\x1b[A\router 2\ninner 2\n", "outer 2\ninner 2"],
  ["a\nb\nc\n\x1b[2F\x1b[Jd", "a\nd"],
  ["a\x1b[2Cb\x1b[9Bc", "a  b\n    c"],
  ["\x1b[?25l\x1b[1;32m10\x1b[0m%\r\x1b[32m20\x1b[0m", "20%"],
  ["\x1b]8;;https://example.com\x07link\x1b]8;;\x07", "link"],
  ["n: \x1b710\x1b820", "n: 20"],
  ["n: \x1b[s10\x1b[u20", "n: 20"],
  ["\x1b]0;run 5\x07\x1b[38:5:196m7\x1b(B\x07", "7"],
  ["a 10\nb 10\n\x1b[1;3H99", "a 99\nb 10"],
  ["a 10\nb 10\x1b[2J\x1b[Hc 5", "c 5"],
  ["x 10\n\x1bMx 20", "x 20"],
  ["1234\x1b[4D\x1b[P\x1b[X", " 34"],
])("%j leaves %j on the screen", (printed, seen) => expect(asOnScreen(printed)).toBe(seen));

test("a cell's tags are shown", async () => {
  const json = JSON.stringify({ nbformat: 4, cells: [{ cell_type: "raw", metadata: { tags: ["skip"] } }] });
  expect((await project({ text: async () => json, bounds })).text).toBe('--- cell 1 (raw, tags ["skip"])');
});

test("a form that tells more than the text is named, and each form can be read", async () => {
  const forms = { "text/plain": "Frame\n".repeat(99), "text/latex": "$x^2$", "text/html": "<td>4711" };
  const json = displaying(forms);
  const text = await view(json);
  expect(text).toContain("--- output [text/html, 8 bytes: output=1.1; output=1.1:text/latex]\nFrame");
  expect(text).toContain("[… 69 lines: output=1.1:text/plain]");
  expect(await view(json, "output=1.1")).toBe("<td>4711");
  for (const [type, content] of Object.entries(forms))
    expect(await view(json, `output=1.1:${type}`)).toBe(content.trimEnd());
  expect(await refusalOf(view(json, "output=1.1:image/png"))).toContain("only text/plain, text/latex, text/html");
});

test.each([
  ["text/html", "<style>td { top: 0 }</style><td>a<td>1", false],
  ["text/html", "<td>a<td>1<img src=x>", true],
  ["text/html", "<script>draw()</script>", true],
  ["text/markdown", "a is **2**", true],
  ["application/vnd.jupyter.widget-view+json", { model_id: "f" }, true],
  ["application/vnd.google.colaboratory.intrinsic+json", { type: "string" }, false],
])("beside the text `a 1`, %s %j is named: %s", async (type, content, named) => {
  expect((await view(displaying({ "text/plain": "a 1", [type]: content }))).includes(type)).toBe(named);
});

test.each(['["a","b"]', '"a"', "0", "null", "[]", "[1e400,1.5E-400]", '{"id":12345678901234567891,"x":1.0}'])(
  "JSON %s stays as it is",
  async (json) => {
    const text = await view(displaying({ "application/json": "?" }).replace('"?"', json));
    expect(text.replace(/\s/g, "")).toBe(`---output${json}`);
  },
);

test("NaN and Infinity open on any line, and stay as they are in strings", async () => {
  const json = JSON.stringify(JSON.parse(displaying({ "text/plain": '\\"[NaN, Infinity]\\' })));
  const text = await view(json.replace('"metadata":{}', '"metadata":{"a":[NaN,-Infinity ],"b":Infinity}'));
  expect(text).toBe('--- output\n\\"[NaN, Infinity]\\');
});

test("a cell is read by its id too", async () => {
  expect(await project({ text: async () => notebookOf(["a", "b"]), part: "cell=c2", bounds })).toMatchObject({
    text: "--- cell 2 (code, id c2)\nb",
  });
});
