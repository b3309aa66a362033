import { isUtf8 } from "node:buffer";
import { type Dirent, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import type { Trial } from "../../test/support/declaration-trials.ts";
import { median } from "../offline/statistics.ts";
import { table } from "../offline/table.ts";

export const summary = "Tokens of an outline against those of its file, and the safety of names as places";

const USAGE = `${summary}

Usage: npm run bench -- outlines [--files N] [--places N] [FOLDER...]

Takes N files a language (60 by default), evenly spread, from those of over 300 lines in the folders.
With no folder, it looks in this package's node_modules.
--places sends N declarations of each file through edit: it deletes, replaces and moves each, indented, at the margin
and across depths. It fails if one of those changes another declaration's text or parent. It takes short files too.`;

const LONG_FILE = 300;
const MAX_FILE_BYTES = 1 << 20;
const CEILING = 0.2;

type Sample = readonly [language: string, files: readonly Dirent[]];

const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

export default async function outlines(args: string[]): Promise<void> {
  const options = {
    help: { type: "boolean" },
    files: { type: "string", default: "60" },
    places: { type: "string", default: "0" },
  } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (values.help) return console.log(USAGE);
  const wanted = Number(values.files);
  if (!Number.isInteger(wanted) || wanted < 1) throw new Error("--files takes a whole number from 1.");
  const places = Number(values.places);
  if (!Number.isInteger(places) || places < 0) throw new Error("--places takes a whole number.");
  const { Standalone } = await import("../../core/testing/standalone.ts");
  const { outline } = await import("../../projectors/code/outline/index.ts");
  const { languageOf } = await import("../../projectors/code/parse/languages.ts");
  const { tokensOf } = await import("../offline/tokens.ts");

  const folders = positionals.length ? positionals : [fileURLToPath(new URL("../../node_modules", import.meta.url))];
  const files = folders
    .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter(
      (entry) =>
        entry.isFile() && languageOf(entry.name) && isLong(join(entry.parentPath, entry.name), places ? 0 : LONG_FILE),
    );

  const samples = [...Map.groupBy(files, ({ name }) => languageOf(name)!)].map(([language, all]): Sample => {
    const length = Math.min(wanted, all.length);
    return [language, Array.from({ length }, (_, index) => all[Math.round((index * all.length) / length)]!)];
  });
  if (places) return tryPlaces(samples, places);

  const rows = [];
  for (const [language, sample] of samples) {
    const shares: number[] = [];
    for (const { parentPath, name } of sample) {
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

async function tryPlaces(samples: readonly Sample[], count: number): Promise<void> {
  const { KINDS, tryDeclarations } = await import("../../test/support/declaration-trials.ts");
  const { Random } = await import("../../test/support/naive/random.ts");
  const random = new Random(1);
  const trials: (Trial & { readonly language: string })[] = [];
  for (const [language, sample] of samples) {
    for (const { parentPath, name } of sample) {
      const path = join(parentPath, name);
      for (const trial of await tryDeclarations(name, readFileSync(path, "utf8"), count, random)) {
        const { outcome, kind, what, why } = trial;
        trials.push({ ...trial, language });
        if (outcome !== "clean" && outcome !== "unusable") console.log(`${outcome}: ${kind}: ${path}: ${what}: ${why}`);
        if (outcome === "breach") process.exitCode = 1;
      }
    }
  }
  const outcomes = ["clean", "noted", "refused", "unusable", "breach"];
  const rowOf = (title: string, some: readonly Trial[]) => [
    title,
    ...outcomes.map((one) => some.filter(({ outcome }) => outcome === one).length),
  ];
  const rows = [
    ...samples
      .map(([name, { length }]) =>
        rowOf(
          `${name}, ${length} files`,
          trials.filter(({ language }) => language === name),
        ),
      )
      .sort(),
    ...KINDS.map((name) =>
      rowOf(
        name,
        trials.filter(({ kind }) => kind === name),
      ),
    ),
    rowOf("all", trials),
  ];
  console.log(table([["", "Clean", "Syntax noted", "Refused", "Unusable names", "Breaches"], ...rows]));
}

function isLong(path: string, lines: number): boolean {
  const bytes = readFileSync(path);
  const isText = bytes.length <= MAX_FILE_BYTES && isUtf8(bytes) && !bytes.includes(0);
  return (
    isText &&
    bytes
      .toString()
      .trimEnd()
      .split("\n", lines + 1).length > lines
  );
}
