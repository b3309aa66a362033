import type { Change, Document, EditContext, Mend, Plan, Range, Replacement, Splice } from "../../../core/api.ts";
import {
  covers,
  invertHunks,
  keepStrings,
  lengthOf,
  mapRanges,
  mapSpan,
  mergeRanges,
  refuseCopiedNumbers,
  type Shift,
  shiftsOf,
  subtractRanges,
  touching,
} from "../../../core/editing.ts";
import type { KnownFile } from "../seen/known-file.ts";
import type { WriteFacts } from "../seen/label.ts";
import { type Block, inOrder } from "./blocks.ts";
import { isBlank } from "./indent.ts";
import { type Move, noteOn, notesOnMoves } from "./notes.ts";
import type { Matched } from "./old-text.ts";
import { refuseOverlaps } from "./overlaps.ts";
import { linesHolding, partlyQuoted, quotedLines, sweepsOf } from "./quoted.ts";
import { keepSpacing } from "./spacing.ts";

const MAX_NOTES = 8;

/** All that a call does to the lines of one file. It becomes one change, whichever forms the edits took. */
export class LineDraft {
  readonly blocks: Block[] = [];
  readonly matches: Matched[] = [];
  readonly mends = new Set<Mend>();
  readonly moves: Move[] = [];
  finalNewline: boolean | undefined;

  get isEmpty(): boolean {
    return this.blocks.length + this.matches.length === 0 && this.finalNewline === undefined;
  }

  async finish({ file, live }: KnownFile, context: EditContext): Promise<Plan> {
    const { document } = file;
    const isSplice = this.finalNewline !== undefined || this.blocks.some((block) => block.isSplice);
    refuseOverlaps(this.blocks, this.matches, document);
    const replacements = this.matches.flatMap((match) => match.replacements);
    const taken = linesHolding(replacements, document);
    const isTaken = (line: number): boolean => covers(taken, line);
    const spaced = this.blocks.some((block) => block.closesUp || block.spacing !== undefined);
    const blocks = inOrder(spaced ? keepSpacing(inOrder(this.blocks), document, isTaken) : this.blocks);

    // Whole lines go first. No `oldText` overlaps them, so each then lies unchanged at a known distance.
    const byLines =
      replacements.length === 0 || blocks.length > 0
        ? document.splice(splicesOf(blocks, document), this.finalNewline)
        : undefined;
    const placed = placesOf(blocks, byLines?.after.lineCount ?? 0);
    const carry = carrierOf(blocks, document);
    const carried = replacements.map(carry);
    const byText = carried.length > 0 ? (byLines?.after ?? document).replace(carried) : undefined;
    const planned = byLines && byText ? byLines.compose(byText) : (byLines ?? byText)!;
    if (byText) refuseNumberedRows(byText);
    const reindented = this.matches.flatMap((match) => match.reindented).map((one) => ({ ...one, ...carry(one) }));
    const shifts = [
      ...blocks.flatMap((block, index) => shiftOf(block, mapSpan(byText?.hunks ?? [], placed[index]![0], 1))),
      ...(byText ? shiftsOf(byText, carried, reindented) : []),
    ];
    const kept = await keepStrings(file, planned, shifts, context);
    let { change } = kept;
    for (const mend of this.mends) change = await mend(change);

    // A repair that adds or removes lines would shift these.
    const isPlaced = change.after.lineCount === planned.after.lineCount;
    const linesOf = (test: (block: Block) => unknown): Range[] =>
      isPlaced ? mapRanges(byText?.hunks ?? [], mergeRanges(placed.filter((_, index) => test(blocks[index]!)))) : [];
    const unknown = mapRanges(byLines?.hunks ?? [], subtractRanges(partlyQuoted(replacements, document), live.seen));
    const matched = isPlaced ? (byText?.ranges() ?? []) : [];
    const rewritten = matched.flatMap(({ removed, added }) => (touching(unknown, removed).length > 0 ? [] : [added]));
    const indented = blocks.flatMap((block) => (block.origin === "indented" ? [block.lines] : []));
    const moved = this.blocks.flatMap((block) => (block.staysInFile ? [block.lines] : []));
    // Composing joins hunks that meet, which hides a shift within them.
    const shifting = byLines && change !== byLines ? mergeRanges(shiftingLines(byLines)) : [];
    const shuffled = change.ranges().flatMap(({ removed, added }) => {
      const hidesShift = touching(shifting, removed).length > 0 && removed[1] - removed[0] === added[1] - added[0];
      return hidesShift ? [removed] : [];
    });
    const facts: WriteFacts = {
      shifts: this.moves.flatMap(({ from, to, outside }) => (outside ? to - from : [])),
      indented: indented.length > 0 ? mergeRanges(indented) : undefined,
      moved: moved.length > 0 ? mergeRanges(moved) : undefined,
      shuffled,
    };
    const carriedNotes = blocks
      .filter(({ origin }) => origin === "moved" || origin === "copied")
      .slice(0, MAX_NOTES)
      .flatMap((block) =>
        noteOn(
          block,
          linesOf((other) => other === block),
          change.after,
        ),
      );
    return {
      file,
      change,
      facts,
      authored: [...linesOf((block) => !block.unseen), ...rewritten],
      typed: isSplice
        ? undefined
        : {
            lines: subtractRanges(
              linesOf((block) => !block.origin && !block.unshifted),
              mendedLines(planned, change),
            ),
            quoted: subtractRanges(
              quotedLines(this.matches, document),
              mergeRanges(blocks.map(({ lines: [first, last] }) => [first - 1, last + 1])),
            ),
            sweeps: sweepsOf(this.matches),
          },
      unquoted: unquotedIn(this.blocks, document),
      reindented: isPlaced ? kept.reindented : [],
      notes: [
        ...new Set([
          ...notesOnMoves(this.moves, isSplice),
          ...this.matches.flatMap((match) => match.notes),
          ...carriedNotes,
          ...kept.notes,
        ]),
      ].slice(0, MAX_NOTES),
    };
  }
}

/** Blank lines may have been put above the block's own. */
function shiftOf({ newLines, unshifted }: Block, start: number | undefined): Shift[] {
  if (!unshifted || start === undefined) return [];
  const firstFilled = (lines: readonly string[]): number => lines.findIndex((line) => !isBlank(line));
  return [{ first: start + firstFilled(newLines) - firstFilled(unshifted), unshifted }];
}

/** The new lines that a repair changed. */
function mendedLines(planned: Change, mended: Change): Range[] {
  if (planned === mended || planned.after.lineCount !== mended.after.lineCount) return [];
  const lines = mended
    .ranges()
    .flatMap(({ added }) => Array.from({ length: lengthOf(added) }, (_, at) => added[0] + at));
  return mergeRanges(
    lines.flatMap((line): Range[] => (planned.after.line(line) === mended.after.line(line) ? [] : [[line, line]])),
  );
}

/** The old lines in and beside each hunk that changes the number of lines. */
function shiftingLines({ hunks }: Change): Range[] {
  return hunks.flatMap(({ start, removed, added }): Range[] =>
    removed === added ? [] : [[start - 1, start + removed]],
  );
}

/** Lines that were retyped as they are keep their identity, and removals that meet become one. */
function splicesOf(blocks: readonly Block[], document: Document): Splice[] {
  const splices: Splice[] = [];
  for (const { lines, newLines, origin, isSplice } of blocks) {
    let [first, last] = lines;
    let [head, tail] = [0, newLines.length];
    if (origin !== "indented" && !isSplice) {
      for (; first <= last && head < tail && newLines[head] === document.line(first); head++) first++;
      for (; first <= last && head < tail && newLines[tail - 1] === document.line(last); tail--) last--;
    }
    const splice = { startLine: first, deleteCount: last - first + 1, newLines: newLines.slice(head, tail) };
    const previous = splices.at(-1);
    const joins =
      previous?.newLines.length === 0 && head === tail && previous.startLine + previous.deleteCount === first;
    if (joins) splices[splices.length - 1] = { ...previous, deleteCount: previous.deleteCount + splice.deleteCount };
    else splices.push(splice);
  }
  return splices;
}

function unquotedIn(blocks: readonly Block[], document: Document): number {
  const splices = splicesOf(
    blocks.filter(({ isQuoted }) => !isQuoted),
    document,
  );
  return splices.reduce((sum, { deleteCount }) => sum + deleteCount, 0);
}

/** Where the new lines of each sorted block lie, in a result of `lineCount` lines. */
function placesOf(blocks: readonly Block[], lineCount: number): Range[] {
  const hunks = blocks.map(({ lines, newLines }) => ({
    start: lines[0],
    removed: lengthOf(lines),
    added: newLines.length,
  }));
  return invertHunks(hunks).map(({ start, removed }) => [start, Math.min(start + removed - 1, lineCount)]);
}

/** Moves a replacement past the blocks above it. */
function carrierOf(blocks: readonly Block[], document: Document): (replacement: Replacement) => Replacement {
  const characters = blocks.map(({ lines, newLines }) => ({
    start: document.offsetOf(lines[0]),
    removed: document.slice(lines).length,
    added: newLines.reduce((sum, line) => sum + line.length + 1, 0),
  }));
  return ({ from, to, text }) => {
    const start = mapSpan(characters, from, 1)!;
    return { from: start, to: start + to - from, text };
  };
}

function refuseNumberedRows(change: Change): void {
  for (const {
    removed: [first, last],
    added,
  } of change.ranges())
    refuseCopiedNumbers({ startLine: first, deleteCount: last - first + 1, newLines: change.after.lines(added) });
}
