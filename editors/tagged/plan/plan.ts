import {
  type EditContext,
  isRefusal,
  type LocatedPiece,
  type Plan,
  type Range,
  Refusal,
  type TextFile,
} from "../../../core/api.ts";
import { assertWithin, parseDocument } from "../../../core/editing.ts";
import type { TaggedBounds } from "../bounds.ts";
import { type Problem, refusalFor } from "../explain/explain.ts";
import { type Call, targetsOf } from "../input/edits.ts";
import { linesOf } from "../input/places.ts";
import type { KnownFile } from "../seen/known-file.ts";
import { Timelines } from "../seen/timelines.ts";
import { withConventions } from "./conventions.ts";
import { Drafts } from "./drafts.ts";
import { fitToNames } from "./names/fit.ts";
import { checkStructure } from "./names/structure.ts";
import { Repeated, search } from "./old-text.ts";
import { adviceOnSources, withoutRenames } from "./renames.ts";
import { declarationNamedEnd, noSuchFile, Resolver } from "./resolve.ts";
import { type Reference, type Task, tasksOf } from "./tasks.ts";
import { fitToText } from "./text-places.ts";
import { withTip } from "./tip.ts";

/** Find every place, draft each file, and make one change of each draft. */
export async function planCall(
  call: Call,
  files: readonly TextFile[],
  context: EditContext<TaggedBounds>,
): Promise<Plan[]> {
  const count = call.edits.reduce((sum, edit) => sum + targetsOf(call, edit).length, 0);
  assertWithin(context.bounds, "changes", count);
  const given = withoutRenames(call, tasksOf(call, files, context.journal));
  const references = given.flatMap(({ where, source }) => [where ?? [], source ?? []].flat());
  const resolver = new Resolver(context);
  for (const group of Map.groupBy(references, ({ known, tag }) => `${tag}#${known.file.realPath}`).values())
    await resolver.resolve(group);

  const { placed, problems: found } = resolver;
  found.push(...adviceOnSources(call, given, placed));
  const fitted = await fitToNames(await fitToText(given, resolver, context), resolver, context);
  const tasks = await Promise.all(fitted.map((task) => withConventions(task, placed, context)));
  const drafts = new Drafts(placed, context.bounds);
  for (const task of tasks) {
    if ([task.where, task.source].some((reference) => reference && !placed.has(reference))) continue;
    try {
      if (task.known.file.missing && !task.where) throw noSuchFile();
      const whole = task.edit.all && !task.where ? await piecesOf(task.known, context) : undefined;
      if (whole) drafts.addToEveryPiece(task, whole);
      else drafts.add(task);
    } catch (error) {
      found.push(await problemOf(error, task, references, placed.get(task.where!), context));
    }
  }
  const problems = withoutSkipped(found, tasks);

  const plans: Plan[] = [];
  for (const [known, draft] of problems.length > 0 ? [] : drafts.byFile) {
    if (draft.isEmpty) continue;
    try {
      const plan = await checkStructure(await draft.finish(known, context), known, tasks, placed, context);
      const ifSuspect = (sign: string): Error | undefined => {
        const listing = resolver.countedIn(known);
        return listing && refusalFor([{ code: "counted", sign, listing, known }], context);
      };
      await refuseBrokenWrapping(plan, tasks, known, context);
      const isShared = tasks.every((task) => task.known !== known || (task.edit.paths?.length ?? 0) > 1);
      const typed = plan.typed && { ...plan.typed, isShared };
      plans.push({
        ...plan,
        typed,
        ifSuspect,
        notes: [...(plan.notes ?? []), ...(await notesOnEnd(tasks, known, context))],
      });
    } catch (error) {
      problems.push({ code: "fault", error, known });
    }
  }
  if (problems.length > 0) throw refusalFor(problems, context);
  return withNoteOnPath(Timelines.of(context.journal).hasTaught ? plans : withTip(plans, tasks), call, files);
}

/** A file of a glob in which an edit finds nothing is no problem, unless that is so for all its files. */
function withoutSkipped(problems: readonly Problem[], tasks: readonly Task[]): Problem[] {
  const taskOf = new Map(tasks.flatMap((task) => [task, task.where].map((key) => [key, task])));
  const skipped = new Map<Task, Problem>();
  for (const problem of problems) {
    if (problem.code !== "fault" || !isRefusal(problem.error, "absent")) continue;
    const task = taskOf.get(problem.task ?? problem.reference);
    if (task?.optional) skipped.set(task, problem);
  }
  for (const [first, ...others] of Map.groupBy(tasks, ({ edit }) => edit).values())
    if (skipped.has(first!) && others.every((task) => skipped.has(task))) skipped.delete(first!);
  const dropped = new Set(skipped.values());
  return problems.filter((problem) => !dropped.has(problem));
}

function withNoteOnPath(plans: Plan[], call: Call, files: readonly TextFile[]): Plan[] {
  const spared =
    plans.length > 0 &&
    call.path &&
    !files.some(({ path }) => path === call.path) &&
    call.edits.every((edit) => edit.paths && !edit.paths.includes(call.path) && !edit.globbed);
  if (!spared) return plans;
  // Last, where the model does not take it for a remark on some other file.
  const last = plans.at(-1)!;
  return plans.with(-1, { ...last, notes: [...last.notes!, `${call.path} is not in paths, and is unchanged`] });
}

async function problemOf(
  error: unknown,
  task: Task,
  references: readonly Reference[],
  where: object | undefined,
  context: EditContext,
): Promise<Problem> {
  const { known } = task;
  const inPieces = task.where || task.edit.all ? undefined : await adviceOnPieces(task, context);
  if (inPieces) return { code: "fault", error: inPieces, known, task };
  // A new tag would give the call's other numbers another meaning.
  const keepsMeaning = (other: Reference): boolean =>
    other === task.where ||
    other.known !== known ||
    !linesOf(other.place) ||
    !other.tag ||
    known.tagged(other.tag) === known.live;
  const canChoose = error instanceof Repeated && !(where && "pieces" in where) && references.every(keepsMeaning);
  return {
    code: "fault",
    error,
    known,
    task,
    quotes: task.edit.oldText !== undefined || undefined,
    choices: canChoose ? apart(error.places) : [],
  };
}

/** Those places that hold no other, so that `at` can pick one. */
function apart(places: readonly Range[]): Range[] {
  return places.filter(([first, last]) => places.filter(([from, to]) => from >= first && to <= last).length === 1);
}

async function piecesOf({ file }: KnownFile, context: EditContext): Promise<LocatedPiece | undefined> {
  const located = await context.locate("end", file).catch(() => undefined);
  return located && "pieces" in located ? located : undefined;
}

/** A read shows a file of pieces as their text, so that is what an `oldText` with no place is likely to be. */
async function adviceOnPieces({ label, edit, known }: Task, context: EditContext): Promise<Error | undefined> {
  const pieces = (edit.oldText !== undefined && (await piecesOf(known, context))?.pieces) || [];
  const names = pieces
    .filter(({ text }) => search(edit.oldText!, parseDocument(text), undefined, 1))
    .map(({ name }) => `"${name}"`);
  if (names.length === 0) return undefined;
  return new Refusal(
    "place",
    `${label} needs the place that its oldText is in. Add at: ${names.slice(0, 6).join(" or ")}.`,
  );
}

/** Such an `oldText` may also match inside the wrapping, where the new text would need escapes that it lacks. */
async function refuseBrokenWrapping(
  { file, change, inner }: Plan,
  tasks: readonly Task[],
  known: KnownFile,
  context: EditContext,
): Promise<void> {
  const task = tasks.find((task) => task.known === known && !task.where && /["\\\n\t]/.test(task.edit.newText ?? ""));
  const advice = task && !inner && (await adviceOnPieces(task, context));
  if (advice) await context.locate("end", { ...file, document: change.after }).catch(() => Promise.reject(advice));
}

/** `after: "end"` is always the end of the file, which a model that meant a declaration of that name should hear. */
async function notesOnEnd(tasks: readonly Task[], known: KnownFile, context: EditContext): Promise<string[]> {
  const appends = tasks.some((task) => task.known === known && task.edit.after === "end" && !task.edit.splice);
  const place = appends && /\bend ?\(/.test(known.file.document.text) && (await declarationNamedEnd(known, context));
  return place ? [`"end" is the end of the file; the declaration is "${place}"`] : [];
}
