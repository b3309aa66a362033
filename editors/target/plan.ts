import { setImmediate } from "node:timers/promises";
import {
  type Change,
  clip,
  type Document,
  type EditContext,
  type Plan,
  type Range,
  type TextFile,
} from "../../core/api.ts";
import {
  assertWithin,
  type Found,
  findText,
  keepStrings,
  mapRanges,
  mergeRanges,
  type Occurrence,
  refuseSharedEscapes,
  type Shift,
  shiftsOf,
  splitLines,
  substitute,
} from "../../core/editing.ts";
import type { Op } from "./arguments.ts";
import { explainAmbiguity, explainMiss, type Works } from "./explain.ts";
import { overlap, touches } from "./occurrences.ts";

/** Every op searches the whole file, so a long call on a large one lets Pi draw in between. */
const BUSY_MS = 25;
const MAX_COMPARED = 1_000;

export async function planOps(ops: readonly Op[], file: TextFile, context: EditContext): Promise<Plan> {
  const { bounds, signal, offers } = context;
  if (ops.length === 0) throw new Error("ops is empty. Send at least one.");
  let change = file.document.splice([]);
  const notes = new Set<string>();
  let reindented: Range[] = [];
  let rested = performance.now();
  const limit = bounds.changes + 1;

  for (const [index, given] of ops.entries()) {
    try {
      const op = validated(withoutFiller(given, change.after));
      const found = select(op, change, limit);
      const grown = change.after.text.length - change.before.text.length;
      assertWithin(bounds, "plannedBytes", grown + sizeOfReplacements(op, found, change.after));
      const applied = apply(op, found, change.after);
      const step = await keepStrings(file, applied.change, applied.shifts ?? [], context);
      for (const note of [...notesOn(op, found, change.after, offers), ...(applied.notes ?? []), ...step.notes])
        notes.add(ops.length > 1 ? `ops[${index}] ${note}` : note);
      reindented = mergeRanges([...mapRanges(step.change.hunks, reindented), ...step.reindented]);
      change = change.compose(step.change);
    } catch (error) {
      throw new Error(`ops[${index}]: ${(error as Error).message}`);
    }
    if (performance.now() - rested > BUSY_MS) {
      await setImmediate(undefined, { signal });
      rested = performance.now();
    }
  }
  return { file, change, reindented, notes: [...notes].slice(0, 8) };
}

const isInsert = (op: Op): boolean => op.type.startsWith("insert");

/** A model that fills every field sends the least number for a selector that it does not want. */
function withoutFiller(op: Op, document: Document): Op {
  const { line, range } = op;
  if (line === undefined || !range) return op;
  const bare = {
    ...op,
    line: line > 1 ? line : 0,
    range: range.startLine > 1 || range.endLine > 1 ? range : undefined,
  };
  const sent = { ...op, range: range.startLine >= 1 ? range : undefined };
  const holds = findText(document, sent, MAX_COMPARED)?.occurrences.some((one) => !line || touches(one, line));
  return holds && range.startLine <= range.endLine ? op : bare;
}

/** Content in a field that the op does not use would be lost, so it is refused. Zero for a line is filler. */
function validated(op: Op): Op {
  const { type, target, replacement, lines } = op;
  if (target === "") throw new Error("target is empty. Send text that is in the file.");
  if (type === "replace" && lines?.length) throw new Error("replace takes replacement, not lines.");
  if (type === "replace" && replacement === undefined)
    throw new Error('replacement is missing. Send it, or type "delete".');
  if (type === "delete" && (replacement || lines?.length))
    throw new Error('delete takes no new text. Send type "replace" with replacement.');
  if (isInsert(op) && (replacement || !lines?.length)) throw new Error(`${type} takes its new text in lines, a list.`);
  const range = op.range?.startLine || op.range?.endLine ? op.range : undefined;
  if ((op.line ?? 0) < 0) throw new Error("line counts from 1.");
  if (range && (range.startLine < 1 || range.endLine < range.startLine))
    throw new Error("range needs 1 <= startLine <= endLine.");
  return { ...op, line: op.line || undefined, range };
}

/** The occurrences that the op acts on. Anything but a clear answer throws the hint for it. */
function select(op: Op, earlier: Change, limit: number): Found {
  const document = earlier.after;
  const works: Works = (selector) => {
    const trial = { ...op, line: undefined, range: undefined, ...selector };
    const found = findText(document, trial, limit);
    try {
      return !faultOf(trial, found, document, limit) && apply(trial, found!, document) !== undefined;
    } catch {
      return false;
    }
  };
  const found = findText(document, op, limit);
  switch (faultOf(op, found, document, limit)) {
    case "miss":
      throw new Error(explainMiss(op, earlier, limit, works));
    case "no line": {
      const lines = [...new Set(found!.occurrences.map(({ first }) => first))]
        .slice(0, 8)
        .filter((line) => works({ line }));
      throw new Error(`${op.type} needs line.${lines.length ? ` Send line: ${lines.join(" or ")}.` : ""}`);
    }
    case "ambiguous":
      throw new Error(explainAmbiguity(op, found!.occurrences, limit, works));
    case "overlap":
      throw new Error(`overlapping matches: ${explainAmbiguity(op, found!.occurrences, limit, works)}`);
    default:
      return isInsert(op)
        ? { ...found!, occurrences: found!.occurrences.filter((occurrence) => touches(occurrence, op.line!)) }
        : found!;
  }
}

function faultOf(
  op: Op,
  found: Found | undefined,
  document: Document,
  limit: number,
): "miss" | "no line" | "ambiguous" | "overlap" | undefined {
  const { line, range } = op;
  const onLine = found?.occurrences.filter((occurrence) => !line || touches(occurrence, line)) ?? [];
  if (!found || onLine.length === 0) return "miss";
  if (isInsert(op)) {
    if (!line) return "no line";
    // Occurrences that share their lines all put the new lines in one place.
    const places = new Set(onLine.map((occurrence) => anchorOf(op, occurrence, document)));
    return places.size > 1 ? "ambiguous" : undefined;
  }
  if (!range) return onLine.length > 1 ? "ambiguous" : undefined;
  if (found.occurrences.length >= limit) return "ambiguous";
  return overlap(found.occurrences) ? "overlap" : undefined;
}

/** The line that an insert goes beside. A line of which the target holds only the ending does not count. */
function anchorOf({ type }: Op, { from, first, last }: Occurrence, document: Document): number {
  if (type === "insert_after") return last;
  return last > first && document.text[from] === "\n" && document.line(first) !== "" ? first + 1 : first;
}

/** Known before any is built. After a trim match, each line of a replacement may take the file's indentation. */
function sizeOfReplacements({ replacement = "" }: Op, { tier, occurrences }: Found, document: Document): number {
  const breaks = tier === "trim" ? replacement.split("\n").length - 1 : 0;
  return occurrences.reduce(
    (sum, { from, first }) => sum + replacement.length + breaks * (from - document.offsetOf(first)),
    0,
  );
}

function apply(op: Op, found: Found, document: Document): Pick<Plan, "change" | "notes"> & { shifts?: Shift[] } {
  const { type, target, replacement = "" } = op;
  const { tier, occurrences } = found;
  if (isInsert(op)) {
    const texts = { key: "target", target, replacement: op.lines!.join("\n") };
    if (tier === "unescape") refuseSharedEscapes(document, occurrences[0]!, texts);
    const startLine = anchorOf(op, occurrences[0]!, document) + (type === "insert_after" ? 1 : 0);
    return { change: document.splice([{ startLine, deleteCount: 0, newLines: splitLines(op.lines!) }]) };
  }
  if (tier === "trim" && type === "delete") {
    const splices = occurrences.map(({ first, last }) => ({
      startLine: first,
      deleteCount: last - first + 1,
      newLines: [],
    }));
    return { change: document.splice(splices) };
  }
  const { replacements, notes, reindented } = substitute(document, found, { key: "target", target, replacement });
  const change = document.replace(replacements);
  return { change, notes, shifts: shiftsOf(change, replacements, reindented) };
}

function notesOn(op: Op, { tier, occurrences }: Found, document: Document, offers: EditContext["offers"]): string[] {
  const { type, range } = op;
  const { first, last } = occurrences[0]!;
  const wide =
    type === "replace" &&
    range &&
    occurrences.length === 1 &&
    last > first &&
    (range.startLine < first || range.endLine > last);
  // Core notes a new line that repeats its neighbour, but not a copy of the anchor at the far end of an insert.
  const inserted = isInsert(op) ? splitLines(op.lines!) : [];
  const anchor = document.line(anchorOf(op, occurrences[0]!, document));
  const repeats = inserted.length > 1 && /\w/.test(anchor) && inserted.at(type === "insert_after" ? -1 : 0) === anchor;
  return [
    repeats && `lines repeats the anchor line, which stayed: ${JSON.stringify(clip(anchor.trim(), 40))}`,
    tier !== "exact" && `matched via ${tier}`,
    occurrences.length > 1 && !isInsert(op) && `changed ${occurrences.length} occurrences`,
    wide &&
      `replaced only the match, lines ${first}-${last}: range only selects.${offers("quick_edit") ? " quick_edit replaces a span." : ""}`,
  ].filter((note) => typeof note === "string");
}
