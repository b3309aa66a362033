// Finds the lines of a read that the model still has from an earlier one.
import { hash } from "node:crypto";
import type { LeftOut } from "../address/page.ts";
import type { Kept, Recall, TextFile } from "../contract/shown.ts";
import { formatRanges, intersectRanges, lengthOf, mergeRanges, type Range, subtractRanges } from "../text/ranges.ts";

/** A shorter read is always given whole. */
const SHORT_READ = 60;
export const SHORTEST_RUN = 20;
/** These lines at each end of a run stay, which shows the lines around each change. */
const EDGE = 3;
const RECENT_READS = 40;

/** What a read printed, kept in its `details`. It holds no text. */
export interface Printed {
  readonly realPath: string;
  readonly digest: string;
  /** The lines that the read asked for, and those that it printed. */
  readonly asked: string;
  readonly lines: readonly Range[];
  /** The length and hash of its rows, which show whether another extension has changed them since. */
  readonly rows: readonly [length: number, hash: string];
}

/** A result of `read`, as it was in the last request to the model. */
export interface SentRead {
  readonly text: string;
  readonly details?: { readonly printed?: Printed };
}

const hashOf = (text: string): string => hash("sha256", text, "base64").slice(0, 16);

export function printedBy(
  { realPath, digest }: TextFile,
  asked: string,
  lines: readonly Range[],
  rows: readonly string[],
): Printed {
  const text = rows.join("\n");
  return { realPath, digest, asked, lines, rows: [text.length, hashOf(text)] };
}

/** What the model still has of a file. Nothing, if it has just asked for the same again: it may have lost it. */
export function stillHeld(file: TextFile, asked: string, shown: readonly Range[], sent: Iterable<SentRead>): Printed[] {
  if (shown.reduce((sum, lines) => sum + lengthOf(lines), 0) <= SHORT_READ) return [];
  const own = [...sent].filter(({ details }) => details?.printed?.realPath === file.realPath);
  if (own.some(({ details }) => details!.printed!.digest === file.digest && details!.printed!.asked === asked))
    return [];
  return own.slice(-RECENT_READS).flatMap(({ text, details }) => {
    const printed = details!.printed!;
    const start = text.indexOf("\n") + 1;
    return hashOf(text.slice(start, start + printed.rows[0])) === printed.rows[1] ? printed : [];
  });
}

/** The stretches of `shown` to leave out, in order, each with the row that stands for it. */
export function repeatsIn(
  file: TextFile,
  shown: readonly Range[],
  held: readonly Printed[],
  recall: Recall,
): LeftOut[] {
  const runs = held.flatMap(({ digest, lines }) =>
    recall.kept(file, digest, lines).flatMap((run) => within(run, shown).map((part) => ({ ...part, digest }))),
  );
  const left: LeftOut[] = [];
  let taken: Range[] = [];
  // The longest first, and of equals the newest.
  for (const run of runs.reverse().sort((a, b) => lengthOf(b.lines) - lengthOf(a.lines))) {
    for (const { was, lines } of within(run, subtractRanges([run.lines], taken))) {
      if (lengthOf(lines) < SHORTEST_RUN) continue;
      taken = mergeRanges([...taken, lines]);
      const now: Range = [lines[0] + EDGE, lines[1] - EDGE];
      const then = formatRanges([[was + EDGE, was + EDGE + lengthOf(now) - 1]]);
      left.push({
        lines: now,
        row: `[${formatRanges([now])} as you saw them: ${then} of ${recall.nameOf(file, run.digest)}]`,
      });
    }
  }
  return left.sort((a, b) => a.lines[0] - b.lines[0]);
}

function within({ was, lines }: Kept, wanted: readonly Range[]): Kept[] {
  return intersectRanges([lines], wanted).map((part) => ({ was: was + part[0] - lines[0], lines: part }));
}
