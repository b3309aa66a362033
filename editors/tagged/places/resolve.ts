// Finds every place of a call in the live files.
import { clip, type Located, type Range } from "../../../core/api.ts";
import type { Version } from "../history/history.ts";
import type { Memory } from "../history/memory.ts";
import { placeNumbers } from "./numbers.ts";
import { search } from "./old-text.ts";
import { checkPieces, type LocatedPiece, type PieceSpot } from "./piece-sight.ts";
import type { Refusal } from "./refusal.ts";
import { hasSeenText } from "./seen.ts";
import { isInsertion, type Spot, spotOf, type Use } from "./spots.ts";
import { linesOf, splitPath } from "./syntax.ts";

export const NO_SUCH_FILE = 'no such file. Only after: "end" creates one.';

/** A place as an edit gives it. */
export interface Reference {
  /** For messages: `edits[0].at "12"`. */
  readonly label: string;
  readonly place: string;
  readonly use: Use;
  readonly memory: Memory;
  readonly tag?: string;
  readonly oldText?: string;
}

export interface PlacedLines extends Extract<Located, { lines: Range }> {
  /** For an insertion this may be the other side of another line, which is the same boundary. */
  readonly use: Use;
  readonly by: "number" | "name" | "end";
  /** How far the lines are from the numbers that were sent, and whether a change from outside is the cause. */
  readonly drift?: { readonly shift: number; readonly outside: boolean };
}

export type Placed = PlacedLines | LocatedPiece;

/** The place of each reference to one file under one tag. Whatever is missing from the answer is in `refusal`. */
export async function resolve(references: readonly Reference[], refusal: Refusal): Promise<Map<Reference, Placed>> {
  const { memory, tag } = references[0]!;
  const placed = new Map<Reference, Placed>();
  const numbered = references.filter(isNumbers);
  const pieces: PieceSpot[] = [];
  const unseen: Range[] = [];
  for (const reference of references.filter((reference) => !isNumbers(reference))) {
    try {
      const found = await locate(reference, refusal);
      placed.set(reference, found);
      if ("pieces" in found) pieces.push({ ...reference, located: found });
      else if (reference.use === "replace" && !hasSeenText(found.lines, memory)) unseen.push(found.lines);
    } catch (error) {
      refusal.context.signal.throwIfAborted();
      refusal.add(memory, () => `${reference.label}: ${(error as Error).message}${tagForNumbers(memory, refusal)}`);
    }
  }
  const { live, file } = memory;
  if (unseen.length > 0) {
    const rows = () =>
      refusal.showLines(
        memory,
        live,
        unseen.map((lines) => ({ lines })),
      );
    refusal.add(memory, () =>
      file.untagged
        ? byText(file.untagged)
        : `you have not seen all that you replace. If you still mean to, resend this call.\n${rows()}`,
    );
  }

  const tagged = tag === undefined ? undefined : memory.tagged(tag);
  const needsTag = numbered.length > 0 || pieces.some(({ place }) => /=\s*\d+$/.test(place));
  if (typeof tagged === "string" && needsTag)
    refusal.add(memory, () => `${tagged}. Send the one in this file's [path#TAG], or none.`);
  else {
    const version = typeof tagged === "string" ? undefined : tagged;
    if (pieces.length > 0) checkPieces(pieces, version, memory, refusal);
    if (numbered.length > 0) resolveNumbers(numbered, version, refusal, placed);
  }
  return placed;
}

/** `L2` and `line1` are line numbers, unless the file has such a word. */
function isNumbers({ place, memory: { file } }: Reference): boolean {
  return linesOf(place) !== undefined && !(/^[a-z]+\d+$/i.test(place) && file.document.text.includes(place));
}

const byText = (untagged: string): string => `it is ${untagged}, so no lines of it count as seen. Send oldText too.`;

/** A message may give line numbers. Where the model holds other versions, it needs to know whose they are. */
export function tagForNumbers(memory: Memory, refusal: Refusal): string {
  const { history, live, file } = memory;
  const holdsOthers = [...history.versions.keys()].some((digest) => digest !== live.digest);
  return holdsOthers && !file.untagged ? `\nNumbers are those of ${refusal.showLines(memory, live, [])}.` : "";
}

async function locate({ place, use, memory: { file } }: Reference, { context }: Refusal): Promise<Placed> {
  const isEnd = place === "end" && use === "after";
  if (file.missing && !isEnd) throw new Error(NO_SUCH_FILE);
  // Anywhere else, that word is a name.
  const located = await context.locate(place === "end" && !isEnd ? "symbol=end" : place, file);
  if (located) return "lines" in located ? { ...located, use, by: "name" } : located;
  const { lineCount } = file.document;
  if (isEnd) return { lines: [lineCount, lineCount], use, by: "end" };
  if (splitPath(place, file.path).path !== undefined)
    throw new Error("only move and copy take a path. Send the file in path or paths.");
  if (/^[\d\s,:-]+$/.test(place))
    throw new Error('a place is one span, such as "12" or "12-20". Send an edit for each.');
  const isText =
    file.document.text.includes(place) && !isInsertion(use) ? `, or ${JSON.stringify(clip(place, 60))} as oldText` : "";
  throw new Error(`names are not known in this kind of file. Send line numbers${isText}.`);
}

function resolveNumbers(
  references: readonly Reference[],
  tagged: Version | undefined,
  refusal: Refusal,
  placed: Map<Reference, Placed>,
): void {
  const { memory } = references[0]!;
  const { file, live } = memory;
  try {
    if (file.missing) throw new Error(NO_SUCH_FILE);
    if (file.untagged && references.some(({ use }) => use !== "search" && use !== "copy"))
      throw new Error(byText(file.untagged));
    const spots = references.map(
      ({ label, place, use, oldText }): Spot => ({
        ...spotOf(label, linesOf(place)!, use, (tagged ?? live).lineCount),
        fits:
          oldText === undefined ? undefined : (lines, document) => search(oldText, document, lines, 1) !== undefined,
      }),
    );
    const outside = memory.route(tagged ?? live).some((step) => !step.hunks);
    placeNumbers(spots, tagged, memory, refusal)?.forEach((lines, index) => {
      const { use, lines: sent } = spots[index]!;
      placed.set(references[index]!, { lines, use, by: "number", drift: { shift: lines[0] - sent[0], outside } });
    });
  } catch (error) {
    refusal.add(memory, () => (error as Error).message);
  }
}
