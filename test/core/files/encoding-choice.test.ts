import { rmSync, symlinkSync } from "node:fs";
import { gzipSync } from "node:zlib";
import iconv from "iconv-lite";
import { expect, it } from "vitest";
import { entriesOf, zipOf } from "../../support/archives.ts";
import { workplace } from "../../support/pi.ts";
import { project, readCallsIn, refusalOf } from "../../support/project.ts";

const latin = (text) => iconv.encode(text, "windows-1252");
const CHOICE = { selector: "encoding=windows-1252" };
const CODE = "// René\nfunction f() {}\n";
const swap = (oldText, newText, path = "a.js") => ({ path, edits: [{ oldText, newText }] });

it.each([
  ["a read", (place) => place.read("a.js")],
  ["a search", (place) => place.read("a.js", { find: "René" })],
  ["a search of a large file", (place) => place.read("a.js", { find: "René" }), { bounds: { taggedBytes: 4 } }],
  ["an outline", (place) => refusalOf(place.read("a.js:symbol=f"))],
  ["an edit", (place) => refusalOf(place.call("edit", swap("f()", "g()")))],
])("offers the read that names an encoding, after %s", async (_, attempt, config = {}) => {
  const place = project({ "a.js": latin(CODE) }, config);
  const told = await attempt(place);
  expect(told).toContain("not UTF-8");
  expect(await place.read(readCallsIn(told)[0])).toContain("1:// René");
  expect(await place.read("a.js", { find: "René" })).toContain("[1 hit]");
  await place.call("edit", swap("f()", "é()"));
  expect(place.bytes("a.js")).toEqual(latin("// René\nfunction é() {}\n"));
});

it("takes a part or lines after the encoding, in a member too, and follows links", async () => {
  const bytes = iconv.encode("// 表示\nfunction f() {}\n", "shift_jis");
  const place = project({ "a.js": bytes, "b.js": bytes, "a.zip": zipOf(entriesOf({ "a.js": bytes })) });
  expect(await place.read("a.js:encoding=shift_jis:1-1")).toMatch(/^\[a\.js#\w+\]\n1:\/\/ 表示\n\[shift_jis\]/);
  expect(await place.read("a.js", { selector: "encoding=shift_jis:symbol=f" })).toContain("表示");
  expect(await place.read("a.zip:a.js:encoding=shift_jis:1")).toContain("表示");
  place.put("a.js.gz", gzipSync(bytes));
  expect(await place.read("a.js.gz:encoding=shift_jis")).toContain("表示");
  symlinkSync("a.js", place.path("link.js"));
  expect(await place.read("link.js")).toContain("表示");
  expect(await place.read("b.js")).toContain("not UTF-8");
});

it("refuses an unknown encoding, another for UTF-8, and an edit that would not be written back the same", async () => {
  const place = project({ "a.js": Buffer.from("a\x81\n", "latin1"), "b.js": CODE });
  expect(await refusalOf(place.read("a.js:encoding=ansi"))).toContain('unknown encoding "ansi"');
  expect(await refusalOf(place.read("b.js", CHOICE))).toContain("it is valid UTF-8");
  await place.read("a.js", CHOICE);
  expect(await refusalOf(place.call("edit", swap("a", "b")))).toContain("not valid windows-1252");
  await place.read("a.js:encoding=latin1");
  await place.call("edit", swap("a", "b"));
  expect(place.bytes("a.js").toString("latin1")).toBe("b\x81\n");
});

it("holds through our own edits and undos that leave only ASCII, and through another's in the same encoding", async () => {
  const place = project({ "a.js": latin(CODE) });
  await place.read("a.js", CHOICE);
  place.put("a.js", latin(`${CODE}f();\n`));
  await place.call("edit", swap("René", "Rene"));
  await place.call("edit", swap("Rene", "Renata"));
  await place.engine.undo();
  await place.call("edit", swap("Rene", "Zoë"));
  expect(place.bytes("a.js")).toEqual(latin("// Zoë\nfunction f() {}\nf();\n"));
});

it("goes over the config only where the bytes give the model something to judge by", async () => {
  const place = project({ "a.js": "x\n", "b.js": "é x\n" }, { encodings: { "*.js": "windows-1252" } });
  for (const path of ["a.js", "b.js"]) {
    await place.read(`${path}:encoding=utf-8`);
    await place.call("edit", swap("x", "ü", path));
  }
  expect([place.bytes("a.js"), place.get("b.js")]).toEqual([latin("ü\n"), "é ü\n"]);
});

it("holds for UTF-16 with no BOM, whose bytes are valid UTF-8", async () => {
  const place = project({ "a.js": Buffer.from("let one;\n", "utf16le") });
  await place.read(readCallsIn(await place.read("a.js"))[0]);
  place.put("a.js", Buffer.from("let two;\n", "utf16le"));
  await place.call("edit", swap("two", "é"));
  expect(place.bytes("a.js")).toEqual(Buffer.from("let é;\n", "utf16le"));
});

it.each([CODE, "// Rene\nfunction f() {}\n", undefined])("ends when another writer leaves %j", async (content) => {
  const place = project({ "a.js": latin(CODE) });
  await place.read("a.js", CHOICE);
  if (content) place.put("a.js", content);
  else rmSync(place.path("a.js"));
  await place.call("edit", { path: "a.js", edits: [{ after: "end", newText: "// Zoë" }] });
  expect(place.get("a.js")).toBe(`${content ?? ""}// Zoë\n`);
  place.put("a.js", latin(CODE));
  expect(await place.read("a.js")).toContain("not UTF-8");
});

it("holds across a reload and a resume, and not in another conversation", async () => {
  const place = workplace({ "a.js": latin(CODE) });
  const args = ["--session", place.agent.path("saved/talk.jsonl")];
  const first = await place.start({ args });
  await first.call("read", { path: "a.js", ...CHOICE });
  await first.command("/reload-now");
  await first.call("edit", swap("René", "Zoë"));
  await first.stop();
  const second = await place.start({ args });
  await second.call("edit", swap("f()", "é()"));
  expect(place.bytes("a.js")).toEqual(latin("// Zoë\nfunction é() {}\n"));
  await second.send({ type: "new_session" });
  expect((await second.call("read", { path: "a.js" })).text).toContain("not UTF-8");
});
