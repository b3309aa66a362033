import { statSync } from "node:fs";
import { extname } from "node:path";
import type { OutlineEntry } from "../../contract/places.ts";
import { clip, count } from "../../messages/words.ts";
import type { Document } from "../../text/document.ts";
import { lengthOf } from "../../text/ranges.ts";
import type { ReadResult } from "../result.ts";
import type { FolderFile, Traversal } from "./traversal.ts";
import { type Branch, growTree, isTest, quoteIfOdd } from "./tree.ts";

/** The share of the budget that is spent once the folders, and then the files' own names, are listed. */
const SHARES = { folders: 0.35, files: 0.65 };
/** For the header and the closing lines. */
const FRAME_TOKENS = 120;
/** Each file gets the first number of names before any gets the second. */
const NAMES = [4, 30];
/** A private name, or a method that stands outside its type. */
const MEMBER_NAME = /^_|\w(\.|::)\w/;
const PUBLIC_NAME = /^[A-Z][a-z]/;
const PUBLIC_LINE = /^\s*(export|pub|public)\b/;
/** A longer source file is most likely generated. */
const SOURCE_BYTES = 256 << 10;
/** Files that give no names cost time but no tokens, so the number that is parsed has a bound too. */
const MAX_FILES = 300;
/** Folders that say less about a project than its source does. */
const ASIDE =
  /(^|\/)(\.|_*(tests?|specs?|testdata|fixtures|docs?|examples?|samples?|bench\w*|vendor|third.party)_*\/)/i;

/** The tree of a folder, with as many of its files and their top-level names as the budget holds. */
export async function mapOfFolder(traversal: Traversal): Promise<ReadResult> {
  const { mapTokens, pageBytes } = traversal.registry.setup.bounds;
  const budget = Math.min(mapTokens, pageBytes / 8) - FRAME_TOKENS;
  const root = await growTree(traversal);
  listEach(root, "shownChildren", foldersOf, budget * SHARES.folders);
  listEach(root, "shownFiles", ({ files }) => files.filter((file) => !isTest(file)).length, budget * SHARES.files);
  listEach(root, "shownFiles", ({ files }) => files.length, budget * SHARES.folders);
  await addNames(traversal, root, budget);
  listEach(root, "shownChildren", foldersOf, budget);
  listEach(root, "shownFiles", ({ files }) => files.length, budget);

  const isCut = visible(root).some(({ unlisted }) => unlisted > 0);
  const isLate = traversal.stoppedAfter !== undefined;
  const files = `${isLate ? "the first " : ""}${count(root.total, "file")}`;
  const header = `[${traversal.request.path}: map of ${files}]`;
  const rest = root.unlisted > 0 ? [`(${root.unlisted})`] : [];
  const closing = isCut ? ["[(N) counts files that are not listed. For more, send outline with a subfolder]"] : [];
  const facts = { kind: "map", summary: `A map of ${files}`, truncated: isCut || isLate };
  return traversal.result([header, ...root.rows(), ...rest], closing, facts);
}

/** The branches that have a row, the most informative first. */
function visible(root: Branch): Branch[] {
  const below = (branch: Branch): Branch[] => [branch, ...branch.listed.flatMap(below)];
  const rankOf = ({ depth, prefix }: Branch): number => (ASIDE.test(prefix) ? depth * 5 : depth);
  return below(root).sort((a, b) => rankOf(a) - rankOf(b) || b.total - a.total);
}

/** How many subfolders to list. A large folder of tests or docs gets none, which leaves room for names. */
function foldersOf({ children, depth, prefix, total, width }: Branch): number {
  return depth > 1 && ASIDE.test(prefix) && total > width / 4 ? 0 : Math.min(width, children.length);
}

/** Lists the subfolders or the files of one branch after another, all that are `wanted` or none. The root lists what fits. */
function listEach(
  root: Branch,
  key: "shownChildren" | "shownFiles",
  wanted: (branch: Branch) => number,
  budget: number,
): void {
  const tried = new Set<Branch>();
  for (let next: Branch | undefined = root; next; next = visible(root).find((branch) => !tried.has(branch))) {
    tried.add(next);
    const before = next[key];
    next[key] = wanted(next);
    while (next[key] > before && root.tokens > budget) next[key] = next === root ? next[key] - 1 : before;
  }
}

async function addNames(traversal: Traversal, root: Branch, budget: number): Promise<void> {
  const tryNames = ({ names }: Branch, file: string, text: string): boolean => {
    const before = names.get(file);
    names.set(file, text);
    if (root.tokens <= budget) return true;
    if (before) names.set(file, before);
    else names.delete(file);
    return false;
  };
  const fuller: Parameters<typeof tryNames>[] = [];
  for (const { branch, name, file } of sourceFiles(traversal, root)) {
    if (traversal.isLate) break;
    const loaded = await traversal.load(file, SOURCE_BYTES);
    const entries = await traversal.outlineOf(loaded);
    const [few, many] = NAMES.map((most) => loaded && topNames(entries, loaded.document, most));
    if (!few || !many) continue;
    if (!tryNames(branch, name, few)) break;
    if (await traversal.mayShow(file)) fuller.push([branch, name, many]);
    else branch.remove(name);
  }
  for (const one of fuller) tryNames(...one);
}

/** The listed files: those of the project's commonest kind before the rest, and of those the longest first. */
function sourceFiles(traversal: Traversal, root: Branch): { branch: Branch; name: string; file: FolderFile }[] {
  const files = visible(root).flatMap((branch) =>
    branch.files.slice(0, branch.shownFiles).map((name) => {
      const file = traversal.fileNamed(branch.prefix + name);
      return {
        branch,
        name,
        file,
        isAside: ASIDE.test(file.name) || isTest(name),
        size: sizeOf(file.realPath),
      };
    }),
  );
  const kinds = Map.groupBy(
    files.filter(({ isAside }) => !isAside),
    ({ name }) => extname(name),
  );
  const weightOf = ({ name, size, isAside }: (typeof files)[number]): number =>
    isAside ? size / SOURCE_BYTES : size * kinds.get(extname(name))!.length;
  return files
    .filter(({ size }) => size <= SOURCE_BYTES)
    .sort((a, b) => weightOf(b) - weightOf(a))
    .slice(0, MAX_FILES);
}

/**
 * The top-level names that matter most, in the file's order: public ones, and then long ones. Where one holds all the
 * rest, as a namespace does, its members follow.
 */
function topNames(entries: readonly OutlineEntry[], document: Document, most: number, parent?: number): string {
  const level = entries.filter((entry) => entry.parent === parent && !entry.minor && !entry.element);
  const nameOf = ({ name }: OutlineEntry): string => quoteIfOdd(clip(name, 40));
  const inner = level.length === 1 && topNames(entries, document, most, entries.indexOf(level[0]!));
  if (inner) return `${nameOf(level[0]!)}{${inner}}`;
  const opennessOf = ({ name, line, lines }: OutlineEntry): number =>
    MEMBER_NAME.test(name) ? 0 : PUBLIC_NAME.test(name) || PUBLIC_LINE.test(document.line(line ?? lines[0])) ? 2 : 1;
  const ranked = level.toSorted((a, b) => opennessOf(b) - opennessOf(a) || lengthOf(b.lines) - lengthOf(a.lines));
  const kept = new Set(ranked.slice(0, most));
  const names = new Set(level.filter((entry) => kept.has(entry)).map(nameOf));
  return [...names, ...(level.length > most ? [`+${level.length - most}`] : [])].join(" ");
}

function sizeOf(file: string): number {
  try {
    return statSync(file).size;
  } catch {
    return Infinity;
  }
}
