import { clip, type EditContext, type Piece, type Range, type Shown } from "../../../core/api.ts";
import { covers, lengthOf, mergeRanges, subtractRanges } from "../../../core/editing.ts";
import type { KnownFile } from "../seen/known-file.ts";
import type { RefusalFacts } from "../seen/label.ts";
import { fingerprints, tagOf } from "../seen/records.ts";
import type { Version } from "../seen/timeline.ts";
import type { Excerpt, Listing } from "../seen/verdicts.ts";

/** As much as one read shows. */
const PAGE = { rows: 2_000, characters: 48_000 };
/** The model pays for them on every later request, and may have a cheaper way than to see them. */
export const MAX_UNSEEN = 60;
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
  private readonly room = { ...PAGE, unseen: MAX_UNSEEN };
  /** Whether the last listing lacks lines that the model needs. */
  wasCut = false;

  constructor(readCall: EditContext["readCall"]) {
    this.readCall = readCall;
  }

  /** A header and numbered rows, as a read of that version would give them. */
  lines(known: KnownFile, { version, excerpts, settles, offered, renumbers, places = [] }: Listing): string {
    const { file } = known;
    const rows: string[] = [];
    const [seen, live, left]: [Range[], Range[], Range[]] = [[], [], []];
    let shownUpTo = 0;
    let isParted = false;
    const order = (a: Excerpt, b: Excerpt): number =>
      a.lines[0] - b.lines[0] || Number(a.endsOnly ?? 0) - Number(b.endsOnly ?? 0);
    let room = this.room.unseen;
    const fitting = excerpts.map((excerpt) => {
      const { lines, shift = 0, endsOnly } = excerpt;
      const unseen = subtractRanges([lines], version.seen).reduce((sum, part) => sum + lengthOf(part), 0);
      const fits = !endsOnly && unseen <= room;
      room -= fits ? unseen : Math.min(2, unseen);
      if (!fits && !endsOnly) left.push([lines[0] + shift, lines[1] + shift]);
      return { ...excerpt, endsOnly: !fits };
    });
    for (const { lines, shift = 0, endsOnly, parted } of fitting.flatMap(endsOf).sort(order)) {
      const [first, last] = lines;
      for (let line = Math.max(first, shownUpTo + 1); line <= last; line++) {
        const text = file.document.line(line + shift);
        const shown = endsOnly ? clip(text, END_CHARACTERS) : text;
        if (!this.take(shown, 1, !covers(version.seen, line))) {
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
    this.wasCut = left.length > 0;
    if (this.wasCut) {
      // A read numbers the live version, so it must give the whole of a place that had older numbers.
      const isOld = version !== known.live;
      const call = this.readCall(file, mergeRanges(isOld ? [...left, ...places] : left));
      const then = isOld ? ", and use its tag and numbers" : "";
      rows.push(call ? `[Read the rest first${then}: ${call}]` : "[Cut: a line is too long to show. Send oldText.]");
    }
    const facts = { seen: mergeRanges(seen), cited: settles, offered, renumbers };
    return [this.header(known, version, mergeRanges(live), facts), ...rows].join("\n");
  }

  pieces(known: KnownFile, pieces: readonly Piece[]): string {
    const shown = pieces.filter(({ text }) => this.take(text, text.split("\n").length, true));
    const rows = pieces.map(
      (piece) => `[${piece.name}${shown.includes(piece) ? `]\n${piece.text}` : ": too long to show; read it]"}`,
    );
    const facts = { seen: [], pieces: fingerprints(shown), citedPieces: fingerprints(pieces) };
    return [this.header(known, known.live, [], facts), ...rows].join("\n");
  }

  private take(text: string, rows: number, isUnseen: boolean): boolean {
    const characters = text.length + 8;
    if (rows > this.room.rows || characters > this.room.characters || (isUnseen && rows > this.room.unseen))
      return false;
    if (isUnseen) this.room.unseen -= rows;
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
