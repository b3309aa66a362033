import { expect, it } from "vitest";
import { tagged } from "../../../editors/tagged/index.ts";
import { project, tagIn } from "../../support/project.ts";
import { editing } from "./support.ts";

const cell = (id, source) => ({
  cell_type: "code",
  execution_count: 1,
  id,
  metadata: {},
  outputs: [{ name: "stdout", output_type: "stream", text: ["out\n"] }],
  source: source.split(/(?<=\n)/),
});
const notebookOf = (...cells) =>
  `${JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 5 }, null, 1)}\n`;
const CELLS = [cell("one", "a = 1"), cell("two", "for i in range(10):\n    b(i)"), cell("three", "c()")];

function notebook(others) {
  const place = editing({ "n.ipynb": notebookOf(...CELLS), ...others });
  const cells = () => JSON.parse(place.text()).cells;
  return {
    ...place,
    cells,
    starts: () =>
      cells()
        .map(({ source }) => source[0][0])
        .join(""),
  };
}

it("changes text in a cell, numbers its lines, and clears only its outputs", async () => {
  const place = notebook();
  const result = await place.send({ at: "cell=2", oldText: "range(10):\n    b(i)", newText: 'range(20):\n    b("i")' });
  const changed = { ...cell("two", 'for i in range(20):\n    b("i")'), execution_count: null, outputs: [] };
  expect(place.text()).toBe(notebookOf(CELLS[0], changed, CELLS[2]));
  expect(result).toMatch(/\[cell=2\]\n@@ 1-2\nNote: .*outputs/s);
});

it("inserts, deletes, moves and appends, in the numbers from before the call", async () => {
  const place = notebook();
  await place.read("n.ipynb");
  await place.send([
    { before: "cell=1", newText: "x\n" },
    { at: "cell=2", newText: "" },
    { after: "three", move: "cell=1" },
    { after: "end", newText: "z" },
  ]);
  expect(place.starts()).toBe("xcaz");
  expect(place.cells().slice(1, 3)).toEqual([CELLS[2], CELLS[0]]);
});

it("carries text between a cell and a file", async () => {
  const place = notebook({ "m.py": "def f():\n    pass\n" });
  await place.send([
    { after: "one", move: "m.py:f" },
    { paths: ["m.py"], after: "end", move: "n.ipynb:three" },
  ]);
  expect([place.starts(), place.get("m.py")]).toEqual(["adf", "c()\n"]);
});

it("needs a numbered cell seen, and shows it", async () => {
  const place = notebook();
  await place.read("n.ipynb", { selector: "cell=1" });
  expect(await place.refusal({ at: "cell=3", newText: "" })).toMatch(/not seen cell=3.*\[cell=3\]\nc\(\)$/s);
  await place.send([
    { at: "cell=3", newText: "" },
    { at: "cell=1", newText: "x" },
  ]);
  await place.send({ at: "cell=1", newText: "y" });
  expect(place.starts()).toBe("yf");
});

it("keeps a cell seen through an edit of its text", async () => {
  const place = notebook();
  await place.read("n.ipynb");
  await place.send({ at: "cell=3", oldText: "c", newText: "d" });
  await place.send({ at: "cell=3", newText: "" });
  expect(place.starts()).toBe("af");
});

it.each(["our edit", "outside"])("refuses a number that shifted by %s, and shows both cells", async (cause) => {
  const place = notebook();
  const tag = await place.tag("n.ipynb");
  if (cause === "outside") place.put("n.ipynb", notebookOf(cell("new", "x"), ...CELLS));
  else await place.send({ before: "cell=1", newText: "x" });
  expect(await place.refusal({ at: "cell=2", newText: "" }, { tag })).toContain("is not what you saw");
  const refusal = await place.refusal({ at: "cell=2", newText: "" });
  expect(refusal).toMatch(/\[cell=2\]\na = 1\n\[cell=3\]\nfor/);
  await place.send({ at: "cell=3", newText: "" }, { tag: tagIn(refusal) });
  expect(place.starts()).toBe("xac");
});

it.each([
  [{ after: "nobody", newText: "x" }, "nobody"],
  [{ oldText: "range(10):\n    b", newText: "x" }, 'Add at: "cell=2"'],
  [{ oldText: "c()", newText: 'c("x")' }, 'Add at: "cell=3"'],
  [
    [
      { at: "one", newText: "" },
      { at: "one", oldText: "a", newText: "b" },
    ],
    "overlap",
  ],
  [
    [
      { at: "one", newText: "" },
      { oldText: '"nbformat": 4', newText: '"nbformat": 5' },
    ],
    "some edits name a part",
  ],
])("refuses %j", async (edits, advice) => {
  expect(await notebook().refusal(edits)).toContain(advice);
});

it("gives no tag to a notebook that is too large to edit", async () => {
  const files = { "a.ipynb": notebookOf(...CELLS) };
  const config = { plugins: [tagged({ bounds: { fileBytes: 50 } })], disable: ["line", "target"] };
  expect(await project(files, config).read("a.ipynb")).toMatch(/^\[a\.ipynb: notebook, 3 cells, read-only\]/);
});
