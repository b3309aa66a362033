import { clip, type EditContext, type Piece, type Range } from "../../../core/api.ts";
import { mergeRanges } from "../../../core/editing.ts";
import type { TaggedBounds } from "../arguments.ts";
import type { Version } from "../history/history.ts";
import type { Memory } from "../history/memory.ts";
import { fingerprints, type TagRecord, tagOf } from "../history/records.ts";
import { snapshots } from "../history/snapshots.ts";

/** As much as one read shows. */
const PAGE = { rows: 2_000, characters: 48_000 };
const GLIMPSE_CHARACTERS = 160;
const MAX_PROBLEMS = 8;

/** Some lines in the numbers of a version, which lie `shift` lines further on in the live file. */
export interface Excerpt {
  readonly lines: Range;
  readonly shift?: number;
  /** Only its two ends are wanted, to tell which place it is. */
  readonly glimpse?: boolean;
}

/** A glimpse as its two ends, so that it hides no other excerpt that lies between them. */
function endsOf(excerpt: Excerpt): (Excerpt & { parted?: boolean })[] {
  const [first, last] = excerpt.lines;
  if (!excerpt.glimpse || last - first <= 2) return [excerpt];
  return [first, last].map((end) => ({ ...excerpt, lines: [end, end], parted: end === first }));
}

/** Gathers all that is wrong with a call. What it shows on the way counts as seen, so that the next call can land. */
export class Refusal {
  readonly context: EditContext<TaggedBounds>;
  private readonly problems: string[] = [];
  private readonly room = { ...PAGE };
  private dropped = 0;

  constructor(context: EditContext<TaggedBounds>) {
    this.context = context;
  }

  /** `explain` is called only if the model will get its words. */
  add({ file }: Memory, explain: () => string): void {
    if (this.problems.length < MAX_PROBLEMS) this.problems.push(`${file.path}: ${explain()}`);
    else this.dropped++;
  }

  throwIfAny(): void {
    if (this.dropped > 0) this.problems.push(`… and ${this.dropped} more.`);
    if (this.problems.length > 0) throw new Error(this.problems.join("\n"));
  }

  /** A header and numbered rows, as a read of that version would give them. It settles the `cited` numbers too. */
  showLines(memory: Memory, version: Version, excerpts: readonly Excerpt[], cited?: readonly Range[]): string {
    const { file } = memory;
    const rows: string[] = [];
    const seen: Range[] = [];
    const left: Range[] = [];
    let shownUpTo = 0;
    let isParted = false;
    const order = (a: Excerpt, b: Excerpt): number =>
      a.lines[0] - b.lines[0] || Number(a.glimpse ?? 0) - Number(b.glimpse ?? 0);
    for (const { lines, shift = 0, glimpse, parted } of excerpts.flatMap(endsOf).sort(order)) {
      const [first, last] = lines;
      for (let line = Math.max(first, shownUpTo + 1); line <= last; line++) {
        const text = file.document.line(line + shift);
        const shown = glimpse ? clip(text, GLIMPSE_CHARACTERS) : text;
        if (!this.take(shown, 1)) {
          if (!glimpse) left.push([line + shift, last + shift]);
          break;
        }
        if (isParted && line > shownUpTo + 1) rows.push("…");
        isParted = parted ?? false;
        rows.push(`${line}:${shown}`);
        shownUpTo = line;
        if (shown === text) seen.push([line, line]);
      }
    }
    if (left.length > 0) {
      const call = this.context.readCall(file, mergeRanges(left));
      rows.push(call ? `[Cut. For the rest, first send ${call}]` : "[Cut: a line is too long to show. Send oldText.]");
    }
    return [this.header(memory, version, { seen: mergeRanges(seen), cited }), ...rows].join("\n");
  }

  showPieces(memory: Memory, pieces: readonly Piece[]): string {
    const shown = pieces.filter(({ text }) => this.take(text, text.split("\n").length));
    const rows = pieces.map(
      (piece) => `[${piece.name}${shown.includes(piece) ? `]\n${piece.text}` : ": too long to show; read it]"}`,
    );
    return [
      this.header(memory, memory.live, { seen: [], pieces: fingerprints(shown), citedPieces: fingerprints(pieces) }),
      ...rows,
    ].join("\n");
  }

  private take(text: string, rows: number): boolean {
    const characters = text.length + 8;
    if (rows > this.room.rows || characters > this.room.characters) return false;
    this.room.rows -= rows;
    this.room.characters -= characters;
    return true;
  }

  private header(
    { file }: Memory,
    { digest, lineCount }: Version,
    shown: Pick<TagRecord, "seen" | "cited" | "pieces" | "citedPieces">,
  ): string {
    if (file.untagged && !shown.pieces) return `[${file.path}]`;
    const { journal, bounds } = this.context;
    const record: TagRecord = { version: 2, path: file.realPath, digest, lineCount, by: "refusal", ...shown };
    journal.add(record, true);
    if (!file.untagged) snapshots.keep(file.digest, file.document, bounds.snapshotBytes);
    return `[${file.path}#${tagOf(digest)}]`;
  }
}
