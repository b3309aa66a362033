import { type Change, count } from "../../core/api.ts";
import { findText, mapSpan, missHints, type Occurrence, type Search } from "../../core/editing.ts";
import type { Op } from "./arguments.ts";

const MAX_LISTED = 8;

/** Whether the op would go through with this selector in place of its own. */
export type Works = (selector: Pick<Search, "line" | "range">) => boolean;

export function explainAmbiguity(op: Op, occurrences: readonly Occurrence[], limit: number, works: Works): string {
  const total =
    occurrences.length >= limit ? `over ${count(limit - 1, "occurrence")}` : count(occurrences.length, "occurrence");
  const lines = [...new Set(occurrences.map((occurrence) => occurrence.first))];
  const listed = lines.slice(0, MAX_LISTED);
  const usable = listed.filter((line) => works({ line }));
  const range = { startLine: lines[0]!, endLine: occurrences.at(-1)!.last };
  const choices = [
    usable.length > 0 && `line: ${usable.join(" or ")}${op.range ? " and no range" : ""} for one`,
    works({ range, line: op.line }) && `range: ${JSON.stringify(range)} for all`,
    "a longer target",
  ];
  const where = `line${lines.length > 1 ? "s" : ""} ${listed.join(", ")}${lines.length > MAX_LISTED ? ", …" : ""}`;
  return `target has ${total}, on ${where}. Send ${choices.filter(Boolean).join(", or ")}.`;
}

/** `earlier` is what the ops before this one did. */
export function explainMiss(op: Op, earlier: Change, limit: number, works: Works): string {
  const document = earlier.after;
  const { line, range } = op;
  const where = [line && `on line ${line}`, range && `in lines ${range.startLine}-${range.endLine}`]
    .filter(Boolean)
    .join(" ");
  const missed = `target not found${where && ` ${where}`}.`;
  const moved = explainShift(op, earlier, works);
  if (moved) return `${missed} ${moved}`;

  const near = line ?? range?.startLine ?? 1;
  const elsewhere = where
    ? findText(document, { target: op.target, matchMode: op.matchMode }, limit)?.occurrences
    : undefined;
  if (elsewhere) {
    const nearest = elsewhere.toSorted((a, b) => Math.abs(a.first - near) - Math.abs(b.first - near)).slice(0, 3);
    const selectors = nearest.map(({ first, last }) => ({
      line: line && first,
      range: range && { startLine: first, endLine: last },
    }));
    const usable = [...new Set(selectors.filter(works).map(formatSelector))];
    const advice = usable.length ? `Send ${usable.join(" or ")}.` : "Send a longer target.";
    return `${missed} It is on line ${nearest.map(({ first }) => first).join(", ")}. ${advice}`;
  }

  const hints = missHints(op.target, document, near);
  const after = earlier.hunks.length ? " (after the earlier ops)" : "";
  return hints.length
    ? [`${missed} Copy it from the file${after}.`, ...hints].join("\n")
    : `${missed} Nothing is close${after}; read the file.`;
}

function formatSelector({ line, range }: Pick<Search, "line" | "range">): string {
  return [line && `line: ${line}`, range && `range: ${JSON.stringify(range)}`].filter(Boolean).join(", ");
}

/** Models often number every op by the file as it was before the call. */
function explainShift({ line, range }: Op, { before, after, hunks }: Change, works: Works): string | undefined {
  const anchor = line ?? range?.startLine;
  if (!anchor) return undefined;
  const shiftAt = (old: number): number => (mapSpan(hunks, old, 1) ?? old + after.lineCount - before.lineCount) - old;
  const moved = {
    line: line && line + shiftAt(line),
    range: range && {
      startLine: range.startLine + shiftAt(range.startLine),
      endLine: range.endLine + shiftAt(range.endLine),
    },
  };
  const shift = shiftAt(anchor) || (range ? shiftAt(range.endLine) : 0);
  if (shift === 0 || !works(moved)) return undefined;
  return `Earlier ops moved the lines by ${shift > 0 ? "+" : ""}${shift}. Send ${formatSelector(moved)}.`;
}
