import { readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import type { Input, TextProjection } from "../../core/api.ts";
import { html } from "../../projectors/html/index.ts";
import { startChromium } from "../browser/chromium.ts";
import { lacking, withoutMarkup, wordsOf } from "../browser/words.ts";
import { type Cell, table } from "../offline/table.ts";
import { userPath } from "../user-path.ts";

export const summary = "Words and numbers of HTML pages, against those that Chromium shows";

export const usage = `${summary}

Usage: npm run bench -- browser [--pages N] [--words] [--checkout FOLDER] [--browser PROGRAM] FOLDER...

Takes N pages (20 by default), evenly spread, from each folder. Chromium runs no script and can look up no host.
--words lists what differs on each page. --checkout measures the projector of another checkout instead.`;

const OPTIONS = {
  pages: { type: "string", default: "20" },
  words: { type: "boolean" },
  checkout: { type: "string" },
  browser: { type: "string", default: "chromium" },
} as const;

type Page = Omit<Input, "stream" | "file" | "borrow">;
type Project = (input: Page) => Promise<TextProjection | undefined>;

export default async function browser(args: string[]): Promise<void> {
  const { values, positionals: folders } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const wanted = Number(values.pages);
  if (!Number.isInteger(wanted) || wanted < 1) throw new Error("--pages takes a whole number from 1.");
  if (folders.length === 0) throw new Error("Name a folder of HTML pages.");
  const samples = folders.map((folder) => ({ folder, pages: pagesIn(userPath(folder), wanted) }));
  const checkout = values.checkout ? userPath(values.checkout) : fileURLToPath(new URL("../..", import.meta.url));
  const project: Project = (await import(pathToFileURL(resolve(checkout, "projectors/html/project.ts")).href)).default;
  const { tokensOf } = await import("../offline/tokens.ts");

  const chromium = await startChromium(values.browser);
  const rows: [string, ...number[]][] = [];
  try {
    for (const { folder, pages } of samples) {
      const figures: number[][] = [];
      for (const page of pages) {
        const shown = wordsOf(await chromium.textOf(page));
        const started = performance.now();
        const main = await project(inputOf(page));
        const ms = performance.now() - started;
        const full = (await project(inputOf(page, "full")))?.text ?? "";
        const ours = wordsOf(withoutMarkup(full));
        const [missing, added] = [lacking(shown, ours), lacking(ours, shown)];
        if (values.words) console.log(`${page}\n  missing: ${missing.join(" ")}\n  added: ${added.join(" ")}`);
        const numbers = missing.filter((word) => /^\d+$/.test(word)).length;
        figures.push([
          1,
          shown.length,
          missing.length - numbers,
          numbers,
          added.length,
          tokensOf(main?.text ?? ""),
          tokensOf(full),
          ms,
        ]);
      }
      rows.push([folder, ...sums(figures)]);
    }
  } finally {
    await chromium.close();
  }
  const heading: Cell[] = [
    "Folder",
    "Pages",
    "Shown",
    "Words missing",
    "Numbers missing",
    "Added",
    "Tokens",
    "In full",
    "Time, ms",
  ];
  console.log(table([heading, ...rows, ["All", ...sums(rows.map(([, ...figures]) => figures))]]));
  console.log(
    `\n${chromium.version}. Differences are those of "full"; tokens (o200k) and time, those of a plain read.`,
  );
}

function sums(rows: number[][]): number[] {
  return rows[0]!.map((_, column) => rows.reduce((sum, row) => sum + row[column]!, 0));
}

function pagesIn(folder: string, wanted: number): string[] {
  const all = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && /\.x?html?$/i.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name))
    // A page that only sends the browser on would be compared with another.
    .filter((file) => !/http-equiv=["']?refresh/i.test(readFileSync(file, "latin1")))
    .sort();
  if (all.length === 0) throw new Error(`Found no HTML page in ${folder}.`);
  const count = Math.min(wanted, all.length);
  return Array.from({ length: count }, (_, index) => all[Math.floor(((index + 0.5) * all.length) / count)]!);
}

/** The projector runs in this process and with no limit on its output, so that a page comes in one piece. */
function inputOf(file: string, part?: string): Page {
  const bytes = readFileSync(file);
  return {
    name: basename(file),
    size: bytes.length,
    head: bytes.subarray(0, 8192),
    part,
    bounds: { ...html().bounds, outputBytes: Infinity },
    bytes: async (): Promise<Uint8Array> => bytes,
    text: async () => new TextDecoder("utf-8", { fatal: true }).decode(bytes),
  };
}
