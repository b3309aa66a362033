import type { Package } from "./file/package.ts";
import { EXTENSIONS } from "./index.ts";
import type { Reader } from "./reader.ts";

const OWN_PART = /^(sheet|formulas|slide|chapter)=/;

/** The content tells the format, since names often lie. Other zips of this family, such as NuGet's, have no reader. */
export async function readerOf(file: Package): Promise<Reader | undefined> {
  if (asksForMember(file)) return undefined;
  if (file.has("META-INF/container.xml")) return (await import("./book.ts")).openBook(file);
  const main = (await file.linksOf("")).find(({ type }) => type === "officeDocument");
  const part = main && !main.target.endsWith(".bin") ? await file.part(main.target) : undefined;
  if (part?.links.some(({ type }) => type === "vbaProject")) file.omit("macros");
  if (part?.root.name === "document") return (await import("./word/document.ts")).openDocument(part);
  if (part?.root.name === "workbook") return (await import("./excel/workbook.ts")).openWorkbook(part);
  if (part?.root.name === "presentation") return (await import("./presentation.ts")).openPresentation(part);
  if (!EXTENSIONS.some((extension) => file.input.name.toLowerCase().endsWith(extension))) return undefined;
  throw new Error('it is a zip, but holds no document that can be read. The selector "./" lists its members.');
}

/** A path, or a name at the top of the zip, is left to `archive`. Any other slip is better explained by a reader. */
function asksForMember(file: Package): boolean {
  const { part = "" } = file.input;
  return !OWN_PART.test(part) && (/[/\\.]/.test(part) || file.hasAtTop(part.split(":")[0]!));
}
