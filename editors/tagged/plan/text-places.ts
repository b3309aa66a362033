// A line's text says where it is, but not how deep it stands or what belongs to it. This fits an edit to those.
import { clip, type Document, type EditContext, type OutlineEntry, type Range, Refusal } from "../../../core/api.ts";
import { covers, formatRanges } from "../../../core/editing.ts";
import type { Problem } from "../explain/explain.ts";
import { linesIn, spanOf } from "./blocks.ts";
import { sequelOf } from "./closers.ts";
import { depthOf, isBlank } from "./indent.ts";
import { indentAt } from "./names/depth.ts";
import { entriesOf, headOf } from "./names/entries.ts";
import type { Placed, PlacedLines } from "./placed.ts";
import type { Reference, Task } from "./tasks.ts";

const WORD = /[\p{L}\p{N}]/u;

/** The tasks as they should be carried out. It may also widen a place, in `placed`, or add to `problems`. */
export async function fitToText(
  tasks: readonly Task[],
  { placed, problems }: { placed: Map<Reference, Placed>; problems: Problem[] },
  context: EditContext,
): Promise<Task[]> {
  const fitted: Task[] = [];
  for (const task of tasks) {
    let depth: string | undefined;
    for (const reference of [task.where, task.source]) {
      const found = reference && placed.get(reference);
      if (!found || "pieces" in found || !["text", "run"].includes(found.by) || found.use === "search") continue;
      const { known, label } = reference;
      try {
        const lines = await withLeaders(found, task, reference, context);
        refuseLoss(found, lines[0] < found.lines[0], task, known.file.document);
        placed.set(reference, { ...found, lines });
        if (reference === task.where) depth = await depthFor(found, task, context);
      } catch (cause) {
        if (!(cause instanceof Refusal)) throw cause;
        const error = new Refusal(cause.code, `${label}: ${cause.message}`, cause.facts);
        problems.push({ code: "fault", error, known, reference, quotes: true });
        placed.delete(reference);
      }
    }
    fitted.push(depth ? { ...task, depth } : task);
  }
  return fitted;
}

/** A declaration keeps its comments and decorators, when all of it goes and when something is put before it. */
async function withLeaders(
  { lines, use }: PlacedLines,
  { edit }: Task,
  { known: { file } }: Reference,
  context: EditContext,
): Promise<Range> {
  const { document } = file;
  const [first, last] = lines;
  if (use === "after" || use === "replace" || first === 1 || isBlank(document.line(first - 1))) return lines;
  const entryAt = async (text: Document, line: number): Promise<OutlineEntry | undefined> =>
    (await entriesOf({ ...file, document: text }, context)).find((entry) => headOf(entry) === line);
  const entry = await entryAt(document, first);
  if (!entry || (use !== "before" && last < entry.lines[1])) return lines;
  if (use === "before" && edit.newText && entry.lines[0] < first) {
    // A further decorator or comment belongs just where it was sent.
    const newLines = linesIn(edit.newText).map((line) => (depthOf(line) ? line : indentAt(document, first) + line));
    const { after } = document.splice([{ startLine: first, deleteCount: 0, newLines }]);
    if ((await entryAt(after, first + newLines.length))?.lines[0] === entry.lines[0]) return lines;
  }
  return [entry.lines[0], last];
}

/** Refuses to lose words of a line that a run's end left unquoted, or to leave an `else` to another `if`. */
function refuseLoss({ lines, use, ends }: PlacedLines, isWhole: boolean, { edit }: Task, document: Document): void {
  const leaves = use === "delete" || (use === "carry" && edit.move !== undefined);
  const sequel = leaves && sequelOf(document, lines);
  if (sequel)
    throw new Refusal(
      "several-lines",
      `its statement goes on at line ${sequel}, ${JSON.stringify(clip(document.line(sequel).trim(), 60))}. Let the run go on to its end or, to leave that part, send "${formatRanges([lines])}":`,
      { offers: [lines] },
    );
  if (!ends || (use !== "delete" && use !== "replace")) return;
  const [first, last] = [document.line(lines[0]), document.line(lines[1])];
  const [start, end] = [first.indexOf(ends[0]), last.indexOf(ends[1])];
  const lead = first.slice(0, Math.max(0, start)).trim();
  const tail = end < 0 ? "" : last.slice(end + ends[1].length).trimEnd();
  const isKept = (text: string): boolean => edit.newText?.includes(text.trim()) ?? false;
  // Words such as `export` belong to what follows them. So does the rest of a line whose start is quoted.
  const isModifier =
    use === "delete" && (isWhole || /^(export|default|async|pub|public|private|static| )+$/.test(lead));
  const losesLead = WORD.test(lead) && !isModifier && !isKept(lead);
  const losesTail = /^\s+[\p{L}\p{N}]/u.test(tail) && /[.;!?]$/.test(ends[1]) && !isKept(tail);
  if (losesLead || losesTail)
    throw new Refusal(
      "part-of-line",
      `a run is whole lines, so ${JSON.stringify(clip(losesLead ? lead : tail.trim(), 60))} would go too. To keep that, send oldText. If it should go, send "${formatRanges([lines])}":`,
      { offers: [lines] },
    );
}

/** The indentation for text that was typed at the margin, as its place was. */
async function depthFor(where: PlacedLines, { edit, known }: Task, context: EditContext): Promise<string | undefined> {
  const { document } = known.file;
  const { lines, use } = where;
  const [first, ...later] = linesIn(edit.newText ?? "").filter((line) => !isBlank(line));
  const indent = indentAt(document, lines[0]);
  if (!first || depthOf(first) > 0 || indent === "" || /^\s/.test(edit.at ?? "")) return undefined;
  let next = spanOf(where)[1] + 1;
  while (next <= document.lineCount && isBlank(document.line(next))) next++;
  const below = next <= document.lineCount ? indentAt(document, next) : "";
  const { nestsByIndent, isIndentFixed, strings = [] } = (await context.conventions(known.file, [lines])) ?? {};
  const isInString = strings.some((string) => !string.shifts && covers([string.lines], lines[0]));
  // An insertion is shifted only where, at the margin, it would take the lines below for its own.
  const captures = (nestsByIndent || isIndentFixed) && below !== "" && below.length <= indent.length;
  if (use !== "replace" && (isInString || !captures)) return undefined;
  // At the end of a block, later lines may be meant for after it.
  const isSure = below.length >= indent.length || (use === "replace" && later.length === 0);
  if (isSure && !isInString && (later.length === 0 || later.some((line) => !line.startsWith(indent)))) return indent;
  throw new Refusal(
    "place",
    `line ${lines[0]} is indented, and the first line of newText is not. Send every line with the indentation that it should have.`,
  );
}
