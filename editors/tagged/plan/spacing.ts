// The blank lines around declarations that leave or arrive by name.
import type { Document, Range } from "../../../core/api.ts";
import { lengthOf } from "../../../core/editing.ts";
import { type Block, boundary, spanOf } from "./blocks.ts";
import { depthOf, isBlank } from "./indent.ts";
import type { PlacedLines } from "./placed.ts";

const SEARCHED_LINES = 2_000;

/** What stands on one side of a gap, once the edit is made. Undefined at the file's start and end. */
type Side = { readonly depth: number; readonly block?: Block } | undefined;

/** The runs of blank lines that will meet, and the removals between them. */
interface Gap {
  readonly above: Side;
  readonly runs: Range[];
  readonly removals: Block[];
}

/** The blank lines between a declaration and its sibling on one side, or else the other. */
export function spacingAround(document: Document, lines: Range, side: "before" | "after"): number | undefined {
  const towards = (step: 1 | -1): number | undefined => {
    const edge = lines[step > 0 ? 1 : 0];
    let line = edge + step;
    while (line >= 1 && line <= document.lineCount && isBlank(document.line(line))) line += step;
    const exists = line >= 1 && line <= document.lineCount;
    return exists && depthOf(document.line(line)) >= depthOf(document.line(lines[0]))
      ? Math.abs(line - edge) - 1
      : undefined;
  };
  return side === "after" ? (towards(1) ?? towards(-1)) : (towards(-1) ?? towards(1));
}

/** The nearest run of blank lines, at a boundary or above it, that leads to a line of this depth. */
function spacingAbove(document: Document, before: number, depth: number): number | undefined {
  let line = before;
  while (line <= document.lineCount && isBlank(document.line(line))) line++;
  for (line = Math.min(line, document.lineCount); line > Math.max(1, before - SEARCHED_LINES); line--) {
    if (isBlank(document.line(line)) || depthOf(document.line(line)) !== depth) continue;
    let top = line - 1;
    while (top >= 1 && isBlank(document.line(top))) top--;
    if (top >= 1 && top < line - 1) return line - 1 - top;
  }
  return undefined;
}

/** Adds to sorted blocks the blank lines that must go or come. A line that `isTaken` by another edit is left alone. */
export function keepSpacing(blocks: readonly Block[], document: Document, isTaken: (line: number) => boolean): Block[] {
  const padded = new Map<Block, readonly string[]>();
  const dropped: Block[] = [];
  const isFree = (line: number): boolean => isBlank(document.line(line)) && !isTaken(line);
  const sideAt = (line: number): Side => ({ depth: depthOf(document.line(line)) });

  const close = (gap: Gap, below: Side): void => {
    const kept = runsToKeep(gap, below, document);
    for (const lines of gap.runs) if (!kept.includes(lines)) dropped.push({ ...gap.removals[0]!, lines });
    const { above } = gap;
    if (!above || !below || kept.some((run) => lengthOf(run) > 0)) return;
    // The edge of the enclosing block is no neighbour, and text that brings its own blank line needs none.
    const lacks = (side: Side, other: Side, edge: 0 | -1): boolean =>
      side?.block?.spacing !== undefined &&
      other!.depth >= side.depth &&
      !isBlank(other!.block?.newLines.at(edge) ?? "x");
    const moved = lacks(below, above, -1) ? below.block : lacks(above, below, 0) ? above.block : undefined;
    if (!moved) return;
    const [lines, blanks] = [padded.get(moved) ?? moved.newLines, Array<string>(moved.spacing!).fill("")];
    padded.set(moved, moved === below.block ? [...blanks, ...lines] : [...lines, ...blanks]);
  };

  let gap: Gap = { above: undefined, runs: [], removals: [] };
  let next = 1;
  for (const block of [...blocks, undefined]) {
    const [end, resume] = block?.lines ?? boundary(document.lineCount + 1);
    let [top, bottom] = [next, end - 1];
    while (top < end && isFree(top)) top++;
    gap.runs.push([next, top - 1]);
    if (top < end) {
      close(gap, sideAt(top));
      while (isFree(bottom)) bottom--;
      gap = { above: sideAt(bottom), runs: [[bottom + 1, end - 1]], removals: [] };
    }
    next = resume + 1;
    if (block?.newLines.length === 0) gap.removals.push(block);
    else {
      const side = block && { block, depth: depthOf(block.newLines.find((line) => !isBlank(line)) ?? "") };
      close(gap, side);
      gap = { above: side, runs: [], removals: [] };
    }
  }
  const spaced = blocks.map((block) => ({ ...block, newLines: padded.get(block) ?? block.newLines }));
  return [...spaced, ...dropped.filter(({ lines }) => lengthOf(lines) > 0)];
}

/** Where runs meet, the longer stays. None does at the file's ends, nor at the edge of a block that had none. */
function runsToKeep({ above, runs, removals }: Gap, below: Side, document: Document): readonly Range[] {
  const named = removals.find((block) => block.closesUp);
  if (!named) return runs;
  if (!above || !below) return [];
  const depth = depthOf(document.line(named.lines[0]));
  const [opens, closes] = [above.depth < depth, below.depth < depth];
  if (opens !== closes && lengthOf(runs.at(opens ? 0 : -1)!) === 0) return [];
  return [runs.reduce((longest, run) => (lengthOf(run) > lengthOf(longest) ? run : longest))];
}

/** A moved declaration gets the same blank lines around it as its new neighbours, or else those it had. */
export function spacingAt(
  where: PlacedLines,
  { newLines, spacing }: Pick<Block, "newLines" | "spacing">,
  document: Document,
): number | undefined {
  if (where.by === "name") return spacingAround(document, where.lines, where.use as "before" | "after") ?? spacing;
  return spacing && (spacingAbove(document, spanOf(where)[0], depthOf(newLines[0] ?? "")) ?? spacing);
}
