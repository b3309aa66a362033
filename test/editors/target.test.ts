import { describe, expect, it } from "vitest";
import { line } from "../../plugins.config.ts";
import { project, refusalOf } from "../support/project.ts";

const replace = (target, replacement, rest) => ({ type: "replace", target, replacement, ...rest });
const remove = (target, rest) => ({ type: "delete", target, ...rest });
const range = (startLine, endLine) => ({ range: { startLine, endLine } });

async function outcome(before, ...ops) {
  const place = project({ f: before });
  const text = await place.target("f", ...ops);
  return { text, after: place.get("f") };
}

async function refusal(before, ...ops) {
  const place = project({ f: before });
  const text = await refusalOf(place.target("f", ...ops));
  expect(place.get("f")).toBe(before);
  return text;
}

describe("ops", () => {
  it("run in order, each on the last one's result", async () => {
    const ops = [
      replace("b", "B\nc"),
      { type: "insert_after", target: "c", line: 3, lines: ["after"] },
      { type: "insert_before", target: "B", line: 2, lines: ["before"] },
      remove("a "),
    ];
    expect((await outcome("a x\n b;\n", ...ops)).after).toBe("x\nbefore\n B\nc;\nafter\n");
  });

  it("are all or nothing", async () => {
    expect(await refusal("a\n", replace("a", "b"), remove("a"))).toContain("ops[1]: target not found");
  });

  it("need a line to insert at, and offer it", async () => {
    expect(await refusal("x\na\n", { type: "insert_after", target: "a", lines: ["b"] })).toContain("Send line: 2.");
  });
});

describe("selectors", () => {
  const text = "x\nx x\nx\ny\n";

  it.each([
    [{ line: 3 }, "x\nx x\nZ\ny\n"],
    [range(2, 3), "x\nZ Z\nZ\ny\n"],
    [{ line: 1, ...range(1, 2) }, "Z\nZ Z\nx\ny\n"],
  ])("%j picks its occurrences", async (selector, after) => {
    expect((await outcome(text, replace("x", "Z", selector))).after).toBe(after);
  });

  it.each([
    [text, replace("x", "Z"), "4 occurrences, on lines 1, 2, 3. Send line: 1 or 3 for one"],
    [text, replace("x", "Z", { line: 2 }), "2 occurrences"],
    [text, replace("x", "Z", { line: 4, ...range(1, 4) }), "not found on line 4"],
    [text, replace("x\ny", "Z", range(1, 3)), 'range: {"startLine":3,"endLine":4}'],
    ["aaa\n", replace("aa", "Z"), "2 occurrences"],
    ["aaa\n", replace("aa", "Z", range(1, 1)), "overlapping"],
  ])("refuses in %j the op %j", async (before, op, advice) => {
    expect(await refusal(before, op)).toContain(advice);
  });
});

describe("tiers", () => {
  it.each([
    ["a\r\nb\r\n", replace("a\nb", "x\ny"), "x\r\ny\r\n", undefined],
    ['a\\"b a"b\n', replace('a\\"b', "x"), 'x a"b\n', undefined],
    ["a\n\t`$b`\n", replace("a\\n\\t\\`\\$b\\`", "x"), "x\n", "unescape"],
    ['"a"\n', replace('\\"a\\"', "\\t"), "\\t\n", "unescape"],
    ["  a\n\ta\n", replace("  a", "x", { line: 2 }), "  a\n\tx\n", "trim"],
    ["ab\n  a\n", replace("a", "x", { matchMode: "trim" }), "ab\n  x\n", "trim"],
    ["    if:\n      a\n", replace("if:\n  a", " if:\n  b\n    c "), "    if:\n      b\n        c\n", "trim"],
    ["\tif:\n\t\ta\n", replace("  if:\n    a", "  if:\n    b\n      c"), "\tif:\n\t\tb\n\t\t\tc\n", "trim"],
    ["\tif:\n\t\ta\n", replace("if:\n        a", "if:\n        a\n    else:"), "\tif:\n\t\ta\n\telse:\n", "trim"],
    ["\tif:\n\t\ta\n", replace("if:\n        a", "if:\n            a"), "\tif:\n\t\t\ta\n", "trim"],
    ["\tgo\n", replace("    go", "    if:\n        go"), "\tif:\n\t\tgo\n", "trim"],
    ["x\n\ta \ny\n", remove("  a"), "x\ny\n", "trim"],
    ["x\n\ta\ny\n", remove("a"), "x\n\t\ny\n", undefined],
  ])("turns %j by %j into %j", async (before, op, expected, tier) => {
    const { text, after } = await outcome(before, op);
    expect([after, /matched via (\w+)/.exec(text)?.[1]]).toEqual([expected, tier]);
  });

  it("refuses a replacement with the escapes that the target held by mistake", async () => {
    expect(await refusal('"a"\n', replace('\\"a\\"', '\\"b\\"'))).toContain("ambiguous");
  });

  it("refuses indentation that maps in no consistent way", async () => {
    expect(await refusal("a\n  b\n      c\n", replace("a\n b\n c", "a\n B\n C"))).toMatch(/indent/);
  });

  it.each([
    ["    if:\n        a\n", replace("if:\n\t\ta", "if:\n\t\ta\n\tb")],
    ["\t\tgo\n", replace("    go", "    if:\n        go")],
    ["    c: 1\n    d: 2\n", replace("  c: 1\n  d: 2", "c: 3\nd: 4")],
    ["    go\n", replace("go ", "if:\n\tgo")],
  ])("refuses to guess the indentation in %j for %j", async (before, op) => {
    expect(await refusal(before, op)).toContain("indented as the file is");
  });

  it("does not count occurrences for an insert, which is made once", async () => {
    const op = { type: "insert_after", target: "a", line: 1, ...range(1, 1), lines: ["b"] };
    expect(await outcome("a a\n", op)).toEqual({ after: "a a\nb\n", text: expect.not.stringContaining("occurrences") });
  });
});

describe("a miss", () => {
  const code = "function total() {\n  return sum(prices);\n} // total\n";

  it("lists close lines", async () => {
    expect(await refusal(code, remove("return sum(price)"))).toContain("Close lines:\n2:  return sum(prices);");
  });

  it("lists blocks, and lines like the first and the last", async () => {
    const text = await refusal(code, remove("function totals() {\n  return 0;\n} // total"));
    expect(text).toMatch(/Candidate block 1-3.*\n2: {2}return sum.*first line:\n1:.*last line:\n3:/s);
    expect(await refusal(code, remove("function total() {\n  return 0;\n} // total"))).not.toContain("first line");
  });

  it("gives the shift that earlier ops made, and the selector that works", async () => {
    const grow = replace("top", "1\n2\n3\n4\n5\n6");
    expect(await refusal("top\nx\nx\n", grow, remove("x", { line: 3 }))).toContain("by +5. Send line: 8.");
    expect(await refusal("top\nx\ny\n", remove("top\n"), remove("x", range(2, 2)))).toContain(
      'by -1. Send range: {"startLine":1,"endLine":1}.',
    );
  });
});

describe("notes", () => {
  it("say that a range only selects", async () => {
    const { text, after } = await outcome("a\nb\nc\nd\n", replace("b\nc", "x", range(1, 4)));
    expect(text).toMatch(/range only selects\.$/);
    const declared = project({ f: "a\nb\nc\nd\n" }, { plugins: [line({ declare: true })] });
    expect(await declared.target("f", replace("b\nc", "x", range(1, 4)))).toMatch(/range only selects.*quick_edit/);
    expect(after).toBe("a\nx\nd\n");
  });

  it("say that an insertion repeats its anchor", async () => {
    const { text } = await outcome("a\nb\n", { type: "insert_after", target: "a", line: 1, lines: ["a", "new"] });
    expect(text).toContain("new line 2 repeats the line above");
  });
});
