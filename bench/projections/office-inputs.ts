import { writeFileSync } from "node:fs";
import { zipOf } from "../../test/support/writers/zip-writer.ts";
import type { Case } from "./case.ts";

const links = (targets: Record<string, string>): string =>
  `<Relationships>${Object.entries(targets)
    .map(([type, target]) => `<Relationship Id="${type}" Type="x/${type}" Target="${target}"/>`)
    .join("")}</Relationships>`;

const repeated = (count: number, write: (number: number) => string): string =>
  Array.from({ length: count }, (_, at) => write(at + 1)).join("");

function writeZip(file: string, members: Record<string, string>): void {
  const all = { "_rels/.rels": links({ officeDocument: "main.xml" }), ...members };
  writeFileSync(file, zipOf(Object.entries(all).map(([name, data]) => ({ name, data }))));
}

/** Each row has a text of its own, a date, a price and a count. */
function writeWorkbook(file: string, rows: number): void {
  const row = (r: number): string =>
    `<row r="${r}"><c r="A${r}" t="s"><v>${r - 1}</v></c><c r="B${r}" s="1"><v>${40_000 + (r % 999)}</v></c>` +
    `<c r="C${r}" s="2"><v>${r / 7}</v></c><c r="D${r}"><v>${r * 3}</v></c></row>`;
  writeZip(file, {
    "main.xml": '<workbook><sheets><sheet name="Orders" r:id="worksheet"/></sheets></workbook>',
    "_rels/main.xml.rels": links({ worksheet: "sheet.xml", sharedStrings: "strings.xml", styles: "styles.xml" }),
    "styles.xml": '<styleSheet><cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="4"/></cellXfs></styleSheet>',
    "strings.xml": `<sst>${repeated(rows, (r) => `<si><t>order ${r} for the works</t></si>`)}</sst>`,
    "sheet.xml": `<worksheet><sheetData>${repeated(rows, row)}</sheetData></worksheet>`,
  });
}

function writeDocument(file: string, paragraphs: number): void {
  const run =
    '<w:r><w:rPr><w:sz w:val="22"/></w:rPr><w:t>The valve opens when the tank is low, and then shuts. </w:t></w:r>';
  const body = repeated(paragraphs, () => `<w:p>${run.repeat(6)}</w:p>`);
  writeZip(file, { "main.xml": `<w:document><w:body>${body}</w:body></w:document>` });
}

export default [
  { name: "Word, 10,000 paragraphs", path: "long.docx", write: (file) => writeDocument(file, 10_000) },
  ...[100_000, 1_000_000].flatMap((rows): Case[] => {
    const name = `Excel of ${rows.toLocaleString("en")} rows`;
    const input = { path: `${rows}.xlsx`, write: (file: string) => writeWorkbook(file, rows) };
    return [
      { ...input, name: `${name}, near the end`, selector: `sheet=Orders?row=${rows - 100}` },
      { ...input, name: `${name}, a search`, find: `order ${rows} ` },
    ];
  }),
] satisfies Case[];
