// Finds every place of a call in the live files.
import { type EditContext, isRefusal, type Range, Refusal } from "../../../core/api.ts";
import { lengthOf } from "../../../core/editing.ts";
import { MAX_UNSEEN } from "../explain/excerpts.ts";
import type { Problem } from "../explain/explain.ts";
import { linesOf } from "../input/places.ts";
import { hasSeenText } from "../seen/coverage.ts";
import type { KnownFile } from "../seen/known-file.ts";
import { follow, isInsertion, type NumberedPlace, numberedPlace } from "../seen/numbered-place.ts";
import { countedEnds, placeNumbers } from "../seen/numbers.ts";
import { checkPieces, isPosition, type PiecePlace } from "../seen/pieces.ts";
import type { Version } from "../seen/timeline.ts";
import type { Listing } from "../seen/verdicts.ts";
import { Finder } from "./finder.ts";
import { findName } from "./names/find.ts";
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
  /** Seldom needed, and may have to compare versions. */
  private readonly counts: { readonly known: KnownFile; ends(): Listing | undefined }[] = [];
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
      if (numbered.length > 0) await this.resolveNumbers(numbered, version);
    } catch (error) {
      this.problems.push({ code: "fault", error, known });
    }
  }

  /** The ends of a file's places whose numbers the model counted to. */
  countedIn(known: KnownFile): Listing | undefined {
    return this.counts.map((one) => (one.known === known ? one.ends() : undefined)).find(Boolean);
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
        // The text of a line is its own proof.
        else if (use === "replace" && found.by !== "text" && !found.isChecked && !hasSeenText(found.lines, known))
          unseen.push(found.lines);
      } catch (cause) {
        this.context.signal.throwIfAborted();
        const { code, facts } = isRefusal(cause) ? cause : { code: "place", facts: {} };
        const error = new Refusal(code, `${label}: ${(cause as Error).message}`, facts);
        this.problems.push({ code: "fault", error, known, reference, quotes: !known.file.missing });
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
    if (!name) throw new Error('nothing here has that name. To append, send after: "end".');
    const { lineCount } = file.document;
    if (isEnd) {
      const last = await this.context.locate(name, file);
      return last && "pieces" in last ? last : { lines: [lineCount, lineCount], use, by: "end" };
    }
    const found = await new Finder(file, this.context).find(name, isInsertion(use) || use === "search");
    return "pieces" in found ? found : { ...found, use };
  }

  private async resolveNumbers(references: readonly Reference[], tagged: Version | undefined): Promise<void> {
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
    if (!Array.isArray(placed)) {
      const run = placed.code === "unseen" ? await this.runInstead(places, own, known) : undefined;
      return void this.problems.push({ ...placed, known, run });
    }
    this.counts.push({ known, ends: () => countedEnds(places, placed, own, known) });
    // A change that the model has been shown since is no news, but a splice has always had its note.
    const isNews = references[0]!.isSplice || known.timeline.latest?.digest !== known.file.digest;
    const outside = isNews && known.route(own).some((step) => !step.hunks);
    for (const [index, { use, lines }] of places.entries())
      this.placed.set(references[index]!, {
        lines: placed[index]!,
        use,
        by: "number",
        sent: { line: lines[0], outside },
      });
  }

  /** A long deletion of unseen lines needs no read if it is sent as a run. */
  private async runInstead(
    places: readonly NumberedPlace[],
    own: Version,
    known: KnownFile,
  ): Promise<string | undefined> {
    const long = places.filter(
      ({ use, lines, isSplice }) => use === "delete" && !isSplice && lengthOf(lines) > MAX_UNSEEN,
    );
    const lines = long.length === 1 && follow(long[0]!, own, known);
    return lines ? new Finder(known.file, this.context).runFor(lines) : undefined;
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
