import type { Document, Range, TextFile } from "../../../core/api.ts";

/** A file's first lines are enough to tell its style. */
const SAMPLED_LINES = 5_000;
const WIDTHS = [4, 2, 3];

export const isBlank = (line: string): boolean => line.trim() === "";
export const depthOf = (line: string): number => line.search(/[^ \t]|$/);

/** Some lines of `source`, shifted by `levels` for their place in `destination`. Blank lines stay as they are. */
export function indentLines(source: TextFile, span: Range, levels: number, destination = source): string[] {
  const lines = source.document.lines(span);
  if (levels === 0) return lines;
  const filled = lines.filter((line) => !isBlank(line));
  // A level that comes off is the source's, and so is one that goes onto the source's other kind of indentation.
  const foreign = levels > 0 && destination !== source ? unitOf(destination.document, [1, 0]) : undefined;
  const clashes = filled.some((line) => line[0] === (foreign === "\t" ? " " : "\t"));
  const unit =
    (clashes ? undefined : foreign) ?? unitOf(source.document, span) ?? loneUnit(source, span, filled, levels);
  const prefix = unit.repeat(Math.abs(levels));
  if (levels > 0) return lines.map((line) => (isBlank(line) ? line : prefix + line));

  const short = lines.findIndex((line) => !isBlank(line) && !line.startsWith(prefix));
  if (short < 0) return lines.map((line) => (isBlank(line) ? line : line.slice(prefix.length)));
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
  const votes = new Map<string, number>();
  let previous: { line: number; indent: string } | undefined;
  for (let line = 1; line <= document.lineCount; line++) {
    if (line > SAMPLED_LINES && (line < first || line > Math.min(last, first + SAMPLED_LINES))) continue;
    const text = document.line(line);
    // The rows of a block comment line up with its star.
    if (isBlank(text) || /^\s*\*/.test(text)) continue;
    const indent = text.slice(0, depthOf(text));
    const crosses = previous && [first, last + 1].some((edge) => previous!.line < edge && edge <= line);
    const step = previous && !crosses && indent.startsWith(previous.indent) ? indent.slice(previous.indent.length) : "";
    if (/^(\t| {2,4}| {8})$/.test(step)) votes.set(step, (votes.get(step) ?? 0) + 1);
    previous = { line, indent };
  }
  // Eight spaces are mostly a continuation's two levels.
  if (votes.size > 1) votes.delete(" ".repeat(8));
  return [...votes].sort(([a, inA], [b, inB]) => inB - inA || b.length - a.length)[0]?.[0];
}

/** Where the file shows no step but at the span's own edges, or none at all. */
function loneUnit({ document, path }: TextFile, span: Range, filled: readonly string[], levels: number): string {
  const usual = /(\.go|makefile|\.mk)$/i.test(path)
    ? "\t"
    : /\.(pyi?|rs|java|kts?|cs|php|swift)$/i.test(path)
      ? "    "
      : "  ";
  const sample = filled.find((line) => depthOf(line) > 0) ?? document.text.match(/^[ \t]+[^\s*]/m)?.[0];
  if (sample === undefined) return usual;
  if (sample[0] === "\t") return "\t";
  const depth = depthOf(sample);
  const above = document.lines([Math.max(1, span[0] - 20), span[0] - 1]).findLast((line) => !isBlank(line)) ?? "";
  const step = depth - depthOf(above) > 0 ? depth - depthOf(above) : depth;
  const width = WIDTHS.find((width) => step % width === 0 && width * -levels <= depth) ?? step;
  return " ".repeat(width);
}
