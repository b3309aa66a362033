import { errorsOf, lapsesOf } from "../parse/errors.ts";
import { type Edited, type Fault, originOf, type Span, touches } from "../parse/fault.ts";
import type { Grammar } from "../parse/languages.ts";
import { type Parsed, parse, terminated } from "../parse/parser.ts";
import { bracesBalance, misplacedEnd, unmatchedBracket, upsetPairs } from "./brackets.ts";
import { isDialect, isGrammarGap } from "./gaps.ts";

/** The last text that parsed cleanly. The next edit is often to the same file, and then costs little. */
let latest: (Parsed & { readonly grammar: Grammar }) | undefined;

/** The first error of `after` that `before` did not have. */
export async function newSyntaxFault(
  grammar: Grammar,
  before: string,
  after: string,
  edits: readonly Edited[],
): Promise<Fault | undefined> {
  if (edits.length === 0) return undefined;
  const now = await parseAfter(grammar, terminated(after));
  let old: Parsed | undefined;
  try {
    const span = { first: edits[0]!.after.first, last: edits.at(-1)!.after.last };
    const lapses = lapsesOf(grammar, now, { ...span, first: codeLineBefore(span.first, after) });
    if (lapses.length === 0 && !now.tree.rootNode.hasError) return undefined;

    const lines = after.split("\n");
    const pairs = upsetPairs(grammar, before, after);
    const errors = isDialect(grammar, after) ? [] : errorsOf(now);
    const faults = [...errors, ...lapses].filter((fault) => !isGrammarGap(grammar, fault, lines, edits));
    if (pairs.length === 0 && faults.length === 0) return undefined;

    old = await parse(grammar, terminated(before), now);
    const oldFaults = [...errorsOf(old), ...lapsesOf(grammar, old, { first: 1, last: before.length })];
    const wasBalanced = oldFaults.length === 0 || bracesBalance(old);
    const credible = wasBalanced ? faults : faults.filter((fault) => !mayEcho(fault, lines, edits));
    const fault = firstNew(credible, oldFaults, edits);
    return unmatchedBracket(old, now, pairs, span) ?? (fault && (misplacedEnd(now, fault, span) ?? fault));
  } finally {
    old?.tree.delete();
    if (now.tree !== latest?.tree) now.tree.delete();
  }
}

async function parseAfter(grammar: Grammar, text: string): Promise<Parsed> {
  const similar = latest?.grammar === grammar ? latest : undefined;
  const parsed = await parse(grammar, text, similar);
  if (!parsed.tree.rootNode.hasError) {
    latest?.tree.delete();
    latest = { grammar, ...parsed };
  }
  return parsed;
}

/** Where a brace was amiss already, a sound new block can land at the wrong depth and be rejected for that. */
function mayEcho(fault: Fault, lines: string[], edits: readonly Edited[]): boolean {
  const hasBrace = ({ first, last }: Span): boolean => lines.slice(first - 1, last).some((line) => /[{}]/.test(line));
  return fault.what.includes("}") || edits.some(({ after }) => touches(fault, after) && hasBrace(after));
}

function firstNew(faults: Fault[], oldFaults: Fault[], edits: readonly Edited[]): Fault | undefined {
  const near = (fault: Fault): Edited | undefined => edits.find(({ after }) => touches(fault, after));
  const [inner, old] = [faults, oldFaults].map((all) => all.filter(({ outer }) => !outer)) as [Fault[], Fault[]];
  const continues = (fault: Fault, { line, last = line }: Fault): boolean => {
    const origin = originOf(fault.line, edits);
    return line <= origin.last && last >= origin.first;
  };
  const isNew = (fault: Fault): boolean =>
    !old.some(
      (earlier) =>
        continues(fault, earlier) ||
        // One that is gone from beside the change has only moved.
        (touches(earlier, near(fault)!.before) && !inner.some((other) => continues(other, earlier))),
    );
  // After one error a parser guesses, so in a file that had errors only those at the change can be believed.
  let fault = inner.find((fault) => near(fault) && isNew(fault));
  if (oldFaults.length === 0) fault ??= faults.findLast(near) ?? inner[0];
  if (!fault) return undefined;
  // The text that does not parse may begin far above its cause.
  const edited = near(fault)?.after.first ?? fault.line;
  return { ...fault, line: Math.min(fault.last ?? fault.line, Math.max(fault.line, edited)) };
}

/** An edit can take the body away from the statement above it. */
function codeLineBefore(line: number, text: string): number {
  return text.split("\n", line - 1).findLastIndex((content) => /^\s*[^\s#]/.test(content)) + 1;
}
