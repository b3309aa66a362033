// The law of names as places: replacing, moving or deleting one declaration through `edit` changes no other.
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Document, OutlineEntry, Refusal, TextFile } from "../../core/api.ts";
import { Standalone } from "../../core/testing/standalone.ts";
import { sawWrite } from "../../core/watch/other-tools.ts";
import { tagged } from "../../editors/tagged/index.ts";
import { outline } from "../../projectors/code/outline/index.ts";
import { syntax } from "../../projectors/code/syntax/index.ts";
import { conventionsIn, fileOf, locateIn, outlineIn } from "./code-hooks.ts";
import type { Random } from "./naive/random.ts";

export const KINDS = [
  "delete",
  "replace",
  "replace at the margin",
  "add at the margin",
  "move",
  "move across depths",
] as const;

export interface Trial {
  readonly kind: (typeof KINDS)[number];
  readonly what: string;
  /** A name is `unusable` if it shares its lines or a syntax error puts it in doubt. `noted` is a new syntax error. */
  readonly outcome: "clean" | "noted" | "refused" | "unusable" | "breach";
  readonly why?: string;
}

type Entries = readonly OutlineEntry[];

interface Attempt {
  readonly kind: Trial["kind"];
  readonly edit: object;
  /** The whole result, where it can be told without an outline. */
  readonly expected?: string;
  /** For a move: the declaration that it must end up beside. */
  readonly beside?: OutlineEntry;
}

const { signal } = new AbortController();
const headOf = ({ line, lines }: OutlineEntry): number => line ?? lines[0];
const bare = (text: string): string => text.replace(/[\s,;]+/g, "");
const indentOf = (line: string): string => /^[ \t]*/.exec(line)![0];

/** Tries each kind of edit on up to `count` declarations of a file, each time on a fresh copy. */
export async function tryDeclarations(name: string, content: string, count: number, random: Random): Promise<Trial[]> {
  const file = fileOf(name, content);
  const { entries } = await outlineIn(file);
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), "splice-names-")));
  const left = [...entries];
  const trials: Trial[] = [];
  try {
    while (left.length > 0 && entries.length - left.length < count) {
      const entry = left.splice(random.below(left.length), 1)[0]!;
      if (!(await isUsable(file, entry))) trials.push({ kind: "delete", what: entry.place, outcome: "unusable" });
      else
        for (const attempt of await attemptsOn(entry, entries, file, random))
          trials.push(await run(attempt, entry, entries, file, cwd));
    }
    return trials;
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

const isUsable = (file: TextFile, { place }: OutlineEntry): Promise<boolean> =>
  locateIn(file, place).then(Boolean, () => false);

async function attemptsOn(entry: OutlineEntry, entries: Entries, file: TextFile, random: Random): Promise<Attempt[]> {
  const { document } = file;
  const { place, lines, span } = entry;
  const attempts: Attempt[] = [{ kind: "delete", edit: { at: place, newText: "" } }];
  const head = headOf(entry);
  const word = /[A-Za-z]\w*(?=\W*$)/.exec(entry.name)?.[0];
  const renamed = word && document.line(head).replace(new RegExp(`\\b${word}\\b(?![^(]*\\b${word}\\b)`), "$&X");
  if (renamed && renamed !== document.line(head) && !span && !entry.element) {
    const expected = String(document.splice([{ startLine: head, deleteCount: 1, newLines: [renamed] }]).after);
    // As a model would type it: with no comment above, which must then stay.
    const { strings, nestsByIndent } = await conventionsIn(file, [lines]);
    const comments = entry.comments?.filter(([line]) => line < head) ?? [];
    let first = lines[0];
    for (const [from, to] of comments) if (from === first) first = to + 1;
    if (comments.some(([from]) => from > first)) first = lines[0];
    const typed = document.lines([first, lines[1]]).with(head - first, renamed);
    attempts.push({ kind: "replace", edit: { at: place, newText: `${typed.join("\n")}\n` }, expected });
    const indent = indentOf(renamed);
    const isQuoted = (line: number): boolean =>
      strings.some(({ lines, shifts }) => !shifts && lines[0] <= line && line <= lines[1]);
    const shifts = (line: string, at: number): boolean => line.trim() !== "" && !isQuoted(first + at);
    const newText = `${typed.map((line, at) => (shifts(line, at) ? line.slice(indent.length) : line)).join("\n")}\n`;
    if (indent !== "" && typed.every((line, at) => !shifts(line, at) || line.startsWith(indent)))
      attempts.push(
        { kind: "replace at the margin", edit: { at: place, newText }, expected: nestsByIndent ? expected : undefined },
        { kind: "add at the margin", edit: { [random.pick(["before", "after"])]: place, newText } },
      );
  }

  const isAlike = (other: OutlineEntry): boolean =>
    (["callable", "element"] as const).every((fact) => Boolean(other[fact]) === Boolean(entry[fact])) &&
    (other.ownEnd === undefined) === (entry.ownEnd === undefined);
  const others = entries.filter((other) => isAlike(other) && !isWithin(other, entry, entries));
  const depthOf = (one: OutlineEntry): string =>
    one.heading ? document.line(headOf(one)).split(" ")[0]! : indentOf(document.line(headOf(one)));
  const groups = {
    move: others.filter((other) => other.parent === entry.parent && depthOf(other) === depthOf(entry)),
    "move across depths": others.filter((other) => !other.heading && depthOf(other) !== depthOf(entry)),
  };
  for (const [kind, group] of Object.entries(groups) as [Trial["kind"], Entries][]) {
    const beside = group.length > 0 ? random.pick(group) : undefined;
    if (beside && (await isUsable(file, beside)))
      attempts.push({ kind, edit: { [random.pick(["before", "after"])]: beside.place, move: place }, beside });
  }
  return attempts;
}

async function run(
  attempt: Attempt,
  entry: OutlineEntry,
  entries: Entries,
  file: TextFile,
  cwd: string,
): Promise<Trial> {
  const { kind, edit, expected } = attempt;
  const { path, document } = file;
  const what = JSON.stringify(edit).slice(0, 160);
  const engine = new Standalone(cwd, [{ plugins: [tagged(), outline(), syntax()] }]);
  writeFileSync(join(cwd, path), String(document));
  // So the model has seen all of it.
  await sawWrite(path, String(document), engine.registry, signal);
  const result = await engine.edit("edit", { path, edits: [edit] }).catch((error: Refusal) => error);
  const content = readFileSync(join(cwd, path), "utf8");
  if (result instanceof Error) {
    const outcome =
      content !== String(document) ? "breach" : /changes nothing/.test(result.message) ? "clean" : "refused";
    return { kind, what, outcome, why: result.message.split("\n")[0] };
  }
  const note = /New syntax error.*/.exec(result.text)?.[0];
  const why =
    expected === undefined
      ? await harmOf(attempt, entry, entries, document, fileOf(path, content))
      : content === expected
        ? undefined
        : "wrong bytes";
  return { kind, what, outcome: note && expected === undefined ? "noted" : why ? "breach" : "clean", why: why ?? note };
}

/** The first declaration, other than those that hold the change, that has lost its text or its parents. */
async function harmOf(
  { kind, beside }: Attempt,
  entry: OutlineEntry,
  entries: Entries,
  before: Document,
  file: TextFile,
): Promise<string | undefined> {
  const now = (await outlineIn(file)).entries;
  const names = new Set(now.map((one) => nameOf(one, now)));
  const texts = new Set(now.map((one) => `${nameOf(one, now)}\n${textOf(one, file.document)}`));
  const holdsChange = (other: OutlineEntry): boolean =>
    [entry, beside].some((one) => one && one !== other && isWithin(one, other, entries));
  const lost = entries.find((other) => {
    if (kind !== "add at the margin" && isWithin(other, entry, entries)) return false;
    const name = nameOf(other, entries);
    if (holdsChange(other) ? names.has(name) : texts.has(`${name}\n${textOf(other, before)}`)) return false;
    // An object literal that has become short no longer lists its members.
    const isUnlisted = /\.([cm]?[jt]sx?|vue)$/.test(file.path) && !other.callable && !names.has(name);
    return !(isUnlisted && (holdsChange(other) || bare(file.document.text).includes(bare(textOf(other, before)))));
  });
  if (lost) return `changed ${lost.place} (${lost.lines.join("-")})`;
  return beside && !bare(file.document.text).includes(bare(textOf(entry, before))) ? "lost its own text" : undefined;
}

function isWithin(inner: OutlineEntry | undefined, outer: OutlineEntry, entries: Entries): boolean {
  return inner !== undefined && (inner === outer || isWithin(entries[inner.parent ?? -1], outer, entries));
}

/** With no positions, which any move changes. A section's parent is not held to, and a table's is in its name. */
function nameOf(entry: OutlineEntry | undefined, entries: Entries): string {
  if (!entry) return "";
  const own = entry.element ? entry.name.replace(/\d+$/, "#") : entry.name;
  return entry.heading ? own : `${nameOf(entries[entry.parent ?? -1], entries)}.${own}`;
}

/** Separators apart. A table is its own keys. A key of YAML may gain or lose the dash before it. */
function textOf({ lines, span, ownEnd }: OutlineEntry, document: Document): string {
  const text =
    span && !/^ *- /.test(document.line(lines[0]))
      ? document.text.slice(...span)
      : document.slice([lines[0], ownEnd ?? lines[1]]);
  return text
    .replace(/[,;](?=\s*(\/[/*].*|--.*)?$)/gm, "")
    .replace(/^[\s-]+/, "")
    .trim();
}
