import { readdirSync, symlinkSync } from "node:fs";
import { expect, it } from "vitest";
import { expandPath } from "../../../core/files/paths.ts";
import { workplace } from "../../support/pi.ts";
import { project, refusalOf } from "../../support/project.ts";

it.each([
  ["/c/x/a.ts", "C:\\x\\a.ts"],
  ["/mnt/d/x", "D:\\x"],
  ["/cygdrive/C/x y", "C:\\x y"],
  ["/c", "C:\\"],
  ["/c//x", "C:\\x"],
  ["/code/x", "E:\\code\\x"],
  ["/c/x\\y", "E:\\c\\x\\y"],
  ["\\\\host\\share\\a.ts", "\\\\host\\share\\a.ts"],
  ["//host/share/a.ts", "\\\\host\\share\\a.ts"],
  ["file:///C:/a%20b", "C:\\a b"],
  ["file://host/share/a", "\\\\host\\share\\a"],
  ["src/a.ts", "E:\\work\\src\\a.ts"],
])("reads %s on Windows", (path, expected) => {
  expect(expandPath(path, "E:\\work", true)).toBe(expected);
});

it("takes no folder for a drive elsewhere", () => {
  expect(expandPath("/mnt/c/x", "/work", false)).toBe("/mnt/c/x");
});

const PAIRS = [
  ["a b", "a\u00A0b"],
  ["1 PM", "1\u202FPM"],
  ["it's", "it\u2019s"],
  ['"q"', "\u201Cq\u201D"],
  ["a-b", "a\u2013b"],
  ["API 说明", "API说明"],
  ["データ 2 件", "データ2件"],
  ["caf\u00E9", "cafe\u0301"],
];

it.each([...PAIRS, ...PAIRS.map((pair) => pair.toReversed())])("finds %j on disk as %j", async (sent, real) => {
  const place = project({ [`${real}/${sent}/${real}.txt`]: "one\n" });
  const path = `${sent}/${real}/${sent}.txt`;
  expect(await place.read(`${path}:1`)).toContain("1:one");
  expect(await place.target(path, { type: "replace", target: "one", replacement: "two" })).toContain("look-alike");
  expect(place.get(`${real}/${sent}/${real}.txt`)).toBe("two\n");
});

it("prefers the exact name, and suggests where several look alike", async () => {
  const place = project({ "a\u2013b.txt": "en\n", "a\u2014b.txt": "em\n" });
  const refusal = await refusalOf(place.read("a-b.txt"));
  const suggested = refusal.match(/"[^"]+"/g).map((name) => JSON.parse(name));
  expect(refusal).toContain('"a\\u2013b.txt" or "a\\u2014b.txt"');
  expect(await place.read(suggested[1])).toContain("1:em");
});

it("creates no twin of a file or a folder, and says where the text went", async () => {
  const place = project({ "cafe\u0301/it\u2019s.txt": "one\n" });
  const append = (path) => place.call("edit", { path, edits: [{ after: "end", newText: "two" }] });
  expect(await append("caf\u00E9/it's.txt")).toContain('written to "cafe\\u0301/it\\u2019s.txt"');
  expect(await append("caf\u00E9/new.txt")).toContain('written to "cafe\\u0301/new.txt"');
  expect(readdirSync(place.cwd, { recursive: true })).toHaveLength(3);
});

// A link stands in for APFS, where both spellings lead to one folder.
it("does not count one folder as two look-alikes", async () => {
  const place = project({ "cafe\u0301/a.txt": "one\n" });
  symlinkSync("cafe\u0301", place.path("caf\u00E9"));
  const edits = [{ after: "end", newText: "two" }];
  expect(await place.call("edit", { path: "caf\u00E9/new.txt", edits })).not.toContain("look-alike");
  expect(place.get("cafe\u0301/new.txt")).toBe("two\n");
});

it("takes a leading @ as part of a name, and off the mention of a file that exists", async () => {
  const place = project({ "@types/a": "1\n", "types/a": "2\n", "types/b": "3\n", c: "4\n" });
  const append = (path) => place.call("edit", { path, edits: [{ after: "end", newText: "x" }] });
  expect(await place.read("@types/a:1")).toContain("1:1");
  expect(await refusalOf(place.read("@types/b"))).toContain("no such file");
  for (const path of ["@types/a", "@types/b", "@new/d"]) await append(path);
  expect(await refusalOf(append("@c"))).toContain('send "c" for the file that exists, or "./@c" for a new one');
  await place.target("@c", { type: "replace", target: "4", replacement: "5" });
  const names = ["@types/a", "@types/b", "@new/d", "types/a", "types/b", "c"];
  expect(names.map(place.get)).toEqual(["1\nx\n", "x\n", "x\n", "2\n", "3\n", "5\n"]);
});

it("shows hooks the file that is really used, whether or not they take an @ off", async () => {
  const files = { "a b": "mine\n", c: "mine\n", "@d": "mine\n" };
  const guard = (spelling) => `import { resolve } from "node:path";
    export default (pi) => pi.on("tool_call", ({ input: { path } }) =>
      ${JSON.stringify(Object.keys(files))}.some((name) => resolve(name) === resolve(${spelling})) ? { block: true, reason: "guarded" } : undefined);`;
  for (const spelling of ["path", 'path.replace(/^@/, "")']) {
    const place = workplace({ ...files, "guard.ts": guard(spelling) });
    const pi = await place.start({ after: [place.path("guard.ts")] });
    const calls = ["a\u00A0b", "@c", "@d"].flatMap((path) => [
      { tool: "read", args: { path } },
      { tool: "edit", args: { path, edits: [{ oldText: "mine", newText: "yours" }] } },
    ]);
    expect((await pi.calls(calls)).map(({ text }) => text)).toEqual(calls.map(() => "guarded"));
  }
});

it("takes no name for another that differs by a space between Latin letters", async () => {
  expect(await refusalOf(project({ "说明ab.md": "" }).read("说明a b.md"))).toContain("no such file");
});
