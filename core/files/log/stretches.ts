// What a write took out of a text, kept without the lines that it left alone.

import type { Splice } from "../../text/change.ts";
import { byteHunks, exactLine } from "../../text/diff.ts";
import { type Change, crToLf, type Document } from "../../text/document.ts";
import { sharedEdges } from "../../text/edges.ts";
import { composeHunks, type Hunk, invertHunks } from "../../text/hunks.ts";
import { LandmarkIndex, type Landmarks } from "./landmarks.ts";

/** Landmarks cost time for each line. A longer text gets none, so it can be undone only while it is unchanged. */
export const LANDMARK_CHARACTERS = 4 << 20;

/** `count` lines of the new text, from `line`, stand where `old` stood. That has its own endings, and any BOM. */
export interface Stretch {
  readonly line: number;
  readonly count: number;
  readonly old: string;
  readonly landmarks?: Landmarks;
}

export function stretchesOf(change: Change): Stretch[] {
  const { before, after } = change;
  let stretches = cut(change, byteHunks(change));
  // Hunks can miss what a change does to bytes, as when a CR comes to meet an LF.
  if (restoreExactly(after, stretches) !== before.toString()) {
    const linesOf = ({ lineCount, bom }: Document): number => lineCount || +bom;
    stretches = cut(change, [{ start: 1, removed: linesOf(before), added: linesOf(after) }]);
  }
  if (after.text.length > LANDMARK_CHARACTERS || after.lineCount === 0) return stretches;
  const index = new LandmarkIndex(after);
  return stretches.map((stretch) => ({ ...stretch, landmarks: index.take(stretch.line, stretch.count) }));
}

/** Leaves out the lines that a hunk wrote back as they were: those at its edges or, if it kept its length, any. */
function cut({ before, after }: Change, coarse: readonly Hunk[]): Stretch[] {
  const placed = invertHunks(coarse);
  const fine = coarse.flatMap(({ start, removed, added }, index): Hunk[] => {
    const isKept = (old: number, now: number): boolean =>
      exactLine(before, start + old) === exactLine(after, placed[index]!.start + now);
    if (removed === added) {
      const changed = Array.from({ length: removed }, (_, at) => at).filter((at) => !isKept(at, at));
      return changed.map((at) => ({ start: start + at, removed: 1, added: 1 }));
    }
    const [head, tail] = sharedEdges([removed, added], isKept);
    return [{ start: start + head, removed: removed - head - tail, added: added - head - tail }];
  });
  const hunks = composeHunks(fine, []);
  return invertHunks(hunks).map(({ start: line, removed: count }, index) => {
    const { start, removed } = hunks[index]!;
    return { line, count, old: Array.from({ length: removed }, (_, at) => exactLine(before, start + at)).join("") };
  });
}

/** The old content, given the new one exactly as it was written. */
export function restoreExactly(document: Document, stretches: readonly Stretch[]): string {
  const [content, newline] = [document.toString(), document.endings === "CR" ? "\r" : "\n"];
  let [restored, line, at] = ["", 1, 0];
  const readUpTo = (end: number): string => {
    const from = at;
    for (; line < end; line++) at = content.indexOf(newline, at) + 1 || content.length;
    return content.slice(from, at);
  };
  for (const stretch of stretches) {
    restored += readUpTo(stretch.line) + stretch.old;
    readUpTo(stretch.line + stretch.count);
  }
  return restored + content.slice(at);
}

/** The splices that put the old lines into a text that has changed since. Undefined unless each has one sure place. */
export function findSplices(document: Document, stretches: readonly Stretch[]): Splice[] | undefined {
  const index = new LandmarkIndex(document);
  const splices: Splice[] = [];
  let free = 1;
  for (const { line, count, old, landmarks } of stretches) {
    const startLine = landmarks && index.find(count, landmarks);
    if (!startLine || startLine < free) return undefined;
    free = startLine + count;
    const saved = line === 1 ? old.replace(/^\uFEFF/, "") : old;
    const text = saved.endsWith("\r") ? crToLf(saved) : saved;
    splices.push({ startLine, deleteCount: count, newLines: text ? text.replace(/\r?\n$/, "").split(/\r?\n/) : [] });
  }
  return splices;
}
