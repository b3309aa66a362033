import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scanWithPoppler } from "../../../projectors/pdf/poppler.ts";
import { scanPages } from "../../../projectors/pdf/scan.ts";
import scan from "../../../projectors/pdf/unpdf-scan.ts";
import { has } from "../../support/programs.ts";
import { folder } from "../../support/project.ts";
import { buildPdf, pdfOf, streamOf, textAt } from "../../support/writers/pdf-writer.ts";

const inputOf = (bytes, more) => ({
  size: bytes.length,
  from: 1,
  bytes: async () => new Uint8Array(bytes),
  stream: () => [bytes],
  file: async () => join(folder({ "a.pdf": bytes }).cwd, "a.pdf"),
  ...more,
});
const run = async (program, args) => {
  const { status, stdout, stderr } = spawnSync(program, args);
  return { status, stdout, stderr: `${stderr}` };
};
const four = pdfOf(["one", "two", "three", "four"]);

describe.each(["unpdf", "pdftotext"])("a scan with %s", (engine) => {
  const it = test.skipIf(engine === "pdftotext" && !has("pdftotext"));
  const sectionsOf = (...args) =>
    Array.fromAsync((engine === "unpdf" ? scan : scanWithPoppler)(inputOf(...args), { run }));

  it("gives each selected page with its selector, from where the search stopped", async () => {
    expect(await sectionsOf(four, { part: "page=2-", from: 2 })).toEqual([
      { part: "page=3", index: 2, text: "three", line: 2 },
      { part: "page=4", index: 3, text: "four", line: 2 },
    ]);
  });

  it("counts a scanned page and a missing end as not searched", async () => {
    const picture = { content: "q 600 0 0 780 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q" };
    const sections = await sectionsOf(buildPdf([picture, { content: textAt(50, 50, "two") }]).subarray(0, -8));
    expect(sections.map(({ skipped, text }) => skipped ?? text)).toEqual(["no text", "two", "cut short"]);
  });
});

test("a scan parses no page before the one that it goes on from", async () => {
  const parsed = [];
  const read = async (page) => ({ text: `${parsed.push(page)}` });
  await Array.fromAsync(scanPages({ total: 900, read }, inputOf(four, { from: 899 })));
  expect(parsed).toEqual([899, 900]);
});

test("attachments are scanned after the pages", async () => {
  const catalog = "/Names<</EmbeddedFiles<</Names[(a)<</F(n.txt)/EF<</F 3 0 R>>>>]>>>>";
  const file = buildPdf([{ content: textAt(50, 50, "one") }], { catalog, objects: [streamOf("note")] });
  const [, { part, index, inner }] = await Array.fromAsync(scan(inputOf(file)));
  expect([part, index, `${Buffer.from(inner.bytes)}`]).toEqual(["attachment=n.txt", 2, "note"]);
});
