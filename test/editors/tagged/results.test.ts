import { describe, expect, it } from "vitest";
import { tagged } from "../../../editors/tagged/index.ts";
import { editing, textOf } from "./support.ts";

const body = (result) => result.split("\n").slice(1).join("|");
const lines = (count, line) => Array.from({ length: count }, (_, index) => `${line(index + 1)}\n`).join("");

it("gives an exact oldText its new numbers alone, and shows one that matched loosely", async () => {
  const place = editing({ f: "a\n\tb\nc\nd\n" });
  const edits = [
    { oldText: "a", newText: "1\n2" },
    { oldText: "c\n", newText: "" },
  ];
  expect(body(await place.send(edits))).toBe("@@ 1-2,after 3");
  expect(body(await place.send({ oldText: "  b ", newText: "  e" }))).toContain("2:2|-\tb|3:\te|4:d|Note");
});

it("shows a place's seams with their blank lines, and the edges of what went, but nothing that was typed", async () => {
  const place = editing({ f: textOf("a b   c d e f g  h i") });
  await place.look();
  expect(body(await place.send({ at: "5-9", newText: "typed\ntoo" }))).toBe(
    "@@ 5-6|2:b|3:|4:|-c|-… 5 lines in all|-g|7:|8:h",
  );
});

it("names every hunk of a place, and needs no note for an old tag", async () => {
  const place = editing({ f: lines(40, (n) => `row ${n}`) });
  const tag = await place.look();
  await place.send({ before: "1", newText: "top" });
  const result = await place.send(
    Array.from({ length: 13 }, (_, n) => ({ at: `${3 * n + 2}`, newText: "x" })),
    { tag },
  );
  expect(result.match(/(?<=^@@ ).*/gm).join()).toBe("3,6,9,12,15,18,21,24,27,30,33,36,39");
  expect(result).not.toContain("Note");
});

it("counts each word that held a match of all, and past five files gives no tags", async () => {
  const files = Object.fromEntries([..."abcdef"].map((name) => [`src/${name}`, "from './old'\n"]));
  const place = editing({ ...files, "src/f": "from '../old-utils'; older\n" });
  const rename = (paths) => place.send({ paths, oldText: "old", newText: "new", all: true }, { path: "" });
  expect(await rename(["src/*"])).toBe(
    '[6 files changed: src/{a,b,c,d,e,f}]\nNote: 6 matches: "./old" 5, "../old-utils" 1; skipped 1 longer word',
  );
  await place.engine.undo();
  expect(await rename(["src/a"])).toMatch(/^\[src\/a#\w+\]\n@@ 1\n/);
});

it("does not count as seen the rest of a line that an oldText changed", async () => {
  const place = editing({ f: "one two\nthree\n" });
  await place.send([
    { oldText: "one", newText: "1" },
    { oldText: "\nthree", newText: "\n3" },
  ]);
  expect(await place.refusal({ at: "1", newText: "x" })).toContain("1:1 two");
});

it("gives the shorter edit the first time that an oldText retypes ten lines", async () => {
  const place = editing({ f: lines(30, (n) => `row ${n}`) });
  const retype = (from, count) => {
    const oldText = lines(count, (n) => `row ${from + n}`);
    return place.send({ oldText, newText: oldText.replace(`row ${from + 4}\n`, "changed\n") });
  };
  expect(await retype(0, 9)).not.toContain("Note");
  expect(await retype(9, 10)).toContain('{"at":"13","newText":…}');
  expect(await retype(19, 10)).not.toContain("Note");
});

describe("a number that the model counted to", () => {
  const code = lines(20, (n) => `function f${n}() {\n  run(${n});\n}`);

  it.each([
    [{ at: "4-5", newText: "" }, /break the syntax.*\n3:}\n4:function f2\(\) {\n5: {2}run\(2\);\n6:}$/s],
    [{ at: "5", newText: "  run(0);\n}" }, /break the syntax/],
    [{ after: "5", newText: "  run(2);" }, /repeat a line/],
  ])("is shown once before %j lands", async (edit, refusal) => {
    const place = editing({ "f.js": code });
    await place.look();
    expect(await place.refusal(edit)).toMatch(refusal);
    expect(await place.send(edit)).toContain("Note");
  });

  it("lands at once if the edit is sound, and so does a printed one if it is not", async () => {
    const place = editing({ "f.js": code });
    await place.look();
    await place.send({ at: "5", newText: "  run(0);" });
    expect(await place.send({ at: "9", newText: "" })).toContain("syntax error");
  });
});

it("leaves the working folder out of a header, unless the rest could read as another path", async () => {
  const { cwd, read, send } = editing({ "src/a.txt": "a\n", "~b.txt": "b\n" });
  expect(await read(`${cwd}/src/a.txt`)).toMatch(/^\[src\/a\.txt#/);
  expect(await send({ oldText: "a", newText: "c" }, { path: `${cwd}/src/a.txt` })).toMatch(/^\[src\/a\.txt#/);
  expect(await read(`${cwd}/~b.txt`)).toContain(`[${cwd}/~b.txt#`);
});

it("lists the files, with no tags, when over five get the same exact edit", async () => {
  const files = Object.fromEntries([..."abcdef"].map((name) => [`p/${name}.txt`, "v = 1\n"]));
  const place = editing(files);
  expect(await place.send({ paths: ["p/*.txt"], oldText: "v = 1", newText: "v = 2" })).toBe(
    "[6 files changed: p/{a.txt,b.txt,c.txt,d.txt,e.txt,f.txt}]",
  );
});

it("tells of a change on disk only if the model has not been shown the file since", async () => {
  const place = editing({ f: textOf("a b c d e f") });
  const tag = await place.look();
  place.outside("x a b c d e f");
  expect(await place.send({ at: "5", newText: "E" }, { tag })).toContain("your lines were found 1 lower");
  expect(await place.send({ at: "2", newText: "B" }, { tag })).not.toContain("Note");
  expect(place.words()).toBe("x a B c d E f");
});

it("gives no tip for an oldText that starts inside a line, since lines would take the rest", async () => {
  const call = `f(\n${lines(10, (n) => `  ${n},`)})`;
  expect(await editing({ f: `let a = ${call};\n` }).send({ oldText: call, newText: "g()" })).not.toContain("next time");
});

it("does not promise that a call will land while it has more unseen lines than it shows", async () => {
  const place = editing(Object.fromEntries([..."abcdefghij"].map((name) => [`${name}.json`, '{\n  "v": 1\n}\n'])));
  expect(await place.refusal({ paths: ["*.json"], at: "v", newText: "2" })).toContain(
    "2 more, so it will not land yet",
  );
});

it("rehearses a plan that its own rules accept", async () => {
  const { warm, bounds } = tagged();
  const file = { path: "a", realPath: "/a", digest: "0".repeat(64), size: 0, encoding: "UTF-8" };
  await expect(warm(file, { bounds, signal: new AbortController().signal })).resolves.toBeUndefined();
});
