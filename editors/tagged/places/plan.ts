import type { EditContext, Plan, TextFile } from "../../../core/api.ts";
import { parseDocument } from "../../../core/editing.ts";
import type { TaggedBounds } from "../arguments.ts";
import type { Memory } from "../history/memory.ts";
import { Drafts } from "./drafts.ts";
import { type Call, targetsOf } from "./edits.ts";
import { Repeated, search } from "./old-text.ts";
import type { LocatedPiece } from "./piece-sight.ts";
import { Refusal } from "./refusal.ts";
import { NO_SUCH_FILE, type Placed, type Reference, resolve, tagForNumbers } from "./resolve.ts";
import { type Step, stepsOf } from "./steps.ts";
import { linesOf } from "./syntax.ts";

/** Plans the declared shape: find every place, draft each file, and make one change of each draft. */
export async function planCall(
  call: Call,
  files: readonly TextFile[],
  context: EditContext<TaggedBounds>,
): Promise<Plan[]> {
  const { changes } = context.bounds;
  const count = call.edits.reduce((sum, edit) => sum + targetsOf(call, edit).length, 0);
  if (count > changes) throw new Error(`${count} changes are over the limit of ${changes}. Split the call.`);
  const refusal = new Refusal(context);
  const steps = stepsOf(call, files, context.journal);
  const references = steps.flatMap(({ where, source }) => [where ?? [], source ?? []].flat());
  const placed = new Map<Reference, Placed>();
  for (const group of Map.groupBy(references, ({ memory, tag }) => `${tag}#${memory.file.realPath}`).values())
    for (const [reference, place] of await resolve(group, refusal)) placed.set(reference, place);

  const drafts = new Drafts(placed, context.bounds);
  for (const step of steps) {
    if ([step.where, step.source].some((reference) => reference && !placed.has(reference))) continue;
    try {
      if (step.memory.file.missing && !step.where) throw new Error(NO_SUCH_FILE);
      const whole = step.edit.all && !step.where ? await piecesOf(step.memory, context) : undefined;
      if (whole) drafts.addToEveryPiece(step, whole);
      else drafts.add(step);
    } catch (error) {
      const inPieces = step.where || step.edit.all ? "" : await adviceOnPieces(step, context);
      refusal.add(step.memory, () => inPieces || explain(error as Error, step, references, refusal));
    }
  }
  refusal.throwIfAny();

  const plans: Plan[] = [];
  for (const [memory, draft] of drafts.byFile) {
    try {
      const plan = await draft.finish(memory);
      await refuseBrokenWrapping(plan, steps, memory, context);
      plans.push({ ...plan, notes: [...(plan.notes ?? []), ...(await notesOnEnd(steps, memory, context))] });
    } catch (error) {
      refusal.add(memory, () => (error as Error).message);
    }
  }
  refusal.throwIfAny();
  const spared =
    call.path &&
    !files.some(({ path }) => path === call.path) &&
    call.edits.every((edit) => !edit.paths?.includes(call.path) && edit.paths);
  if (!spared) return plans;
  // Last, where the model does not take it for a remark on some other file.
  const last = plans.at(-1)!;
  return plans.with(-1, { ...last, notes: [...last.notes!, `${call.path} is not in paths, and is unchanged`] });
}

/** A repeated `oldText` is shown in each place, so that `at` can pick one. */
function explain(error: Error, { memory, where }: Step, references: readonly Reference[], refusal: Refusal): string {
  const places =
    error instanceof Repeated && (!where || linesOf(where.place) || !where.place.includes("=")) ? error.places : [];
  const apart = places.filter(
    ([first, last]) => places.filter(([from, to]) => from >= first && to <= last).length === 1,
  );
  // A new tag would give the call's other numbers another meaning.
  const isRetaggable = references.every(
    (other) =>
      other === where ||
      other.memory !== memory ||
      !linesOf(other.place) ||
      !other.tag ||
      memory.tagged(other.tag) === memory.live,
  );
  if (apart.length === 0 || !isRetaggable)
    return error.message + (/\bline \d|\n\d+:/i.test(error.message) ? tagForNumbers(memory, refusal) : "");
  const rows = refusal.showLines(
    memory,
    memory.live,
    apart.map((lines) => ({ lines, glimpse: true })),
  );
  return `${error.message} Or send at, with the lines of one and this tag:\n${rows}`;
}

async function piecesOf({ file }: Memory, context: EditContext): Promise<LocatedPiece | undefined> {
  const located = await context.locate("end", file).catch(() => undefined);
  return located && "pieces" in located ? located : undefined;
}

/** A read shows a file of pieces as their text, so that is what an `oldText` with no place is likely to be. */
async function adviceOnPieces({ label, edit, memory }: Step, context: EditContext): Promise<string> {
  const pieces = (edit.oldText !== undefined && (await piecesOf(memory, context))?.pieces) || [];
  const names = pieces
    .filter(({ text }) => search(edit.oldText!, parseDocument(text), undefined, 1))
    .map(({ name }) => `"${name}"`);
  return names.length > 0
    ? `${label} needs the place that its oldText is in. Add at: ${names.slice(0, 6).join(" or ")}.`
    : "";
}

/** Such an `oldText` may also match inside the wrapping, where the new text would need escapes that it lacks. */
async function refuseBrokenWrapping(
  { file, change, inner }: Plan,
  steps: readonly Step[],
  memory: Memory,
  context: EditContext,
): Promise<void> {
  const step = steps.find((step) => step.memory === memory && !step.where && /["\\\n\t]/.test(step.edit.newText ?? ""));
  const advice = step && !inner ? await adviceOnPieces(step, context) : "";
  if (advice)
    await context.locate("end", { ...file, document: change.after }).catch(() => Promise.reject(new Error(advice)));
}

/** `after: "end"` is always the end of the file, which a model that meant a declaration of that name should hear. */
async function notesOnEnd(steps: readonly Step[], memory: Memory, context: EditContext): Promise<string[]> {
  const { file } = memory;
  if (
    !steps.some((step) => step.memory === memory && step.edit.after === "end") ||
    !/\bend ?\(/.test(file.document.text)
  )
    return [];
  const named = await context.locate("symbol=end", file).catch(() => undefined);
  return named ? ['"end" is the end of the file; the declaration is "symbol=end"'] : [];
}
