import { symlinkSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { tagged } from "../../../plugins.config.ts";
import { project, readCallsIn, refusalOf, tagIn } from "../../support/project.ts";

const textOf = (words) => `${words.split(" ").join("\n")}\n`;
const put = (startLine, deleteCount, ...newLines) => ({ startLine, deleteCount, newLines });

/** A file of one word a line, already read. */
async function opened(words, ranges, config) {
  const place = project({ f: textOf(words) }, config);
  const tag = await place.tag("f", { ranges });
  return {
    ...place,
    tag,
    retag: place.tag,
    splice: (...edits) => place.splices("f", tag, edits),
    outside: (changed) => place.put("f", textOf(changed)),
    words: () => place.get("f").trim().replaceAll("\n", " "),
  };
}

describe("splices", () => {
  it("replaces, inserts, deletes and appends, all in the tag's numbers and any order", async () => {
    const file = await opened("a b c d e f");
    const edits = [{ startLine: 5, deleteCount: 1 }, put(1, 1, "A", "A2"), put(3, 0, "new")];
    await file.splices("f", file.tag.toLowerCase(), edits, { appendLines: ["z"] });
    expect(file.words()).toBe("A A2 b new c d f z");
  });

  it.each([
    ["a\nb", "present", "a\nb\n"],
    ["a\r\nb", "present", "a\r\nb\r\n"],
    ["a\r\nb\r\n", "absent", "a\r\nb"],
  ])("gives %j a final newline that is %s", async (before, finalNewline, after) => {
    const place = project({ f: before });
    await place.splices("f", await place.tag("f"), undefined, { finalNewline });
    expect(place.get("f")).toBe(after);
  });

  it.each([
    [[put(1, 2, "x"), put(2, 1, "y")], "overlap on line 2. Merge them"],
    [[put(2, 0, "x"), put(2, 0, "y")], "touch"],
    [[put(1, 1, "x"), put(2, 0, "y")], "touch"],
    [[put(2, 1, "x"), put(2, 0, "y")], "touch"],
    [[put(1, 1, "x"), put(3, 1, "c")], "edits[1] changes nothing"],
    [[put(1, 0)], "changes nothing"],
    [[put(3, 2, "x")], "that tag has 3 lines"],
    [[put(0, 1, "x")], "startLine from 1"],
    [[put(1, 1, "x\ny")], "one line an item"],
    [[put(1, 1, "x\r")], "one line an item"],
  ])("refuses %j", async (edits, advice) => {
    const file = await opened("a b c");
    expect(await refusalOf(file.splice(...edits))).toContain(advice);
    expect(file.words()).toBe("a b c");
  });
});

describe("seen lines", () => {
  it("shows exactly the lines that are missing, after which the same call lands", async () => {
    const file = await opened("a b c d e f g h", "3-4");
    const edits = [put(2, 4, "x"), put(8, 1, "y")];
    expect(await refusalOf(file.splice(...edits))).toMatch(/\]\n2:b\n5:e\n8:h$/);
    await file.splice(...edits);
    expect(file.words()).toBe("a x f g y");
  });

  it("needs one neighbour of an insertion, and the end for an append", async () => {
    const file = await opened("a b c d e f g", "3");
    expect(await refusalOf(file.splice(put(5, 0, "x")))).toContain("not seen line 5");
    expect(await refusalOf(file.splices("f", file.tag, [], { appendLines: ["z"] }))).toContain("not seen line 7");
    await file.splice(put(3, 0, "above"), put(4, 0, "below"));
    expect(file.words()).toBe("a b above c below d e f g");
  });

  it("counts no read of the same message, and no blank line that was not shown", async () => {
    const file = await opened("a b  d", "1-2");
    expect(await refusalOf(file.splice(put(2, 2)))).toContain("not seen line 3");
    const racing = () => file.read("f").then(() => refusalOf(file.splice(put(4, 1))));
    expect(await file.engine.inOneMessage(racing)).toContain("not seen line 4");
  });

  it("counts neither a raw read nor another file's", async () => {
    const file = await opened("a b c", "1");
    file.put("twin", textOf("a b c"));
    await file.read("twin");
    await file.read("f", { selector: "raw" });
    expect(await refusalOf(file.splice(put(3, 1, "x")))).toContain("not seen line 3");
  });

  it("follows the real path, whichever name was read", async () => {
    const file = await opened("a b");
    symlinkSync("f", file.path("link"));
    await file.splices("link", file.tag, [put(1, 1, "A")]);
    expect(file.words()).toBe("A b");
  });

  it("gives any editor's fresh tag the surviving, written and shown lines, and no others", async () => {
    const file = await opened("a b c d e f g h i", "8");
    const fresh = tagIn(await file.quick("f", { start: 2, expectedStartLine: "b", lines: ["1", "2", "3", "4", "5"] }));
    expect(await refusalOf(file.splices("f", fresh, [put(1, 13)]))).toContain("not seen line 8-11,13");
    await file.splices("f", fresh, [put(1, 7, "top"), put(12, 1, "H")]);
    expect(file.words()).toBe("top d e f g H i");
  });

  it("refuses a tag that it never gave, with the read that gives one", async () => {
    const place = project({ f: "a\n" });
    const refusal = await refusalOf(place.splices("f", "87428FC522803D31", [put(1, 1, "x")]));
    expect(refusal).toContain("that tag is unknown here");
    expect(await place.tag(readCallsIn(refusal)[0])).toBe("87428FC522803D31");
  });
});

describe("an older tag", () => {
  it("is mapped through every editor's writes, even among equal lines", async () => {
    const file = await opened("x x x x x");
    await file.splice(put(1, 0, "x"));
    await file.quick("f", { start: 1, expectedStartLine: "x", lines: ["x", "x"] });
    await file.target("f", { type: "insert_before", target: "x", line: 1, lines: ["x"] });
    expect(await file.splice(put(4, 1, "HERE"))).toContain("mapped line 4 to 7");
    expect(file.words()).toBe("x x x x x x HERE x");
  });

  it.each([
    [put(2, 1, "B"), put(1, 2, "x")],
    [put(2, 0, "new"), put(2, 0, "x")],
    [put(2, 0, "new"), put(1, 2, "x")],
  ])("is refused after %j touched the place of %j", async (first, second) => {
    const file = await opened("a b c");
    await file.splice(first);
    const before = file.words();
    expect(await refusalOf(file.splice(second))).toMatch(/an earlier edit changed those lines/);
    expect(file.words()).toBe(before);
  });

  it("lets parallel calls both land", async () => {
    const file = await opened("p q r");
    await Promise.all([file.splice(put(1, 1, "P", "P2")), file.splice(put(3, 1, "R"))]);
    expect(file.words()).toBe("P P2 q R");
  });

  it("needs no mapping once the file is its version again", async () => {
    const file = await opened("a b");
    await file.splice(put(1, 1, "x", "y"));
    file.outside("a b");
    expect(await file.splice(put(1, 1, "A"))).not.toContain("Note");
    expect(file.words()).toBe("A b");
  });
});

describe("after an outside change", () => {
  it("moves a splice whose context is unique, and says so", async () => {
    const file = await opened("a b c d");
    file.outside("new new a b c d");
    expect(await file.splice(put(3, 1, "C"))).toContain("moved line 3 to 5");
    expect(file.words()).toBe("new new a b C d");
  });

  it.each([
    ["a changed target", "a b c", "a B c", put(2, 1, "x")],
    ["duplicate context", "a b c", "a b c a b c", put(2, 1, "x")],
    ["a filled gap", "a b c", "a new b c", put(2, 0, "x")],
  ])("refuses %s", async (_, before, after, edit) => {
    const file = await opened(before);
    file.outside(after);
    expect(await refusalOf(file.splice(edit))).toMatch(/the file changed on disk.*Resend/);
    expect(file.words()).toBe(after);
  });

  it("refuses when the old text has left the bounded store", async () => {
    const file = await opened("evicted b c", undefined, { plugins: [tagged({ bounds: { snapshotBytes: 1 } })] });
    file.outside("new evicted b c");
    expect(await refusalOf(file.splice(put(2, 1, "B")))).toContain("the file changed on disk");
  });
});

describe("the shapes of other tools", () => {
  const exact = (place, ...pairs) =>
    place.call("edit", { path: "f", edits: pairs.map(([oldText, newText]) => ({ oldText, newText })) });

  it("takes Pi's own, with no read", async () => {
    const place = project({ f: "one two\r\nthree\r\n" });
    await exact(place, ["two\nthree", "2\n3"], ["one", "$&"]);
    expect(place.get("f")).toBe("$& 2\r\n3\r\n");
  });

  it.each([
    [[["aa", "x"]], "twice on line 1"],
    [[["  bce", "x"]], "is not in the file"],
    [[["", "x"]], "is empty"],
    [
      [
        ["bc", "x"],
        ["cd", "y"],
      ],
      "overlap",
    ],
  ])("refuses the replacements %j", async (pairs, advice) => {
    expect(await refusalOf(exact(project({ f: "aaa\n\tbcd\n" }), ...pairs))).toContain(advice);
  });

  it("takes a script", async () => {
    const file = await opened("a b c d e f g h");
    file.put("other", "x\n");
    const rows = ["PUT <1:", "+top", "PUT 2.=3:", "++plus", "+", "PUT >4:", "+after", "CUT 6.=7", "PUT >$:", "+end"];
    const script = [`[f#${file.tag}]`, ...rows, `[other#${await file.retag("other")}]`, "CUT 1.=1"].join("\n");
    await file.call("edit", { script });
    expect([file.words(), file.get("other")]).toEqual(["top a +plus  d after e h end", ""]);
  });

  it.each([["PUT 1.=1:"], ["PUT 1.=1:\nno plus"], ["+stray"], ["CUT 2.=1"], ["MOVE 1"]])(
    "refuses the script %j",
    async (body) => {
      const file = await opened("a b");
      expect(await refusalOf(file.call("edit", { script: `[f#${file.tag}]\n${body}` }))).toMatch(/script line \d/);
      expect(file.words()).toBe("a b");
    },
  );
});
