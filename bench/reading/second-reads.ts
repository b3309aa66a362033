import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pdfOf } from "../../test/support/writers/pdf-writer.ts";
import { zipOf } from "../../test/support/writers/zip-writer.ts";
import { median } from "../offline/statistics.ts";
import { writeDatabase } from "../projections/sqlite-inputs.ts";
import { ratioRow, withProbedPi } from "./probed.ts";

const PARTS = 30;

const textOf = (part: number): string =>
  Array.from({ length: 40 }, (_, line) => `Step ${part}.${line}: drain the pump, and check the seal.`).join("\n");

/** Each round reads another part of each file. The first round, which starts the parsers, is not counted. */
export function secondReads(): Promise<string[][]> {
  return withProbedPi(async ({ cwd, read }) => {
    const texts = Array.from({ length: PARTS }, (_, part) => textOf(part));
    for (const [part, text] of texts.entries()) writeFileSync(join(cwd, `${part}.txt`), text);
    writeFileSync(join(cwd, "a.zip"), zipOf(texts.map((data, part) => ({ name: `${part}.txt`, data }))));
    writeFileSync(join(cwd, "a.pdf"), pdfOf(texts));
    await writeDatabase(join(cwd, "a.db"), 1000);

    const rounds: number[][] = [];
    for (const part of texts.keys()) {
      const step = new RegExp(`Step ${part}\\.39`);
      const results = [
        await read({ path: `${part}.txt` }, step),
        await read({ path: "a.zip", selector: `${part}.txt` }, step),
        await read({ path: "a.db", selector: `events?offset=${part * 20}` }, /kind 6/),
        await read({ path: "a.pdf", selector: `page=${part + 1}` }, step),
      ];
      rounds.push(results.map(({ ms }) => ms));
    }
    const msOf = (kind: number): number => median(rounds.slice(1).map((round) => round[kind]!));
    return [
      ratioRow("Another zip member, against a small text", msOf(1), msOf(0), 5),
      ratioRow("Other SQLite rows, against a small text", msOf(2), msOf(0), 5),
      ratioRow("Another page of a PDF, against a small text", msOf(3), msOf(0), 10),
    ];
  });
}
