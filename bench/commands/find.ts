import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { pdfOf } from "../../test/support/writers/pdf-writer.ts";
import { zipOf } from "../../test/support/writers/zip-writer.ts";
import { mebibytes, table } from "../offline/table.ts";
import { tokensOf } from "../offline/tokens.ts";
import { type Probed, ratioRow, targetRow, withProbedPi } from "../reading/probed.ts";

export const summary = "Searches, last lines and many reads at once, against their targets";

export const usage = `${summary}

Usage: npm run bench -- find [pdf] [log] [growth] [crowd]

pdf needs Debian's r-doc-pdf and poppler-utils, log 1 GB of temporary space, and crowd Linux.`;

const MANUAL = "/usr/share/R/doc/manual/refman.pdf";
const LINE = "2026-01-02T03:04:05Z INFO request served path=/api/items status=200 bytes=5120 ms=12 region=north-1\n";

const ratio = (name: string, ours: { ms: number }, base: { ms: number }, ceiling: number): string[] =>
  ratioRow(name, ours.ms, base.ms, ceiling);

const PARTS: Record<string, (probed: Probed) => Promise<string[][]>> = {
  async pdf({ read, cwd }) {
    if (!existsSync(MANUAL)) throw new Error(`${MANUAL} is missing. Install r-doc-pdf.`);
    const started = performance.now();
    execFileSync("pdftotext", [MANUAL, join(cwd, "refman.txt")]);
    const poppler = { ms: performance.now() - started };
    const first = await read({ path: MANUAL, find: "least squares" }, /\d hits[.\]]/);
    const second = await read({ path: MANUAL, find: "the" }, /\d hits[.\]]/);
    const tokens = Math.max(tokensOf(first.text), tokensOf(second.text));
    return [
      ratio("First search of refman.pdf, against pdftotext", first, poppler, 1.5),
      ratio("Second search, against pdftotext", second, poppler, 0.1),
      targetRow("The longer answer", `${tokens} tokens`, tokens, 1500, " tokens"),
    ];
  },

  async log({ read, cwd }) {
    const grow = (blocks: number): void => {
      for (let block = 0; block < blocks; block++) appendFileSync(join(cwd, "a.log"), LINE.repeat(100_000));
    };
    const search = () => read({ path: "a.log", find: "timed out" }, /No hits\]/);
    grow(10);
    const small = await search();
    grow(90);
    const counted = await read({ path: "a.log", ranges: "9999998-" }, /\n10000000:/);
    const tail = await read({ path: "a.log", ranges: "-3" }, /\n10000000:/);
    const large = await search();
    const growth = Math.max(tail.growthBytes, large.growthBytes);
    return [
      ratio("Last 3 lines of 1 GB, against reading them by number", tail, counted, 1),
      ratio("Search of 1 GB of text, against 100 MB", large, small, 11),
      targetRow("Pi's growth in either", mebibytes(growth), growth / 2 ** 20, 100, " MiB"),
    ];
  },

  async growth({ read, cwd }) {
    const results: { ms: number }[] = [];
    for (const size of [2_000, 20_000]) {
      const members = Array.from({ length: size }, (_, index) => ({ name: `${index}.log`, data: LINE.repeat(20) }));
      writeFileSync(join(cwd, `${size}.zip`), zipOf(members));
      const database = new DatabaseSync(join(cwd, `${size}.db`));
      database.exec(`CREATE TABLE log AS WITH RECURSIVE up(n) AS
        (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < ${size * 25}) SELECT n, '${LINE}' AS line FROM up`);
      database.close();
      for (const kind of ["zip", "db"])
        results.push(await read({ path: `${size}.${kind}`, find: "timed out" }, /No hits\]/));
    }
    return [
      ratio("Search of 20,000 zip members, against 2,000", results[2]!, results[0]!, 11),
      ratio("Search of 500,000 rows, against 50,000", results[3]!, results[1]!, 11),
    ];
  },

  async crowd({ pi, cwd }) {
    const paths = Array.from({ length: 30 }, (_, index) => `${index}.pdf`);
    for (const path of paths) writeFileSync(join(cwd, path), pdfOf([`This is ${path}`]));
    const procOf = (pid: unknown, file: string): string => {
      try {
        return readFileSync(`/proc/${pid}/${file}`, "utf8");
      } catch {
        return "";
      }
    };
    let [processes, bytes] = [0, 0];
    const timer = setInterval(() => {
      const children = procOf(pi.child.pid, `task/${pi.child.pid}/children`).match(/\d+/g) ?? [];
      const sizes = children.map((pid) => Number(/VmRSS:\s*(\d+)/.exec(procOf(pid, "status"))?.[1] ?? 0) * 1024);
      processes = Math.max(processes, children.length);
      bytes = Math.max(
        bytes,
        sizes.reduce((sum, size) => sum + size, 0),
      );
    }, 20);
    const started = performance.now();
    const results = await pi
      .calls(paths.map((path) => ({ tool: "read", args: { path } })))
      .finally(() => clearInterval(timer));
    if (!processes || results.some(({ text }) => !text.includes("This is")))
      throw new Error("The reads failed, or no process was seen.");
    const result = `${processes} processes, ${mebibytes(bytes)}, ${Math.round(performance.now() - started)} ms`;
    return [targetRow("30 PDF reads in one message", result, processes, 4, " processes")];
  },
};

export default async function find(args: string[]): Promise<void> {
  if (args.some((name) => !Object.hasOwn(PARTS, name))) throw new Error(usage);
  const rows = [["Measure", "Result", "At most", "Target"]];
  for (const name of args.length > 0 ? args : Object.keys(PARTS)) {
    await withProbedPi(async (probed) => {
      // Untimed, so that the TypeScript is compiled, as it is after the first search of an install.
      writeFileSync(join(probed.cwd, "warm.pdf"), pdfOf(["warm"]));
      await probed.read({ path: "warm.pdf", find: "warm" }, /1 hit/);
      rows.push(...(await PARTS[name]!(probed)));
    });
  }
  console.log(`${table(rows)}\n\n${cpus().length} x ${cpus()[0]?.model}, Node ${process.versions.node}`);
}
