// Parsing a whole file costs more than the rest of an edit. If the statements around a change parse both before and
// after it, the change broke nothing. Indentation says where statements begin; a wrong guess only fails to parse.
import type { Change, Document, Range } from "../../../core/api.ts";
import { mapRanges, mergeRanges, subtractRanges } from "../../../core/editing.ts";
import type { Language } from "../parse/languages.ts";

/** Those in which a statement parses the same whatever its siblings are. */
const LANGUAGES: readonly Language[] = ["typescript", "tsx", "javascript", "go", "rust", "java"];
/** A shorter statement is kept whole. */
const SHORT_LINES = 40;
const MAX_DEPTH = 4;
const BEGINS = /(?!else\b|catch\b|finally\b|while\b|case\b|default\b)(?:[A-Za-z_$@#]|\/[/*])/y;

/** The two versions without the statements that lie away from the change, if that is most of them. */
export function excerptsOf(language: Language, { before, after, hunks }: Change): [string, string] | undefined {
  if (!LANGUAGES.includes(language) || hunks.length > SHORT_LINES) return undefined;
  const isTouched = (first: number, last: number): boolean =>
    hunks.some(({ start, removed }) => start - 1 <= last && start + removed >= first);
  const untouched = (range: Range, depth: number): [number, number][] => {
    const kept: [number, number][] = [];
    for (const statement of statementsIn(before, range, depth)) {
      const [first, last] = statement;
      if (last >= range[1] || isTouched(first, last)) {
        if (last - first > SHORT_LINES && depth < MAX_DEPTH) kept.push(...untouched(statement, depth + 1));
      } else if (kept.at(-1)?.[1] === first - 1) kept.at(-1)![1] = last;
      else kept.push([first, last]);
    }
    return kept;
  };

  const dropped = mergeRanges(untouched([1, before.lineCount], 0)).filter((range) => isClosed(before.slice(range)));
  const without = (document: Document, ranges: Range[]): string =>
    subtractRanges([[1, document.lineCount]], ranges)
      .map((range) => document.slice(range))
      .join("");
  const old = without(before, dropped);
  return old.length < before.text.length / 3 ? [old, without(after, mapRanges(hunks, dropped))] : undefined;
}

/** At the top level, or one level inside a statement. The last runs to the end of the range. */
function statementsIn(document: Document, [first, last]: Range, depth: number): Range[] {
  const { text } = document;
  const starts: number[] = [];
  const outer = depth === 0 ? -1 : document.line(first).search(/\S/);
  let indent = depth === 0 ? 0 : undefined;
  for (let line = first; line <= last; line++) {
    const start = document.offsetOf(line);
    let at = start;
    while (text[at] === " " || text[at] === "\t") at++;
    BEGINS.lastIndex = at;
    if (at - start <= outer || !"\n;{}".includes(text[start - 2] ?? "\n") || !BEGINS.test(text)) continue;
    indent ??= at - start;
    if (at - start === indent) starts.push(line);
  }
  return starts.map((start, index) => [start, (starts[index + 1] ?? last + 1) - 1]);
}

/** Without half of a long string or comment, what is left would be read inside out. */
function isClosed(text: string): boolean {
  const isEven = (mark: string): boolean => text.split(mark).length % 2 === 1;
  const [opens, closes] = [text.indexOf("/*"), text.indexOf("*/")];
  const beginsInside = closes >= 0 && (opens < 0 || closes < opens);
  const endsInside = /(^|\s)\/\*/.test(text.slice(text.lastIndexOf("*/") + 1));
  return isEven("`") && isEven('"""') && !beginsInside && !endsInside;
}
