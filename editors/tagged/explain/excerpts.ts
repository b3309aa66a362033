import { clip, type EditContext, type Piece, type Range, type Shown } from "../../../core/api.ts";
import { mergeRanges } from "../../../core/editing.ts";
import type { KnownFile } from "../seen/known-file.ts";
import type { RefusalFacts } from "../seen/label.ts";
import { fingerprints, tagOf } from "../seen/records.ts";
import type { Version } from "../seen/timeline.ts";
import type { Excerpt, Listing } from "../seen/verdicts.ts";

/** As much as one read shows. */
const PAGE = { rows: 2_000, characters: 48_000 };
const END_CHARACTERS = 160;

/** An excerpt of two ends as two excerpts, so that it hides no other that lies between them. */
function endsOf(excerpt: Excerpt): (Excerpt & { parted?: boolean })[] {
  const [first, last] = excerpt.lines;
  if (!excerpt.endsOnly || last - first <= 2) return [excerpt];
  return [first, last].map((end) => ({ ...excerpt, lines: [end, end], parted: end === first }));
}

/** Prints the lines of one refusal, within one budget, and lists what it printed. */
export class Excerpts {
  readonly shown: Shown[] = [];
  private readonly readCall: EditContext["readCall"];
  private readonly room = { ...PAGE };

  constructor(readCall: EditContext["readCall"]) {
    this.readCall = readCall;
  }

  /** A header and numbered rows, as a read of that version would give them. */
  lines(known: KnownFile, { version, excerpts, settles }: Listing): string {
    const { file } = known;
    const rows: string[] = [];
    const [seen, live, left]: [Range[], Range[], Range[]] = [[], [], []];
    let shownUpTo = 0;
    let isParted = false;
    const order = (a: Excerpt, b: Excerpt): number =>
      a.lines[0] - b.lines[0] || Number(a.endsOnly ?? 0) - Number(b.endsOnly ?? 0);
    for (const { lines, shift = 0, endsOnly, parted } of excerpts.flatMap(endsOf).sort(order)) {
      const [first, last] = lines;
      for (let line = Math.max(first, shownUpTo + 1); line <= last; line++) {
        const text = file.document.line(line + shift);
        const shown = endsOnly ? clip(text, END_CHARACTERS) : text;
        if (!this.take(shown, 1)) {
          if (!endsOnly) left.push([line + shift, last + shift]);
          break;
        }
        if (isParted && line > shownUpTo + 1) rows.push("…");
        isParted = parted ?? false;
        rows.push(`${line}:${shown}`);
        shownUpTo = line;
        live.push([line + shift, line + shift]);
        if (shown === text) seen.push([line, line]);
      }
    }
    if (left.length > 0) {
      const call = this.readCall(file, mergeRanges(left));
      rows.push(call ? `[Cut. For the rest, first send ${call}]` : "[Cut: a line is too long to show. Send oldText.]");
    }
    const header = this.header(known, version, mergeRanges(live), { seen: mergeRanges(seen), cited: settles });
    return [header, ...rows].join("\n");
  }

  pieces(known: KnownFile, pieces: readonly Piece[]): string {
    const shown = pieces.filter(({ text }) => this.take(text, text.split("\n").length));
    const rows = pieces.map(
      (piece) => `[${piece.name}${shown.includes(piece) ? `]\n${piece.text}` : ": too long to show; read it]"}`,
    );
    const facts = { seen: [], pieces: fingerprints(shown), citedPieces: fingerprints(pieces) };
    return [this.header(known, known.live, [], facts), ...rows].join("\n");
  }

  private take(text: string, rows: number): boolean {
    const characters = text.length + 8;
    if (rows > this.room.rows || characters > this.room.characters) return false;
    this.room.rows -= rows;
    this.room.characters -= characters;
    return true;
  }

  private header(
    { file }: KnownFile,
    { digest, lineCount }: Version,
    lines: readonly Range[],
    facts: Omit<RefusalFacts, "digest" | "lineCount">,
  ): string {
    if (file.untagged && !facts.pieces) return `[${file.path}]`;
    this.shown.push({ file, lines, refused: true, facts: { digest, lineCount, ...facts } satisfies RefusalFacts });
    return `[${file.path}#${tagOf(digest)}]`;
  }
}
