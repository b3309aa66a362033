import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { linkSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, it, vi } from "vitest";
import { project, readCallsIn, refusalOf, tagIn } from "../../support/project.ts";

const numbered = (count) => Array.from({ length: count }, (_, index) => `line ${index + 1}\n`).join("");
const rowsOf = (text) => text.split("\n").filter((row) => !row.startsWith("["));
const numbersOf = (text) => rowsOf(text).map((row) => Number.parseInt(row, 10));

/** Follows each page's continuation call to the end. */
async function pagesOf(place, args) {
  const pages = [];
  for (let call = args; call; [call] = readCallsIn(pages.at(-1).split("\n").at(-1))) pages.push(await place.read(call));
  return pages;
}

describe("the header and rows", () => {
  it("tags the file by the digest of its bytes", async () => {
    const content = "\uFEFFé\r\n";
    const digest = createHash("sha256").update(content).digest("hex");
    expect(await project({ "a.txt": content }).tag("a.txt")).toBe(digest.slice(0, 16).toUpperCase());
  });

  it("pads numbers, or prints only some, when configured", async () => {
    const files = { "a.txt": numbered(11), "b.txt": "a\n7:b\nc\n" };
    expect(rowsOf(await project(files, { padLineNumbers: true }).read("a.txt:9-10"))).toEqual([
      " 9:line 9",
      "10:line 10",
    ]);
    const sparse = project(files, { numberEvery: 5 });
    expect(rowsOf(await sparse.read("a.txt:3-6,9"))).toEqual(["3:line 3", "line 4", "5:line 5", "line 6", "9:line 9"]);
    expect(rowsOf(await sparse.read("b.txt"))).toEqual(["1:a", "2:7:b", "c"]);
  });

  it("ends lines at LF and CRLF only", async () => {
    const text = await project({ "a.txt": "a\rb\u2028c\fd\r\ne\n" }).read("a.txt");
    expect(rowsOf(text)).toEqual(["1:a\rb\u2028c\fd", "2:e"]);
  });

  it.each([
    ["a\n", undefined],
    ["a\r\n", "[CRLF]"],
    ["a\r\nb\n", "[mixed LF and CRLF]"],
    ["\uFEFFa\n", "[BOM]"],
    ["a", "[no final newline]"],
    ["", "[empty]"],
  ])("notes the layout of %j", async (content, note) => {
    const [, ...rest] = (await project({ "a.txt": content }).read("a.txt")).split("\n");
    expect(rest.find((row) => row.startsWith("["))).toBe(note);
  });

  it("gives raw text with no tag or numbers", async () => {
    const place = project({ "a.html": "<p>a</p>\r\nb\n" });
    expect(await place.read("a.html", { selector: "raw" })).toBe("<p>a</p>\r\nb\n");
    expect(await place.read("a.html", { selector: "raw", ranges: "2" })).toBe("b\n");
  });
});

describe("line selections", () => {
  it.each([
    ["3-3", [3]],
    ["3-5", [3, 4, 5]],
    ["3+2", [3, 4]],
    ["8-", [8, 9]],
    ["8-99", [8, 9]],
    ["7, 1-2,2-3", [1, 2, 3, 7]],
  ])("takes %s in selector, in ranges and after the path", async (lines, expected) => {
    const place = project({ "a.txt": numbered(9) });
    for (const args of [
      { selector: lines },
      { ranges: lines },
      { path: `a.txt:${lines}` },
      { selector: "source", ranges: lines },
    ])
      expect(numbersOf(await place.read({ path: "a.txt", ...args }))).toEqual(expected);
  });

  it("takes a pasted header for its path, and GitHub's spelling of lines", async () => {
    const place = project({ "a.txt": numbered(3), "a#0123456789ABCDEF": "real\n" });
    expect(numbersOf(await place.read(`a.txt#${await place.tag("a.txt")}:2-2`))).toEqual([2]);
    expect(numbersOf(await place.read("a.txt", { ranges: "L2-L3" }))).toEqual([2, 3]);
    expect(numbersOf(await place.read("a.txt#L2-L3"))).toEqual([2, 3]);
    expect(rowsOf(await place.read("a#0123456789ABCDEF"))).toEqual(["1:real"]);
  });

  it("prefers a file that really has the name", async () => {
    expect(rowsOf(await project({ a: numbered(3), "a:2-3": "real\n" }).read("a:2-3"))).toEqual(["1:real"]);
  });

  it.each([
    [{ offset: 1, ranges: "2" }, "one line selection"],
    [{ limit: 1, selector: "2" }, "one line selection"],
    [{ selector: "1", ranges: "2" }, "one line selection"],
    [{ path: "a.txt:1", ranges: "2" }, "one line selection"],
    [{ ranges: "3-2" }, "is empty"],
    [{ ranges: "first" }, "Send N, N-M"],
    [{ selector: "chapter" }, 'no part "chapter"'],
    [{ offset: 1.5 }, "whole number"],
    [{ startLine: 2 }, "Send lines as ranges"],
    [{ view_range: [1, 2] }, "Send lines as ranges"],
    [{ pages: "3" }, "Send a part in selector"],
    [{ offset: 4 }, "it has 3 lines"],
    [{ path: "gone.txt:1-2" }, "gone.txt: no such file"],
    [{ path: "" }, 'Send "path"'],
  ])("refuses %j", async (args, advice) => {
    expect(await refusalOf(project({ "a.txt": numbered(3) }).read({ path: "a.txt", ...args }))).toContain(advice);
  });

  it("takes null, the empty string and zero as absent", async () => {
    const place = project({ "a.txt": numbered(3) });
    expect(await place.read("a.txt", { selector: null, ranges: "", offset: 0, limit: null })).toBe(
      await place.read("a.txt"),
    );
  });
});

describe("the budget", () => {
  it("stops at 2,000 lines, tagged, with the call that goes on", async () => {
    const pages = await pagesOf(project({ "a.txt": numbered(4_100) }, { numberEvery: 1 }), {
      path: "a.txt",
      ranges: "1-",
    });
    expect(pages.map((page) => rowsOf(page).length)).toEqual([2_000, 2_000, 100]);
    expect(new Set(pages.map(tagIn)).size).toBe(1);
    expect(pages.flatMap(numbersOf)).toEqual(Array.from({ length: 4_100 }, (_, index) => index + 1));
  });

  it("stops at 50 KB, frame included", async () => {
    const pages = await pagesOf(project({ "a.txt": `${"é".repeat(500)}\n`.repeat(120) }), {
      path: "a.txt",
      ranges: "1-",
    });
    expect(pages.flatMap(rowsOf)).toHaveLength(120);
    expect(Math.max(...pages.map((page) => Buffer.byteLength(page)))).toBeLessThanOrEqual(50 << 10);
  });

  it("pages one huge line to its end, and does not count it as seen", async () => {
    const line = "a😀".repeat(30_000);
    const place = project({ "a.txt": `${line}\n` });
    const pages = await pagesOf(place, { path: "a.txt" });
    expect(
      pages
        .flatMap(rowsOf)
        .map((row) => row.replace(/^1(@\d+)?:/, ""))
        .join(""),
    ).toBe(line);
    const refusal = await refusalOf(place.edit("a.txt", tagIn(pages[0]), [{ at: "1", newText: "" }]));
    expect(refusal).toMatch(/not seen line 1.*oldText/s);
  });
});

describe("files that get no tag", () => {
  it.each([
    ["over 100000 lines", "x\n".repeat(100_001), 100_001, "100001:x"],
    ["over 4 MiB", `${"x".repeat(99)}\n`.repeat(43_000), 43_000, `43000:${"x".repeat(99)}`],
  ])("numbers a file %s", async (reason, content, offset, row) => {
    expect(await project({ "a.log": content }).read("a.log", { offset })).toBe(`[a.log: no tag, ${reason}]\n${row}`);
  });

  it("tags a hard-linked file like any other", async () => {
    const place = project({ "a.txt": "a\n" });
    linkSync(place.path("a.txt"), place.path("b.txt"));
    expect(await place.read("a.txt")).toMatch(/^\[a\.txt#\w+\]\n1:a$/);
  });

  it("shows text that is not UTF-8, with the read that names an encoding", async () => {
    const text = await project({ "old/a.txt": Buffer.from("se\xF1or\n", "latin1") }).read("old/a.txt");
    expect(text).toMatch(
      /^\[old\/a\.txt: no tag, not UTF-8.*read \{"path":"old\/a\.txt","selector":"encoding=windows-1252"\}\]\n1:se\uFFFDor$/,
    );
  });

  it("answers in one line for binary data, a FIFO and a device", async () => {
    const place = project({ "a.bin": Buffer.from([0, 159, 146, 150, 0, 1, 2, 3]) });
    execFileSync("mkfifo", [place.path("pipe")]);
    expect(await place.read("a.bin")).toBe("[a.bin: binary data, 8 bytes]");
    expect(await place.read("pipe")).toBe("[pipe: a FIFO, not a file]");
    expect(await place.read("/dev/zero")).toBe("[/dev/zero: a device, not a file]");
  });
});

describe("what Pi's own read does", () => {
  it("takes its spellings of a path", async () => {
    const place = project({ "a.txt": "a\n", "Shot 9.41\u202FAM.txt": "a\n", "l\u2019e\u0301te\u0301.txt": "a\n" });
    vi.stubEnv("HOME", place.cwd);
    const paths = [
      "@a.txt",
      "~/a.txt",
      `${pathToFileURL(place.path("a.txt"))}`,
      "Shot 9.41 AM.txt",
      "l'\u00e9t\u00e9.txt",
    ];
    for (const path of paths) expect(rowsOf(await place.read(path))).toEqual(["1:a"]);
    vi.unstubAllEnvs();
  });

  it("stops on abort", async () => {
    const { engine } = project({ "a.txt": "a\n" });
    expect(await refusalOf(engine.read({ path: "a.txt" }, AbortSignal.abort()))).toBe("Operation aborted");
  });
});
