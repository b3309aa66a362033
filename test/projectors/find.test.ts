import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { entriesOf, rowsOf, tarOf, zipOf } from "../support/archives.ts";
import { by, changed, mockGithub } from "../support/github.ts";
import { notebookOf } from "../support/notebooks.ts";
import { has } from "../support/programs.ts";
import { project, startPi } from "../support/project.ts";
import { pdfOf } from "../support/writers/pdf-writer.ts";
import { database, upTo } from "./sqlite/support.ts";

const find = "needle";
const partsIn = (text) =>
  [...text.matchAll(/^\[selector (.+)\]$/gm)].map(([, part]) => (part[0] === '"' ? JSON.parse(part) : part));

/** The parts with hits, each of which must show the phrase when it is read. */
async function search({ read }, path, args) {
  const text = await read(path, { find, ...args });
  for (const selector of partsIn(text)) expect(await read(path, { selector })).toContain(find);
  return { text, parts: partsIn(text) };
}

it("searches an archive's members and what is nested in them, and counts the rest", async () => {
  const members = entriesOf({
    "src/a.txt": "hay\na needle\n",
    "src/large.txt": `${"hay\n".repeat(100_000)}needle\n`,
    "page.html": "<p>needle</p>",
    "logo.png": Buffer.from([0x89, 0, 0]),
    "inner.zip": zipOf(entriesOf({ "b.txt": "needle" })),
    "../out.txt": "needle",
    "needle.txt": "",
  });
  const { read } = project({ "a.tgz": gzipSync(tarOf(members)) });
  expect(rowsOf(await read("a.tgz", { find }))).toEqual([
    "[selector src/a.txt]",
    "1:hay",
    "2:a needle",
    "[selector src/large.txt]",
    "100000:hay",
    "100001:needle",
    "[selector page.html:source]",
    "1:<p>needle</p>",
    "[selector inner.zip:b.txt]",
    "1:needle",
    "[no selector]",
    "needle.txt",
    "[Not searched, binary: logo.png]",
    "[Not searched, a path out of the archive: ../out.txt]",
    "[5 hits]",
  ]);
});

it("searches one folder, one member or one compressed file, and starts where it is told", async () => {
  const place = project({
    "a.zip": zipOf(entriesOf({ "a/1": "needle", "b/2": "needle", "b/3": "needle" })),
    "log.gz": gzipSync("hay\n\nneedle\n"),
  });
  expect((await search(place, "a.zip", { selector: "b:hit=1@2" })).parts).toEqual(["b/3"]);
  expect(await place.read("a.zip:a/1", { find })).toBe("[a.zip:a/1: text, read-only]\n1:needle\n[1 hit]");
  expect(rowsOf(await place.read("log.gz", { find }))).toEqual(["3:needle", "[1 hit]"]);
});

it("keeps the hits of a tar that is cut short", async () => {
  const tar = tarOf(entriesOf({ a: "needle", b: "x".repeat(5000) }));
  expect(await project({ "a.tar": tar.subarray(0, 3000) }).read("a.tar", { find })).toMatch(
    /1:needle\n.*\[Stopped at b: .*cut short/s,
  );
});

it("searches every table, and a hit opens its row", async () => {
  const place = database(`
    CREATE TABLE big (id INTEGER PRIMARY KEY, body, picture); INSERT INTO big SELECT n * 2, 'hay', NULL FROM ${upTo(50_001)};
    UPDATE big SET body = printf('%.300c needle', 'x'), picture = x'00' WHERE id = 100002;
    CREATE TABLE "a b" (key TEXT, n, body, PRIMARY KEY (key, n)) WITHOUT ROWID; INSERT INTO "a b" VALUES ('it''s&', 2, 'needle');
    CREATE TABLE other (needle);`);
  const { text, parts } = await search(place, "a.db");
  expect(parts).toEqual(["sqlite_schema:3", "a b?key='it''s&'&n=2&limit=1", "big:100002"]);
  expect(text).toContain("[Not searched, blobs: big.picture]\n[3 hits]");
  expect((await search(place, "a.db", { selector: "hit=1@50003" })).text).toMatch(/big:100002.*\[1 hit\]/s);
});

it("searches a notebook's cells, and the middle of an output that a read shortens", async () => {
  const text = `${"hay\n".repeat(50)}needle\n${"hay\n".repeat(50)}`;
  const cells = ["hay", { source: "needle()", outputs: [{ output_type: "stream", name: "stdout", text }] }];
  expect((await search(project({ "a.ipynb": notebookOf(cells) }), "a.ipynb")).parts).toEqual(["cell=2", "output=2.1"]);
});

it("numbers no line of a notebook's output, since edit would take it for a line of the JSON", async () => {
  const outputs = [
    { output_type: "display_data", data: { "text/plain": "hay\nneedle", "text/html": "<p>needle 2</p>" } },
  ];
  const { read } = project({ "a.ipynb": notebookOf([{ source: "run()", outputs }]) });
  for (const args of [{ find }, { selector: "output=1.1:text/plain" }, { selector: "output=1.1:text/plain", find }]) {
    const text = await read("a.ipynb", args);
    expect(text).toMatch(/^needle$/m);
    expect(text).not.toMatch(/^\d+:/m);
  }
});

it("searches a page's text, and its source if the phrase is only there", async () => {
  const { read } = project({
    "a.html": '<!doctype html><html><body><p class="lead">a <b>needle</b></p></body></html>',
  });
  expect(await read("a.html", { find })).toMatch(/^\[a.html: read-only\].*\[1 hit\]$/s);
  expect(await read("a.html", { find: "class=" })).toMatch(/^\[a.html#\w+\]\n1:<!doctype/);
});

it.runIf(has("gh"))("searches a pull request's discussion and each file's patch", async () => {
  await mockGithub({
    comments: [by("bot", "a needle")],
    files: [changed("a.ts"), changed("src/b.ts", { patch: "@@ -1 +1 @@\n-hay\n+needle" })],
  });
  const { text, parts } = await search(project({}, { disable: ["url"] }), "https://github.com/acme/shop/pull/7");
  expect(parts).toEqual(["diff:src/b.ts"]);
  expect(text).toMatch(/a needle.*\[2 hits\]$/s);
});

it("finds a PDF's page, and notes an unknown key, through Pi", async () => {
  const pages = Array.from({ length: 60 }, (_, index) => (index === 54 ? "the lost\nneedle" : "hay"));
  const pi = await startPi(project({ "a.pdf": pdfOf(pages) }).cwd);
  const { text } = await pi.call("read", { path: "a.pdf", find: "lost needle", regex: true });
  expect(text).toMatch(/page=5\d.*the lost\s(\d+:)?needle.*\[1 hit\]\n\[Ignored the key "regex"/s);
});
