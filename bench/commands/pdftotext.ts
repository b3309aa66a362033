import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";
import type { TextProjection } from "../../core/api.ts";
import { PACKAGE_ROOT } from "../../test/support/scripted/scripted-pi.ts";
import { type Cell, table } from "../offline/table.ts";
import { compareOrder } from "../reading/word-order.ts";

export const summary = "How our PDF text and pdftotext's differ in words, numbers and order";

export const usage = `${summary}

Usage: npm run bench -- pdftotext [--pages N] [--list N] [--checkout DIR] PATH...

Reads each .pdf and .pdf.gz at or under the paths with both, and compares what each page holds, and in what order.
  --pages N       Only the first N pages of each file
  --list N        The N commonest differences of each kind, and the N pages least in order (default 10)
  --checkout DIR  Our side is that checkout's, such as an older one`;

const KINDS = { words: /\p{L}[\p{L}\p{M}]*/gu, numbers: /\p{Nd}+(?:[.,]\p{Nd}+)*/gu, characters: /[\p{L}\p{Nd}]/gu };

/** A page is counted as out of order under this share of its words. Two columns read across come to about 0.55. */
const IN_ORDER = 0.8;

interface PageOrder extends ReturnType<typeof compareOrder> {
  readonly place: string;
}

/** Of one kind of token: how many pdftotext gives, and those that only one reader does. */
interface Tally {
  total: number;
  readonly theirs: Map<string, string[]>;
  readonly ours: Map<string, string[]>;
}

export default async function compare(args: string[]): Promise<void> {
  const text = { type: "string" } as const;
  const options = { pages: text, list: text, checkout: text };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const files = positionals.flatMap(pdfsAt);
  if (files.length === 0) throw new Error(`No PDF to read.\n${usage}`);
  const module = pathToFileURL(resolve(values.checkout ?? PACKAGE_ROOT, "projectors/pdf/unpdf.ts"));
  const project: (input: object) => Promise<TextProjection> = (await import(module.href)).default;

  const tallies = Object.entries(KINDS).map(([kind, pattern]) => {
    const tally: Tally = { total: 0, theirs: new Map(), ours: new Map() };
    return { kind, pattern, tally };
  });
  const totals = { pages: 0, bytes: 0, cpuMs: 0 };
  const orders: PageOrder[] = [];
  for (const file of files) {
    const bytes = file.endsWith(".gz") ? gunzipSync(readFileSync(file)) : readFileSync(file);
    // Without -layout it joins the words that are hyphenated at the end of a line, but only then does it follow columns.
    const theirs = popplerPages(bytes, values.pages, "-layout");
    const inTheirOrder = popplerPages(bytes, values.pages);
    const before = process.cpuUsage();
    const projection = await project({
      size: bytes.length,
      bounds: { pages: theirs.length, batchBytes: Infinity },
      bytes: async () => new Uint8Array(bytes),
      stream: (start: number) => [bytes.subarray(start)],
    });
    totals.cpuMs += process.cpuUsage(before).user / 1000;
    totals.pages += theirs.length;
    totals.bytes += Buffer.byteLength(projection.text + JSON.stringify(projection.omissions));
    const ours = pagesOf(projection.text);
    for (const [index, page] of theirs.entries()) {
      const [place, own] = [`${basename(file)}:${index + 1}`, ours.get(index + 1) ?? ""];
      for (const { pattern, tally } of tallies) add(tally, tokensOf(page, pattern), tokensOf(own, pattern), place);
      orders.push({
        place,
        ...compareOrder(tokensOf(inTheirOrder[index] ?? "", KINDS.words), tokensOf(own, KINDS.words)),
      });
    }
  }

  const rows: Cell[][] = [["Kind", "In pdftotext's", "Only in pdftotext's", "Only in ours", "Agreed"]];
  for (const { kind, tally } of tallies) {
    const [theirs, ours] = [sizeOf(tally.theirs), sizeOf(tally.ours)];
    rows.push([kind, tally.total, theirs, ours, `${(100 - (100 * theirs) / tally.total).toFixed(2)}%`]);
    console.log(`${kind} only in pdftotext's: ${commonest(tally.theirs, Number(values.list ?? 10))}\n`);
    console.log(`${kind} only in ours: ${commonest(tally.ours, Number(values.list ?? 10))}\n`);
  }
  console.log(`${table(rows)}\n\n${describeOrder(orders, Number(values.list ?? 10))}`);
  const { pages, bytes, cpuMs } = totals;
  console.log(`\n${files.length} files, ${pages} pages. Ours: ${bytes} bytes in ${Math.round(cpuMs)} ms of CPU.`);
}

function pdfsAt(path: string): string[] {
  if (statSync(path).isFile()) return [path];
  return readdirSync(path, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && /\.pdf(\.gz)?$/.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
}

function popplerPages(input: Uint8Array, last = "0", ...flags: string[]): string[] {
  const args = ["-q", ...flags, "-enc", "UTF-8", "-l", last, "-", "-"];
  return execFileSync("pdftotext", args, { input, encoding: "utf8", maxBuffer: Infinity }).split("\f").slice(0, -1);
}

function pagesOf(text: string): Map<number, string> {
  const sections = text.split(/^(?=\[page \d+\])/m);
  return new Map(sections.map((section) => [Number(/\d+/.exec(section)), section.replace(/.*/, "")]));
}

function tokensOf(page: string, pattern: RegExp): string[] {
  return page.normalize("NFKC").match(pattern) ?? [];
}

function add(tally: Tally, theirs: readonly string[], ours: readonly string[], place: string): void {
  const balance = new Map<string, number>();
  for (const token of theirs) balance.set(token, (balance.get(token) ?? 0) + 1);
  for (const token of ours) balance.set(token, (balance.get(token) ?? 0) - 1);
  tally.total += theirs.length;
  for (const [token, excess] of balance) {
    const places = excess > 0 ? tally.theirs : tally.ours;
    if (excess !== 0 && !places.has(token)) places.set(token, []);
    for (let count = Math.abs(excess); count > 0; count--) places.get(token)!.push(place);
  }
}

function sizeOf(places: Tally["ours"]): number {
  return [...places.values()].reduce((sum, { length }) => sum + length, 0);
}

function commonest(places: Tally["ours"], count: number): string {
  const ranked = [...places].sort(([, one], [, other]) => other.length - one.length).slice(0, count);
  return ranked.map(([token, all]) => `${token} x${all.length} (${all[all.length >> 1]})`).join(", ");
}

function describeOrder(pages: readonly PageOrder[], count: number): string {
  const shareOf = ({ inOrder, shared }: PageOrder): number => inOrder / shared;
  const sum = (key: "inOrder" | "shared"): number => pages.reduce((total, page) => total + page[key], 0);
  const apart = pages.filter((page) => shareOf(page) < IN_ORDER).sort((one, other) => shareOf(one) - shareOf(other));
  const worst = apart.slice(0, count).map((page) => `${page.place} (${shareOf(page).toFixed(2)})`);
  return [
    `In the same order: ${((100 * sum("inOrder")) / sum("shared")).toFixed(2)}% of ${sum("shared")} words that a page has once.`,
    `Pages under ${100 * IN_ORDER}%: ${apart.length}. ${worst.join(", ")}`,
  ].join("\n");
}
