import { isUtf8 } from "node:buffer";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { median } from "../offline/statistics.ts";
import { table } from "../offline/table.ts";

export const summary = "Tokens of an outline against those of its file, by language";

const USAGE = `${summary}

Usage: npm run bench -- outlines [--files N] [FOLDER...]

Takes N files a language (60 by default), evenly spread, from those of over 300 lines in the folders.
With no folder, it looks in this package's node_modules.`;

const LONG_FILE = 300;
const MAX_FILE_BYTES = 1 << 20;
const CEILING = 0.2;

const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

export default async function outlines(args: string[]): Promise<void> {
  const options = { help: { type: "boolean" }, files: { type: "string", default: "60" } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (values.help) return console.log(USAGE);
  const wanted = Number(values.files);
  if (!Number.isInteger(wanted) || wanted < 1) throw new Error("--files takes a whole number from 1.");
  const { Standalone } = await import("../../core/testing/standalone.ts");
  const { outline } = await import("../../projectors/outline-and-syntax/outline.ts");
  const { languageOf } = await import("../../projectors/outline-and-syntax/languages.ts");
  const { tokensOf } = await import("../offline/tokens.ts");

  const folders = positionals.length ? positionals : [fileURLToPath(new URL("../../node_modules", import.meta.url))];
  const files = folders
    .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile() && languageOf(entry.name) && isLong(join(entry.parentPath, entry.name)));

  const rows = [];
  for (const [language, all] of Map.groupBy(files, ({ name }) => languageOf(name)!)) {
    const step = Math.max(1, all.length / wanted);
    const shares: number[] = [];
    for (let index = 0; Math.round(index) < all.length; index += step) {
      const { parentPath, name } = all[Math.round(index)]!;
      const engine = new Standalone(parentPath, [{ plugins: [outline()] }]);
      const { text } = await engine.read({ path: name, selector: "outline" });
      shares.push(tokensOf(text) / tokensOf(readFileSync(join(parentPath, name), "utf8")));
      if (shares.at(-1)! > CEILING) console.log(`${percent(shares.at(-1)!)} ${join(parentPath, name)}`);
    }
    const over = shares.filter((share) => share > CEILING).length;
    rows.push([language, shares.length, percent(median(shares)), percent(Math.max(...shares)), over]);
  }
  if (rows.length === 0) throw new Error(`Found no source file of over ${LONG_FILE} lines.`);
  console.log(table([["Language", "Files", "Median", "Worst", "Over a fifth"], ...rows.sort()]));
  console.log("\nThe whole result of the read, against the file's plain text with no line numbers (o200k).");
}

function isLong(path: string): boolean {
  const bytes = readFileSync(path);
  const isText = bytes.length <= MAX_FILE_BYTES && isUtf8(bytes) && !bytes.includes(0);
  return (
    isText &&
    bytes
      .toString()
      .trimEnd()
      .split("\n", LONG_FILE + 1).length > LONG_FILE
  );
}
