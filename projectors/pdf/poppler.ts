import type { Context, Input, TextProjection } from "../../core/api.ts";
import { DamagedError, LockedError, withTruncationCheck } from "./errors.ts";
import type { PdfBounds } from "./options.ts";
import { type PageText, showPages } from "./pages.ts";
import { tidy } from "./tidy.ts";

/** The `pdftotext` engine, with poppler's own layout. */
export function projectWithPoppler(input: Input<PdfBounds>, context: Context): Promise<TextProjection> {
  async function run(program: string, ...args: string[]): Promise<string> {
    const { status, stdout, stderr } = await context.run(program, ["-enc", "UTF-8", ...args]).catch((error) => {
      throw /not installed/.test(error.message)
        ? new Error(`${error.message} The pdftotext engine needs poppler.`)
        : error;
    });
    if (stderr.includes("Incorrect password")) throw new LockedError();
    if (status !== 0) throw new DamagedError(stderr.trim().split("\n").at(-1) || `${program} failed`);
    // It would go on without the text in those fonts, and exit with 0.
    if (stderr.includes("Missing language pack")) throw new Error("its CJK fonts need poppler-data installed.");
    return new TextDecoder().decode(stdout);
  }

  return withTruncationCheck(input, async () => {
    const file = await input.file();
    // The last match, since the title comes before it and may say anything.
    const total = Number([...(await run("pdfinfo", file)).matchAll(/^Pages: +(\d+)/gm)].at(-1)?.[1] ?? 0);
    const read = async (page: number): Promise<PageText> => ({
      text: tidy(await run("pdftotext", "-layout", "-nopgbrk", "-f", `${page}`, "-l", `${page}`, file, "-")),
    });
    return showPages({ total, read }, input);
  });
}
