import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { crc32, zstdCompressSync } from "node:zlib";
import { expect, test } from "vitest";
import { archive } from "../../../plugins.config.ts";
import { entriesOf, fields, rowsOf, zipOf } from "../../support/archives.ts";
import { has } from "../../support/programs.ts";
import { project, readCallsIn, refusalOf } from "../../support/project.ts";

const hello = { name: "a.txt", data: "hello\n" };
const open = (bytes, config) => project({ "a.zip": bytes }, config).read;
const latin1 = (text) => Buffer.from(text, "latin1");
const launcher = Buffer.from('#!/bin/sh\nexec java -jar "$0"\n');

test.each([
  ["a stored member", zipOf([{ ...hello, method: 0 }])],
  ["a zstd member", zipOf([{ ...hello, method: 93, packed: zstdCompressSync(hello.data) }])],
  [
    "data descriptors",
    zipOf([
      { name: "empty", method: 0, flags: 8 },
      { ...hello, flags: 8 },
    ]),
  ],
  ["zip64 records", zipOf([{ name: "first" }, hello], { zip64: true })],
  ["the longest comment", zipOf([hello], { comment: "c".repeat(0xffff), zip64: true })],
  ["a signature in its comment", zipOf([hello], { comment: `PK\x05\x06${"c".repeat(100)}` })],
  ["padding after its end", Buffer.concat([zipOf([hello]), Buffer.alloc(300)])],
  ["a launcher in front", Buffer.concat([launcher, zipOf([hello])])],
  ["a long launcher", Buffer.concat([launcher, Buffer.from("# a remark\n".repeat(1000)), zipOf([hello])])],
  ["a launcher and zip64", Buffer.concat([launcher, zipOf([hello], { zip64: true })])],
  ["a member aligned to a page", zipOf([{ ...hello, localExtra: Buffer.alloc(4096) }])],
])("reads a zip with %s", async (_, bytes) => {
  expect(await open(bytes)("a.zip:a.txt:raw")).toBe("hello\n");
});

test("finds the members past a count that overflowed", async () => {
  const many = Array.from({ length: 0x10000 }, (_, index) => ({ name: `f${index}`, method: 0 }));
  expect(rowsOf(await open(zipOf([...many, hello]))("a.zip:a.txt"))).toEqual(["1:hello"]);
});

test("shows the comment on one line", async () => {
  expect(await open(zipOf([hello], { comment: "release\n1.0" }))("a.zip")).toContain('\nComment: "release\\n1.0"\n');
});

test("reads Windows names: backslashes, a code page, and a Unicode twin unless that is stale", async () => {
  const twin = (name, of) =>
    Buffer.concat([fields("2214", 0x7075, 5 + Buffer.byteLength(name), 1, crc32(of)), Buffer.from(name)]);
  const read = open(
    zipOf([
      { name: "docs\\" },
      { name: latin1("docs\\caf\x82.txt"), data: "1\n" },
      { name: "??.txt", extra: twin("日本.txt", "??.txt"), data: "2\n" },
      { name: "renamed", extra: twin("old", "old") },
    ]),
  );
  expect(rowsOf(await read("a.zip")).slice(1)).toEqual([
    "Names that are not UTF-8 are read as cp437 (nameEncoding)",
    "docs/café.txt (2 bytes)",
    "renamed (0 bytes)",
    "日本.txt (2 bytes)",
  ]);
  expect(rowsOf(await read("a.zip:docs/café.txt"))).toEqual(["1:1"]);
  expect(rowsOf(await read("a.zip:日本.txt"))).toEqual(["1:2"]);
});

test("takes the encoding of names from the config", async () => {
  const zip = zipOf([{ name: latin1("\x95\x5c.txt") }]);
  const using = (nameEncoding) => open(zip, { plugins: [archive({ nameEncoding })] })("a.zip");
  // The second byte of this character is a backslash.
  expect(await using("shift_jis")).toContain("\n表.txt (0 bytes)");
  expect(await refusalOf(using("klingon"))).toContain("no known encoding");
});

test("sets macOS's metadata aside, and finds its split accents", async () => {
  const read = open(zipOf(entriesOf({ "cafe\u0301.txt": "x\n", "__MACOSX/._cafe\u0301.txt": "\0" })));
  const listing = await read("a.zip");
  expect(listing).toMatch(/\n1 member, .*\n.*\n\[Left out: 1 macOS metadata file/);
  expect(await read(readCallsIn(listing)[0])).toContain("__MACOSX/._cafe");
  expect(rowsOf(await read("a.zip:caf\u00e9.txt"))).toEqual(["1:x"]);
});

test.each([
  [{ flags: 1 }, "it is encrypted"],
  [{ method: 99, flags: 1 }, "it is encrypted"],
  [{ method: 9 }, "unsupported Deflate64"],
  [{ method: 6 }, "unsupported method 6"],
  [{ crc: 1 }, "fails its CRC check"],
  [{ size: 2 }, "not the size that it declares"],
  [{ size: 200 }, "not the size that it declares"],
  [{ packed: latin1("\xff\xff\xff") }, "deflate data is damaged"],
  [{ localName: "b.txt" }, "an alias"],
  [{ localName: "a.txt2" }, "an alias"],
])("refuses only the member with %j", async (fault, message) => {
  const read = open(
    zipOf([
      { ...hello, ...fault },
      { name: "good", data: "x\n" },
    ]),
  );
  expect(await refusalOf(read("a.zip:a.txt"))).toContain(message);
  expect(rowsOf(await read("a.zip:good"))).toEqual(["1:x"]);
});

test("tells a cut zip from a damaged one, and from one part of several", async () => {
  const zip = zipOf([hello]);
  const changed = (at) => Buffer.from(zip).fill(1, at, at + 1);
  expect(await refusalOf(open(zip.subarray(0, -5))("a.zip"))).toContain("cut short");
  expect(await refusalOf(open(changed(zip.indexOf("PK\x01\x02")))("a.zip"))).toContain("directory does not parse");
  expect(await refusalOf(open(changed(zip.length - 18))("a.zip"))).toContain("split zip");
});

test("does not take a zip inside a cut zip for the whole", async () => {
  const outer = zipOf([{ name: "inner.zip", data: zipOf([hello]), method: 0 }]);
  expect(await refusalOf(open(outer.subarray(0, -30))("a.zip"))).toContain("cut short");
});

test.runIf(has("zip"))("reads what the zip program writes", async () => {
  const { cwd, path, read } = project({ "d/a.txt": "hello\n".repeat(500) });
  symlinkSync("a.txt", path("d/link"));
  const zip = (name, ...flags) => execFileSync("zip", ["-qry", ...flags, name, "d"], { cwd });
  zip("plain.zip");
  zip("wide.zip", "-fz");
  zip("bzip2.zip", "-Z", "bzip2");
  zip("locked.zip", "-P", "secret");
  expect(await read("plain.zip")).toContain("d/link -> a.txt");
  for (const name of ["plain.zip", "wide.zip", "bzip2.zip"]) {
    expect(rowsOf(await read(`${name}:d/link:500-`))).toEqual(["500:hello"]);
  }
  expect(await read("locked.zip")).toContain("d/a.txt (2.9 KiB, encrypted)");
});
