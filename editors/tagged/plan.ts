import type { Document, EditContext, Plan, Range, Splice, TextFile } from "../../core/api.ts";
import { formatRanges, mapRanges, mergeRanges } from "../../core/editing.ts";
import type { FileEdits } from "./arguments.ts";
import { follow } from "./follow.ts";
import type { Ledger, Step, Version } from "./ledger.ts";
import type { Recovery } from "./recover.ts";
import { type Named, refuseCollisions, splicesOf, unseenLines } from "./splices.ts";

/** How much of its surroundings to reread when a splice has lost its place. */
const REREAD_MARGIN = 5;

export interface Memory {
  readonly ledger: Ledger;
  readonly readCall: EditContext["readCall"];
  /** Undefined if either version is no longer held. */
  recovery(step: Step): Recovery | undefined;
}

/** A plan, and the distances by which it tells the model that lines have moved. */
export interface TaggedPlan extends Plan {
  readonly shifts: readonly number[];
}

/** Plans all the entries that name one file. */
export function planFile(entries: readonly FileEdits[], file: TextFile, memory: Memory): TaggedPlan {
  const placed = entries.map((entry) => place(entry, file, memory));
  const splices = placed.flatMap((entry) => entry.splices);
  // These are the live file's numbers, which mean other lines under an older tag.
  const newest = memory.ledger.version(file.realPath, file.digest);
  const current = entries.every((entry) => resolveTag(entry, file, memory) === newest);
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
  return {
    file,
    change,
    notes: placed.flatMap((entry) => entry.notes),
    shifts: placed.flatMap((entry) => entry.shifts),
  };
}

/** One entry's splices, checked in the numbers of its tag and then put into those of the live file. */
function place(
  entry: FileEdits,
  file: TextFile,
  memory: Memory,
): { splices: Named[]; notes: string[]; shifts: number[] } {
  const version = resolveTag(entry, file, memory);
  const splices = splicesOf(entry, version);
  const route = memory.ledger.route(file.realPath, version, file.digest);
  const followed = follow(splices, route, memory.recovery);
  const moved = splices.map((splice, index) => ({ ...splice, startLine: followed[index]!.startLine }));
  const lost = followed.findIndex((splice) => splice.lost);
  if (lost >= 0) {
    const drift = route.some((step) => !step.hunks) ? file.document.lineCount - version.lineCount : 0;
    const advice = adviseRead(file, around(moved, drift, file.document), "use its tag and numbers", memory);
    throw new Error(`the tag is stale for ${splices[lost]!.name}: ${followed[lost]!.lost}. ${advice}`);
  }

  const unseen = unseenLines(splices, version);
  if (unseen.length > 0) throw new Error(explainUnseen(unseen, moved, route, file, memory));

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

function resolveTag(entry: FileEdits, file: TextFile, memory: Memory): Version {
  const { ledger } = memory;
  // Models sometimes send the whole header.
  const tag = entry.tag
    .slice(entry.tag.lastIndexOf("#") + 1)
    .replace("]", "")
    .trim()
    .toUpperCase();
  const version = ledger.tagged(file.realPath, tag);
  if (version) return version;
  const owner = ledger.ownerOf(tag);
  const spans = (entry.edits ?? []).map((edit) => ({ newLines: [], ...edit }));
  if (entry.appendLines?.length) spans.push({ startLine: file.document.lineCount, deleteCount: 0, newLines: [] });
  const problem = owner ? `that tag belongs to ${owner}` : "that tag is unknown here";
  throw new Error(`${problem}. ${adviseRead(file, around(spans, 0, file.document), "use its tag", memory)}`);
}

function explainUnseen(
  unseen: readonly Range[],
  moved: readonly Splice[],
  route: readonly Step[],
  file: TextFile,
  memory: Memory,
): string {
  const exact = route.every((step) => step.hunks);
  const live = exact
    ? route.reduce((ranges, step) => mapRanges(step.hunks!, ranges), unseen)
    : around(moved, 0, file.document);
  const then = route.length ? "use its tag and numbers" : "resend this call";
  return `you have not seen line ${formatRanges(unseen)} under this tag. ${adviseRead(file, live, then, memory)}`;
}

function adviseRead(file: TextFile, lines: readonly Range[], then: string, memory: Memory): string {
  const call = memory.readCall(file, lines);
  return call ? `Send ${call}, then ${then}.` : "A line there is too long for read to show whole, so use target_edit.";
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
