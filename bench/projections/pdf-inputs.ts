import { writeFileSync } from "node:fs";
import { pdfOf } from "../../test/support/writers/pdf-writer.ts";
import type { Case } from "./case.ts";

const LINES_PER_PAGE = 50;

function pageOf(page: number): string {
  const lineOf = (line: number): string =>
    `Step ${page}.${line}: drain the pump, check the seal for wear, and note the pressure in the log.`;
  return Array.from({ length: LINES_PER_PAGE }, (_, line) => lineOf(line + 1)).join("\n");
}

const cases: Case[] = [200, 2_000].flatMap((pages) => {
  const path = `manual-${pages}.pdf`;
  const write = (file: string): void =>
    writeFileSync(file, pdfOf(Array.from({ length: pages }, (_, page) => pageOf(page + 1))));
  return [
    { name: `PDF of ${pages} pages, first read`, path, write },
    { name: `PDF of ${pages} pages, one deep page`, path, selector: `page=${pages * 0.9}`, write },
    { name: `PDF of ${pages} pages, one as an image`, path, selector: `image=${pages * 0.9}`, write },
  ];
});

export default cases;
