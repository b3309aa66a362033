// Fits new or moved text to a named place: its indentation, and the comments and decorators of what it replaces.
import { type EditContext, type Named, type OutlineEntry, type Range, Refusal } from "../../../../core/api.ts";
import { formatRanges, invertHunks, keepStrings, lengthOf } from "../../../../core/editing.ts";
import type { Problem } from "../../explain/explain.ts";
import type { KnownFile } from "../../seen/known-file.ts";
import { linesIn, spanOf } from "../blocks.ts";
import { isBlank } from "../indent.ts";
import type { Placed, PlacedLines } from "../placed.ts";
import { refuseRows } from "../slips.ts";
import type { Reference, Task } from "../tasks.ts";
import { indentAt, shiftedFromMargin } from "./depth.ts";
import { type Entries, entriesIn, entriesOf, headOf, parentOf, pathOf, textOf } from "./entries.ts";

type AtName = PlacedLines & { readonly named: Named };

/** Typed text for a named place, as sent and as indented for it. */
interface NewText {
  readonly task: Task;
  readonly where: AtName;
  readonly sent: readonly string[];
  readonly shifted: readonly string[];
}

/** The same, once it has been tried in the file. */
interface Tried extends NewText {
  readonly first: number;
  readonly lines: readonly string[];
  /** Those that it declares at its own top level. */
  readonly declared: Entries;
}

/** The tasks as they should be carried out. It may also move a place, in `placed`, or add to `problems`. */
export async function fitToNames(
  tasks: readonly Task[],
  { placed, problems }: { placed: Map<Reference, Placed>; problems: Problem[] },
  context: EditContext,
): Promise<Task[]> {
  const fitted = new Map<Task, Task>();
  const texts: NewText[] = [];
  for (const task of tasks) {
    const { edit, known, source } = task;
    const [where, from] = [placed.get(task.where!), placed.get(source!)];
    if (where && "by" in where && where.by === "end" && isAtName(from) && !edit.indent) {
      const isStray = await wouldBeLocal(indentAt(source!.known.file.document, headOf(from.named)), known, context);
      if (isStray) fitted.set(task, { ...task, depth: "" });
    }
    if (!isAtName(where) || edit.oldText !== undefined) continue;
    const carried = from && "lines" in from ? from : undefined;
    const text = carried ? textOf(carried.named ?? carried, source!.known.file.document) : edit.newText;
    if (!text) continue;
    const { named, use } = where;
    // A new key goes after a table's own keys. Below its subtables, it would join the last of them.
    if (use === "after" && named.ownEnd !== undefined && named.ownEnd < named.lines[1]) {
      const [entry] = await entriesIn(text, known.file, context);
      if (entry && entry.ownEnd === undefined)
        placed.set(task.where!, { ...where, lines: [named.lines[0], named.ownEnd] });
    }
    const isValue = !carried && use === "replace" && named.key && !named.key.pattern.test(text);
    const newText = isValue ? named.key.text + text.trimStart() : text;
    if (isValue) fitted.set(task, { ...task, edit: { ...edit, newText } });
    if (where.part || (named.heading && carried)) continue;
    const { document } = known.file;
    if (carried && !edit.indent) fitted.set(task, { ...task, depth: indentAt(document, headOf(named)) });
    if (carried || where.isRenamed) continue;
    const sent = linesIn(newText);
    const nests = (await context.conventions(known.file, []))?.nestsByIndent;
    const shifted = nests ? shiftedFromMargin(sent, named, use, document) : sent;
    texts.push({ task, where: placed.get(task.where!) as AtName, sent, shifted });
  }

  for (const [known, group] of Map.groupBy(texts, ({ task }) => task.known)) {
    const trial = await tryInFile(group, known, context);
    for (const tried of trial?.tried ?? []) {
      const { task, where, sent, shifted } = tried;
      try {
        refuseRows(task.label, spanOf(where), sent, known.file);
        refuseStrayParent(tried, trial!.entries);
        const lines = where.use === "replace" ? withLeaders(tried, known) : tried.lines;
        const notes = shifted === sent ? [] : [`${task.label} was indented to its place`];
        fitted.set(task, { ...task, edit: { ...task.edit, newText: `${lines.join("\n")}\n` }, notes });
      } catch (error) {
        problems.push({ code: "fault", error, known });
      }
    }
  }
  return tasks.map((task) => fitted.get(task) ?? task);
}

const isAtName = (where: Placed | undefined): where is AtName =>
  where !== undefined && "lines" in where && !!where.named;

/** Whether lines at this depth, put at the end of a file that nests by indentation, would land inside a function. */
async function wouldBeLocal(indent: string, { file }: KnownFile, context: EditContext): Promise<boolean> {
  if (indent === "" || !(await context.conventions(file, []))?.nestsByIndent) return false;
  const { document } = file;
  const holder = (await entriesOf(file, context)).findLast(
    (entry) => indentAt(document, headOf(entry)).length < indent.length,
  );
  return Boolean(holder?.callable);
}

/** A method parses only in its class, so the texts are outlined in the file. Undefined if they overlap, which is refused later. */
async function tryInFile(
  texts: readonly NewText[],
  { file }: KnownFile,
  context: EditContext,
): Promise<{ tried: Tried[]; entries: Entries } | undefined> {
  const sorted = texts
    .map((text) => ({ ...text, span: spanOf(text.where) }))
    .sort((a, b) => a.span[0] - b.span[0] || a.span[1] - b.span[1]);
  if (sorted.some(({ span }, index) => index > 0 && span[0] <= sorted[index - 1]!.span[1])) return undefined;
  const splices = sorted.map(({ span, shifted }) => ({
    startLine: span[0],
    deleteCount: lengthOf(span),
    newLines: shifted,
  }));
  const spliced = file.document.splice(splices, true);
  const starts = invertHunks(spliced.hunks).map(({ start }) => start);
  const shifts = sorted.map(({ sent }, index) => ({ first: starts[index]!, unshifted: sent }));
  let { change } = await keepStrings(file, spliced, shifts, context);
  const typed = change.after;
  for (const mend of new Set(sorted.flatMap(({ where }) => where.mend ?? []))) {
    const mended = await mend(change);
    if (mended.after.lineCount === typed.lineCount) change = mended;
  }
  const entries = await entriesOf({ ...file, document: change.after }, context);
  const tried = sorted.map((text, index): Tried => {
    const first = starts[index]!;
    const range: Range = [first, first + text.sent.length - 1];
    const isTyped = (entry: OutlineEntry | undefined): boolean =>
      entry !== undefined && range[0] <= headOf(entry) && headOf(entry) <= range[1];
    const declared = entries.filter((entry) => isTyped(entry) && !isTyped(parentOf(entry, entries)));
    return { ...text, first, lines: typed.lines(range), declared };
  });
  return { tried, entries };
}

/** Text that is too deep becomes part of whatever stands above it. */
function refuseStrayParent({ task, where, declared, first }: Tried, entries: Entries): void {
  for (const entry of declared.filter(({ heading, minor }) => !heading && (!minor || where.use === "replace"))) {
    const parent = parentOf(entry, entries);
    if (!parent || (where.use !== "replace" && !parent.callable)) continue;
    if (pathOf(parent, entries).length > where.named.depth && headOf(parent) < first && parent.ownEnd === undefined)
      throw new Refusal(
        "structure",
        `${task.label} would put ${entry.name} inside ${parent.place}. Indent it as ${where.named.place} is or, if that is meant, send line numbers.`,
      );
  }
}

/** The new lines with the old comments, unless they bring their own. Throws if they lack a decorator. */
function withLeaders(tried: Tried, { file }: KnownFile): readonly string[] {
  const { where, first, lines, declared } = tried;
  const { named } = where;
  const successor = declared.find(({ name }) => name === named.name) ?? declared[0];
  const comments = (entry: Pick<OutlineEntry, "comments" | "line" | "lines"> | undefined, isAbove: boolean): Range[] =>
    entry?.comments?.filter(([line]) => line < headOf(entry) === isAbove) ?? [];
  const [above, below] = [true, false].map((side) =>
    comments(named, side).flatMap((range) => file.document.lines(range)),
  );
  // A comment may also stand apart from what it describes, or be all the text.
  const opening = lines.find((line) => !isBlank(line))?.trim() ?? "";
  const opensWithComment =
    opening[0] === above![0]?.trim()[0] && !successor?.decorators?.some(({ name }) => opening.startsWith(name));
  const hasComment = opensWithComment || comments(successor, true).some(([line]) => line >= first);
  refuseLostDecorators(tried, successor, hasComment, file);

  const top = successor ? Math.max(0, successor.lines[0] - first) : 0;
  const bottom = successor ? successor.lines[1] - first + 1 : lines.length;
  return [
    ...lines.slice(0, top),
    ...(hasComment ? [] : above!),
    ...lines.slice(top, bottom),
    ...(comments(successor, false).length > 0 || successor?.callable ? [] : below!),
    ...lines.slice(bottom),
  ];
}

function refuseLostDecorators(
  { task, where: { named }, lines, sent, shifted }: Tried,
  successor: OutlineEntry | undefined,
  hasComment: boolean,
  file: KnownFile["file"],
): void {
  const { decorators = [], lines: whole } = named;
  const typed = successor?.decorators?.map(({ name }) => name);
  const lost = decorators.filter(({ name }) => {
    // Text that does not parse has no outline, so search its lines for the name.
    if (!typed) return !lines.some((line) => line.includes(name));
    return !typed.includes(name) || !typed.splice(typed.indexOf(name), 1);
  });
  if (lost.length === 0) return;
  const head = headOf(named);
  const without: Range = [hasComment ? whole[0] : Math.min(head, decorators[0]!.lines[0]), whole[1]];
  const canKeep = lost.length === decorators.length && !hasComment && decorators.every(({ lines }) => lines[1] < head);
  const offers = canKeep ? [[head, whole[1]] as const, without] : [without];
  const at = (range: Range): string => `at: "${formatRanges([range])}"`;
  const it = lost.length > 1 ? "them" : "it";
  const keep = canKeep ? `send ${at(offers[0]!)}` : `add ${it} to newText`;
  throw new Refusal(
    "decorators",
    `${task.label}.newText leaves out ${lost.map(({ name }) => name).join(", ")}. To keep ${it}, ${keep}; to drop ${it}, ${canKeep ? "" : "send "}${at(without)}.${shifted === sent ? "" : " By lines, indent the text as the file is."}`,
    { quotes: [file], offers },
  );
}
