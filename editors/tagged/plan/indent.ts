import { type Conventions, countBefore, type Document, type Range } from "../../../core/api.ts";
import { covers, mergeRanges } from "../../../core/editing.ts";

/** A file's first lines are enough to tell its style. */
const SAMPLED_LINES = 5_000;
const WIDTHS = [4, 2, 3];

/** A line that is one `unit` deeper than the last one with text. */
interface Increase {
  readonly from: number;
  readonly to: number;
  readonly unit: string;
}

interface Sample {
  readonly steps: readonly Increase[];
  readonly votes: readonly (readonly [unit: string, count: number])[];
  /** The start of the file's first indented line. */
  readonly indented: string | undefined;
}

const samples = new WeakMap<Document, Sample>();

export const isBlank = (line: string): boolean => line.trim() === "";
export const depthOf = (line: string): number => line.search(/[^ \t]|$/);

/** Some lines of `source`, shifted by `levels` for their place in `destination`. Blank lines stay as they are. */
export function indentLines(
  source: Document,
  span: Range,
  levels: number,
  { indent: usual, isIndentFixed, strings }: Conventions = { indent: "  ", strings: [] },
  destination = source,
): string[] {
  const lines = source.lines(span);
  if (levels === 0) return lines;
  const filled = lines.filter((line) => !isBlank(line));
  // A level that comes off is the source's, and so is one that goes onto the source's other kind of indentation.
  const foreign = levels > 0 && destination !== source ? unitOf(destination, [1, 0]) : undefined;
  const clashes = filled.some((line) => line[0] === (foreign === "\t" ? " " : "\t"));
  const unit =
    isIndentFixed && (levels > 0 || filled[0]?.startsWith(usual))
      ? usual
      : ((clashes ? undefined : foreign) ?? unitOf(source, span) ?? loneUnit(source, span, filled, levels, usual));
  const prefix = unit.repeat(Math.abs(levels));
  if (levels > 0) return lines.map((line) => (isBlank(line) ? line : prefix + line));

  // A line of a string may stay where it is.
  const quoted = mergeRanges(strings.map((string) => string.lines));
  const fits = (line: string): boolean => !isBlank(line) && line.startsWith(prefix);
  const short = lines.findIndex((line, at) => !isBlank(line) && !fits(line) && !covers(quoted, span[0] + at));
  if (short < 0) return lines.map((line) => (fits(line) ? line.slice(prefix.length) : line));
  const level = unit === "\t" ? "a tab" : `${unit.length} spaces`;
  throw new Error(
    `indent ${levels} would take line ${span[0] + short} past the margin (a level is ${level}). Send fewer levels or lines.`,
  );
}

/**
 * One level, as the file steps in from line to line. The steps into and out of the span do not count, since an indent
 * changes them: so the opposite indent finds the same unit.
 */
function unitOf(document: Document, [first, last]: Range): string | undefined {
  const { steps, votes: sampled } = sampleOf(document);
  const votes = new Map(sampled);
  const vote = ({ unit }: Increase, weight: number): void => void votes.set(unit, (votes.get(unit) ?? 0) + weight);
  const crossing = [first, last + 1].map((edge) => {
    const step = steps[countBefore(steps, ({ to }) => to >= edge)];
    return step && step.from < edge ? step : undefined;
  });
  for (const step of new Set(crossing)) if (step) vote(step, -1);
  for (const step of stepsIn(document, Math.max(first, SAMPLED_LINES + 1), Math.min(last, first + SAMPLED_LINES)))
    vote(step, 1);
  for (const [unit, count] of votes) if (count === 0) votes.delete(unit);
  // Eight spaces are mostly a continuation's two levels.
  if (votes.size > 1) votes.delete(" ".repeat(8));
  return [...votes].sort(([a, inA], [b, inB]) => inB - inA || b.length - a.length)[0]?.[0];
}

function sampleOf(document: Document): Sample {
  if (!samples.has(document)) {
    const steps = stepsIn(document, 1, Math.min(SAMPLED_LINES, document.lineCount));
    const votes = [...Map.groupBy(steps, ({ unit }) => unit)].map(([unit, { length }]) => [unit, length] as const);
    samples.set(document, { steps, votes, indented: document.text.match(/^[ \t]+[^\s*]/m)?.[0] });
  }
  return samples.get(document)!;
}

function stepsIn(document: Document, first: number, last: number): Increase[] {
  const steps: Increase[] = [];
  let previous: { line: number; indent: string } | undefined;
  for (let line = first; line <= last; line++) {
    const text = document.line(line);
    // The rows of a block comment line up with its star.
    if (isBlank(text) || /^\s*\*/.test(text)) continue;
    const indent = text.slice(0, depthOf(text));
    const unit = previous && indent.startsWith(previous.indent) ? indent.slice(previous.indent.length) : "";
    if (/^(\t| {2,4}| {8})$/.test(unit)) steps.push({ from: previous!.line, to: line, unit });
    previous = { line, indent };
  }
  return steps;
}

/** Where the file shows no step but at the span's own edges, or none at all. */
function loneUnit(document: Document, span: Range, filled: readonly string[], levels: number, usual: string): string {
  const sample = filled.find((line) => depthOf(line) > 0) ?? sampleOf(document).indented;
  if (sample === undefined) return usual;
  if (sample[0] === "\t") return "\t";
  const depth = depthOf(sample);
  const above = document.lines([Math.max(1, span[0] - 20), span[0] - 1]).findLast((line) => !isBlank(line)) ?? "";
  const step = depth - depthOf(above) > 0 ? depth - depthOf(above) : depth;
  const width = WIDTHS.find((width) => step % width === 0 && width * -levels <= depth) ?? step;
  return " ".repeat(width);
}
