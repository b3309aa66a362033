import { existsSync, readdirSync, realpathSync } from "node:fs";
import { join, parse, relative, sep } from "node:path";
import { unicodeEscape } from "../messages/words.ts";

/** Past this many spellings of one path, the rest are not tried. */
const MAX_SPELLINGS = 16;

const CJK = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}]`;
/** Models put these in, or leave them out, by habit of typesetting. */
const SPACE_BESIDE_CJK = new RegExp(`(?<=${CJK}) +| +(?=${CJK})`, "gu");

/** A name as it looks. macOS, for one, decomposes accents and puts a narrow space in a screenshot's name. */
function fold(name: string): string {
  return name
    .normalize("NFC")
    .replace(/\p{Zs}/gu, " ")
    .replace(SPACE_BESIDE_CJK, "")
    .replace(/[\u2018-\u201B\u02BC\u2032]/g, "'")
    .replace(/[\u201C-\u201F\u2033]/g, '"')
    .replace(/[\u2010-\u2015\u2212]/g, "-");
}

/**
 * The paths that look like a missing one, in any segment. If none exists, it is spelt with as many existing folders
 * as can be, so that a new file does not get a twin of its folder.
 */
export function lookAlikes(missing: string, cwd: string): string[] {
  const root = missing.startsWith(cwd + sep) ? cwd : parse(missing).root;
  const segments = relative(root, missing).split(sep);
  let found = [root];
  for (const [index, segment] of segments.entries()) {
    const next = found.flatMap((folder) => entriesLike(segment, folder)).slice(0, MAX_SPELLINGS);
    if (next.length === 0) {
      const paths = found.map((folder) => join(folder, ...segments.slice(index)));
      return paths.includes(missing) ? [missing] : paths;
    }
    found = next;
  }
  return found;
}

function entriesLike(name: string, folder: string): string[] {
  const exact = existsSync(join(folder, name)) ? [name] : [];
  const others = /^[\w.]*$/.test(name) ? [] : listing(folder).filter((entry) => fold(entry) === fold(name));
  const paths = [...exact, ...others].map((entry) => join(folder, entry));
  // APFS finds one entry however its accents are composed.
  const byEntry = Map.groupBy(paths, (path) => (existsSync(path) ? realpathSync.native(path) : path));
  return [...byEntry.values()].map(([first]) => first!);
}

function listing(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // Whoever opens the path will say what is wrong with it.
    return [];
  }
}

/** A path as a JSON string in which look-alike characters can be told apart. */
export function spell(path: string): string {
  return JSON.stringify(path).replace(/[^ -~]/g, (character) =>
    fold(character) !== character || /[\p{M}\u1100-\u11FF]/u.test(character) ? unicodeEscape(character) : character,
  );
}
