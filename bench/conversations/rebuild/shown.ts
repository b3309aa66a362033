// What a tool's result tells of a file's lines.
import { DEFAULT_MAX_BYTES } from "@earendil-works/pi-coding-agent";
import type { Splice } from "../../offline/diff.ts";

export interface Shown {
  /** Each line's text by its number. */
  readonly lines: ReadonlyMap<number, string>;
  /** As Pi counts them: a final newline is followed by one more, empty line. */
  readonly total?: number;
  /** Whether the page was full. */
  readonly isCut?: boolean;
  /** The least length of the next line, where a page was too full for it. */
  readonly overflow?: number;
}

/** The closing notices of Pi's `read`, past and present. */
const CUT = /\n\n\[Showing lines \d+-\d+ of (\d+)( \()?[^\n]*\]$/;
const LIMITED = /\n\n(?:\[|\.\.\. \()(\d+) more lines [^\n]*offset=[^\n]*$/;

export function shownByPi(text: string, first: number): Shown {
  const [cut, limited] = [CUT.exec(text), LIMITED.exec(text)];
  const body = text.slice(0, (cut ?? limited)?.index);
  const rows = body.split("\n");
  return {
    lines: new Map(rows.map((row, index) => [first + index, row])),
    total: cut ? Number(cut[1]) : first - 1 + rows.length + Number(limited?.[1] ?? 0),
    isCut: cut !== null,
    overflow: cut?.[2] ? Math.max(0, DEFAULT_MAX_BYTES - Buffer.byteLength(body)) : undefined,
  };
}

/** The rows `N:text` of our results, and the bare rows that exactly fill the gap between two of those. */
export function numberedRows(text: string): Map<number, string> {
  const lines = new Map<number, string>();
  let [last, bare] = [Number.NaN, [] as string[]];
  for (const row of text.split("\n")) {
    const [prefix, number] = /^ *(\d+):/.exec(row) ?? [];
    if (!prefix) {
      bare.push(row);
      continue;
    }
    if (last + bare.length + 1 === Number(number)) for (const line of bare) lines.set(++last, line);
    [last, bare] = [Number(number), []];
    lines.set(last, row.slice(prefix.length));
  }
  return lines;
}

/** The file's lines before an edit, and what became of them, from the diff in its details. */
export function shownByDiff(diff: string): Shown & { readonly splices: readonly Splice[] } {
  const lines = new Map<number, string>();
  const splices: { startLine: number; deleteCount: number; newLines: string[] }[] = [];
  let shift = 0;
  for (const stretch of diff.split(/^ *\.\.\.$/m)) {
    const rows = stretch.split("\n").flatMap((row) => {
      const [prefix, sign, number] = /^([-+ ]) *(\d+) /.exec(row) ?? [];
      return prefix ? { sign, number: Number(number), text: row.slice(prefix.length) } : [];
    });
    // Early versions of Pi misnumber the context above a change, so count from the change.
    const above = rows.findIndex(({ sign }) => sign !== " ");
    if (above < 0) continue;
    let line = rows[above]!.number - above - (rows[above]!.sign === "+" ? shift : 0);
    for (const [index, { sign, text }] of rows.entries()) {
      const opens = sign !== " " && (rows[index - 1]?.sign ?? " ") === " ";
      if (opens) splices.push({ startLine: line, deleteCount: 0, newLines: [] });
      if (sign === "+") splices.at(-1)!.newLines.push(text);
      else lines.set(line++, text);
      if (sign === "-") splices.at(-1)!.deleteCount++;
      shift += Number(sign === "+") - Number(sign === "-");
    }
  }
  return { lines, splices };
}
