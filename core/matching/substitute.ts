import type { Replacement } from "../text/change.ts";
import type { Change, Document } from "../text/document.ts";
import { invertHunks } from "../text/hunks.ts";
import { keepLookAlikes } from "./look-alikes.ts";
import { type Found, innerLines, type Occurrence } from "./matching.ts";
import { usesEscapesOf } from "./model-text.ts";
import { indentOf, reindent, type Shift } from "./reindent.ts";

export interface Reindented extends Replacement {
  readonly sent: string;
}

export interface Substitution {
  readonly replacements: readonly Replacement[];
  /** What the model may not expect of them. */
  readonly notes: readonly string[];
  /** The replacements whose later lines are indented otherwise than they were sent. */
  readonly reindented: readonly Reindented[];
}

/** The old and the new text of one edit, and the name of the key that holds the old. */
export interface Texts {
  readonly key: string;
  readonly target: string;
  readonly replacement: string;
}

const lf = (text: string): string => text.replaceAll("\r\n", "\n");

/** Puts the new text in place of each occurrence, as its tier requires, or throws why that would be a guess. */
export function substitute(document: Document, { tier, occurrences }: Found, texts: Texts): Substitution {
  const { key, target, replacement } = texts;
  if (tier === "unescape") refuseSharedEscapes(document, occurrences[0]!, texts);
  if (tier !== "trim") {
    const replacements = occurrences.map(({ from, to, first }) => {
      const text =
        tier === "look-alikes"
          ? keepLookAlikes(lf(target), document.text.slice(from, to), lf(replacement))
          : replacement;
      if (text !== undefined) return { from, to, text };
      throw new Error(
        `${key} matches at line ${first} only with other quotes, dashes or spaces. Send less of it at a time.`,
      );
    });
    return { replacements, notes: notesOn(document, occurrences, texts), reindented: [] };
  }
  const replacements = occurrences.map((occurrence) => {
    const text = reindent(replacement, target, document, occurrence);
    if (text !== undefined) return { from: occurrence.from, to: occurrence.to, text };
    throw new Error(
      `${key} matches at line ${occurrence.first} only with other indentation, and the replacement's does not map onto the file's. Send both indented as the file is.`,
    );
  });
  const laterLines = (text: string): string => innerLines(text).slice(1).join("\n").trimEnd();
  const reindented = replacements.filter(({ text }) => laterLines(text) !== laterLines(replacement));
  return { replacements, notes: [], reindented: reindented.map((one) => ({ ...one, sent: replacement })) };
}

/** After a match that undid escapes, the same escapes in the new text may be mistakes too, or meant. */
export function refuseSharedEscapes(document: Document, { from, to }: Occurrence, texts: Texts): void {
  const { key, target, replacement } = texts;
  if (!usesEscapesOf(target, replacement)) return;
  const exact = to - from < 500 ? `${key}: ${JSON.stringify(document.text.slice(from, to))}` : key;
  throw new Error(
    `${key} matches only unescaped, and the new text holds the same escapes, which is ambiguous. Send ${exact} and the new text as they should be in the file.`,
  );
}

/** Where a change's replacements wrote lines that `substitute` indented anew. */
export function shiftsOf({ after }: Change, all: readonly Replacement[], reindented: readonly Reindented[]): Shift[] {
  const sentAt = new Map(reindented.map(({ from, sent }) => [from, sent]));
  const hunks = all
    .map(({ from, to, text }) => ({ start: from, removed: to - from, added: lf(text).length }))
    .sort((a, b) => a.start - b.start);
  return invertHunks(hunks).flatMap(({ start }, index): Shift[] => {
    const later = sentAt.get(hunks[index]!.start)?.trim().split(/\r?\n/).slice(1);
    return later ? [{ first: after.lineAt(start), unshifted: [undefined, ...later] }] : [];
  });
}

function notesOn(
  document: Document,
  occurrences: readonly Occurrence[],
  { key, target, replacement }: Texts,
): string[] {
  const isAccent = (at: number): boolean => /^\p{M}/u.test(document.text.slice(at, at + 2));
  const parted = occurrences.find(({ from, to }) => isAccent(from) || isAccent(to));
  const addsLines = replacement.split("\n").length > target.split("\n").length;
  const shallow = occurrences.find(({ from, first }) => {
    const column = from - document.offsetOf(first);
    const depth = indentOf(document.line(first)).length;
    // From the first visible character, only a new line that is shallower shows that the indentation was missed.
    const missed = column < depth || (column === depth && !target.includes("\n") && /\n\S/.test(replacement));
    return addsLines && column > 0 && missed;
  });
  return [
    parted && `${key} parted a letter from its combining accent on line ${parted.first}, and the other stayed`,
    shallow && `${key} began inside the indentation of line ${shallow.first}, so check that of the added lines`,
  ].filter((note) => note !== undefined);
}
