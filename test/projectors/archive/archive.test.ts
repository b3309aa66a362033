import { createHash } from "node:crypto";
import { countTokens } from "gpt-tokenizer";
import { describe, expect, test } from "vitest";
import { archive } from "../../../plugins.config.ts";
import { entriesOf, rowsOf, tarOf, zipOf } from "../../support/archives.ts";
import { folder, project, readCallsIn, refusalOf, startPi } from "../../support/project.ts";

const withBounds = (bounds) => ({ plugins: [archive({ bounds })] });

describe.each([
  ["zip", zipOf],
  ["tar", tarOf],
])("a %s", (kind, pack) => {
  const path = `a.${kind}`;
  const holding = (files, config) => project({ [path]: pack(entriesOf(files)) }, config);

  test("lists its members in order, with only those folders that are empty", async () => {
    const { read } = holding({ "./": "", "./src/": "", "./src/b.ts": "b\n", "logs/": "", README: "x".repeat(2048) });
    expect((await read(path)).split("\n")).toEqual([
      `[${path}: ${kind}, read-only]`,
      "3 members, 2 KiB; dates, modes and owners not shown",
      "README (2 KiB)",
      "logs/",
      "src/b.ts (2 bytes)",
    ]);
  });

  test("gives a member untagged, however its path and lines are sent", async () => {
    const { read } = holding({ "./app/[id].tsx": "one\ntwo\nthree\n" });
    expect(await read(`${path}:app/[id].tsx`)).toBe(`[${path}:app/[id].tsx: text, read-only]\n1:one\n2:two\n3:three`);
    for (const args of [
      { path: `${path}:./app/[id].tsx:2-2` },
      { path, selector: "app\\[id].tsx", ranges: "2" },
      { path: `${path}:/app/[id].tsx`, offset: 2, limit: 1 },
    ]) {
      expect(rowsOf(await read(args))).toEqual(["2:two", "[2 of 3 lines]"]);
    }
    expect(await read(`${path}:app/[id].tsx:raw`)).toBe("one\ntwo\nthree\n");
  });

  test("lists one folder, and lines of that listing", async () => {
    const { read } = holding({ "src/a": "1", "src/deep/b": "22", "src2/c": "" });
    expect(rowsOf(await read(`${path}:src`))).toEqual([
      "2 members, 3 bytes; dates, modes and owners not shown",
      "src/a (1 byte)",
      "src/deep/b (2 bytes)",
    ]);
    expect(rowsOf(await read(`${path}:src/:3`))).toEqual(["src/deep/b (2 bytes)"]);
    expect(await refusalOf(read(`${path}:src:3`))).toContain('Send "src/", with any lines in ranges');
  });

  test("lists each odd name as the selector that reads it", async () => {
    const names = ["2024", "1-5", "raw", "source", "log", "log:2", "12:30:45.txt", "two\nlines", " edge", "a -> b"];
    const { read } = holding(Object.fromEntries(names.map((name, index) => [name, `${index}`])));
    const spellings = rowsOf(await read(path))
      .slice(1)
      .map((row) => row.replace(/ \(1 byte\)$/, ""));
    const selectors = spellings.map((spelling) => (spelling.startsWith('"') ? JSON.parse(spelling) : spelling));
    const texts = await Promise.all(selectors.map((selector) => read(path, { selector })));
    expect(texts.map((text) => /^1:.*/m.exec(text)[0]).sort()).toEqual(names.map((_, index) => `1:${index}`));
  });

  test("names close members when there is no such one", async () => {
    const { read } = holding({ "package/README.md": "", "package/lib/readme.md": "", "package/index.js": "" });
    expect(await refusalOf(read(`${path}:README.md:1-5`))).toMatch(
      /no such member. Close: package\/README.md, package\/lib\/readme.md$/,
    );
    expect(await refusalOf(read(`${path}:other`))).toContain("for its listing");
  });

  test("refuses traversal, duplicates and two spellings of a name, and reads the rest", async () => {
    const names = ["../up", "/etc/root", "C:/drive", "twice", "twice", "alias", "./alias", "fine..txt"];
    const { read } = project({ [path]: pack(names.map((name) => ({ name, data: "x\n" }))) });
    const listing = await read(path);
    expect(listing.match(/a path out of the archive/g)).toHaveLength(3);
    expect(listing.match(/one of several with this name/g)).toHaveLength(4);
    for (const selector of ["../up", "/etc/root", "C:/drive"]) {
      expect(await refusalOf(read(path, { selector }))).toContain("out of the archive");
    }
    for (const selector of ["twice", "alias"]) {
      expect(await refusalOf(read(path, { selector }))).toContain("one of several");
    }
    expect(rowsOf(await read(`${path}:fine..txt`))).toEqual(["1:x"]);
  });

  test("says that it is empty", async () => {
    expect(rowsOf(await holding({}).read(path))).toEqual(["Empty: no members"]);
  });

  test("is known by its bytes under any name", async () => {
    const bytes = pack(entriesOf({ a: "x" }));
    const { read } = project({ download: bytes, "WRONG.TAR.GZ": bytes });
    expect(await read("download")).toContain(`${kind}, read-only`);
    expect(await read("WRONG.TAR.GZ")).toContain(`${kind}, read-only`);
  });

  test("keeps to its bounds", async () => {
    const files = { a: "x".repeat(5000), b: "", c: "" };
    expect(await refusalOf(holding(files, withBounds({ members: 2 })).read(path))).toContain("over 2 members");
    expect(await holding(files, withBounds({ members: 3 })).read(path)).toContain("3 members");
    expect(await refusalOf(holding(files, withBounds({ expandedBytes: 4096 })).read(`${path}:a`))).toContain(
      "over 4 KiB (expandedBytes)",
    );
  });
});

describe("a long view", () => {
  /** Follows each result's last call, and returns all rows outside the brackets. */
  async function readOn(read, first) {
    const rows = [];
    for (let call = first; call; ) {
      const text = await read(call);
      rows.push(...text.split("\n").filter((row) => !row.startsWith("[")));
      call = readCallsIn(text).at(-1);
    }
    return rows;
  }
  const names = Array.from({ length: 50 }, (_, index) => `top/${index < 10 ? "few" : "many"}/${100 + index}`);
  const files = { "a.zip": zipOf(names.map((name) => ({ name }))) };

  test.each([undefined, "top/"])("of folder %s continues past the page and past outputBytes", async (selector) => {
    const { read } = project(files, { ...withBounds({ outputBytes: 500 }), bounds: { pageLines: 15 } });
    const rows = await readOn(read, { path: "a.zip", selector });
    expect(rows).toEqual([
      "50 members, 0 bytes; dates, modes and owners not shown",
      ...names.map((name) => `${name} (0 bytes)`),
    ]);
  });

  test("is listed by folder, with a call for every member", async () => {
    const { read } = project(files, withBounds({ listingBytes: 210 }));
    const text = await read("a.zip");
    expect(rowsOf(text).slice(1, -1)).toEqual([
      "top/ (50 members, 0 bytes, 47 not listed)",
      "top/few/ (10 members, 0 bytes, 7 not listed)",
      ...names.slice(0, 3).map((name) => `${name} (0 bytes)`),
      "top/many/ (40 members, 0 bytes)",
    ]);
    expect(rowsOf(await read(readCallsIn(text)[0]))).toHaveLength(51);
    expect(rowsOf(await read("a.zip:top/many/"))).toHaveLength(41);
  });

  test("names the largest subfolders", async () => {
    const { read } = project(files, withBounds({ plainListing: 49, folders: 1 }));
    expect(await read("a.zip:top/")).toMatch(/^top\/many\/149 .*\n\[Left out: 10 members/m);
  });

  const hashOf = (number) => createHash("sha1").update(`${number}`).digest("hex");

  test.each([
    ["a package", (n) => `numeric/${["core", "linalg/tests", "io/formats/data"][n % 3]}/test_module_${n}.py`],
    ["one folder", (n) => `module_${n}.py`],
    ["hashes", (n) => `${hashOf(n % 40).slice(0, 2)}/${hashOf(n)}`],
  ])("of 500 members named as in %s takes under 3,000 tokens", async (_, nameOf) => {
    const members = Array.from({ length: 500 }, (_, n) => ({ name: nameOf(n), data: "x".repeat(n * 7) }));
    const text = await project({ "a.whl": zipOf(members) }).read("a.whl");
    expect(countTokens(text)).toBeLessThan(3_000);
    expect(text).toMatch(/\[Left out: \d+ members\. Select a folder/);
  });

  test("of a member continues, even if its name ends like a line selection", async () => {
    const zip = zipOf(entriesOf({ "log:2": "a\nb\nc\n", log: "wrong\n" }));
    const { read } = project({ "a.zip": zip }, { bounds: { pageLines: 2 } });
    expect(await readOn(read, { path: "a.zip:log:2" })).toEqual(["1:a", "2:b", "3:c"]);
  });
});

test("text that only has an archive's name is text, and other bytes are refused", async () => {
  const { read } = project({ "notes.zip": "BZh plain\n", "noise.zip": Buffer.alloc(600, 1).fill(0, 300) });
  expect(await read("notes.zip")).toMatch(/^\[notes.zip#\w+\]\n1:BZh plain$/);
  expect(await refusalOf(read("noise.zip"))).toContain("not zip, tar, gzip");
});

test("real Pi lists an archive and reads a member", async () => {
  const pi = await startPi(folder({ "lib.jar": zipOf(entriesOf({ "META-INF/MANIFEST.MF": "Version: 1\n" })) }).cwd);
  expect((await pi.call("read", { path: "lib.jar" })).text).toContain("META-INF/MANIFEST.MF (11 bytes)");
  expect(rowsOf((await pi.call("read", { path: "lib.jar:META-INF/MANIFEST.MF" })).text)).toEqual(["1:Version: 1"]);
});
