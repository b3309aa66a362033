import { readdirSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { archive, url } from "../../plugins.config.ts";
import { entriesOf, packWith, rowsOf, tarOf, zipOf } from "../support/archives.ts";
import { notebookOf } from "../support/notebooks.ts";
import { has } from "../support/programs.ts";
import { folder, project, readCallsIn, refusalOf, startPi, tagIn } from "../support/project.ts";
import { reply, serve } from "../support/server.ts";
import { pdfOf } from "../support/writers/pdf-writer.ts";

const zipped = (files) => zipOf(entriesOf(files));
const tarred = (files) => tarOf(entriesOf(files));
const manual = pdfOf(Array.from({ length: 60 }, (_, index) => `Sheet number ${index + 1}.`));

function database() {
  const { path, bytes } = folder();
  const db = new DatabaseSync(path("db"));
  db.exec("CREATE TABLE items (label TEXT)");
  for (let row = 1; row <= 25; row++) db.prepare("INSERT INTO items VALUES (?)").run(`label-${row}-`);
  db.close();
  return bytes("db");
}

describe("a source inside another", () => {
  test("a PDF in a zip takes its own parts, and continues", async () => {
    const { read } = project({ "a.zip": zipped({ "docs/b.pdf": manual }) });
    const page = await read("a.zip:docs/b.pdf:page=3");
    expect(page).toMatch(/^\[a.zip:docs\/b.pdf: .*read-only\]/);
    expect(page.match(/Sheet number \d+/g)).toEqual(["Sheet number 3"]);
    const first = await read("a.zip", { selector: "docs/b.pdf" });
    const rest = await read(readCallsIn(first).at(-1));
    expect((first + rest).match(/(?<=Sheet number )\d+/g).map(Number)).toEqual(
      Array.from({ length: 60 }, (_, index) => index + 1),
    );
  });

  test.runIf(has("xz"))("a notebook in a tar.xz gives cells, or its source with no tag", async () => {
    const { read } = project({ "a.tar.xz": packWith("xz", tarred({ "n.ipynb": notebookOf(["one()", "two()"]) })) });
    const cell = await read("a.tar.xz:n.ipynb", { selector: "cell=2" });
    expect(cell).toContain("two()");
    expect(cell).not.toContain("one()");
    expect(await read("a.tar.xz:n.ipynb:source:2")).toContain('text, read-only]\n2: "cells": [');
  });

  test("a database in a zip gives rows, and continues", async () => {
    const { read } = project({ "a.zip": zipped({ "data/app": database() }) });
    expect((await read("a.zip:data/app:items:7")).match(/label-\d+/g)).toEqual(["label-7"]);
    const first = await read("a.zip:data/app:items");
    const rest = await read(readCallsIn(first).at(-1));
    expect((first + rest).match(/label-\d+/g)).toEqual(Array.from({ length: 25 }, (_, row) => `label-${row + 1}`));
  });

  test("a gzipped log is paged like text, with no tag", async () => {
    const { read } = project({ "app.log.gz": gzipSync("a\nb\nc\n") }, { bounds: { pageLines: 2 } });
    const first = await read("app.log.gz");
    expect(tagIn(first)).toBeUndefined();
    expect(rowsOf(first).slice(0, 2)).toEqual(["1:a", "2:b"]);
    expect(rowsOf(await read(readCallsIn(first)[0]))).toEqual(["3:c"]);
    expect(rowsOf(await read("app.log.gz", { offset: 3 }))).toEqual(["3:c"]);
  });

  test("a gzipped file hands the selector on", async () => {
    const { read } = project({ "b.pdf.gz": gzipSync(manual) });
    expect(await read("b.pdf.gz:page=60")).toContain("Sheet number 60");
  });

  test("an archive at a URL gives a member after #, and continues", async () => {
    const tarball = gzipSync(tarred({ "pkg/read me": "a\nb\nc\n", "pkg/docs.zip": zipped({ "b.pdf": manual }) }));
    const { origin, host } = await serve({ "/download": reply(tarball) });
    const { read } = project({}, { plugins: [url({ allow: [host] })], bounds: { pageLines: 2 } });
    expect(await read(`${origin}/download`, { ranges: "3" })).toContain("pkg/read me (6 bytes)");
    const first = await read(`${origin}/download#pkg/read%20me`);
    expect(first).toContain(`[${origin}/download#pkg/read me: text, read-only]\n1:a\n2:b\n`);
    expect(rowsOf(await read(readCallsIn(first)[0]))).toEqual(["3:c"]);
    const deep = project({}, { plugins: [url({ allow: [host] })] });
    expect(await deep.read(`${origin}/download#pkg/docs.zip:b.pdf:page=2`)).toContain("Sheet number 2");
  });

  test("a failure names the source that it is in", async () => {
    const { read } = project({ "a.zip": zipped({ "b.tar": tarred({ x: "" }).subarray(0, 512) }) });
    expect(await refusalOf(read("a.zip:b.tar"))).toBe("a.zip:b.tar: archive: the tar data is cut short.");
  });

  test("an image in a zip reaches the model through real Pi", async () => {
    const gif = Buffer.from(
      "GIF89a\x01\0\x01\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;",
      "latin1",
    );
    const pi = await startPi(folder({ "a.zip": zipped({ "dot.gif": gif }) }).cwd);
    const { content } = await pi.call("read", { path: "a.zip:dot.gif" });
    expect(content.map((block) => block.type)).toContain("image");
  });
});

describe("the limits of one read", () => {
  const wrapped = (depth) => (depth === 0 ? "core\n" : zipped({ in: wrapped(depth - 1) }));

  test("sources nest four deep", async () => {
    const { read } = project({ "4.zip": wrapped(4), "5.zip": wrapped(5) });
    expect(rowsOf(await read("4.zip:in:in:in:in"))).toEqual(["1:core"]);
    expect(await refusalOf(read("5.zip:in:in:in:in:in"))).toContain("nest over 4 deep");
  });

  test("all levels draw on one budget", async () => {
    const text = "x\n".repeat(3000);
    const files = { "flat.zip": zipped({ text }), "deep.zip": zipped({ "b.tar": tarred({ text }) }) };
    const { read } = project(files, { bounds: { unpackedBytes: 10_000 } });
    expect(await read("flat.zip:text:1")).toContain("1:x");
    expect(await read("deep.zip:b.tar")).toContain("text (5.9 KiB)");
    expect(await refusalOf(read("deep.zip:b.tar:text:1"))).toContain("(unpackedBytes)");
  });
});

describe("temporary files are gone", () => {
  /** A project whose reads keep their temporary files in a folder of the test's own. */
  function watched(files, config) {
    const [place, temporary] = [project(files, config), folder().cwd];
    for (const name of ["TMPDIR", "TEMP"]) vi.stubEnv(name, temporary);
    onTestFinished(() => vi.unstubAllEnvs());
    const left = () => readdirSync(temporary, { recursive: true }).filter((name) => name.startsWith("pi-splice-"));
    return { ...place, left };
  }
  const endless = { "a.gz": Buffer.concat(Array(1000).fill(gzipSync(Buffer.alloc(1 << 20)))) };

  test("after an answer, and after a refusal", async () => {
    const { read, left } = watched({ "a.zip": zipped({ "b.zip": zipped({ db: database() }) }) });
    expect(await read("a.zip:b.zip:db")).toContain("items");
    expect(await refusalOf(read("a.zip:b.zip:other"))).toContain("no such member");
    expect(left()).toEqual([]);
  });

  test("after an abort in the middle of unpacking", async () => {
    const { engine, left } = watched(endless);
    const stop = new AbortController();
    const refusal = refusalOf(engine.read({ path: "a.gz" }, stop.signal));
    // The read's folder, and a file in it.
    await vi.waitUntil(() => left().length > 1, { timeout: 30_000, interval: 5 });
    stop.abort();
    expect(await refusal).toContain("aborted");
    expect(left()).toEqual([]);
  });

  test("after the deadline", async () => {
    const { read, left } = watched(endless, { plugins: [archive({ bounds: { timeoutMs: 100 } })] });
    expect(await refusalOf(read("a.gz"))).toContain("(timeoutMs)");
    expect(left()).toEqual([]);
  });
});
