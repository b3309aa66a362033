// An edit by name changes only what it names. The outlines before and after it are compared to hold that.
import {
  type Change,
  type EditContext,
  type Outline,
  type OutlineEntry,
  type Plan,
  Refusal,
} from "../../../../core/api.ts";
import { covers, mapSpan, mergeRanges } from "../../../../core/editing.ts";
import type { TaggedBounds } from "../../bounds.ts";
import type { KnownFile } from "../../seen/known-file.ts";
import type { WriteFacts } from "../../seen/label.ts";
import { Drafts } from "../drafts.ts";
import type { Placed, PlacedLines } from "../placed.ts";
import type { Reference, Task } from "../tasks.ts";
import { type Entries, fullNameOf, headOf, parentOf, pathOf } from "./entries.ts";

const MAX_NAMED = 12;
const MAX_RECORDED = 100;

/** A place by name in the file, and whether what is there is lost, rather than moved or left. */
interface NamedPlace {
  readonly placed: PlacedLines;
  readonly loses: boolean;
}

interface Stray {
  readonly entry: OutlineEntry;
  readonly parent: OutlineEntry | undefined;
  /** It would be no declaration at all. */
  readonly isUndone?: boolean;
}

/** Refuses a plan that gives another declaration a new parent, and otherwise adds a note on what it removed. */
export async function checkStructure(
  plan: Plan,
  known: KnownFile,
  tasks: readonly Task[],
  placed: ReadonlyMap<Reference, Placed>,
  context: EditContext<TaggedBounds>,
): Promise<Plan> {
  const { file, change } = plan;
  const usesOf = ({ where, source, edit }: Task, by = "name"): NamedPlace[] =>
    [where, source].flatMap((reference) => {
      const found = reference?.known.file === file && reference.use !== "copy" ? placed.get(reference) : undefined;
      const loses = reference === where && (reference?.use === "replace" || edit.newText === "") && !edit.oldText;
      return found && "lines" in found && found.by === by ? [{ placed: found, loses }] : [];
    });
  const uses = tasks.flatMap((task) => usesOf(task));
  // A run can be deleted unread too, so the result must say what it held.
  const runs = tasks.flatMap((task) => usesOf(task, "run")).filter(({ placed }) => placed.use === "delete");
  const outline = uses.length + runs.length > 0 ? await context.outline(file) : undefined;
  if (!outline) return plan;
  const before = outline.entries;
  const outlineAfter = async ({ after: document }: Change): Promise<Outline> =>
    (await context.outline({ ...file, document })) ?? { entries: [], isPartial: true };
  const after = await outlineAfter(change);

  const isNamed = namedBy(uses.map(({ placed }) => placed));
  let strays = (uses.length > 0 ? straysIn(change, outline, after) : []).filter(({ entry }) => !isNamed(entry));
  // Edits by lines or by text may restructure as they like.
  const others = tasks.filter((task) => task.known.file === file && usesOf(task).length === 0);
  if (strays.length > 0 && others.length > 0) {
    const drafts = new Drafts(placed, context.bounds);
    for (const task of others) drafts.add(task);
    const alone = await drafts.byFile.get(known)!.finish(known, context);
    const meant = new Set(straysIn(alone.change, outline, await outlineAfter(alone.change)).map(({ entry }) => entry));
    strays = strays.filter(({ entry }) => !meant.has(entry));
  }
  if (strays.length > 0) throw strayRefusal(strays, before, plan);

  const gone = goneFrom([...uses, ...runs], before, after.entries);
  const lost = mergeRanges([...uses, ...runs].flatMap(({ placed, loses }) => (loses ? [placed.lines] : [])));
  const told = gone.filter((entry) => covers(lost, headOf(entry)));
  const notes = [...tasks.flatMap((task) => (task.known.file === file && task.notes) || []), ...noteOn(told, before)];
  const recorded = gone.slice(0, MAX_RECORDED).map((entry) => fullNameOf(entry, before));
  const facts: WriteFacts = { ...(plan.facts as WriteFacts), gone: gone.length > 0 ? recorded : undefined };
  return { ...plan, facts, notes: [...(plan.notes ?? []), ...notes] };
}

const isBeside = ({ use }: PlacedLines): boolean => use === "before" || use === "after";

/** What the call changes by name. To put text on both sides of a declaration wraps it, so that counts too. */
function namedBy(places: readonly PlacedLines[]): (entry: OutlineEntry) => boolean {
  const isWrapped = (one: PlacedLines): boolean =>
    places.some((other) => isBeside(other) && other.use !== one.use && String(other.lines) === String(one.lines));
  const lines = mergeRanges(places.flatMap((one) => (!isBeside(one) || isWrapped(one) ? [one.lines] : [])));
  return (entry) => covers(lines, headOf(entry));
}

/** The entries whose own line survives under another parent. */
function straysIn(change: Change, old: Outline, result: Outline): Stray[] {
  const [before, after] = [old.entries, result.entries];
  const byHead = Map.groupBy(after, headOf);
  const rewritten = change.ranges();
  const isSame = (old: OutlineEntry | undefined, now: OutlineEntry | undefined): boolean => {
    if (!old || !now) return old === now;
    const line = mapSpan(change.hunks, headOf(old), 1);
    if (line !== undefined) return line === headOf(now);
    return rewritten.some(({ removed, added }) => covers([removed], headOf(old)) && covers([added], headOf(now)));
  };
  return before.flatMap((entry): Stray[] => {
    const line = entry.heading ? undefined : mapSpan(change.hunks, headOf(entry), 1);
    const oldParent = parentOf(entry, before);
    // What begins on its parent's line stays with it.
    if (line === undefined || (oldParent && headOf(oldParent) === headOf(entry))) return [];
    const now = byHead.get(line)?.[0];
    // A TOML table's parent is in its name, so its position does not matter.
    if (now && entry.ownEnd !== undefined && fullNameOf(now, after) === fullNameOf(entry, before)) return [];
    // One that is no longer listed may have become a local of something.
    const parent = now ? parentOf(now, after) : after.findLast(({ lines }) => covers([lines], line));
    const isUnlisted = !now && (!parent || pathOf(oldParent, before).some((holder) => isSame(holder, parent)));
    // A function is always listed, unless the file did not parse. Anything else is lost only to a new error.
    const isUndone = !old.isPartial && (result.isPartial || entry.callable);
    if (isUnlisted && isUndone) return [{ entry, parent, isUndone }];
    return isUnlisted || isSame(oldParent, parent) ? [] : [{ entry, parent }];
  });
}

function strayRefusal(strays: readonly Stray[], before: Entries, { file }: Plan): Refusal {
  const [{ entry, parent, isUndone }] = strays as [Stray];
  const more = strays.length > 1 ? ` and ${strays.length - 1} more` : "";
  const where = isUndone
    ? "where it does not parse"
    : parent
      ? `inside ${parent.place}`
      : `outside ${parentOf(entry, before)!.place}`;
  return new Refusal(
    "structure",
    `this would put ${entry.place}${more} ${where}. Check the place, the indentation and the brackets or, if that is meant, send line numbers.`,
    { quotes: [file] },
  );
}

/** The entries in the places that were taken or replaced, for which the result has none of that name. */
function goneFrom(uses: readonly NamedPlace[], before: Entries, after: Entries): OutlineEntry[] {
  const taken = uses.filter(({ placed }) => ["replace", "delete", "carry"].includes(placed.use));
  const holds = ({ lines, part }: PlacedLines, entry: OutlineEntry): boolean =>
    part
      ? entry.span !== undefined && part.span[0] <= entry.span[0] && entry.span[1] <= part.span[1]
      : lines[0] <= headOf(entry) && entry.lines[1] <= lines[1];
  const inside = new Set(before.filter((entry) => taken.some(({ placed }) => holds(placed, entry))));
  const isDeleted = (entry: OutlineEntry): boolean =>
    taken.some(({ placed }) => placed.use === "delete" && holds(placed, entry));
  // Count by bare name, since a parent may have been renamed. Namesakes outside the places are subtracted first.
  const spare = new Map<string, number>();
  const count = ({ name }: OutlineEntry, by: number): number => spare.set(name, (spare.get(name) ?? 0) + by).get(name)!;
  for (const entry of after) count(entry, 1);
  for (const entry of before) if (!inside.has(entry)) count(entry, -1);
  const kept = new Set(after.map((entry) => fullNameOf(entry, after)));
  const isKept = (entry: OutlineEntry): number => Number(kept.has(fullNameOf(entry, before)));
  const isInList = (entry: OutlineEntry): boolean =>
    pathOf(entry, before).some((one) => inside.has(one) && one.element);
  const gone = new Set(
    [...inside]
      .filter((entry) => !isInList(entry))
      .sort((a, b) => isKept(b) - isKept(a))
      .filter((entry) => count(entry, -1) < 0),
  );
  // A list item has no name to count. It is reported if it was deleted, and is the place itself or a table.
  const isTold = (entry: OutlineEntry): boolean => entry.ownEnd !== undefined || !inside.has(parentOf(entry, before)!);
  return [...inside].filter((entry) => gone.has(entry) || (isInList(entry) && isTold(entry) && isDeleted(entry)));
}

/** `removed Cart (add, total), main`. A field of something that went is not worth its tokens. */
function noteOn(gone: readonly OutlineEntry[], before: Entries): string[] {
  const all = new Set(gone);
  const rootOf = (entry: OutlineEntry): OutlineEntry => pathOf(entry, before).find((one) => all.has(one))!;
  const named = gone.filter((entry) => !entry.minor || rootOf(entry) === entry);
  const rows = [...Map.groupBy(named.slice(0, MAX_NAMED), rootOf)].map(([root, [, ...parts]]) =>
    parts.length > 0 ? `${root.place} (${parts.map(({ name }) => name).join(", ")})` : root.place,
  );
  const more = named.length > MAX_NAMED ? ` and ${named.length - MAX_NAMED} more` : "";
  return rows.length > 0 ? [`removed ${rows.join(", ")}${more}`] : [];
}
