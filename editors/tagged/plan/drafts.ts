// Adds each task of a call to the draft of its file.
import { type LocatedPiece, type NewPiece, type Range, Refusal } from "../../../core/api.ts";
import { assertWithin, lengthOf, parseDocument, refusePlaceholder } from "../../../core/editing.ts";
import type { TaggedBounds } from "../bounds.ts";
import { hasSeenText } from "../seen/coverage.ts";
import type { KnownFile } from "../seen/known-file.ts";
import { isInsertion } from "../seen/numbered-place.ts";
import { type Block, linesIn, spanOf } from "./blocks.ts";
import { indentLines, isBlank } from "./indent.ts";
import { LineDraft } from "./line-draft.ts";
import { indentAt, withIndent } from "./names/depth.ts";
import { headOf } from "./names/entries.ts";
import { matchInSpan, putAtSpan } from "./names/spans.ts";
import { findOnce, matchAll, matchOldText } from "./old-text.ts";
import { refuseMoveIntoItself } from "./overlaps.ts";
import { PieceDraft } from "./piece-draft.ts";
import type { Placed, PlacedLines } from "./placed.ts";
import { refuseOutsideBlock, refuseRows } from "./slips.ts";
import { spacingAround, spacingAt } from "./spacing.ts";
import type { Reference, Task } from "./tasks.ts";

/** What a task brings to its place: typed lines, or those of a move, a copy or an indent. */
type Content = Omit<Block, "label" | "lines"> & Pick<NewPiece, "was">;

/** A place that is one line's text spells out all that it holds. */
const isQuoted = (place?: PlacedLines): boolean => place?.by === "text" && lengthOf(place.lines) === 1;

export class Drafts {
  readonly byFile = new Map<KnownFile, LineDraft | PieceDraft>();
  private readonly placed: ReadonlyMap<Reference, Placed>;
  private readonly bounds: TaggedBounds;
  private size = 0;

  constructor(placed: ReadonlyMap<Reference, Placed>, bounds: TaggedBounds) {
    this.placed = placed;
    this.bounds = bounds;
  }

  add(task: Task): void {
    const where = task.where && this.placed.get(task.where)!;
    if (task.source && where) refuseMoveIntoItself(task, where, this.placed.get(task.source)!);
    if (where && "pieces" in where) this.addToPiece(task, where);
    else this.addToLines(task, where);
  }

  /** `all` with no place takes in every piece, and none of the wrapping, whose own words may be the same. */
  addToEveryPiece({ label, edit, known }: Task, located: LocatedPiece): void {
    const documents = located.pieces.map(({ text }) => parseDocument(text));
    for (const [index, matched] of matchAll(label, edit, documents, undefined, this.bounds.changes * 10).entries()) {
      for (const { text } of matched.replacements) this.charge(text.length);
      if (matched.replacements.length > 0) this.piecesOf(known, located).match(index, matched);
    }
  }

  private addToLines(task: Task, where: PlacedLines | undefined): void {
    const { label, edit, known, source } = task;
    const { document } = known.file;
    const draft = this.linesOf(known, where);
    if (edit.kind)
      throw new Refusal("arguments", `${label}: only a part of a file, such as a cell, has a type. Leave it out.`);
    if (edit.finalNewline !== undefined) {
      if (draft.finalNewline === !edit.finalNewline)
        throw new Refusal("overlap", "finalNewline is both present and absent. Send one.");
      draft.finalNewline = edit.finalNewline;
      return;
    }
    if (where?.part) {
      const matched =
        edit.oldText === undefined
          ? putAtSpan(label, where.part, where.use, this.contentOf(task, where).newLines.join("\n"), document)
          : matchInSpan(task, where.part, document, this.bounds.changes * 10);
      return void draft.matches.push(matched);
    }
    if (edit.oldText !== undefined && !source) {
      const matched = matchOldText(label, edit, document, where?.lines, this.bounds.changes * 10, task.conventions);
      for (const { text } of matched.replacements) this.charge(text.length);
      draft.matches.push(matched);
      return;
    }
    const lines = where && edit.oldText === undefined ? spanOf(where) : wholeLinesOf(task, where?.lines);
    const content = this.contentOf(task, where);
    if (edit.newText && !known.file.missing) refuseRows(label, lines, content.newLines, known.file);
    const { newLines } = content;
    if (edit.newText) refusePlaceholder(document, { startLine: lines[0], deleteCount: lengthOf(lines), newLines });
    if (where?.by === "text" && where.use === "after") refuseOutsideBlock(label, where.lines[1], newLines, document);
    if (
      edit.splice &&
      newLines.length === lengthOf(lines) &&
      newLines.every((line, at) => line === document.line(lines[0] + at))
    )
      throw new Refusal("no-change", `${label} changes nothing. Leave it out.`);
    const spacing =
      where && isInsertion(where.use) && content.spacing !== undefined
        ? spacingAt(where, content, document)
        : undefined;
    draft.blocks.push({
      ...content,
      label,
      lines,
      spacing,
      isSplice: Boolean(edit.splice),
      isQuoted: edit.oldText !== undefined || isQuoted(where),
      closesUp: where?.by === "name" && edit.newText === "" && !isInsertion(where.use),
    });
  }

  private addToPiece(task: Task, where: LocatedPiece): void {
    const { label, edit, known } = task;
    const { index, pieces } = where;
    const draft = this.piecesOf(known, where);
    if (edit.oldText !== undefined) {
      if (edit.kind)
        throw new Refusal("arguments", `${label}: to change a type, send the whole newText with no oldText.`);
      if (task.source) throw new Error(`${label}: inside ${pieces[index]!.name}, oldText takes newText.`);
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
    const { newLines, was, origin, unshifted } = this.contentOf(task, where);
    const text = was && !unshifted ? was.text : newLines.join("\n");
    const { kind } = edit;
    const piece = { text, was, kind, copied: origin === "copied", unshifted };
    const old = pieces[index] && parseDocument(pieces[index].text);
    if (old && task.where!.use === "replace")
      refusePlaceholder(old, { startLine: 1, deleteCount: old.lineCount, newLines });
    const { use } = task.where!;
    if (!isInsertion(use))
      draft.replace(label, index, edit.newText === "" ? [] : [was ? piece : { text, kind, was: pieces[index] }]);
    else if (edit.newText !== "") draft.insert(Math.min(index + (use === "after" ? 1 : 0), pieces.length), piece);
  }

  /** The new lines of a task. For a move, this also takes them from where they were. */
  private contentOf(task: Task, where: Placed | undefined): Content {
    const { label, edit, known, source, where: reference, depth, conventions } = task;
    const { newText, indent = 0 } = edit;
    if (newText !== undefined) {
      const typed = linesIn(newText);
      return this.charged(depth ? { newLines: withIndent(typed, "", depth), unshifted: typed } : { newLines: typed });
    }
    const from = source ? this.placed.get(source)! : where!;
    const owner = (source ?? reference!).known;
    const origin = edit.move ? "moved" : edit.copy ? "copied" : "indented";
    if ("pieces" in from) {
      const was = from.pieces[from.index]!;
      const document = parseDocument(was.text);
      if (edit.move) this.piecesOf(owner, from).replace(label, from.index, []);
      const newLines = indentLines(document, [1, document.lineCount], indent, conventions);
      const unshifted = indent === 0 ? undefined : document.lines([1, document.lineCount]);
      return this.charged({ origin, unshifted, was, newLines, unseen: true });
    }
    const { lines, by } = from;
    const { file } = owner;
    if (from.part) {
      if (indent !== 0) throw new Refusal("place", `${label}: part of a line takes no indent.`);
      if (edit.move) this.linesOf(owner, from).matches.push(putAtSpan(label, from.part, "carry", "", file.document));
      return this.charged({
        origin,
        newLines: linesIn((depth ?? "") + file.document.text.slice(...from.part.span)),
        unseen: true,
      });
    }
    this.charge(file.document.slice(lines).length + (lines[1] - lines[0] + 1) * Math.max(0, indent));
    if (edit.move)
      this.linesOf(owner, from).blocks.push({
        label,
        lines,
        newLines: [],
        closesUp: by === "name",
        isQuoted: isQuoted(from),
        staysInFile: owner === known,
      });
    const found = file.document.lines(lines);
    const filled = found.findIndex((line) => !isBlank(line));
    const head = from.named ? headOf(from.named) : lines[0] + Math.max(0, filled);
    const newLines =
      depth === undefined
        ? indentLines(file.document, lines, indent, conventions, known.file.document)
        : withIndent(found, indentAt(file.document, head), depth);
    return {
      origin,
      newLines,
      unshifted: newLines.some((line, at) => line !== found[at]) ? found : undefined,
      unseen: by !== "text" && !hasSeenText(lines, owner),
      // With no sibling to go by, only the members of a list stand close together.
      spacing:
        by === "name"
          ? (spacingAround(file.document, lines, "after") ?? (from.mend && !from.named?.heading ? 0 : 1))
          : undefined,
    };
  }

  private linesOf(known: KnownFile, used: PlacedLines | undefined): LineDraft {
    const draft = this.byFile.get(known) ?? new LineDraft();
    if (!(draft instanceof LineDraft)) throw mixed(draft.located);
    this.byFile.set(known, draft);
    if (used?.mend && used.use !== "search") draft.mends.add(used.mend);
    if (used?.sent) draft.moves.push({ from: used.sent.line, to: used.lines[0], outside: used.sent.outside });
    return draft;
  }

  private piecesOf(known: KnownFile, located: LocatedPiece): PieceDraft {
    const draft = this.byFile.get(known) ?? new PieceDraft(located);
    if (!(draft instanceof PieceDraft)) throw mixed(located);
    this.byFile.set(known, draft);
    return draft;
  }

  private charged(content: Content): Content {
    this.charge(content.newLines.reduce((sum, line) => sum + line.length + 1, 0));
    return content;
  }

  /** Copies and `paths` multiply text, so it is counted before it is built. */
  private charge(characters: number): void {
    this.size += characters;
    assertWithin(this.bounds, "plannedBytes", this.size);
  }
}

function mixed({ pieces, index }: LocatedPiece): Refusal {
  const example = (pieces[index] ?? pieces[0])?.name ?? "end";
  return new Refusal(
    "place",
    `some edits name a part of the file and some do not. Give each one, as in at: "${example}".`,
  );
}

/** Moved and copied text is whole lines, so the `oldText` that it replaces must be too. */
function wholeLinesOf(
  {
    label,
    edit,
    known: {
      file: { document },
    },
  }: Task,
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
