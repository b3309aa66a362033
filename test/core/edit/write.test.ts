import { chmodSync, linkSync, lstatSync, readdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { line, tagged } from "../../../plugins.config.ts";
import { firstLineEdits } from "../../support/pi.ts";
import { project, refusalOf } from "../../support/project.ts";

const guard = (check) => ({ name: "watch", api: 1, summary: "a test", bounds: { timeoutMs: 200 }, check });
const lines = (count) => Array.from({ length: count }, (_, index) => `l${index + 1}\n`).join("");

describe.each(["edit", "quick_edit", "target_edit"])("%s", (tool) => {
  const change = async (place, path = "a.txt", to = "two") =>
    place.call(tool, firstLineEdits(path, (await place.tag(path).catch(() => "")) ?? "0", "one", to)[tool]);

  it.each([
    ["one\r\nb\nc", "two\r\nb\nc"],
    ["\uFEFFone\n", "\uFEFFtwo\n"],
    ["one", "two"],
  ])("keeps the layout of %j", async (before, after) => {
    const place = project({ "a.txt": before });
    await change(place);
    expect(place.get("a.txt")).toBe(after);
  });

  it("writes new text literally", async () => {
    const place = project({ "a.txt": "one\n" });
    await change(place, "a.txt", "$& \\n \\u00e9 ");
    expect(place.get("a.txt")).toBe("$& \\n \\u00e9 \n");
  });

  it("keeps the mode and a symbolic link, and leaves no litter", async () => {
    const place = project({ "a.txt": "one\n" });
    chmodSync(place.path("a.txt"), 0o751);
    symlinkSync("a.txt", place.path("link"));
    await change(place, "link");
    expect([place.get("a.txt"), statSync(place.path("a.txt")).mode & 0o777]).toEqual(["two\n", 0o751]);
    expect(lstatSync(place.path("link")).isSymbolicLink()).toBe(true);
    expect(readdirSync(place.cwd).sort()).toEqual(["a.txt", "link"]);
  });

  it("refuses what it cannot write back unharmed, and says why", async () => {
    const latin = Buffer.from("one\n\xF1\n", "latin1");
    const place = project({ "a.txt": "one\n", "latin.txt": latin, "locked.txt": "one\n", "sub/x": "" });
    chmodSync(place.path("locked.txt"), 0o444);
    expect(await refusalOf(change(place, "latin.txt"))).toMatch(/^Nothing written\. latin\.txt: it is not UTF-8/);
    expect(await refusalOf(change(place, "locked.txt"))).toContain("read-only");
    expect(await refusalOf(change(place, "sub"))).toContain("a folder");
    expect(await refusalOf(change(place, "gone.txt"))).toContain("create the file with write");
    expect(await refusalOf(change(place, "a.txt", "\uD83D"))).toContain("lone surrogate");
    expect(await refusalOf(change(place, "a.txt", "one"))).toContain("changes nothing");
    expect(await refusalOf(change(place, "a.txt", "x".repeat(4 << 20)))).toContain("arguments are over 4 MiB");
    expect([place.get("a.txt"), place.bytes("latin.txt"), place.get("locked.txt")]).toEqual(["one\n", latin, "one\n"]);
  });

  it("does not overwrite a change made while it planned", async () => {
    const meddler = guard(({ file }) => writeFileSync(file.realPath, "theirs\n"));
    const place = project({ "a.txt": "one\n" }, { plugins: [meddler] });
    expect(await refusalOf(change(place))).toMatch(/^Nothing written\..*changed/);
    expect(place.get("a.txt")).toBe("theirs\n");
  });

  it.each([
    ["vetoes", () => ({ veto: "not today." }), "watch: not today."],
    ["throws", () => Promise.reject(new Error("broken")), "watch: broken"],
    ["never answers", () => new Promise(() => {}), "watch: no answer within"],
  ])("writes nothing when a guard %s", async (_, check, reason) => {
    const place = project({ "a.txt": "one\n" }, { plugins: [guard(check)] });
    expect(await refusalOf(change(place))).toContain(reason);
    expect(place.get("a.txt")).toBe("one\n");
  });

  it("passes on a guard's note", async () => {
    const place = project({ "a.txt": "one\n" }, { plugins: [guard(({ change }) => ({ note: change.after.line(1) }))] });
    expect(await change(place)).toMatch(/\nNote: two$/);
  });
});

it("appends by the file's final-newline state", async () => {
  const place = project({ "a.txt": "a\nb", "b.txt": "a\r\n" });
  for (const path of ["a.txt", "b.txt"]) await place.quick(path, { start: "eof", lines: ["c"] });
  expect([place.get("a.txt"), place.get("b.txt")]).toEqual(["a\nb\nc", "a\r\nc\r\n"]);
});

it("edits a hard-linked file by its tag, under every name", async () => {
  const place = project({ "a.txt": "one\n" });
  linkSync(place.path("a.txt"), place.path("b.txt"));
  const [a, b] = [await place.tag("a.txt"), await place.tag("b.txt")];
  await place.call("edit", firstLineEdits("a.txt", a, "one", "two").edit);
  await refusalOf(place.call("edit", firstLineEdits("b.txt", b, "one", "three").edit));
  expect(place.get("b.txt")).toBe("two\n");
});

it("leaves a file too large for a tag to the other editors", async () => {
  const place = project({ "a.txt": `one\n${"x".repeat(4 << 20)}\n` });
  const calls = firstLineEdits("a.txt", "0", "one", "two");
  expect(await refusalOf(place.call("edit", calls.edit))).toMatch(/over 4 MiB.*oldText/);
  expect(await place.call("target_edit", calls.target_edit)).toContain("[a.txt: no tag, over 4 MiB]");
  expect(place.get("a.txt").slice(0, 5)).toBe("two\nx");
});

describe("bounds", () => {
  it("checks every file before writing the first", async () => {
    const place = project({ "a.txt": "one\n", "b.txt": "one\n" });
    const tag = await place.tag("a.txt");
    const call = place.edit("a.txt", tag, [{ paths: ["a.txt", "b.txt"], at: "1", newText: "two" }]);
    expect(await refusalOf(call)).toContain("b.txt: you have not seen");
    expect(place.get("a.txt")).toBe("one\n");
  });

  it("refuses a 201st file and a 1,001st change", async () => {
    const place = project({ "a.txt": lines(1_001) });
    const files = Array.from({ length: 201 }, (_, index) => ({ path: `f${index}`, tag: "0", appendLines: ["x"] }));
    expect(await refusalOf(place.call("edit", { files }))).toContain("201 files are over the limit of 200");
    const edits = Array.from({ length: 1_001 }, (_, at) => ({
      start: at + 1,
      expectedStartLine: `l${at + 1}`,
      lines: [],
    }));
    expect(await refusalOf(place.quick("a.txt", ...edits))).toContain("limit of 1000");
    await place.quick("a.txt", ...edits.slice(1));
    expect(place.get("a.txt")).toBe("l1\n");
  });

  it("holds an editor to the bounds that config gives it", async () => {
    const plugins = [line({ bounds: { plannedBytes: 8 } }), tagged({ bounds: { changes: 1 } })];
    const place = project({ "a.txt": lines(9) }, { plugins });
    expect(await refusalOf(place.quick("a.txt", { start: "eof", lines: ["123456789"] }))).toContain("over 8 bytes");
    const call = place.splices("a.txt", await place.tag("a.txt"), [{ startLine: 1, deleteCount: 1 }], {
      appendLines: ["x"],
    });
    expect(await refusalOf(call)).toContain("2 changes are over the limit of 1");
  });
});

describe("the result", () => {
  it("shows each change in the new numbers, long runs by their edges, and keeps the diff for details", async () => {
    const place = project({ "a.txt": lines(20) });
    const edits = [
      { start: 2, expectedStartLine: "l2", lines: ["a", "b", "c", "d", "e"] },
      { start: 10, end: 15, expectedStartLine: "l10", lines: [] },
    ];
    const { text, details } = await place.engine.edit("quick_edit", { path: "a.txt", edits });
    expect(text.split("\n")).toEqual([
      `[a.txt#${await place.tag("a.txt")}]`,
      ...["@@ 2-6", "1:l1", "-l2", "2:a", "…", "6:e", "7:l3"],
      ...["@@ after 13", "13:l9", "-l10", "-… 6 lines in all", "-l15", "14:l16"],
    ]);
    expect(details.patch).toContain("-l2\n+a\n+b\n+c\n+d\n+e\n");
    expect(details.diff).toContain("l12");
  });

  it("frames a line that gave way to another only if it has no word to know it by", async () => {
    const place = project({ "a.txt": "a\nb\nc\n}\nd\n" });
    const rowsFor = async (start, expectedStartLine) =>
      (await place.quick("a.txt", { start, expectedStartLine, lines: [`new${start}`] })).split("\n").slice(1);
    expect(await rowsFor(2, "b")).toEqual(["@@ 2", "-b", "2:new2"]);
    expect(await rowsFor(4, "}")).toEqual(["@@ 4", "3:c", "-}", "4:new4", "5:d"]);
  });

  it("notes the layout, and a new line that repeats its neighbour", async () => {
    const place = project({ "a.txt": "{\r\nx\r\n}" });
    const text = await place.quick("a.txt", { start: 2, expectedStartLine: "x", lines: ["y", "}"] });
    expect(text).toContain("[CRLF kept, no final newline]\nNote: new line 3 repeats the line below");
    expect(place.get("a.txt")).toBe("{\r\ny\r\n}\r\n}");
  });
});

it("refuses read's numbers as new lines, except from target_edit or for another place", async () => {
  const place = project({ "a.txt": "a\nb\n" });
  const newLines = ["1:x", "2:y"];
  const tag = await place.tag("a.txt");
  expect(await refusalOf(place.splices("a.txt", tag, [{ startLine: 1, deleteCount: 2, newLines }]))).toContain(
    "read's numbers",
  );
  expect(
    await refusalOf(place.quick("a.txt", { start: 1, end: 2, expectedStartLine: "a", lines: newLines })),
  ).toContain("read's numbers");
  expect(
    await refusalOf(place.quick("a.txt", { start: 1, end: 2, expectedStartLine: "a", lines: ["1:x\n2:y\n"] })),
  ).toContain("read's numbers");
  await place.quick("a.txt", { start: "eof", lines: newLines });
  await place.target("a.txt", { type: "replace", target: "a\nb", replacement: "1:x\n2:y" });
  expect(place.get("a.txt")).toBe("1:x\n2:y\n1:x\n2:y\n");
});
