// Adds each step of a call to the draft of its file.
import { formatBytes, type NewPiece, type Range, type TextFile } from "../../../core/api.ts";
import { parseDocument, refuseCopiedNumbers, splitLines } from "../../../core/editing.ts";
import type { TaggedBounds } from "../arguments.ts";
import type { Memory } from "../history/memory.ts";
import { type Block, boundary } from "./blocks.ts";
import { depthOf, indentLines, isBlank } from "./indent.ts";
import { LineDraft } from "./line-draft.ts";
import { findOnce, matchAll, matchOldText } from "./old-text.ts";
import { PieceDraft } from "./piece-draft.ts";
import type { LocatedPiece } from "./piece-sight.ts";
import type { Placed, PlacedLines, Reference } from "./resolve.ts";
import { hasSeenText } from "./seen.ts";
import { spacingAbove, spacingAround } from "./spacing.ts";
import { isInsertion } from "./spots.ts";
import type { Step } from "./steps.ts";

/** What a step brings to its place: typed lines, or those of a move, a copy or an indent. */
type Cargo = Omit<Block, "label" | "lines"> & Pick<NewPiece, "was">;

/** The last newline of text for a place is optional. */
const linesIn = (text: string): string[] => (text === "" ? [] : splitLines([text.replace(/\r?\n$/, "")]));

export class Drafts {
  readonly byFile = new Map<Memory, LineDraft | PieceDraft>();
  private readonly placed: ReadonlyMap<Reference, Placed>;
  private readonly bounds: TaggedBounds;
  private size = 0;

  constructor(placed: ReadonlyMap<Reference, Placed>, bounds: TaggedBounds) {
    this.placed = placed;
    this.bounds = bounds;
  }

  add(step: Step): void {
    const where = step.where && this.placed.get(step.where)!;
    if (step.source && where) refuseMoveIntoItself(step, where, this.placed.get(step.source)!);
    if (where && "pieces" in where) this.addToPiece(step, where);
    else this.addToLines(step, where);
  }

  /** `all` with no place takes in every piece, and none of the wrapping, whose own words may be the same. */
  addToEveryPiece({ label, edit, memory }: Step, located: LocatedPiece): void {
    const documents = located.pieces.map(({ text }) => parseDocument(text));
    for (const [index, matched] of matchAll(label, edit, documents, undefined, this.bounds.changes * 10).entries()) {
      for (const { text } of matched.replacements) this.charge(text.length);
      if (matched.replacements.length > 0) this.piecesOf(memory, located).match(index, matched);
    }
  }

  private addToLines(step: Step, where: PlacedLines | undefined): void {
    const { label, edit, memory, source } = step;
    const { document } = memory.file;
    const draft = this.linesOf(memory, where);
    if (edit.oldText !== undefined && !source) {
      const matched = matchOldText(label, edit, document, where?.lines, this.bounds.changes * 10);
      for (const { text } of matched.replacements) this.charge(text.length);
      draft.matches.push(matched);
      return;
    }
    const lines = where && edit.oldText === undefined ? spanOf(where) : wholeLinesOf(step, where?.lines);
    const cargo = this.cargoOf(step, where);
    if (edit.newText && !memory.file.missing) refuseRows(label, lines, cargo.newLines, memory.file);
    const spacing =
      where && isInsertion(where.use) && cargo.spacing !== undefined ? spacingAt(where, cargo, memory) : undefined;
    draft.blocks.push({
      ...cargo,
      label,
      lines,
      spacing,
      closesUp: where?.by === "name" && edit.newText === "" && !isInsertion(where.use),
    });
  }

  private addToPiece(step: Step, where: LocatedPiece): void {
    const { label, edit, memory } = step;
    const { index, pieces } = where;
    const draft = this.piecesOf(memory, where);
    if (edit.oldText !== undefined) {
      if (step.source) throw new Error(`${label}: inside ${pieces[index]!.name}, oldText takes newText.`);
      const matched = matchOldText(
        label,
        edit,
        parseDocument(pieces[index]!.text),
        undefined,
        this.bounds.changes * 10,
      );
      for (const { text } of matched.replacements) this.charge(text.length);
      draft.match(index, matched);
      return;
    }
    const { newLines, was, origin, reindented } = this.cargoOf(step, where);
    const text = was && !reindented ? was.text : newLines.join("\n");
    if (reindented) draft.noteStrings(text);
    const piece = { text, was, copied: origin === "copied" };
    const { use } = step.where!;
    if (!isInsertion(use))
      draft.replace(label, index, edit.newText === "" ? [] : [was ? piece : { text, was: pieces[index] }]);
    else if (edit.newText !== "") draft.insert(Math.min(index + (use === "after" ? 1 : 0), pieces.length), piece);
  }

  /** The new lines of a step. For a move, this also takes them from where they were. */
  private cargoOf({ label, edit, memory, source, where: reference }: Step, where: Placed | undefined): Cargo {
    const { newText, indent = 0 } = edit;
    if (newText !== undefined) return this.charged({ newLines: linesIn(newText) });
    const from = source ? this.placed.get(source)! : where!;
    const owner = (source ?? reference!).memory;
    const origin = edit.move ? "moved" : edit.copy ? "copied" : "indented";
    const common = { origin, reindented: indent !== 0 } as const;
    if ("pieces" in from) {
      const was = from.pieces[from.index]!;
      const document = parseDocument(was.text);
      if (edit.move) this.piecesOf(owner, from).replace(label, from.index, []);
      const newLines = indentLines({ ...owner.file, document, path: "a.py" }, [1, document.lineCount], indent);
      return this.charged({ ...common, was, newLines, unseen: true });
    }
    const { lines, by } = from;
    const { file } = owner;
    this.charge(file.document.slice(lines).length + (lines[1] - lines[0] + 1) * Math.max(0, indent));
    if (edit.move) this.linesOf(owner, from).blocks.push({ label, lines, newLines: [], closesUp: by === "name" });
    return {
      ...common,
      newLines: indentLines(file, lines, indent, memory.file),
      unseen: !(by === "number" && !edit.copy) && !hasSeenText(lines, owner),
      // With no sibling to go by, only the members of a list stand close together.
      spacing: by === "name" ? (spacingAround(file.document, lines, "after") ?? (from.mend ? 0 : 1)) : undefined,
    };
  }

  private linesOf(memory: Memory, used: PlacedLines | undefined): LineDraft {
    const draft = this.byFile.get(memory) ?? new LineDraft();
    if (!(draft instanceof LineDraft)) throw mixed();
    this.byFile.set(memory, draft);
    if (used?.mend && used.use !== "search") draft.mends.add(used.mend);
    const { shift = 0, outside = false } = used?.drift ?? {};
    if (outside) draft.shifts.push(shift);
    if (outside || shift !== 0) {
      const moved = shift
        ? `line ${used!.lines[0] - shift} had moved to ${used!.lines[0]}`
        : "your lines had not moved";
      if (outside || draft.notes.length === 0)
        draft.notes.push(`${outside ? "the file changed on disk since that tag; " : ""}${moved}`);
    }
    return draft;
  }

  private piecesOf(memory: Memory, located: LocatedPiece): PieceDraft {
    const draft = this.byFile.get(memory) ?? new PieceDraft(located);
    if (!(draft instanceof PieceDraft)) throw mixed();
    this.byFile.set(memory, draft);
    return draft;
  }

  private charged(cargo: Cargo): Cargo {
    this.charge(cargo.newLines.reduce((sum, line) => sum + line.length + 1, 0));
    return cargo;
  }

  /** Copies and `paths` multiply text, so it is counted before it is built. */
  private charge(characters: number): void {
    this.size += characters;
    if (this.size > this.bounds.plannedBytes)
      throw new Error(
        `The changed lines hold over ${formatBytes(this.bounds.plannedBytes)}. Split the call, or use a shell tool.`,
      );
  }
}

const mixed = (): Error => new Error('some edits name a cell and some do not. Give each one, as in at: "cell=2".');

function spanOf({ lines, use }: PlacedLines): Range {
  return use === "before" ? boundary(lines[0]) : use === "after" ? boundary(lines[1] + 1) : lines;
}

/** Moved and copied text is whole lines, so the `oldText` that it replaces must be too. */
function wholeLinesOf(
  {
    label,
    edit,
    memory: {
      file: { document },
    },
  }: Step,
  within: Range | undefined,
): Range {
  const { from, to, first, last } = findOnce(label, edit.oldText!, document, within).occurrences[0]!;
  const rest =
    document.text.slice(document.offsetOf(first), from) + document.text.slice(to, document.offsetOf(last + 1));
  if (isBlank(rest)) return [first, last];
  throw new Error(
    `${label}.oldText is part of a line, and move and copy bring whole ones. Send whole lines, or newText.`,
  );
}

function refuseMoveIntoItself({ label, edit, memory, source }: Step, where: Placed, from: Placed): void {
  if (!edit.move || source!.memory !== memory) return;
  const inside =
    "pieces" in where || "pieces" in from
      ? "pieces" in where && "pieces" in from && where.index === from.index
      : where.by !== "end" &&
        where.use !== "search" &&
        from.lines[0] <= where.lines[0] &&
        where.lines[1] <= from.lines[1];
  if (inside) throw new Error(`${label} moves its lines into themselves. Send a place outside them.`);
}

/** An arrival is parted from its neighbours as they are from theirs, or else as it was at its source. */
function spacingAt(
  where: PlacedLines,
  { newLines, spacing }: Cargo,
  { file: { document } }: Memory,
): number | undefined {
  if (where.by === "name") return spacingAround(document, where.lines, where.use as "before" | "after") ?? spacing;
  return spacing && (spacingAbove(document, spanOf(where)[0], depthOf(newLines[0] ?? "")) ?? spacing);
}

/** Rows copied from a read, numbers and all. */
function refuseRows(label: string, [first, last]: Range, newLines: readonly string[], { document }: TextFile): void {
  refuseCopiedNumbers({ startLine: first, deleteCount: last - first + 1, newLines });
  const prefix = `${first}:`;
  if (first <= last && newLines[0]?.startsWith(prefix) && !/^\d+:/.test(document.line(first)))
    throw new Error(
      `${label}.newText starts with read's number ("${prefix}"). Send it without, or with oldText if it is meant.`,
    );
}
