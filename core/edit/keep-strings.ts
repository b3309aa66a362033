// Indentation that an editor adds or removes must not reach into a string, where it is part of a value.
import type { MultilineString } from "../contract/places.ts";
import type { TextFile } from "../contract/shown.ts";
import type { EditContext } from "../contract/writing.ts";
import { indentOf, type Shift } from "../matching/reindent.ts";
import type { Change, Document } from "../text/document.ts";
import { formatRanges, mergeRanges, type Range } from "../text/ranges.ts";

export interface StringsRestored {
  readonly change: Change;
  /** The lines that are still indented anew. */
  readonly reindented: readonly Range[];
  readonly notes: readonly string[];
}

const rangeOf = ({ first, unshifted }: Shift): Range => [first, first + unshifted.length - 1];
const numbersIn = ([first, last]: Range): number[] => Array.from({ length: last - first + 1 }, (_, at) => first + at);

/** The change, with the shifted lines that begin inside a string as they were. `file` tells the language. */
export async function keepStrings(
  file: TextFile,
  change: Change,
  shifts: readonly Shift[],
  { conventions }: Pick<EditContext, "conventions">,
): Promise<StringsRestored> {
  const { before, after } = change;
  const original = new Map<number, string>();
  for (const { first, unshifted } of shifts) {
    for (const [index, text] of unshifted.entries()) {
      const line = first + index;
      if (text === undefined || line > after.lineCount) continue;
      // A repair or a later edit may have changed the rest of the line.
      const restored = indentOf(text) + after.line(line).trimStart();
      if (restored !== after.line(line)) original.set(line, restored);
    }
  }
  const restore = (lines: readonly number[]): Change =>
    after.splice(lines.map((line) => ({ startLine: line, deleteCount: 1, newLines: [original.get(line)!] })));
  const stringsIn = async (document: Document, lines: readonly Range[]): Promise<readonly MultilineString[]> =>
    (await conventions({ ...file, document }, lines))?.strings ?? [];
  if (original.size === 0) return { change, reindented: [], notes: [] };

  // Parse the unshifted text, since a heredoc with an indented last line never ends. But where indentation
  // nests, only the shifted text parses.
  const parsed = (await conventions(file, []))?.nestsByIndent ? after : restore([...original.keys()]).after;
  const ranges = shifts.map(rangeOf);
  const reached = (await stringsIn(parsed, ranges)).flatMap((string) => {
    const lines = numbersIn(string.lines).filter((line) => original.has(line));
    return lines.length > 0 && wouldChange(string, ranges, after, original) ? [{ string, lines }] : [];
  });
  const removed = change.ranges().map(({ removed }) => removed);
  const earlier = reached.length > 0 ? await stringsIn(before, removed) : [];
  const retyped = earlier.filter(({ lines }) => removed.some(meets(lines)));
  const kept = reached.flatMap(({ string, lines }) => {
    const opener = after.line(Math.max(1, string.lines[0] - 1)).trim();
    const fits = (text: (line: number) => string): number =>
      lines.filter((line) => retyped.some((was) => isLineOf(was, before, opener, text(line)))).length;
    // A string that was retyped from the file with its indentation off needs the shift to get its value back.
    return fits((line) => after.line(line)) > fits((line) => original.get(line)!) ? [] : lines;
  });

  const [held, isKept] = [mergeRanges(kept.map((line) => [line, line])), new Set(kept)];
  return {
    change: kept.length > 0 ? change.compose(restore([...isKept])) : change,
    reindented: mergeRanges([...original.keys()].flatMap((line): Range[] => (isKept.has(line) ? [] : [[line, line]]))),
    notes: held.length > 0 ? [`not indented, as inside a string: ${formatRanges(held.slice(0, 6))}`] : [],
  };
}

const meets =
  (a: Range) =>
  (b: Range): boolean =>
    a[0] <= b[1] && b[0] <= a[1];

/** Lines that lie wholly inside one string are shifted as its text, on purpose. */
function wouldChange(
  { lines, shifts }: MultilineString,
  ranges: readonly Range[],
  after: Document,
  original: ReadonlyMap<number, string>,
): boolean {
  if (ranges.filter(meets(lines)).every(([first, last]) => first >= lines[0] && last <= lines[1])) return false;
  if (!shifts) return true;
  const filled = numbersIn(lines).filter((line) => after.line(line).trim() !== "");
  return (
    new Set(filled.map((line) => after.line(line).length - (original.get(line) ?? after.line(line)).length)).size > 1
  );
}

/** By its text or, under the same opening line, by its indentation. */
function isLineOf({ lines }: MultilineString, document: Document, opener: string, text: string): boolean {
  const isSame = lines[0] > 1 && document.line(lines[0] - 1).trim() === opener;
  return document.lines(lines).some((line) => line === text || (isSame && indentOf(line) === indentOf(text)));
}
