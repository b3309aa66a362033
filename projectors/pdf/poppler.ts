import { type Context, type Input, isRefusal, type Scan, type Section, type TextProjection } from "../../core/api.ts";
import { DamagedError, LockedError, rethrow, withTruncationCheck } from "./errors.ts";
import type { PdfBounds } from "./options.ts";
import { type Pages, type PageText, showPages } from "./pages.ts";
import { scanPages } from "./scan.ts";
import { tidy } from "./tidy.ts";

/** The pages that a search takes from one run of the program. */
const SCAN_BATCH = 200;
const UNMARKED = { what: "by pdftotext, unnamed: superscript marks (10³ reads 103), images, comments and attachments" };

/** The `pdftotext` engine, with poppler's own layout. */
export function projectWithPoppler(input: Input<PdfBounds>, context: Context): Promise<TextProjection> {
  return withTruncationCheck(input, async () => {
    const shown = await showPages(await pagesOf(input, context, 1), input);
    return { ...shown, omissions: [...(shown.omissions ?? []), UNMARKED] };
  });
}

export async function* scanWithPoppler(input: Input & Scan, context: Context): AsyncIterable<Section> {
  yield* scanPages(await pagesOf(input, context, SCAN_BATCH).catch((error) => rethrow(input, error)), input);
}

async function pagesOf(input: Input, context: Context, batch: number): Promise<Pages> {
  const file = await input.file();
  // The last match, since the title comes before it and may say anything.
  const total = Number([...(await run(context, "pdfinfo", file)).matchAll(/^Pages: +(\d+)/gm)].at(-1)?.[1] ?? 0);
  let first = 0;
  let texts: string[] = [];
  async function read(page: number): Promise<PageText> {
    if (texts[page - first] === undefined) {
      const last = Math.min(total, page + batch - 1);
      const text = await run(context, "pdftotext", "-layout", "-f", `${page}`, "-l", `${last}`, file, "-");
      // A form feed ends each page, but a glyph that its font does not identify may be one too.
      [first, texts] = [page, page === last ? [text.replace(/\f$/, "")] : text.split("\f").slice(0, -1)];
      if (texts.length !== last - page + 1) {
        [batch, texts] = [Math.ceil(batch / 8), []];
        return read(page);
      }
    }
    return { text: tidy(texts[page - first]!) };
  }
  return { total, read };
}

async function run(context: Context, program: string, ...args: string[]): Promise<string> {
  const { status, stdout, stderr } = await context.run(program, ["-enc", "UTF-8", ...args]).catch((error) => {
    throw isRefusal(error, "not-installed") ? new Error(`${error.message} The pdftotext engine needs poppler.`) : error;
  });
  if (stderr.includes("Incorrect password")) throw new LockedError();
  if (status !== 0) throw new DamagedError(stderr.trim().split("\n").at(-1) || `${program} failed`);
  // It would go on without the text in those fonts, and exit with 0.
  if (stderr.includes("Missing language pack")) throw new Error("its CJK fonts need poppler-data installed.");
  return new TextDecoder().decode(stdout);
}
