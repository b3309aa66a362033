import { type Change, type LocatedPiece, type NewPiece, type Plan, Refusal } from "../../../core/api.ts";
import { parseDocument } from "../../../core/editing.ts";
import type { KnownFile } from "../seen/known-file.ts";
import type { WriteFacts } from "../seen/label.ts";
import { fingerprint, fingerprints, REMOVED } from "../seen/records.ts";
import { refuseOverlaps } from "./line-draft.ts";
import type { Matched } from "./old-text.ts";

const MULTILINE_STRING = /"""|'''|`|<<-?['"]?\w/;

/** Only for the result to show, so one hunk from the first difference to the last will do. */
function changeOf(from: string, to: string): Change {
  const document = parseDocument(from);
  return document.replace([{ from: 0, to: document.text.length, text: to }]);
}

const nameAfter = (first = "1", index: number): string =>
  first.replace(/\d+/, (number) => String(Number(number) + index));

/** All that a call does to the pieces of one file. */
export class PieceDraft {
  readonly located: LocatedPiece;
  /** By the index of the piece that they go before. */
  private readonly inserted = new Map<number, NewPiece[]>();
  /** By index: what takes a piece's place, or the matches of `oldText` in it. */
  private readonly replaced = new Map<number, { label: string; by: NewPiece[] }>();
  private readonly matches = new Map<number, Matched[]>();
  readonly notes: string[] = [];

  constructor(located: LocatedPiece) {
    this.located = located;
  }

  insert(before: number, piece: NewPiece): void {
    this.inserted.set(before, [...(this.inserted.get(before) ?? []), piece]);
  }

  replace(label: string, index: number, by: NewPiece[]): void {
    this.claim(label, index, this.matches.get(index)?.[0]?.label);
    this.replaced.set(index, { label, by });
  }

  match(index: number, matched: Matched): void {
    this.claim(matched.label, index);
    this.matches.set(index, [...(this.matches.get(index) ?? []), matched]);
    this.notes.push(...matched.notes);
    for (const { text } of matched.reindented) this.noteStrings(text);
  }

  /** No parser sees inside a piece, so any sign of a string that spans lines is worth a note. */
  noteStrings(reindented: string): void {
    if (MULTILINE_STRING.test(reindented))
      this.notes.push("the lines indented anew may hold part of a multi-line string");
  }

  async finish({ file }: KnownFile): Promise<Plan> {
    const { pieces, rebuild, nameAt = (index) => nameAfter(pieces[0]?.name, index) } = this.located;
    const result = [...pieces, undefined].flatMap((was, index) => [
      ...(this.inserted.get(index) ?? []),
      ...(was ? (this.replaced.get(index)?.by ?? [{ was, text: this.textOf(index) }]) : []),
    ]);
    const { change, notes = [] } = await rebuild.call(this.located, result);
    const stays = new Set(result.flatMap(({ was, copied }) => (was && !copied ? was : [])));
    const own = new Set(pieces);
    const arrived = new Set([...this.inserted.values()].flat());

    const written = [...result.entries()].filter(
      ([, piece]) => arrived.has(piece) || piece.text !== piece.was?.text || !own.has(piece.was),
    );
    const titleOf = ({ was, copied }: NewPiece, isNew: boolean): string =>
      !was ? ", new" : isNew ? `, ${copied ? "copied" : "moved"}` : "";
    const gone = pieces.filter((piece) => !stays.has(piece));
    const inner = [
      ...gone.map(({ name, text }) => ({ name: `old ${name}, removed`, change: changeOf(text, "") })),
      ...written.map(([index, piece]) => ({
        name: nameAt(index) + titleOf(piece, arrived.has(piece)),
        change: changeOf(arrived.has(piece) ? "" : (piece.was?.text ?? ""), piece.text),
      })),
    ];
    const renewed = written.flatMap(([, { was, copied, text }]) =>
      was && !copied ? [[fingerprint(was.text), fingerprint(text)]] : [],
    );
    // A piece that was only searched or carried is no better known than it was.
    const replacing = new Set([...this.replaced.values()].flatMap(({ by }) => by));
    const typed = written.filter(([, piece]) => !piece.was || replacing.has(piece));
    const printsOf = (some: typeof written) =>
      fingerprints(some.map(([index, { text }]) => ({ name: nameAt(index), text })));
    const facts: WriteFacts = {
      renewed: Object.fromEntries([...renewed, ...gone.map(({ text }) => [fingerprint(text), REMOVED])]),
      keepsPieces: result.length === pieces.length && result.every(({ was }, index) => was === pieces[index]),
      pieces: printsOf(typed),
      citedPieces: printsOf(written),
    };
    return { file, change, inner, facts, authored: [], notes: [...new Set([...this.notes, ...notes])] };
  }

  private textOf(index: number): string {
    const matches = this.matches.get(index);
    if (!matches) return this.located.pieces[index]!.text;
    const document = parseDocument(this.located.pieces[index]!.text);
    refuseOverlaps([], matches, document);
    return document.replace(matches.flatMap((match) => match.replacements)).after.toString();
  }

  private claim(label: string, index: number, other = this.replaced.get(index)?.label): void {
    if (other !== undefined)
      throw new Refusal(
        "overlap",
        `${other} and ${label} overlap in ${this.located.pieces[index]!.name}. Merge them into one, or send them in two calls.`,
      );
  }
}
