// What LibreOffice shows of a file. It takes seconds to start, so it converts many at once.
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";

const BATCH = 20;
const FILTERS = {
  txt: "txt:Text (encoded):UTF8",
  // Tabs, UTF-8, each value as it is shown, and a file for each sheet.
  csv: "csv:Text - txt - csv (StarCalc):9,34,76,1,,1033,false,true,true,false,false,-1",
  pdf: "pdf:writer_pdf_Export",
  slides: 'pdf:impress_pdf_Export:{"ExportHiddenSlides":{"type":"boolean","value":"true"}}',
};

export class LibreOffice {
  readonly version = execFileSync("soffice", ["--version"], { encoding: "utf8" }).split(" ").slice(0, 2).join(" ");
  private readonly folder: string;

  /** What `folder` holds from an earlier run is used again. */
  constructor(folder: string) {
    this.folder = folder;
    mkdirSync(folder, { recursive: true });
  }

  convert(files: readonly string[], filter: keyof typeof FILTERS): void {
    const links = files.flatMap((file) => {
      const link = join(this.folder, `${idOf(file)}.${filter}${extname(file)}`);
      if (existsSync(link)) return [];
      symlinkSync(file, link);
      return [link];
    });
    const profile = `-env:UserInstallation=${pathToFileURL(join(this.folder, "profile"))}`;
    for (let at = 0; at < links.length; at += BATCH) {
      const args = [profile, "--headless", "--convert-to", FILTERS[filter], "--outdir", this.folder];
      spawnSync("soffice", [...args, ...links.slice(at, at + BATCH)], { timeout: 300_000, stdio: "ignore" });
    }
  }

  /** Undefined if it could not open the file. */
  text(file: string, filter: "txt" | "pdf" | "slides"): string | undefined {
    const output = join(this.folder, `${idOf(file)}.${filter}.${filter === "txt" ? "txt" : "pdf"}`);
    if (!existsSync(output)) return undefined;
    if (filter === "txt") return readFileSync(output, "utf8");
    return execFileSync("pdftotext", ["-q", "-raw", output, "-"], { encoding: "utf8", maxBuffer: Infinity });
  }

  /** By the sheet's name, its rows of cells. */
  sheets(file: string): Map<string, string[][]> {
    const start = `${idOf(file)}.csv-`;
    const outputs = readdirSync(this.folder).filter((name) => name.startsWith(start));
    return new Map(
      outputs.map((name) => [name.slice(start.length, -4), rowsOf(readFileSync(join(this.folder, name), "utf8"))]),
    );
  }
}

function idOf(file: string): string {
  return createHash("sha256").update(file).digest("hex").slice(0, 16);
}

function rowsOf(csv: string): string[][] {
  const rows: string[][] = [[]];
  for (const [, quoted, plain, end] of csv.matchAll(/(?:"((?:[^"]|"")*)"|([^\t\n]*))([\t\n])/g)) {
    rows.at(-1)!.push(quoted?.replaceAll('""', '"') ?? plain!);
    if (end === "\n") rows.push([]);
  }
  return rows;
}
