import {
  type Change,
  type EditContext,
  type LocatedPiece,
  type NewPiece,
  type Plan,
  Refusal,
  type TextFile,
} from "../../../core/api.ts";
import { keepStrings, mergeRanges, parseDocument, shiftsOf } from "../../../core/editing.ts";
import type { KnownFile } from "../seen/known-file.ts";
import type { WriteFacts } from "../seen/label.ts";
import { fingerprint, fingerprints, REMOVED } from "../seen/records.ts";
import { fileOfPiece } from "./conventions.ts";
import type { Matched } from "./old-text.ts";
import { refuseOverlaps } from "./overlaps.ts";
import { quotedLines, sweepsOf } from "./quoted.ts";

/** With its lines as they were, if they are indented anew. */
type Drafted = NewPiece & { text: string; readonly unshifted?: readonly string[] };

/** Only for the result to show, so one hunk from the first difference to the last will do. */
function changeOf(from: string, to: string): Change {
  const document = parseDocument(from);
  return document.replace([{ from: 0, to: document.text.length, text: to }]);
}

const NOTHING = { lines: [], quoted: [] };

const nameAfter = (first = "1", index: number): string =>
  first.replace(/\d+/, (number) => String(Number(number) + index));

/** All that a call does to the pieces of one file. */
export class PieceDraft {
  readonly located: LocatedPiece;
  /** By the index of the piece that they go before. */
  private readonly inserted = new Map<number, Drafted[]>();
  /** By index: what takes a piece's place, or the matches of `oldText` in it. */
  private readonly replaced = new Map<number, { label: string; by: Drafted[] }>();
  private readonly matches = new Map<number, Matched[]>();
  readonly notes: string[] = [];

  constructor(located: LocatedPiece) {
    this.located = located;
  }

  get isEmpty(): boolean {
    return this.inserted.size + this.replaced.size + this.matches.size === 0;
  }

  insert(before: number, piece: Drafted): void {
    this.inserted.set(before, [...(this.inserted.get(before) ?? []), piece]);
  }

  replace(label: string, index: number, by: Drafted[]): void {
    this.claim(label, index, this.matches.get(index)?.[0]?.label);
    this.replaced.set(index, { label, by });
  }

  match(index: number, matched: Matched): void {
    this.claim(matched.label, index);
    this.matches.set(index, [...(this.matches.get(index) ?? []), matched]);
    this.notes.push(...matched.notes);
  }

  async finish({ file }: KnownFile, context: EditContext): Promise<Plan> {
    const matched = await this.finishTexts(file, context);
    const { pieces, rebuild, nameAt = (index) => nameAfter(pieces[0]?.name, index) } = this.located;
    const result = [...pieces, undefined].flatMap((was, index) => [
      ...(this.inserted.get(index) ?? []),
      ...(was
        ? (this.replaced.get(index)?.by ?? [{ was, text: matched.get(index)?.after.toString() ?? was.text }])
        : []),
    ]);
    const { change, notes = [] } = await rebuild.call(this.located, result);
    const stays = new Set(result.flatMap(({ was, copied }) => (was && !copied ? was : [])));
    const own = new Set(pieces);
    const arrived = new Set([...this.inserted.values()].flat());

    const written = [...result.entries()].filter(
      ([, piece]) => arrived.has(piece) || piece.kind || piece.text !== piece.was?.text || !own.has(piece.was),
    );
    const titleOf = ({ was, copied }: NewPiece, isNew: boolean): string =>
      !was ? ", new" : isNew ? `, ${copied ? "copied" : "moved"}` : "";
    const gone = pieces.filter((piece) => !stays.has(piece));
    const inner = [
      ...gone.map(({ name, text }) => ({ name: `old ${name}, removed`, change: changeOf(text, ""), typed: NOTHING })),
      ...written.map(([index, piece]) => {
        const { was, text } = piece;
        const from = was && !arrived.has(piece) ? pieces.indexOf(was) : -1;
        const matches = this.matches.get(from);
        const change = matched.get(from) ?? changeOf(arrived.has(piece) ? "" : (was?.text ?? ""), text);
        const isTyped = !was || (!matches && own.has(was) && !arrived.has(piece));
        const typed = {
          lines: isTyped ? mergeRanges([[1, change.after.lineCount]]) : [],
          quoted: quotedLines(matches ?? [], change.before),
        };
        return { name: nameAt(index) + titleOf(piece, arrived.has(piece)), change, typed };
      }),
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
    return {
      file,
      change,
      inner,
      facts,
      typed: { ...NOTHING, sweeps: sweepsOf([...this.matches.values()].flat()) },
      authored: [],
      unquoted: [...this.replaced]
        .flatMap(([index, { by }]) => changeOf(pieces[index]!.text, by[0]?.text ?? "").hunks)
        .reduce((sum, { removed }) => sum + removed, 0),
      notes: [...new Set([...this.notes, ...notes])],
    };
  }

  /** Keeps new indentation out of strings, and gives what `oldText` changed in each piece, by its index. */
  private async finishTexts(file: TextFile, context: EditContext): Promise<Map<number, Change>> {
    const brought = [...this.inserted.values(), ...[...this.replaced.values()].map(({ by }) => by)].flat();
    for (const piece of brought) {
      const { text, unshifted } = piece;
      if (!unshifted) continue;
      const own = fileOfPiece(file, this.located, unshifted.join("\n"));
      const change = changeOf(own.document.text, text);
      const kept = await keepStrings(own, change, [{ first: 1, unshifted }], context);
      piece.text = kept.change.after.text;
      this.notes.push(...kept.notes);
    }
    const changes = new Map<number, Change>();
    for (const [index, matches] of this.matches) {
      const own = fileOfPiece(file, this.located, this.located.pieces[index]!.text);
      refuseOverlaps([], matches, own.document);
      const replacements = matches.flatMap((match) => match.replacements);
      const change = own.document.replace(replacements);
      const shifts = shiftsOf(
        change,
        replacements,
        matches.flatMap((match) => match.reindented),
      );
      const kept = await keepStrings(own, change, shifts, context);
      changes.set(index, kept.change);
      this.notes.push(...kept.notes);
    }
    return changes;
  }

  private claim(label: string, index: number, other = this.replaced.get(index)?.label): void {
    if (other !== undefined)
      throw new Refusal(
        "overlap",
        `${other} and ${label} overlap in ${this.located.pieces[index]!.name}. Merge them into one, or send them in two calls.`,
      );
  }
}
