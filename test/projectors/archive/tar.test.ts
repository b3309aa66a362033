import { execFileSync } from "node:child_process";
import { closeSync, openSync, writeSync } from "node:fs";
import { text } from "node:stream/consumers";
import { constants, gzipSync, zstdCompressSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { archive } from "../../../plugins.config.ts";
import { xz } from "../../../projectors/archive/xz.ts";
import { entriesOf, fields, packWith, rowsOf, tarEntry, tarOf } from "../../support/archives.ts";
import { has } from "../../support/programs.ts";
import { project, refusalOf } from "../../support/project.ts";

const open = (bytes, config) => project({ "a.tar": bytes }, config).read;
const numbers = Array.from({ length: 60_000 }, (_, index) => `${index + 1}\n`).join("");
const hello = { name: "a.txt", data: "hello\n" };
const zstd = (bytes) => zstdCompressSync(bytes, { params: { [constants.ZSTD_c_checksumFlag]: 1 } });

describe.each([
  ["gzip", "gz", "tgz", gzipSync],
  ["zstd", "zst", "tzst", zstd],
  ["xz", "xz", "txz", has("xz") && ((bytes) => packWith("xz", bytes, "-0"))],
  ["bzip2", "bz2", "tbz2", has("bzip2") && ((bytes) => packWith("bzip2", bytes, "-1"))],
])("%s", (format, extension, short, pack) => {
  const it = test.runIf(pack);
  const path = `a.log.${extension}`;

  it("around a tar gives a member from behind a large one", async () => {
    const { read } = project({ [`a.${short}`]: pack(tarOf([{ name: "big", data: numbers }, hello])) });
    expect(rowsOf(await read(`a.${short}:a.txt`))).toEqual(["1:hello"]);
  });

  it("around one file gives every stream that was appended to it", async () => {
    const { read } = project({ [path]: Buffer.concat([pack(numbers), pack("\n".repeat(300_000)), pack("last\n")]) });
    expect(await read(`${path}:60000,360001`)).toBe(`[${path}: text, read-only]\n60000:60000\n360001:last`);
  });

  it("is read with the zeros that pad it, but not with data behind them", async () => {
    // Each text ends its data at another bit, and the empty one has a checksum of zeros.
    for (const text of ["", numbers, ...Array.from({ length: 12 }, (_, size) => "ab".repeat(size + 1))]) {
      const packed = pack(text);
      const { read } = project({ [path]: Buffer.concat([packed], text ? 10_240 * 60 : 512) });
      expect(await read(path, { ranges: "-1" })).toContain(
        text === numbers ? "60000:60000" : text ? `1:${text}\n` : "[empty]",
      );
    }
    const holed = project({ [path]: Buffer.concat([pack("a\n"), Buffer.alloc(512), Buffer.from("no padding, this")]) });
    if (format !== "gzip") expect(await refusalOf(holed.read(path))).toContain(`the ${format} data is`);
  });

  it("around nothing is empty", async () => {
    const { read } = project({ [path]: pack(""), [`a.${short}`]: pack(tarOf([])) });
    expect(rowsOf(await read(path))).toEqual(["[empty]"]);
    expect(rowsOf(await read(`a.${short}`))).toEqual(["Empty: no members"]);
  });

  it("is refused when cut or damaged", async () => {
    const whole = pack(numbers);
    const reading = (bytes) => refusalOf(project({ [path]: bytes }).read(path));
    expect(await reading(whole.subarray(0, whole.length >> 1))).toContain(`the ${format} data is cut short`);
    expect(await reading(whole.subarray(0, -2))).toContain(`the ${format} data is cut short`);
    expect(await reading(Buffer.from(whole).fill(7, 1000, 1004))).toContain(`the ${format} data is damaged`);
  });

  it("stops at expandedBytes", async () => {
    const { read } = project({ [path]: pack(numbers) }, { plugins: [archive({ bounds: { expandedBytes: 1024 } })] });
    expect(await refusalOf(read(path))).toContain("over 1 KiB (expandedBytes)");
  });
});

test("skips the frames that pzstd puts first", async () => {
  const { read } = project({ "a.zst": Buffer.concat([fields("444", 0x184d2a50, 4, 0), zstd("text\n")]) });
  expect(rowsOf(await read("a.zst"))).toEqual(["1:text"]);
});

test.runIf(has("xz")).each([
  ["--check=sha256", "a SHA-256 check"],
  ["--lzma2=preset=0,dict=128MiB", "a dictionary over 64 MiB"],
])("does not call an xz damaged for %s", async (option, cause) => {
  const { read } = project({ "a.xz": packWith("xz", "text\n", option) });
  expect(await refusalOf(read("a.xz"))).toContain(`${cause}, which only xz itself can unpack`);
});

test.runIf(has("xz"))("an xz stream that is left unfinished holds up no other", async () => {
  const packed = packWith("xz", numbers, "-0");
  const span = { size: packed.length, stream: () => [packed] };
  await xz(span).next();
  const others = await Promise.all([text(xz(span)), text(xz(span))]);
  expect(others.map((other) => other === numbers)).toEqual([true, true]);
});

test("reads a member too large to keep in a second pass", async () => {
  const tar = tarOf([hello, { name: "big", data: numbers }, { name: "after", data: "no\n" }]);
  const files = { "a.tar": tar, "a.tgz": gzipSync(tar) };
  const { read } = project(files, { plugins: [archive({ bounds: { outputBytes: 1024 } })] });
  for (const path of Object.keys(files)) {
    expect(rowsOf(await read(`${path}:big:1,60000-`))).toEqual(["1:1", "60000:60000"]);
  }
});

const long = `${"deep/".repeat(40)}né.txt`;

test.each([
  ["a pax name", long, [{ ...hello, pax: { path: long } }]],
  ["a GNU long name", long, [{ name: "././@LongLink", type: "L", data: `${long}\0` }, hello]],
  ["a Latin-1 name", "né", [{ ...hello, name: Buffer.from("né", "latin1") }]],
  ["git's global header", "a.txt", [{ name: "pax_global_header", type: "g", data: "13 comment=a\n" }, hello]],
  ["no signature", "a.txt", [{ ...hello, magic: "" }]],
  ["a folder that declares a size", "a.txt", [{ name: "d/", type: "5", size: 4096 }, hello]],
  ["a first name like another format's signature", "BZh9", [{ ...hello, name: "BZh9" }]],
])("reads a tar with %s", async (_, selector, entries) => {
  expect(rowsOf(await open(tarOf(entries))("a.tar", { selector }))).toEqual(["1:hello"]);
});

test("follows links among the members, and no further", async () => {
  const links = { "d/soft": "../a.txt", "d/here": ".", out: "../beside", root: "/a.txt", loop: "loop" };
  const tar = tarOf([
    hello,
    { name: "d/hard", type: "1", link: "./a.txt" },
    ...Object.entries(links).map(([name, link]) => ({ name, link, type: "2" })),
  ]);
  const { read } = project({ "in/a.tar": tar, beside: "private\n" });
  expect(rowsOf(await read("in/a.tar:d/here")).slice(1)).toEqual([
    "d/hard (same as a.txt)",
    "d/here -> .",
    "d/soft -> ../a.txt",
  ]);
  expect(rowsOf(await read("in/a.tar:d/soft"))).toEqual(["1:hello"]);
  expect(rowsOf(await read("in/a.tar:d/hard"))).toEqual(["1:hello"]);
  expect(await refusalOf(read("in/a.tar:out"))).toContain('links to "../beside", which is not in the archive');
  expect(await refusalOf(read("in/a.tar:root"))).toContain("not in the archive");
  expect(await refusalOf(read("in/a.tar:loop"))).toContain("in a circle");
});

test("lists sparse and special files, and refuses to read them", async () => {
  const pax = { "GNU.sparse.major": 1, "GNU.sparse.name": "disk" };
  const read = open(
    tarOf([
      { name: "GNUSparseFile.0/disk", data: "1\n0\n4\n", pax },
      { name: "old", type: "S", data: "data" },
      { name: "pipe", type: "6" },
    ]),
  );
  expect(rowsOf(await read("a.tar")).slice(1)).toEqual([
    "disk (a sparse file)",
    "old (a sparse or special file)",
    "pipe (a fifo)",
  ]);
  expect(await refusalOf(read("a.tar:disk"))).toContain("it is a sparse file");
});

test.each([
  ["between members", tarEntry(hello)],
  ["after a member of zeros", tarEntry({ name: "zeros", data: Buffer.alloc(1024) })],
  [
    "after an extended header",
    Buffer.concat([tarEntry(hello), tarEntry({ name: "b", pax: { a: 1 } }).subarray(0, 1024)]),
  ],
  ["inside a member", tarEntry({ name: "big", data: numbers }).subarray(0, 2000)],
])("refuses a tar that is cut %s", async (_, bytes) => {
  expect(await refusalOf(open(bytes)("a.tar"))).toContain("the tar data is cut short");
});

test("refuses a damaged header, and a member whose gzip checksum fails only later", async () => {
  const tar = tarOf(entriesOf({ a: "x", b: numbers }));
  const packed = gzipSync(tar);
  expect(await refusalOf(open(Buffer.from(tar).fill(1, 1024, 1025))("a.tar"))).toContain("header 2 does not parse");
  packed[packed.length - 8] ^= 1;
  expect(await refusalOf(open(packed)("a.tar:a"))).toContain("the gzip data is damaged");
});

test.runIf(has("tar"))(
  "reads what the tar program writes, and never gives a sparse file without its holes",
  async () => {
    const { cwd, path, read } = project({ [long]: "hello\n" });
    const fd = openSync(path("holes"), "w");
    writeSync(fd, "end\n", 1 << 20);
    closeSync(fd);
    execFileSync("tar", ["-cSzf", "a.tgz", "deep", "holes"], { cwd });
    expect(rowsOf(await read(`a.tgz:${long}`))).toEqual(["1:hello"]);
    // Whether it is stored as sparse depends on the file system.
    expect(await read("a.tgz:holes").catch(String)).toMatch(/sparse|binary data, 1 MiB/);
  },
);
