import iconv from "iconv-lite";
import { expect, it } from "vitest";
import { firstLineEdits } from "../../support/pi.ts";
import { project, refusalOf } from "../../support/project.ts";

it.each([
  ["windows-1252", "", "señor", "“€”", { "legacy/**": "windows-1252" }],
  ["gbk", "", "你好", "世界", { "*.txt": "gbk" }],
  ["shift_jis", "", "表示", "ソース", { "legacy/a.txt": "Shift-JIS" }],
  ["utf-16le", "\uFEFF", "größe", "😀", {}],
  ["utf-16be", "\uFEFF", "größe", "😀", { "**": "gbk" }],
])("reads and edits %s with every editor", async (encoding, bom, from, to, encodings) => {
  const bytesOf = (first) => iconv.encode(`${bom}${first}\r\n# ${from}\n`, encoding);
  for (const tool of ["edit", "quick_edit", "target_edit"]) {
    const place = project({ "legacy/a.txt": bytesOf(`(${from})`) }, { encodings });
    expect(await place.read("legacy/a.txt")).toContain(`\n2:# ${from}\n`);
    await place.call(tool, firstLineEdits("legacy/a.txt", await place.tag("legacy/a.txt"), `(${from})`, to)[tool]);
    expect(place.bytes("legacy/a.txt")).toEqual(bytesOf(to));
  }
});

it.each([
  ["a character that does not fit", "a\n", "windows-1252", "→", 'windows-1252 cannot hold "→"'],
  ["a file that would not round-trip", "a\n\x87\x90\n", "shift_jis", "b", "would not be written back the same"],
  ["an encoding that nobody declared", "a\n\xF1\n", undefined, "b", '"selector":"encoding=windows-1252"'],
  ["UTF-16 with no BOM", "a\0\n\0b\0c\0d\0e\0f\0\n\0", undefined, "b", '"selector":"encoding=UTF-16LE"'],
])("refuses %s", async (_, content, encoding, to, reason) => {
  const bytes = Buffer.from(content, "latin1");
  const place = project({ f: bytes }, { encodings: encoding && { f: encoding } });
  expect(await refusalOf(place.quick("f", { start: 1, expectedStartLine: "a", lines: [to] }))).toContain(reason);
  expect(place.bytes("f")).toEqual(bytes);
});

it.each([
  ["*.{ini,bat}", ["run.bat", "x/A.INI", ".bat"], ["a.batch"]],
  ["old/", ["old/a", "old/.b/c"], ["x/old/a", "older/a"]],
  ["/top/*.txt", ["top/a.txt"], ["x/top/a.txt", "top/x/a.txt"]],
  ["/a.txt", ["a.txt"], ["x/a.txt"]],
  ["./a.txt", ["a.txt"], ["x/a.txt"]],
  ["src/**/res/**/*.rc", ["src/res/de/a.rc", "src/x/res/a.rc"], ["res/a.rc"]],
  ["Data (old)/[id]/*.csv", ["Data (old)/[id]/a.csv"], ["Data old/[id]/a.csv"]],
])("applies the pattern %s", async (pattern, inside, outside) => {
  const place = project({}, { encodings: { [pattern]: "windows-1252" } });
  for (const path of [...inside, ...outside]) {
    await place.call("edit", { path, edits: [{ after: "end", newText: "é" }] });
    expect(place.bytes(path), path).toEqual(Buffer.from("é\n", inside.includes(path) ? "latin1" : "utf8"));
  }
});

it("warns when the config makes it write another encoding into what looks like UTF-8", async () => {
  const { target } = project({ f: "café\nx\n" }, { encodings: { f: "windows-1252" } });
  expect(await target("f", { type: "replace", target: "x", replacement: "y" })).not.toContain("Note:");
  expect(await target("f", { type: "replace", target: "y", replacement: "é" })).toContain("the rest looks like UTF-8");
});

it("forgets the oldest undo steps at its memory bound", async () => {
  const padding = `${"x".repeat(10_000)}\n`;
  const place = project({ f: `0\n${padding}` }, { bounds: { undoBytes: 25_000 } });
  for (const step of [0, 1, 2])
    await place.quick("f", { start: 1, expectedStartLine: `${step}`, lines: [`${step + 1}`] });
  await place.engine.undo();
  await place.engine.undo();
  expect(await refusalOf(place.engine.undo())).toContain("no edit to undo within the limit undoBytes");
  expect(place.get("f")).toBe(`1\n${padding}`);
});
