import { count, type Input, type Omission, type Range, type TextProjection } from "../../core/api.ts";
import type { PdfBounds } from "./options.ts";

/** An open document, whichever parser reads it. */
export interface Pages {
  readonly total: number;
  /** Parses one page, counting from 1. */
  text(page: number): Promise<string>;
}

/** Shows as many of the selected pages as make one read. The rest are not parsed, and become the next part. */
export async function showPages(pages: Pages, { part, bounds }: Input<PdfBounds>): Promise<TextProjection> {
  if (pages.total === 0) throw new Error("it has no pages.");
  const wanted = selectPages(part, pages.total);
  const sections: string[] = [];
  const textless: number[] = [];
  const omissions: Omission[] = [];
  let parsed = 0;
  let bytes = 0;
  do {
    const page = wanted[parsed++]!;
    try {
      const text = await pages.text(page);
      if (text) sections.push(`[page ${page}]\n${text}`);
      else textless.push(page);
      bytes += Buffer.byteLength(text);
    } catch (error) {
      // A page that fails must not hide the others, but if all fail there is nothing to show.
      if (omissions.length + 1 === wanted.length) throw error;
      omissions.push({ what: `page ${page}: ${(error as Error).message}` });
    }
  } while (parsed < wanted.length && parsed < bounds.pages && bytes < bounds.batchBytes);

  if (textless.length > 0) {
    const note = `no text on ${namePages(textless)}: scanned or blank. Scans need OCR`;
    if (sections.length > 0) omissions.unshift({ what: note });
    else sections.push(`[${note}]`);
  }
  const rest = wanted.slice(parsed);
  return {
    kind: `pdf, ${namePages(wanted.slice(0, parsed))} of ${pages.total}`,
    text: sections.join("\n"),
    omissions,
    next: rest.length > 0 ? { what: count(rest.length, "more page"), part: `page=${formatPages(rest)}` } : undefined,
  };
}

function selectPages(part: string | undefined, total: number): number[] {
  const ranges = (part?.split("=")[1] ?? "1-").split(",").map((item): Range => {
    const [start, end = start] = item.trim().split("-");
    const [first, last] = [Number(start), end ? Number(end) : total];
    if (first < 1 || first > total) throw new Error(`no page ${start}: it has ${count(total, "page")}, from 1.`);
    if (last < first) throw new Error(`${item} runs backwards. Send page=${end}-${start}.`);
    return [first, last];
  });
  const all = Array.from({ length: total }, (_, index) => index + 1);
  return all.filter((page) => ranges.some(([first, last]) => first <= page && page <= last));
}

function namePages(pages: readonly number[]): string {
  return `page${pages.length > 1 ? "s" : ""} ${formatPages(pages)}`;
}

/** `1-3,7`, from ascending numbers. */
function formatPages(pages: readonly number[]): string {
  const starts = pages.filter((page, index) => pages[index - 1] !== page - 1);
  const ends = pages.filter((page, index) => pages[index + 1] !== page + 1);
  return starts.map((start, index) => (start === ends[index] ? start : `${start}-${ends[index]}`)).join(",");
}
