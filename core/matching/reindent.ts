import type { Document } from "../text/document.ts";
import { innerLines, type Occurrence } from "./matching.ts";

/** The indentation of one line of the target, and of the file's line that it matched. */
type Pair = readonly [sent: string, actual: string];
type Mapping = (indent: string) => string | undefined;

/** Some lines of a change's result that the editor indented anew. */
export interface Shift {
  readonly first: number;
  /** The lines as they were sent or found. One that is undefined was not shifted. */
  readonly unshifted: readonly (string | undefined)[];
}

const TAB_WIDTHS = [8, 4, 3, 2];

export const indentOf = (line: string): string => line.slice(0, line.length - line.trimStart().length);

/** The replacement for a match that ignored indentation, indented as the file is. Undefined if that would be a guess. */
export function reindent(
  replacement: string,
  target: string,
  document: Document,
  { first }: Occurrence,
): string | undefined {
  const [head = "", ...rest] = replacement.trim().split(/\r?\n/);
  const needed = [...new Set(rest.filter((line) => line.trim() !== "").map(indentOf))];
  const pairs = innerLines(target).flatMap((line, index): Pair[] =>
    line.trim() === "" ? [] : [[indentOf(line), indentOf(document.line(first + index))]],
  );
  if (needed.length === 0) return head;
  const interpretations = interpretationsOf(pairs, indentOf(innerLines(replacement)[0] ?? ""), needed);
  const mapping = undisputed(
    interpretations.flatMap((known) => mappingsFor(known, needed)),
    needed,
  );
  if (!mapping) return undefined;
  return [head, ...rest.map((line) => (line.trim() === "" ? "" : mapping(indentOf(line)) + line.trimStart()))].join(
    "\n",
  );
}

/**
 * The ways to interpret the indentation that was sent, each as the pairs that a mapping must explain. The replacement's
 * first line goes where the target's was, so its indentation, `lead`, must agree. Text that was copied from its first
 * visible character has no such indentation, so both ways are tried.
 */
function interpretationsOf(pairs: readonly Pair[], lead: string, needed: readonly string[]): (readonly Pair[])[] {
  const [[sent, actual], ...others] = pairs as [Pair, ...Pair[]];
  // A single space is a typo, not a level of indentation.
  if (lead !== sent && lead !== "" && lead !== " ") {
    if (sent !== "") return [];
    return [[[lead, actual], ...(lead === actual ? [] : others)]];
  }
  // Lines at the margin under an indented target may be level with the first line, or outside it.
  if (lead === "" && needed.includes("") && pairs.every((pair) => pair[0] !== "")) return [];
  return sent === "" && others.length > 0 ? [pairs, others] : [pairs];
}

/** Where mappings give different results, any choice is a guess. Those that put spaces after a tab count last. */
function undisputed(mappings: readonly Mapping[], needed: readonly string[]): Mapping | undefined {
  const even = mappings.filter((map) => !needed.some((indent) => map(indent)!.includes("\t  ")));
  const [first, ...others] = even.length > 0 ? even : mappings;
  return others.every((map) => needed.every((indent) => map(indent) === first!(indent))) ? first : undefined;
}

/** The mappings that explain every pair and have an answer for every indentation needed. */
function mappingsFor(pairs: readonly Pair[], needed: readonly string[]): Mapping[] {
  const sent = [...pairs.map((pair) => pair[0]), ...needed];
  const sentTabs = sent.some((indent) => indent.includes("\t"));
  const fileTabs = pairs.some(([, actual]) => actual.includes("\t"));
  const fileSpaces = !fileTabs && pairs.some(([, actual]) => actual !== "");
  const conversions = TAB_WIDTHS.flatMap((width) => {
    const spaces = " ".repeat(width);
    if (fileTabs && !sentTabs) return [{ width, convert: (indent: string) => indent.replaceAll(spaces, "\t") }];
    return fileSpaces && sentTabs ? [{ width, convert: (indent: string) => indent.replaceAll("\t", spaces) }] : [];
  });
  // With a shift as well, one level cannot tell how many spaces a tab stands for, so it is the widest step that was sent.
  const twoLevels = new Set(pairs.map((pair) => pair[0])).size > 1;
  const even = conversions.filter(({ width }) => fileTabs && sent.every((indent) => indent.length % width === 0));
  const shiftable = twoLevels ? conversions : even.slice(0, 1);
  const known = new Map(pairs);
  const candidates: Mapping[] = [
    (indent) => known.get(indent),
    ...conversions.filter(() => pairs.some((pair) => pair[0] !== "")).map(({ convert }) => convert),
    ...shiftable.map(({ convert }) => shifted(pairs[0]!, convert)),
    shifted(pairs[0]!, (indent) => indent),
  ];
  // A tab after spaces is never meant, unless the file has it.
  const answers = (map: Mapping, indent: string): boolean =>
    known.has(indent) || map(indent)?.includes(" \t") === false;
  return candidates.filter(
    (map) => pairs.every(([from, to]) => map(from) === to) && needed.every((indent) => answers(map, indent)),
  );
}

/** Converts an indentation, then adds to it or takes from it what the first pair did. */
function shifted([sent, actual]: Pair, convert: (indent: string) => string): Mapping {
  const from = convert(sent);
  if (actual.endsWith(from)) return (indent) => actual.slice(0, actual.length - from.length) + convert(indent);
  if (!from.endsWith(actual)) return () => undefined;
  const surplus = from.slice(0, from.length - actual.length);
  return (indent) => (convert(indent).startsWith(surplus) ? convert(indent).slice(surplus.length) : undefined);
}
