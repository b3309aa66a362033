// Finds an edit's `oldText`.
import {
  type Conventions,
  type Document,
  type Range,
  Refusal,
  type Replacement,
  type Sweep,
} from "../../../core/api.ts";
import {
  type Found,
  findText,
  formatRanges,
  missHints,
  type Occurrence,
  parseDocument,
  type Reindented,
  substitute,
} from "../../../core/editing.ts";
import type { Edit } from "../input/edits.ts";

const WORD_START = /^[\p{L}\p{M}\p{N}_$]/u;
const WORD_END = /[\p{L}\p{M}\p{N}_$]$/u;
const MAX_LISTED = 6;
const HOLDER_REACH = 40;

type WordRules = Pick<Conventions, "hyphenated" | "interpolates">;

/** What one edit's `oldText` comes to in one document. */
export interface Matched {
  readonly label: string;
  readonly replacements: readonly Replacement[];
  readonly reindented: readonly Reindented[];
  readonly notes: readonly string[];
  /** It matched just as it was sent, so the model knows the outcome. */
  readonly exact: boolean;
  /** For `all`, where the model has typed less than it changes. */
  readonly sweep?: Sweep;
}

/** The text is in several places, which the caller may show with their numbers. */
export class Repeated extends Error {
  readonly places: readonly Range[];

  constructor(message: string, places: readonly Range[]) {
    super(message);
    this.places = places;
  }
}

export function search(
  oldText: string,
  document: Document,
  within: Range | undefined,
  limit: number,
): Found | undefined {
  return findText(document, { target: oldText, range: within && { startLine: within[0], endLine: within[1] } }, limit);
}

/** The one occurrence of `oldText`. */
export function findOnce(label: string, oldText: string, document: Document, within: Range | undefined): Found {
  const found = search(oldText, document, within, MAX_LISTED + 1);
  if (!found) throw absent(explainMiss(label, oldText, document, within));
  const [first, second] = found.occurrences;
  if (!second) return found;
  const places = found.occurrences.slice(0, MAX_LISTED).map(({ first, last }): Range => [first, last]);
  const where =
    first!.first === second.first
      ? `twice on line ${second.first}`
      : `on line ${first!.first} and again on line ${second.first}`;
  const all =
    found.tier === "exact" && found.occurrences.every((one) => isWholeWord(one, document)) ? ", or all: true" : "";
  throw new Repeated(`${label}.oldText is ${where}. Send more of its context${all}.`, places);
}

export function matchOldText(
  label: string,
  edit: Edit,
  document: Document,
  within: Range | undefined,
  limit: number,
  conventions?: Conventions,
): Matched {
  const { oldText = "", newText = "" } = edit;
  if (edit.all) return matchAll(label, edit, [document], within, limit, conventions)[0]!;
  const found = findOnce(label, oldText, document, within);
  const tier = found.tier === "exact" ? [] : [`${label} matched via ${found.tier}`];
  if (found.tier === "trim" && newText === "") {
    const { first, last } = found.occurrences[0]!;
    return {
      label,
      replacements: [{ from: document.offsetOf(first), to: document.offsetOf(last + 1), text: "" }],
      reindented: [],
      notes: tier,
      exact: false,
    };
  }
  const made = substitute(document, found, { key: `${label}.oldText`, target: oldText, replacement: newText });
  return { ...made, label, exact: found.tier === "exact", notes: [...tier, ...made.notes] };
}

/** The whole-word matches in each of the documents that make up one file. */
export function matchAll(
  label: string,
  { oldText = "", newText = "", anywhere }: Edit,
  documents: readonly Document[],
  within: Range | undefined,
  limit: number,
  conventions?: Conventions,
): Matched[] {
  const target = oldText.replaceAll("\r\n", "\n");
  let [total, skipped] = [0, 0];
  const holders = new Map<string, number>();
  const found = documents.map((document) => {
    const occurrences: Occurrence[] = [];
    for (const from of document.find(target, ...(within ?? []))) {
      const to = from + target.length;
      if (from < (occurrences.at(-1)?.to ?? 0)) continue;
      if (!anywhere && !isWholeWord({ from, to }, document, conventions)) skipped++;
      else if (++total > limit)
        throw new Error(`${label}.oldText has over ${limit} matches. Narrow it with at, or use a shell tool.`);
      else occurrences.push({ from, to, first: document.lineAt(from), last: document.lineAt(to - 1) });
    }
    return occurrences;
  });
  if (total === 0 && skipped > 0)
    throw absent(`${label}.oldText is only in longer words, and all takes whole ones. Send the whole word.`);
  if (total === 0) throw absent(explainMiss(label, oldText, documents[0] ?? parseDocument(""), within));
  for (const [index, occurrences] of found.entries())
    for (const word of occurrences.map((one) => holderOf(one, documents[index]!)))
      holders.set(word, (holders.get(word) ?? 0) + 1);
  const sweep = { text: target, matches: total, skipped, holders: [...holders] };
  const texts = { key: `${label}.oldText`, target, replacement: newText };
  return documents.map((document, index) => {
    const made = substitute(document, { tier: "exact", occurrences: found[index]! }, texts);
    return { ...made, label, exact: true, sweep };
  });
}

/** The word or path that a match is part of. */
function holderOf({ from, to }: Occurrence, { text }: Document): string {
  const before = /[\p{L}\p{N}_$./@-]*$/u.exec(text.slice(Math.max(0, from - HOLDER_REACH), from))![0];
  const after = /^[\p{L}\p{N}_$./@-]*/u.exec(text.slice(to, to + HOLDER_REACH))![0].replace(/\.+$/, "");
  const match = text.slice(from, to);
  const joins = (edge: string | undefined): boolean => /[\p{L}\p{N}_$./@-]/u.test(edge ?? "");
  return (joins(match[0]) ? before : "") + match + (joins(match.at(-1)) ? after : "");
}

/** Whether `all` could find anything, in any language. */
export function hasWord(oldText: string, document: Document, anywhere = false): boolean {
  const target = oldText.replaceAll("\r\n", "\n");
  for (const from of document.find(target))
    if (anywhere || isWholeWord({ from, to: from + target.length }, document, { interpolates: true })) return true;
  return false;
}

const absent = (message: string): Refusal => new Refusal("absent", message);

function isWholeWord(
  { from, to }: Pick<Occurrence, "from" | "to">,
  { text }: Document,
  conventions?: WordRules,
): boolean {
  const isInsideWord = (at: number): boolean => {
    const [left, right] = [text.slice(Math.max(0, at - 4), at), text.slice(at, at + 4)];
    if (conventions?.interpolates && (left.endsWith("$") || right.startsWith("$"))) return false;
    if (!conventions?.hyphenated) return WORD_END.test(left) && WORD_START.test(right);
    // Hyphens join words. One that only leads or trails, as in `-x` or `<!--x-->`, does not.
    return WORD_END.test(left.replace(/-+$/, "")) && WORD_START.test(right.replace(/^-+/, ""));
  };
  return !isInsideWord(from) && !isInsideWord(to);
}

function explainMiss(label: string, oldText: string, document: Document, within: Range | undefined): string {
  const missed = `${label}.oldText is not in ${within ? `line ${formatRanges([within])}` : "the file"}.`;
  const elsewhere = within && search(oldText, document, undefined, MAX_LISTED)?.occurrences;
  if (!elsewhere || elsewhere.every(({ first, last }) => first >= within[0] && last <= within[1]))
    return [`${missed} Copy it exactly.`, ...missHints(oldText, document, within?.[0])].join("\n");
  const where = formatRanges(elsewhere.map(({ first, last }) => [first, last]));
  return `${missed} It is on line ${where}.${elsewhere.length === 1 ? " If you mean that, send it with no at." : ""}`;
}
