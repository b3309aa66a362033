import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { Contents } from "../../../projectors/archive/contents.ts";
import { archive } from "../../../projectors/archive/index.ts";
import projectArchive from "../../../projectors/archive/project.ts";
import { entriesOf, rowsOf, tarOf, zipOf } from "../../support/archives.ts";
import { project, refusalOf } from "../../support/project.ts";

/** The projection, made in this process. */
function view(name, bytes, part) {
  async function* stream(start, end) {
    yield bytes.subarray(start, end);
  }
  return projectArchive({ name, part, size: bytes.length, head: bytes, stream, bounds: archive().bounds }, {});
}

function arOf(files) {
  const members = files.map(([name, data]) => {
    const header = `${name.padEnd(48)}${String(data.length).padEnd(10)}\`\n`;
    return Buffer.concat([Buffer.from(header), Buffer.from(data), Buffer.from(data.length % 2 ? "\n" : "")]);
  });
  return Buffer.concat([Buffer.from("!<arch>\n"), ...members]);
}

const links = {
  now: "lib/v2",
  again: "now/",
  "lib/v2/peer": "../v1/a",
  physical: "now/../v1/a",
  lexical: "now/../top",
  back: "../kit/top",
  gap: "missing/../top",
  "through-file": "top/../top",
  root: "/",
  grow: "grow/x",
};
const contents = new Contents([
  ...["top", "lib/v1/a", "lib/v2/a", "lib/v2/b:1", "x/v1/a", "../kit/top"].map((name) => ({ name })),
  ...Object.entries(links).map(([name, target]) => ({ name, link: { target } })),
  { name: "x/y/hard", link: { target: "now/peer", hard: true } },
]);

test.each([
  ["now/a", "lib/v2/a"],
  ["again/b:1:5", "lib/v2/b:1"],
  ["again", "lib/v2"],
  ["now/peer", "lib/v1/a"],
  ["physical", "lib/v1/a"],
  ["x/y/hard", "x/v1/a"],
])("once unpacked, %s is %s", (selector, key) => expect(contents.find(selector).key).toBe(key));

test.each([
  ...["lexical", "back", "gap", "through-file", "root/top"].map((selector) => [selector, "not in the archive"]),
  ["grow", "in a circle"],
  ["now/none", "no such member"],
])("%s is refused", (selector, message) => expect(() => contents.find(selector)).toThrow(message));

test("a link's own extension tells the format of a target that has none", async () => {
  const tar = tarOf([
    { name: "blobs/1f", data: "{}" },
    { name: "a.ipynb", type: "2", link: "blobs/1f" },
  ]);
  expect((await view("a.tar", tar, "a.ipynb")).inner.name).toBe("a.ipynb");
});

test("a .deb is an archive of archives", async () => {
  const data = gzipSync(tarOf(entriesOf({ "./usr/share/doc/a/copyright": "Free\n" })));
  const deb = arOf([
    ["debian-binary", "2.0\n"],
    ["odd/", "1"],
    ["data.tar.gz", data],
  ]);
  expect(await view("a.deb", deb)).toMatchObject({ kind: "deb", text: expect.stringContaining("\nodd (1 byte)") });
  expect(rowsOf(await project({ "a.deb": deb }).read("a.deb:data.tar.gz:usr/share/doc/a/copyright"))).toEqual([
    "1:Free",
  ]);
  expect(await refusalOf(view("a.deb", deb.subarray(0, -9)))).toContain("cut short");
  expect(await refusalOf(view("a.deb", Buffer.from(deb).fill("x", 56, 58)))).toContain("header 1 does not parse");
});

test("a static library has GNU's or BSD's long names, and its index is no member", async () => {
  const ar = arOf([
    ["/", "index"],
    ["//", "first.o/\na_rather_long_name.o/\n"],
    ["/9", "gnu"],
    ["#1/8", "b s.o\0\0\0bsd"],
  ]);
  expect((await view("lib.a", ar)).text).toBe(
    "2 members, 6 bytes; dates, modes and owners not shown\na_rather_long_name.o (3 bytes)\nb s.o (3 bytes)\n",
  );
  expect((await Array.fromAsync((await view("lib.a", ar, "b s.o")).inner.bytes)).join("")).toBe("bsd");
});

test("a zip member's comment is listed", async () => {
  const zip = zipOf([{ name: "a" }]);
  const [record, end] = [zip.indexOf("PK\x01\x02"), zip.indexOf("PK\x05\x06")];
  zip.writeUInt16LE(3, record + 32);
  zip.writeUInt32LE(end - record + 3, end + 12);
  const commented = Buffer.concat([zip.subarray(0, end), Buffer.from("old"), zip.subarray(end)]);
  expect((await view("a.zip", commented)).text).toContain('a (0 bytes, comment "old")');
});
