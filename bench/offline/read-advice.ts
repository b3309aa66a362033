// What the description of `read` advises.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { pdfOf } from "../../test/support/writers/pdf-writer.ts";
import { zipOf } from "../../test/support/writers/zip-writer.ts";
import type { Guideline } from "./guidelines.ts";

const numbered = <Item>(count: number, item: (number: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => item(index + 1));

const prose = (name: string): string => numbered(20, (step) => `${name}, step ${step}: check the seal.`).join("\n");

const CODE = numbered(
  40,
  (n) => `function pump${n}() {\n${numbered(8, (valve) => `  open(${n}, ${valve});\n`).join("")}}\n`,
).join("");

const MANUAL = pdfOf(numbered(30, (n) => prose(`Page ${n}`)));

const NOTEBOOK = JSON.stringify({
  nbformat: 4,
  metadata: {},
  cells: numbered(20, (n) => ({ cell_type: "markdown", metadata: {}, source: prose(`Cell ${n}`) })),
});

function database(): Buffer {
  const folder = mkdtempSync(join(tmpdir(), "splice-bench-"));
  const file = join(folder, "a.db");
  const db = new DatabaseSync(file);
  db.exec(`CREATE TABLE pumps (name); INSERT INTO pumps VALUES ${numbered(100, (n) => `('pump ${n}')`).join()}`);
  db.close();
  const bytes = readFileSync(file);
  rmSync(folder, { recursive: true });
  return bytes;
}

/** Each list holds the arguments of reads, beside the path. A naive reader starts with none, and follows what it is shown. */
function advise(
  advice: string,
  path: string,
  content: string | Uint8Array,
  goal: RegExp,
  followed: object[],
  naive: object[] = [{}],
): Guideline {
  const reads = (list: object[]) => list.map((args) => ({ tool: "read", args: { path, ...args } }));
  return { advice, path, content: Buffer.from(content), goal, followed: reads(followed), naive: reads(naive) };
}

export default [
  advise(
    'ranges: "20-40,90-"',
    "a.js",
    CODE,
    /open\(30, 1\)/,
    [{ ranges: "21-30,291-300" }],
    [
      { offset: 21, limit: 10 },
      { offset: 291, limit: 10 },
    ],
  ),
  advise("outline", "a.js", CODE, /open\(30, 1\)/, [{ selector: "outline" }, { ranges: "291-300" }]),
  advise("symbol=Class.method", "a.js", CODE, /open\(30, 1\)/, [{ selector: "symbol=pump30" }]),
  advise('"-5" (last)', "a.js", CODE, /open\(40, 8\)/, [{ ranges: "-5" }]),
  advise("find", "a.pdf", MANUAL, /Page 25, step 1:/, [{ find: "Page 25, step 1:" }]),
  advise("raw", "a.js", CODE, /open\(30, 1\)/, [{ selector: "raw" }]),
  advise(
    "(source to edit)",
    "a.html",
    `<html><body><h1>Pumps</h1><p>${prose("Pump")}</p></body></html>`,
    /^\[a\.html#/,
    [{ selector: "source" }],
  ),
  advise("(page=3-5)", "a.pdf", MANUAL, /Page 25, step 1:/, [{ selector: "page=25" }]),
  advise("(cell=2-4)", "a.ipynb", NOTEBOOK, /Cell 15, step 1:/, [{ selector: "cell=15" }]),
  advise(
    "(selector: member)",
    "a.zip",
    zipOf(numbered(20, (n) => ({ name: `notes/${n}.txt`, data: prose(`Note ${n}`) }))),
    /Note 15, step 1:/,
    [{ selector: "notes/15.txt" }],
    [{}, { selector: "notes/15.txt" }],
  ),
  advise(
    "(TABLE, TABLE:ROWID)",
    "a.db",
    database(),
    /pump 15/,
    [{ selector: "pumps:15" }],
    [{}, { selector: "pumps" }],
  ),
];
