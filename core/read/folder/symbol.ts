import type { OutlineEntry } from "../../contract/places.ts";
import { clip, count, formatBytes } from "../../messages/words.ts";
import { formatRanges } from "../../text/ranges.ts";
import { type ReadResult, withDetails } from "../result.ts";
import { showLines } from "../show-lines.ts";
import { findInFolder } from "./find.ts";
import { guessesFor } from "./guess.ts";
import type { FolderFile, Traversal } from "./traversal.ts";

interface Declared {
  readonly file: FolderFile;
  readonly entry: OutlineEntry;
}

const LISTED = 40;
/** A guess can be wrong, so this many of the files that seem only to use the name are parsed in any case. */
const CHECKED = 8;

/** The declaration of that name, from whichever file has it, or a list if there are several. */
export async function symbolInFolder(traversal: Traversal, name: string): Promise<ReadResult> {
  const wanted = segmentsOf(name.replace(/\(\)$/, ""));
  const word = wanted.at(-1);
  if (!word) throw new Error("send a name after symbol=.");
  const { taggedBytes } = traversal.registry.setup.bounds;
  const { mentions, declares } = guessesFor(word);
  const [likely, unlikely]: [FolderFile[], FolderFile[]] = [[], []];
  for await (const file of traversal.files()) {
    const { kind, size = 0, text } = (await traversal.sample(file)) ?? {};
    if (kind !== "text") continue;
    if (size > taggedBytes) traversal.skips.add(`over ${formatBytes(taggedBytes)}`, file.path);
    else if (text === undefined) likely.push(file);
    else if (mentions(text)) (declares(text) ? likely : unlikely).push(file);
  }

  const ranked: Declared[][] = [[], [], []];
  const unparsed = [...likely, ...unlikely].reverse();
  const isSettled = (): boolean =>
    ranked[0]!.length > LISTED || (ranked.some(isFilled) && unparsed.length <= unlikely.length - CHECKED);
  while (unparsed.length > 0 && !isSettled() && !traversal.isLate) {
    const file = unparsed.pop()!;
    const loaded = await traversal.load(file, taggedBytes);
    const entries = loaded && mentions(loaded.document.text) ? await traversal.outlineOf(loaded) : [];
    const named = entriesNamed(entries, wanted).filter((entry) => !ranked.slice(0, rankOf(entry)).some(isFilled));
    if (named.length > 0 && (await traversal.mayShow(file)))
      for (const entry of named) ranked[rankOf(entry)]!.push({ file, entry });
  }

  const matches = ranked.find(isFilled);
  const isCutOff = traversal.stoppedAfter !== undefined || (unparsed.length > 0 && !isSettled());
  const notes = isCutOff ? ["[Stopped at the time limit (folderMs). Send a smaller folder]"] : [];
  if (!matches) {
    if (isCutOff)
      return traversal.result([], notes, { kind: "search", summary: "No declaration so far", truncated: true });
    // The name may be made by a macro, or be in a language that has no outline.
    traversal.skips.clear();
    const hits = await findInFolder(traversal, word);
    const text = `[No declaration of ${JSON.stringify(clip(name, 80))} is known. As a phrase:]\n${hits.text}`;
    return withDetails({ ...hits, text }, { summary: `No declaration. ${hits.details!.summary} as a phrase` });
  }
  return isOne(matches) ? showOne(traversal, matches, notes) : list(traversal, matches, notes);
}

const isFilled = (matches: readonly Declared[]): boolean => matches.length > 0;

/** Each language has its own way to qualify a name. */
function segmentsOf(name: string): string[] {
  return name
    .trim()
    .split(/(?:->|[.:#\\])+/)
    .filter(Boolean);
}

function entriesNamed(entries: readonly OutlineEntry[], wanted: readonly string[]): OutlineEntry[] {
  const parentOf = ({ parent }: OutlineEntry): OutlineEntry | undefined => entries[parent ?? -1];
  const pathOf = (entry?: OutlineEntry): string[] =>
    entry ? [...pathOf(parentOf(entry)), ...segmentsOf(entry.name)] : [];
  const isNamed = (entry?: OutlineEntry): boolean =>
    Boolean(entry?.name.includes(wanted.at(-1)!)) && String(pathOf(entry).slice(-wanted.length)) === String(wanted);
  // A class's name means the class, not its constructor.
  return entries.filter((entry) => isNamed(entry) && !isNamed(parentOf(entry)));
}

/** A declaration is meant rather than a section about it, and either rather than a one-line field or local. */
function rankOf({ heading, minor }: OutlineEntry): number {
  return minor ? 2 : heading ? 1 : 0;
}

/** Overloads, and a type with its `impl` blocks, are one declaration. */
function isOne([first, ...others]: readonly Declared[]): boolean {
  return others.every(({ file, entry }) => file === first!.file && entry.parent === first!.entry.parent);
}

function showOne(traversal: Traversal, matches: readonly Declared[], notes: readonly string[]): Promise<ReadResult> {
  const { request, registry, signal } = traversal;
  return traversal.visit({ ...request, path: matches[0]!.file.path }, async ({ source, selector }) => {
    const lines = matches.map(({ entry }) => entry.lines);
    const result = await showLines(source!, { lines }, { selector, registry, signal });
    return { ...result, text: [result.text, ...traversal.notes(), ...notes].join("\n") };
  });
}

function list(traversal: Traversal, matches: readonly Declared[], notes: readonly string[]): ReadResult {
  const rows = matches
    .toSorted((a, b) => Number(a.entry.parent !== undefined) - Number(b.entry.parent !== undefined))
    .slice(0, LISTED)
    .map(({ file, entry }) => `${file.path}:${formatRanges([entry.lines])} ${clip(entry.place, 80)}`);
  const isCut = matches.length > LISTED;
  const summary = isCut ? `Over ${LISTED} declarations` : count(matches.length, "declaration");
  const header = `[${summary}. Read one by its path and lines]`;
  return traversal.result([header, ...rows], notes, { kind: "search", summary, truncated: isCut });
}
