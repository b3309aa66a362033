import { expect, it } from "vitest";
import { project, refusalOf } from "../support/project.ts";

const at = (start, expectedStartLine, lines, rest) => ({ start, expectedStartLine, lines, ...rest });

it.each([
  [
    "numbers edits by the file before the call",
    "a\nb\nc\nd\n",
    [at(1, "a", ["1", "2"]), at(3, "c", [], { end: 4 })],
    "1\n2\nb\n",
  ],
  ["appends", "a\n", [{ start: "eof", lines: ["b"] }, at(1, "a", ["A"])], "A\nb\n"],
  ["appends to an empty file", "", [{ start: "eof", lines: ["a"] }], "a\n"],
  ["matches a guard once unescaped", 'say("a")\n', [at(1, 'say(\\"a\\")', ["x"])], "x\n"],
  [
    "matches both guards trimmed",
    "  a\n\tb \n",
    [at(1, "a", ["x"], { end: 2, expectedEndLine: "b", expectedStartLineMatch: "trim" })],
    "x\n",
  ],
  [
    "indents each line that is not empty",
    "\ta\n",
    [at(1, "\ta", ["x", "", "  y"], { preserveIndent: true })],
    "\tx\n\n\t  y\n",
  ],
  ["splits an item at its newlines", "a\r\n", [at(1, "a", ["x\ny\r\nz"])], "x\r\ny\r\nz\r\n"],
])("%s", async (_, before, edits, after) => {
  const place = project({ f: before });
  await place.quick("f", ...edits);
  expect(place.get("f")).toBe(after);
});

it.each([
  [[at(1, "a", ["x"], { end: 2 }), at(2, "b", ["y"])], "overlap. Send one edit for lines 1-2"],
  [[at(1, "a", ["x"]), at(3, "c", ["y"], { end: 2 })], "end 2 is before start 3. To insert"],
  [[at(0, "a", ["x"])], "lines count from 1"],
  [[at(2, "b", ["x"], { end: 9 })], "the file has 3 lines"],
  [[at(4, "d", ["x"])], 'send start: "eof"'],
  [[{ start: 2, lines: ["x"] }], 'expectedStartLine is missing. Send the whole of line 2: "b"'],
  [[at(1, " a", ["x"])], "expectedStartLine is not line 1"],
  [[at(1, "a", ["x"], { end: 2, expectedEndLine: "c" })], "Send start: 1, end: 3"],
  [[], "edits is empty"],
])("refuses the whole of %j", async (edits, advice) => {
  const place = project({ f: "a\nb\nc\n" });
  expect(await refusalOf(place.quick("f", ...edits))).toContain(advice);
  expect(place.get("f")).toBe("a\nb\nc\n");
});

it.each([
  ["return total;", "return sum;", /column 8/],
  ["return total; // cents", "return total;", /\/\/ cents/],
  ["\treturn", "  return", /tab/],
  ["a\u00A0b", "a b", /no-break space/],
  ["it\u2019s", "it's", /U\+2019/],
  ["p\u0430y", "pay", /U\+0430/],
])("tells how the line %j differs from %j, and offers a guard that works", async (actual, sent, difference) => {
  const place = project({ f: `${actual}\n` });
  const refusal = await refusalOf(place.quick("f", at(1, sent, ["x"])));
  expect(refusal).toMatch(difference);
  await place.quick("f", at(1, JSON.parse(/send expectedStartLine: (".*")/.exec(refusal)[1]), ["x"]));
  expect(place.get("f")).toBe("x\n");
});

it("says where the text has moved, or which lines come close", async () => {
  const place = project({ f: "new\nconst total = 1;\nother\n" });
  expect(await refusalOf(place.quick("f", at(1, "const total = 1;", ["x"])))).toContain("Send start: 2.");
  expect(await refusalOf(place.quick("f", at(1, "const total = 2;", ["x"])))).toMatch(
    /Close lines:\n2:const total = 1;/,
  );
});
