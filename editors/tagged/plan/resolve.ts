// Finds every place of a call in the live files.
import { clip, type EditContext, isRefusal, type Range, Refusal } from "../../../core/api.ts";
import type { Problem } from "../explain/explain.ts";
import { linesOf, splitPath } from "../input/places.ts";
import { hasSeenText } from "../seen/coverage.ts";
import type { KnownFile } from "../seen/known-file.ts";
import { isInsertion, type NumberedPlace, numberedPlace } from "../seen/numbered-place.ts";
import { placeNumbers } from "../seen/numbers.ts";
import { checkPieces, isPosition, type PiecePlace } from "../seen/pieces.ts";
import type { Version } from "../seen/timeline.ts";
import { findName, placedByName } from "./names/find.ts";
import { Items } from "./names/items.ts";
import { search } from "./old-text.ts";
import type { Placed } from "./placed.ts";
import type { Reference } from "./tasks.ts";

export const noSuchFile = (): Refusal => new Refusal("file", 'no such file. Only after: "end" creates one.');

const untaggedFile = (why: string): Refusal =>
  new Refusal("untagged", `it is ${why}, so no lines of it count as seen. Send { path, edits } with oldText too.`);

/** The places of one call. A reference that gets none has a problem to show for it. */
export class Resolver {
  readonly placed = new Map<Reference, Placed>();
  readonly problems: Problem[] = [];
  private readonly context: EditContext;

  constructor(context: EditContext) {
    this.context = context;
  }

  /** Takes the references to one file under one tag together, since a refusal must offer a tag that fits them all. */
  async resolve(references: readonly Reference[]): Promise<void> {
    const { known, tag } = references[0]!;
    const numbered = references.filter(isNumbers);
    const tagged = tag === undefined ? undefined : known.tagged(tag);
    const version = typeof tagged === "string" ? undefined : tagged;
    const items = new Items(known, version, this.context);
    const pieces = await this.resolveNames(
      references.filter((reference) => !isNumbers(reference)),
      items,
    );
    try {
      if (known.file.untagged && numbered.some(({ use }) => use !== "search" && use !== "copy"))
        throw untaggedFile(known.file.untagged);
      if (typeof tagged === "string" && (numbered.length > 0 || pieces.some(isPosition) || items.hasPositions))
        throw this.unknownTag(tagged, references[0]!);
      const verdict = pieces.length > 0 ? checkPieces(pieces, version, known) : items.verdict;
      if (verdict) this.problems.push({ ...verdict, known });
      if (numbered.length > 0) this.resolveNumbers(numbered, version);
    } catch (error) {
      this.problems.push({ code: "fault", error, known });
    }
  }

  private unknownTag(fault: string, { known: { file }, place, isSplice }: Reference): Refusal {
    const read = isSplice && this.context.readCall(file, [linesOf(place) ?? [1, 1]]);
    const advice = read ? `Send ${read}, then use its tag` : "Send the one in this file's [path#TAG], or none";
    return new Refusal("tag", `${fault}. ${advice}.`);
  }

  /** Gives those that are pieces, which have rules of their own. */
  private async resolveNames(references: readonly Reference[], items: Items): Promise<PiecePlace[]> {
    const pieces: PiecePlace[] = [];
    const unseen: Range[] = [];
    for (const reference of references) {
      const { known, label, use } = reference;
      try {
        const found = await findName(reference, items, this.context, (reference) => this.locate(reference));
        if (!found) continue;
        this.placed.set(reference, found);
        if ("pieces" in found) pieces.push({ ...reference, located: found });
        else if (use === "replace" && !found.isChecked && !hasSeenText(found.lines, known)) unseen.push(found.lines);
      } catch (cause) {
        this.context.signal.throwIfAborted();
        const { code, facts } = isRefusal(cause) ? cause : { code: "place", facts: {} };
        const quotes = known.file.missing ? [] : [known.file];
        const error = new Refusal(code, `${label}: ${(cause as Error).message}`, { ...facts, quotes });
        this.problems.push({ code: "fault", error, known });
      }
    }
    if (unseen.length > 0) {
      const { known } = references[0]!;
      const listing = { version: known.live, excerpts: unseen.map((lines) => ({ lines })) };
      const { untagged } = known.file;
      if (untagged) this.problems.push({ code: "fault", error: untaggedFile(untagged), known });
      else this.problems.push({ code: "unseen-declaration", listing, known });
    }
    return pieces;
  }

  private async locate({ place, use, known }: Reference): Promise<Placed> {
    const { file } = known;
    const isEnd = place === "end" && use === "after";
    if (file.missing && !isEnd) throw noSuchFile();
    // Anywhere else, that word is a name.
    const name = place === "end" && !isEnd ? await declarationNamedEnd(known, this.context) : place;
    const located = name && (await this.context.locate(name, file));
    if (located) return "pieces" in located ? located : placedByName(located, use);
    const { lineCount } = file.document;
    if (isEnd) return { lines: [lineCount, lineCount], use, by: "end" };
    if (!name) throw new Error('nothing here has that name. To append, send after: "end".');
    if (splitPath(place, file.path).path !== undefined)
      throw new Error("only move and copy take a path. Send the file in path or paths.");
    if (/^[\d\s,:-]+$/.test(place))
      throw new Error('a place is one span, such as "12" or "12-20". Send an edit for each.');
    const isText =
      file.document.text.includes(place) && !isInsertion(use)
        ? `, or ${JSON.stringify(clip(place, 60))} as oldText`
        : "";
    throw new Error(`names are not known in this kind of file. Send line numbers${isText}.`);
  }

  private resolveNumbers(references: readonly Reference[], tagged: Version | undefined): void {
    const { known } = references[0]!;
    const own = tagged ?? known.live;
    if (known.file.missing) throw noSuchFile();
    const places = references.map(({ label, place, use, oldText, isSplice }): NumberedPlace => {
      // A splice appends after the last line of its tag, which the model must have seen.
      const lines = linesOf(place) ?? [own.lineCount + 1, own.lineCount + 1];
      return {
        ...numberedPlace(label, lines, place === "end" ? "before" : use, own.lineCount),
        isSplice,
        fits: oldText === undefined ? undefined : (lines, text) => search(oldText, text, lines, 1) !== undefined,
      };
    });
    const placed = placeNumbers(places, tagged, known);
    if (!Array.isArray(placed)) return void this.problems.push({ ...placed, known });
    const outside = known.route(own).some((step) => !step.hunks);
    for (const [index, { use, lines }] of places.entries())
      this.placed.set(references[index]!, {
        lines: placed[index]!,
        use,
        by: "number",
        sent: { line: lines[0], outside },
      });
  }
}

/** `L2` and `line1` are line numbers, unless the file has such a word. */
function isNumbers({ place, isSplice, known: { file } }: Reference): boolean {
  if (isSplice) return true;
  return linesOf(place) !== undefined && !(/^[a-z]+\d+$/i.test(place) && file.document.text.includes(place));
}

/** The place of a declaration whose name is the word that `after` takes for the end of the file. */
export async function declarationNamedEnd({ file }: KnownFile, context: EditContext): Promise<string | undefined> {
  const outline = await context.outline(file).catch(() => undefined);
  const named = outline?.entries.filter(({ name }) => name === "end") ?? [];
  return (named.length === 1 ? named[0] : named.find(({ parent }) => parent === undefined))?.place;
}
