// Calls that could be taken for something that the model did not mean.
import { describe, expect, it } from "vitest";
import { tagIn } from "../../support/project.ts";
import { editing, tagsIn, textOf } from "./support.ts";

const opened = (words) => editing({ f: textOf(words) });
const TOP = { before: "1", newText: "new" };
const ANOTHER_PLACE = /two places|not where you saw it/;

describe("numbers from grep, under a result's tag, are refused", () => {
  async function afterGrep(edits) {
    const file = opened("a b c d e f g h i j k l");
    await file.shell("grep -n . f");
    return { ...file, tag: tagIn(await file.send(edits)) };
  }

  it.each([
    ["where the result showed lines between them", [TOP, { at: "7", newText: "G" }], "4-11"],
    ["where the result showed one of them", TOP, "2-6"],
    ["inside a block that was indented", [TOP, { at: "2-11", indent: 1 }], "7"],
    ["inside a block that was moved", { before: "1", move: "3-12" }, "5"],
    ["where lines were typed at that number", { before: "1", newText: textOf("p q r s t u") }, "3"],
  ])("%s", async (_, edits, at) => {
    const { refusal, tag } = await afterGrep(edits);
    expect(await refusal({ at, newText: "X" }, { tag })).toMatch(ANOTHER_PLACE);
  });

  it("where a number is one past the end for the tag alone", async () => {
    const file = opened("a b");
    const tag = await file.look();
    file.outside("a b c d");
    await file.send(TOP, { tag });
    await file.shell("grep -n b f");
    expect(await file.refusal({ before: "3", newText: "X" }, { tag })).toMatch(ANOTHER_PLACE);
  });

  it("until the refusal's tag is sent, though the lines are too long to show", async () => {
    const file = opened([..."abcdefghij"].map((letter) => letter.repeat(200)).join(" "));
    const tag = await file.look();
    await file.send(TOP);
    await file.shell("grep -n . f");
    const edit = { at: "3-8", newText: "" };
    await file.send(edit, { tag: tagsIn(await file.refusal(edit, { tag }))[0] });
    expect(file.words().replace(/(\w)\1+/g, "$1")).toBe("new a b i j");
  });
});

describe("a number with no tag", () => {
  it.each([
    ["a block that was typed again at the same length", { at: "2-4", newText: textOf("c d x") }],
    [
      "edits that meet",
      [
        { at: "2", newText: "" },
        { oldText: "c", newText: "C" },
        { after: "3", newText: "x" },
      ],
    ],
  ])("is refused after a shift within %s", async (_, edits) => {
    const file = opened("a b c d e");
    await file.look();
    await file.send(edits);
    expect(await file.refusal({ at: "3", newText: "" })).toMatch(ANOTHER_PLACE);
  });

  it("does not send an oldText elsewhere because its own line has lost it", async () => {
    const file = opened("x1 x2 b");
    await file.shell("grep -n x2 f");
    await file.send({ oldText: "x1", newText: "new\nx1" });
    await file.send({ oldText: "x2", newText: "y" });
    expect(await file.refusal({ at: "2", oldText: "x", newText: "z" })).toMatch(ANOTHER_PLACE);
  });

  it("lands where the only other line that it stood for never held its oldText", async () => {
    const file = opened("a b c");
    await file.look();
    await file.send({ at: "2", newText: "" });
    await file.send({ at: "2", oldText: "c", newText: "C" });
    expect(file.words()).toBe("a C");
  });

  it("lands after any number of edits of its own line", async () => {
    const file = opened("a b c");
    await file.look();
    for (let turn = 0; turn < 40; turn++) await file.send({ at: "2", newText: `b${turn}` });
    expect(file.words()).toBe("a b39 c");
  });
});

it("shows unseen lines that lie within another place of the call, so that the offered tag lands", async () => {
  const file = opened("a b c d e f g h");
  const tag = await file.look("1");
  await file.send(TOP);
  await file.shell("grep -n . f");
  const edits = [
    { at: "2-7", oldText: "c", newText: "C" },
    { at: "5", newText: "X" },
  ];
  expect(await file.refusal(edits, { tag })).toContain(`[f#${tag}]\n2:b\n…\n5:e\n7:g`);
  await file.send(edits, { tag });
  expect(file.words()).toBe("new a b C d X f g h");
});

it.each(["L1", "line1"])("takes %s for the declaration of that name", async (name) => {
  const file = editing({ "f.js": `first();\nfunction ${name}() {}\n` });
  await file.look();
  await file.send({ at: name, newText: "" });
  expect(file.text()).toBe("first();\n");
});

it("does not run whole lines on from an oldText that takes a line's ending", async () => {
  const file = opened("a b");
  await file.look();
  const edits = [
    { oldText: "a\n", newText: "A" },
    { after: "1", newText: "x" },
  ];
  expect(await file.refusal(edits)).toContain("overlap");
});

describe("in a notebook", () => {
  const cell = (source, index) => ({
    cell_type: "code",
    execution_count: 1,
    id: `c${index}`,
    metadata: {},
    outputs: [{ data: { "text/plain": ["data"] }, metadata: {}, output_type: "display_data" }],
    source: [source],
  });
  const notebook = (...sources) =>
    editing({ "n.ipynb": JSON.stringify({ cells: sources.map(cell), metadata: {}, nbformat: 4, nbformat_minor: 5 }) });

  it("all changes the cells, and not the keys or outputs around them", async () => {
    const file = notebook("\tdata", "other", "f(data)");
    expect(await file.send({ oldText: "data", newText: "df", all: true })).toContain("2 matches");
    const { cells } = JSON.parse(file.text());
    expect([cells[0].source, cells[1], cells[2].source]).toEqual([["\tdf"], cell("other", 1), ["f(df)"]]);
    expect(await file.refusal({ oldText: "source", newText: "s", all: true })).toContain("is not in the file");
  });

  it.each([
    [{ before: "c0", newText: "x" }, "cell=2"],
    [{ at: "c0", newText: "" }, "cell=1"],
  ])("a number that %j has put on a cell with the same text is refused", async (edit, after) => {
    const file = notebook("head()", "head()");
    await file.look();
    await file.send(edit);
    expect(await file.refusal({ after, newText: "y" })).toContain("is not what you saw");
  });

  it("so is a number from a result that has shifted since", async () => {
    const file = notebook("a", "b");
    await file.send({ at: "c0", oldText: "a", newText: "a2" });
    file.put("n.ipynb", notebook("a3", "a2", "b").text());
    expect(await file.refusal({ at: "cell=1", oldText: "a", newText: "z" })).toContain("is not what you saw");
  });
});

it("does not take a line that came as another left for that other", async () => {
  const file = opened("a x1 b x2 c");
  const tag = await file.look();
  await file.send([
    { before: "1", move: "2" },
    { before: "2", move: "4" },
    { oldText: "c", newText: "C" },
  ]);
  const edit = { at: "2", oldText: "x", newText: "y" };
  expect(await file.refusal(edit, { tag })).toContain("stale");
});
