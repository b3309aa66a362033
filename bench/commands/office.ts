import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { messageOf } from "../../core/messages/words.ts";
import { lacking, withoutMarkup } from "../browser/words.ts";
import { ourCells, theirCells, VERDICTS, verdictOn } from "../office/cells.ts";
import { LibreOffice } from "../office/libreoffice.ts";
import { isSavedByOffice, wholeText } from "../office/ours.ts";
import { type Cell, table } from "../offline/table.ts";
import { userPath } from "../user-path.ts";

export const summary = "Words, numbers and cells of Office files, against those that LibreOffice shows";

export const usage = `${summary}

Usage: npm run bench -- office [--list] [--keep FOLDER] FOLDER...

Takes each Word, Excel and PowerPoint file under the folders that says Office saved it. Needs soffice and pdftotext.
  --list         What differs in each file
  --keep FOLDER  Keeps LibreOffice's output there, for the next run`;

const OPTIONS = { list: { type: "boolean" }, keep: { type: "string" } } as const;
const TOKEN =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}])+|\p{Nd}+(?:[.,]\p{Nd}+)*/gu;

type List = (file: string, what: string, items: readonly string[]) => void;

export default async function office(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const files: string[] = [];
  for (const folder of positionals.map(userPath))
    for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort())
      if (/\.(do[ct]|xl[st]|p(pt|ot|ps))[xm]$/i.test(name) && (await isSavedByOffice(join(folder, name))))
        files.push(join(folder, name));
  if (files.length === 0) throw new Error(`Found no file that Office saved.\n${usage}`);
  const [documents, books, decks] = [/\.do..$/i, /\.xl..$/i, /\.p...$/i].map((name) =>
    files.filter((file) => name.test(file)),
  );
  const list: List = (file, what, items) => {
    if (values.list && items.length > 0)
      console.log(`${basename(file)}, ${what} (${items.length}): ${items.slice(0, 40).join(" ")}`);
  };

  const folder = values.keep ? userPath(values.keep) : mkdtempSync(join(tmpdir(), "pi-splice-office-"));
  try {
    const other = new LibreOffice(folder);
    other.convert(documents!, "txt");
    other.convert(documents!, "pdf");
    other.convert(decks!, "slides");
    other.convert(books!, "csv");
    const rows = [
      ["Format", "Files", "Refused", "Words", "Missing", "Numbers", "Missing", "Only in ours"],
      ["Word", ...(await compareWords(documents!, (file) => documentTokens(other, file), list))],
      ["PowerPoint", ...(await compareWords(decks!, (file) => tokensOf(other.text(file, "slides")), list))],
    ];
    const cells = await compareCells(books!, other, list);
    console.log(`${table(rows)}\n\n${table(cells)}\n\n${other.version}. Files that it cannot open are not counted.`);
  } finally {
    if (!values.keep) rmSync(folder, { recursive: true, force: true });
  }
}

function tokensOf(text: string | undefined): string[] | undefined {
  return text === undefined
    ? undefined
    : (text.normalize("NFKC").toLowerCase().replaceAll("\u00AD", "").match(TOKEN) ?? []);
}

/** The text export has the body alone. What only the printed pages have counts once, as a header repeats on each. */
function documentTokens(other: LibreOffice, file: string): string[] | undefined {
  const [body, printed] = [tokensOf(other.text(file, "txt")), tokensOf(other.text(file, "pdf"))];
  return body && [...body, ...lacking([...new Set(printed)], body)];
}

async function compareWords(
  files: string[],
  theirsOf: (file: string) => string[] | undefined,
  list: List,
): Promise<number[]> {
  const sums = { files: 0, refused: 0, words: 0, missingWords: 0, numbers: 0, missingNumbers: 0, added: 0 };
  const numbersIn = (tokens: string[]): number => tokens.filter((token) => /^\p{Nd}/u.test(token)).length;
  for (const file of files) {
    const theirs = theirsOf(file);
    if (!theirs) continue;
    sums.files++;
    const text = await wholeText(file).catch((error) => {
      sums.refused++;
      list(file, "refused", [messageOf(error)]);
      return "";
    });
    const ours = tokensOf(withoutMarkup(text).replace(/\*\*|~~|==|\{(\+\+|--)|(\+\+|--)\}/g, ""))!;
    const [missing, added] = [lacking(theirs, ours), lacking(ours, theirs)];
    list(file, "missing", missing);
    list(file, "only in ours", added);
    sums.words += theirs.length - numbersIn(theirs);
    sums.numbers += numbersIn(theirs);
    sums.missingWords += missing.length - numbersIn(missing);
    sums.missingNumbers += numbersIn(missing);
    sums.added += added.length;
  }
  return Object.values(sums);
}

async function compareCells(files: string[], other: LibreOffice, list: List): Promise<Cell[][]> {
  const counts = new Map<string, number>(["Files", "Sheets", "Sheets refused", ...VERDICTS].map((name) => [name, 0]));
  const count = (name: string): unknown => counts.set(name, counts.get(name)! + 1);
  for (const file of files) {
    const sheets = other.sheets(file);
    if (sheets.size > 0) count("Files");
    for (const [name, rows] of sheets) {
      count("Sheets");
      const text = await wholeText(file, `sheet=${name}`).catch((error) => {
        count("Sheets refused");
        list(file, `${name}, refused`, [messageOf(error)]);
      });
      if (text === undefined) continue;
      const [ours, theirs] = [ourCells(text), theirCells(rows)];
      const differences = [...new Set([...ours.keys(), ...theirs.keys()])].flatMap((address) => {
        const pair = [ours.get(address) ?? "", theirs.get(address) ?? ""] as const;
        const verdict = verdictOn(...pair);
        count(verdict);
        return verdict === "Other" ? address + JSON.stringify(pair) : [];
      });
      list(file, `${name}, ours and theirs`, differences);
    }
  }
  return [["Excel", "Count"], ...counts];
}
