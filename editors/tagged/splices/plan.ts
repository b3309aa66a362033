import type { Document, EditContext, Plan, Range, Splice, TextFile } from "../../../core/api.ts";
import { formatRanges, mapRanges, mergeRanges } from "../../../core/editing.ts";
import { follow } from "../history/follow.ts";
import type { Step, Version } from "../history/history.ts";
import { remarks } from "../history/label.ts";
import { Ledger } from "../history/ledger.ts";
import { Memory } from "../history/memory.ts";
import type { FileEdits } from "./entries.ts";
import { type Named, refuseCollisions, splicesOf, unseenLines } from "./splices.ts";

/** How much of its surroundings to reread when a splice has lost its place. */
const REREAD_MARGIN = 5;
const BY_TEXT = "Send { path, edits: [{ oldText, newText }] }.";

/** Plans the `files` shape. Its numbers are always its tag's, and whatever was seen under that tag counts at once. */
export function planSplices(all: readonly FileEdits[], files: readonly TextFile[], context: EditContext): Plan[] {
  const limit = context.bounds.changes;
  const changes = all.reduce((sum, { edits = [] }) => sum + edits.length, 0);
  if (changes > limit) throw new Error(`${changes} changes are over the limit of ${limit}. Split the call.`);
  const ledger = Ledger.of(context.journal);
  const plans: Plan[] = [];
  const refusals: string[] = [];
  for (const [file, entries] of Map.groupBy(all, (_, index) => files[index]!)) {
    try {
      plans.push(planFile(entries, new Memory(file, ledger.history(file.realPath), ledger), context));
    } catch (error) {
      // Every file's problem at once saves the model a round for each.
      refusals.push(`${file.path}: ${(error as Error).message}`);
    }
  }
  if (refusals.length > 0) throw new Error(refusals.join("\n"));
  return plans;
}

/** Plans all the entries that name one file. */
function planFile(entries: readonly FileEdits[], memory: Memory, context: EditContext): Plan {
  const { file } = memory;
  if (file.untagged) throw new Error(`it is ${file.untagged}, so it has no tag. ${BY_TEXT}`);
  const placed = entries.map((entry) => place(entry, memory, context));
  const splices = placed.flatMap((entry) => entry.splices);
  // These are the live file's numbers, which mean other lines under an older tag.
  const current = entries.every((entry) => resolveTag(entry, memory, context) === memory.live);
  refuseCollisions(splices, current);
  const { document } = file;
  for (const { name, startLine, deleteCount, newLines } of splices) {
    if (deleteCount === newLines.length && newLines.every((line, index) => line === document.line(startLine + index))) {
      throw new Error(`${name} changes nothing: those lines are already so. Leave it out.`);
    }
  }
  const endings = new Set(
    entries.map((entry) => entry.finalNewline).filter((ending) => ending && ending !== "preserve"),
  );
  if (endings.size > 1) throw new Error("finalNewline is both present and absent. Send one.");
  const change = document.splice(splices, endings.size ? endings.has("present") : undefined);
  if (splices.length === 0 && change.after.text === document.text)
    throw new Error("this changes nothing. Send edits or appendLines.");
  remarks.set(change, { shifts: placed.flatMap((entry) => entry.shifts) });
  return { file, change, notes: placed.flatMap((entry) => entry.notes) };
}

/** One entry's splices, checked in the numbers of its tag and then put into those of the live file. */
function place(
  entry: FileEdits,
  memory: Memory,
  context: EditContext,
): { splices: Named[]; notes: string[]; shifts: number[] } {
  const { file } = memory;
  const version = resolveTag(entry, memory, context);
  const splices = splicesOf(entry, version);
  const route = memory.route(version);
  const followed = follow(splices, route, memory);
  const moved = splices.map((splice, index) => ({ ...splice, startLine: followed[index]!.startLine }));
  const lost = followed.findIndex((splice) => splice.lost);
  if (lost >= 0) {
    const drift = route.some((step) => !step.hunks) ? file.document.lineCount - version.lineCount : 0;
    const advice = adviseRead(file, around(moved, drift, file.document), "use its tag and numbers", context);
    throw new Error(`the tag is stale for ${splices[lost]!.name}: ${followed[lost]!.lost}. ${advice}`);
  }

  const unseen = unseenLines(splices, version);
  if (unseen.length > 0) throw new Error(explainUnseen(unseen, moved, route, file, context));

  const shifts = moved.map((splice, index) => splice.startLine - splices[index]!.startLine);
  const moves = splices.flatMap(({ startLine }, index) =>
    shifts[index] ? [`${startLine} to ${startLine + shifts[index]}`] : [],
  );
  const listed = moves.slice(0, 4).join(", ") + (moves.length > 4 ? ", …" : "");
  if (route.some((step) => !step.hunks)) {
    const notes = [
      `the file changed on disk since that tag; ${moves.length ? `moved line ${listed}` : "your lines had not moved"}`,
    ];
    return { splices: moved, notes, shifts };
  }
  return { splices: moved, notes: moves.length ? [`older tag; mapped line ${listed}`] : [], shifts: [] };
}

function resolveTag(entry: FileEdits, memory: Memory, context: EditContext): Version {
  const { file } = memory;
  const version = memory.tagged(entry.tag);
  if (typeof version !== "string") return version;
  const spans = (entry.edits ?? []).map((edit) => ({ newLines: [], ...edit }));
  if (entry.appendLines?.length) spans.push({ startLine: file.document.lineCount, deleteCount: 0, newLines: [] });
  throw new Error(`${version}. ${adviseRead(file, around(spans, 0, file.document), "use its tag", context)}`);
}

function explainUnseen(
  unseen: readonly Range[],
  moved: readonly Splice[],
  route: readonly Step[],
  file: TextFile,
  context: EditContext,
): string {
  const exact = route.every((step) => step.hunks);
  const live = exact
    ? route.reduce((ranges, step) => mapRanges(step.hunks!, ranges), unseen)
    : around(moved, 0, file.document);
  const then = route.length ? "use its tag and numbers" : "resend this call";
  return `you have not seen line ${formatRanges(unseen)} under this tag. ${adviseRead(file, live, then, context)}`;
}

function adviseRead(file: TextFile, lines: readonly Range[], then: string, context: EditContext): string {
  const call = context.readCall(file, lines);
  return call ? `Send ${call}, then ${then}.` : `A line there is too long for read to show whole. ${BY_TEXT}`;
}

/** The lines near some splices, reaching as far as a file that grew or shrank by `drift` may have moved them. */
function around(splices: readonly Splice[], drift: number, { lineCount }: Document): Range[] {
  const within = (line: number): number => Math.max(1, Math.min(line, lineCount));
  const ranges = splices.map(
    ({ startLine, deleteCount }): Range => [
      within(startLine - REREAD_MARGIN + Math.min(0, drift)),
      within(startLine + Math.max(0, deleteCount) - 1 + REREAD_MARGIN + Math.max(0, drift)),
    ],
  );
  return mergeRanges(ranges);
}
