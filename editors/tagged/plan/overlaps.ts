// Refuses edits that lay claim to the same text.
import { type Document, type Range, Refusal, type Replacement } from "../../../core/api.ts";
import type { Block } from "./blocks.ts";
import type { Matched } from "./old-text.ts";
import type { Placed, PlacedLines } from "./placed.ts";
import type { Task } from "./tasks.ts";

const movesIntoItself = (label: string): Refusal =>
  new Refusal("overlap", `${label} moves its lines into themselves. Send a place outside them.`);

export function refuseOverlaps(blocks: readonly Block[], matches: readonly Matched[], document: Document): void {
  const starts = new Set(blocks.map(({ lines }) => document.offsetOf(lines[0])));
  const spans = [
    ...blocks.map(({ label, lines: [first, last], isSplice }) => ({
      label,
      isSplice,
      from: document.offsetOf(first),
      to: document.offsetOf(last + 1),
    })),
    ...matches.flatMap(({ label, replacements }) =>
      replacements.map((one) => ({
        label,
        isSplice: false,
        from: one.from,
        to: one.to + (starts.has(one.to) && joinsLines(one, document) ? 1 : 0),
      })),
    ),
  ].sort((a, b) => a.from - b.from || a.to - b.to);
  for (const [index, next] of spans.slice(1).entries()) {
    const { label, from, to, isSplice } = spans[index]!;
    if (isSplice && next.from === to && (from === to || next.from === next.to))
      throw new Refusal("overlap", `${label} and ${next.label} touch. Merge them into one.`);
    if (next.from >= to) continue;
    if (label === next.label && !isSplice) throw movesIntoItself(label);
    throw new Refusal(
      "overlap",
      `${label} and ${next.label} overlap on line ${document.lineAt(next.from)}. Merge them into one, or send them in two calls.`,
    );
  }
}

/** Whether it takes a line's ending away, so that whatever comes next goes on that line. */
function joinsLines({ from, to, text }: Replacement, document: Document): boolean {
  return document.text[to - 1] === "\n" && (text.at(-1) ?? document.text[from - 1] ?? "\n") !== "\n";
}

export function refuseMoveIntoItself({ label, edit, known, source }: Task, where: Placed, from: Placed): void {
  if (!edit.move || source!.known !== known) return;
  const extentOf = ({ lines, part }: PlacedLines): Range =>
    part?.span ?? [known.file.document.offsetOf(lines[0]), known.file.document.offsetOf(lines[1] + 1)];
  const inside =
    "pieces" in where || "pieces" in from
      ? "pieces" in where && "pieces" in from && where.index === from.index
      : where.by !== "end" &&
        where.lines[0] <= known.file.document.lineCount &&
        where.use !== "search" &&
        extentOf(from)[0] <= extentOf(where)[0] &&
        extentOf(where)[1] <= extentOf(from)[1];
  if (inside) throw movesIntoItself(label);
}
