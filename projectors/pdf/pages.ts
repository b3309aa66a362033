import { count, type Input, type Omission, type Range, type TextProjection } from "../../core/api.ts";
import type { PdfBounds } from "./options.ts";
import { oneLine } from "./tidy.ts";

/** What a page may have that its text lacks, and the view that shows it. */
const GAPS = {
  damaged: { what: "text that cannot be read, as the file is damaged" },
  unknown: { what: "characters that their font does not identify (\uFFFD)" },
  guessed: { what: "certainty about characters guessed from their codes" },
  layers: { what: "hidden layers", view: "layers" },
  links: { what: "link targets", view: "links" },
} as const satisfies Record<string, { what: string; view?: string }>;

/** These are named together, as one image of the page shows both. */
const FIGURES = ["images", "drawings"] as const;

export type Gap = keyof typeof GAPS | (typeof FIGURES)[number];

export interface PageText {
  readonly text: string;
  readonly gaps?: ReadonlySet<Gap>;
  readonly omissions?: readonly Omission[];
}

/** An open document, whichever parser reads it. */
export interface Pages {
  readonly total: number;
  /** What a viewer calls each page, if not by its number. */
  readonly labels?: readonly string[] | null;
  /** Parses one page, counting from 1. */
  read(page: number): Promise<PageText>;
}

/** The word that a selector of pages starts with. */
export function viewOf(part?: string): string {
  return /^(links|layers|image)/.exec(part ?? "")?.[0] ?? "page";
}

/** Shows as many of the selected pages as make one read. The rest are not parsed, and become the next part. */
export async function showPages(pages: Pages, { part, bounds }: Input<PdfBounds>): Promise<TextProjection> {
  if (pages.total === 0) throw new Error("it has no pages.");
  const view = viewOf(part);
  const wanted = selectPages(part, pages.total);
  const read = new Map<number, PageText>();
  const failures: Omission[] = [];
  let parsed = 0;
  let bytes = 0;
  do {
    const page = wanted[parsed++]!;
    try {
      read.set(page, await pages.read(page));
      bytes += Buffer.byteLength(read.get(page)!.text);
    } catch (error) {
      // A page that fails must not hide the others, but if all fail there is nothing to show.
      if (failures.length + 1 === wanted.length) throw error;
      failures.push({ what: `page ${page}: ${(error as Error).message}` });
    }
  } while (parsed < wanted.length && parsed < bounds.pages && bytes < bounds.batchBytes);

  const sections = [...read].flatMap(([page, { text }]) => (text ? `${headingOf(page, text, pages)}\n${text}` : []));
  const omissions = [...failures, ...omissionsOf(read)];
  const textless = [...read.keys()].filter((page) => !read.get(page)!.text);
  if (view === "links" && sections.length === 0) sections.push("[no links that lead out of the document]");
  else if (view !== "links" && textless.length > 0) {
    const note = `no text on ${namePages(textless)}: scanned or blank`;
    omissions.unshift({ what: sections.length > 0 ? note : "any images", part: `image=${textless[0]}` });
    if (sections.length === 0) sections.push(`[${note}]`);
  }
  const rest = wanted.slice(parsed);
  return {
    kind: `pdf${view === "page" ? "" : ` ${view}`}, ${namePages(wanted.slice(0, parsed))} of ${pages.total}`,
    text: sections.join("\n"),
    omissions,
    next: rest.length > 0 ? { what: count(rest.length, "more page"), part: `${view}=${formatPages(rest)}` } : undefined,
  };
}

/** The label is given unless the page's own header or footer shows it. */
function headingOf(page: number, text: string, { labels }: Pages): string {
  const label = oneLine(labels?.[page - 1] ?? "");
  const lines = text.split("\n");
  const edges = [lines[0]!, lines.at(-1)!].flatMap((line) => [line.split("\t")[0], line.split("\t").at(-1)]);
  return label && label !== `${page}` && !edges.includes(label) ? `[page ${page}] labelled ${label}` : `[page ${page}]`;
}

function omissionsOf(read: ReadonlyMap<number, PageText>): Omission[] {
  const gaps = Object.entries(GAPS).flatMap(([gap, about]) => {
    const pages = [...read.keys()].filter((page) => read.get(page)!.gaps?.has(gap as Gap));
    if (pages.length === 0) return [];
    if ("view" in about) return { what: about.what, part: `${about.view}=${formatPages(pages)}` };
    return { what: `${about.what}, on ${namePages(pages)}` };
  });
  return [...gaps, ...figuresOf(read), ...[...read.values()].flatMap(({ omissions = [] }) => omissions)];
}

/** A page with no text offers its image separately. */
function figuresOf(read: ReadonlyMap<number, PageText>): Omission[] {
  const found = [...read].flatMap(([page, { text, gaps }]) =>
    FIGURES.filter((kind) => text && gaps?.has(kind)).map((kind) => ({ page, kind })),
  );
  const pages = [...new Set(found.map(({ page }) => page))];
  const kinds = [...new Set(found.map(({ kind }) => kind))].join(" and ");
  return pages.length > 0 ? [{ what: `${kinds} on ${namePages(pages)}`, part: `image=${pages[0]}` }] : [];
}

export function selectPages(part: string | undefined, total: number): number[] {
  const ranges = (part?.split("=")[1] ?? "1-").split(",").map((item): Range => {
    const [start, end = start] = item.trim().split("-");
    const [first, last] = [Number(start), end ? Number(end) : total];
    if (first < 1 || first > total) throw new Error(`no page ${start}: it has ${count(total, "page")}, from 1.`);
    if (last < first) throw new Error(`${item} runs backwards. Send ${viewOf(part)}=${end}-${start}.`);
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
