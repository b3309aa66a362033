// Line numbers that another tool gives for a file without showing its lines: a compiler's, those in `sed -n`, or those
// behind a pipe. They make no line seen, but the model may send them.
import type { Shown, TextFile } from "../contract/shown.ts";
import { mergeRanges, type Range } from "../text/ranges.ts";
import { misnumberedIn } from "./misnumbered.ts";

/** One part of a command. */
export interface Pipeline {
  readonly text: string;
  /** It numbers what an earlier command has picked out, so its numbers need not be the file's. */
  readonly renumbers?: boolean;
}

/** Where a text names one of the files that the model has been shown. */
export interface Naming {
  readonly realPath: string;
  /** What follows the name. */
  readonly rest: string;
}

/** What directly follows a name in `a.c:12`, `a.ts(12,5)`, `"a.py", line 12`, `a.php on line 12` and `a.md#L12`. */
const ATTACHED =
  /^(?:[:(-]|:\[|#L|["'`]?,? (?:on |at )?line |: (?:line )?)(\d{1,9})(?:-L?(\d{1,9}))?(?![a-z\d])(?:[:-](.*))?/i;
/** A row that starts with a number: a compiler's gutter, `wc -l`, or a numbered line with no name. */
const LEADING = /^[\s>+❯→|-]{0,12}(\d{1,9})(?![a-z\d.])(?:(:\d+\s)|(?: *[|│] ?|[:\t-]| +)(.*))?/i;
/** A row of `git blame`. */
const BLAMED = /^\^?[\da-f]{6,64} .*?(\d{1,9})()\) (.*)/;
/** A tool's summary, as in `1 file reformatted`. */
const COUNT = /^\d+ ((file|error|warning|problem|test)s?|passed|failed)\b/;
const IN_WORDS = /\blines? (\d{1,9})(?:-(\d{1,9}))?/gi;
const IN_COMMAND = /(?<![\w.])(\d{1,9})(?:,(\+?\d{1,9}))?/g;
/** Any file's position, which ends the rows about the last one. */
const POSITION = /\.\w+[:(]\d/;

/** The numbers that one call gave for one file. */
class Mention {
  readonly cited: Range[] = [];
  readonly suggested: Range[] = [];
  /** Numbers with the text that came beside them. */
  readonly rows: [number, string][] = [];
  /** Spans in the command, which the output may hold. */
  readonly asked: Range[] = [];
  isRenumbered = false;

  get isEmpty(): boolean {
    return this.cited.length + this.suggested.length + this.asked.length === 0;
  }

  /** What the numbers come to in the file as it is now. */
  against({ document }: TextFile, output: string): Pick<Shown, "cited" | "suggested" | "misnumbered"> {
    const exists = ([first, last]: Range): boolean => first >= 1 && first <= last && last <= document.lineCount;
    const printed = this.asked.filter(
      (lines) => exists(lines) && output.includes(document.slice(lines).trim() || "\0"),
    );
    const misnumbered = misnumberedIn(this, document);
    const wrong = new Set(misnumbered.map(([given]) => given));
    // Behind a pipe that numbers anew, the model saw those lines under other numbers.
    const ends = (this.isRenumbered ? [] : printed).flat().map((end): Range => [end, end]);
    return {
      cited: mergeRanges([...this.cited.filter((lines) => exists(lines) && !wrong.has(lines[0])), ...ends]),
      suggested: mergeRanges([...this.suggested, ...this.asked]),
      misnumbered,
    };
  }
}

/** By real path. `namesIn` finds the files that a text names. */
export function mentionsIn(
  pipelines: readonly Pipeline[],
  rows: readonly string[],
  namesIn: (text: string) => Naming[],
): Map<string, Mention> {
  const mentions = new Map<string, Mention>();
  const of = ({ realPath }: Naming): Mention =>
    mentions.get(realPath) ?? mentions.set(realPath, new Mention()).get(realPath)!;
  const span = ([, first, last = first]: RegExpMatchArray): Range => [
    Number(first),
    Number(last) + (last!.startsWith("+") ? Number(first) : 0),
  ];

  const inCommand = pipelines.flatMap(({ text, renumbers = false }) => {
    const named = namesIn(text);
    for (const mention of named.map(of)) {
      mention.asked.push(...[...text.matchAll(IN_COMMAND)].map(span));
      mention.isRenumbered ||= renumbers;
    }
    return named;
  });
  let above: Naming[] = [];
  for (const row of rows) {
    const named = namesIn(row);
    if (named.length > 0 || row.trim() === "" || POSITION.test(row.replace(LEADING, ""))) above = named;
    const positions = named.flatMap((naming) => {
      const match = ATTACHED.exec(naming.rest);
      return match ? { mention: of(naming), lines: span(match), text: match[3] } : [];
    });
    for (const { mention, lines, text } of positions) {
      mention.cited.push([lines[0], lines[0]], [lines[1], lines[1]]);
      if (text !== undefined) mention.rows.push([lines[0], text]);
    }
    if (positions.length > 0 || COUNT.test(row)) continue;
    const [, number, column, text] = BLAMED.exec(row) ?? LEADING.exec(row) ?? [];
    for (const mention of new Set([...above, ...inCommand].map(of))) {
      const line = Number(number);
      // `12:5` under a file's name is how linters list its faults.
      if (number) (column && above.length > 0 ? mention.cited : mention.suggested).push([line, line]);
      if (number && text !== undefined) mention.rows.push([line, text]);
      mention.suggested.push(...[...row.matchAll(IN_WORDS)].map(span));
    }
  }
  return mentions;
}
