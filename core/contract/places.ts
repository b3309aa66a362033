import type { Change } from "../text/document.ts";
import type { Range } from "../text/ranges.ts";
import type { Compute } from "./compute.ts";

/**
 * Repairs what the format needs where lines came or went, such as the commas between JSON members. It gets the whole
 * planned change of a file in which its place was used, and returns it, or it composed with the repairs. Core gives
 * the context, so an editor passes none.
 */
export type Mend = (change: Change, context?: { signal: AbortSignal; compute: Compute }) => Change | Promise<Change>;

/** A place that is whole lines of the file, such as a declaration with its comments. */
export interface LocatedLines {
  readonly lines: Range;
  readonly mend?: Mend;
  readonly named?: Named;
}

/** A place that is part of its lines, such as a member of JSON on one line. */
export interface LocatedSpan {
  readonly span: Span;
  /** The span with the separator after it, which goes when it does. */
  readonly withSeparator: Span;
  /** The separator to put between it and a new neighbour. */
  readonly separator: string;
  readonly mend?: Mend;
  readonly named: Named;
}

/** Offsets in `Document.text`. */
export type Span = readonly [from: number, to: number];

/** What a name was found to mean. */
export interface Named extends Omit<OutlineEntry, "parent"> {
  /** How many entries hold it. */
  readonly depth: number;
  /** If the name that was sent holds a position, as `steps[2].run` does: the innermost item that one picks. */
  readonly item?: Pick<OutlineEntry, "lines" | "span">;
  /** The text before its value, and how any member starts. New text that starts otherwise is a value alone. */
  readonly key?: { readonly text: string; readonly pattern: RegExp };
}

/** One of the texts that a file holds in a wrapping of its own, as a notebook holds its cells. */
export interface Piece {
  /** The place that names it by its position, such as `cell=2`. */
  readonly name: string;
  readonly text: string;
}

/** A piece of the file as it is to be. */
export interface NewPiece {
  readonly text: string;
  /** The piece that it was, in this file or another of its format. Absent for a new one. */
  readonly was?: Piece;
  /** `was` stays where it is too. */
  readonly copied?: boolean;
  /** One of the format's kinds of piece. By default it keeps its kind, or gets the usual one. `rebuild` refuses others. */
  readonly kind?: string;
}

/** A place that is one piece of the file. */
export interface LocatedPiece {
  readonly pieces: readonly Piece[];
  /** For the place `end`, this is `pieces.length`. */
  readonly index: number;
  /** The name of the piece at any index, also one past the last. By default, the first piece's with its number raised. */
  readonly nameAt?: (index: number) => string;
  /** A file name for the pieces' text, which tells their language. */
  readonly textName?: string;
  /** Writes the file with these pieces in place of its own. Every other byte stays. */
  rebuild(pieces: readonly NewPiece[]): Rebuilt | Promise<Rebuilt>;
}

export interface Rebuilt {
  readonly change: Change;
  readonly notes?: readonly string[];
}

export type Located = LocatedLines | LocatedSpan | LocatedPiece;

/** A named part of a text file: a declaration, a key or a section. */
export interface OutlineEntry {
  /** Its own name, without those of its parents. */
  readonly name: string;
  /** Its full name, spelt so that `locate` finds this entry and no other. */
  readonly place: string;
  /** With its comments and decorators. */
  readonly lines: Range;
  /** The index of the entry that holds it. */
  readonly parent?: number;
  /** A one-line field or local, which is not worth listing. */
  readonly minor?: boolean;
  /** Where the part itself begins, below its comments and decorators. By default, its first line. */
  readonly line?: number;
  /** Those of its lines that only describe or label it, above `line` or below. */
  readonly comments?: readonly Range[];
  /** Its decorators, attributes or annotations. A name has no arguments, as in `@route`. */
  readonly decorators?: readonly { readonly name: string; readonly lines: Range }[];
  /** The lines of a section's title. A section belongs to whichever heading is above it. */
  readonly heading?: Range;
  /** It is a function, so what it holds is local to it. */
  readonly callable?: boolean;
  /** Its name is its position in a list. */
  readonly element?: boolean;
  /** Where it shares its lines, and can be changed without them. */
  readonly span?: Span;
  /** The last line at which a new member would be its own. Further down, it would join a part of it. */
  readonly ownEnd?: number;
}

export interface Outline {
  /** In the order of the file. */
  readonly entries: readonly OutlineEntry[];
  /** Some lines did not parse, so entries may be missing. */
  readonly isPartial?: boolean;
}

export interface MultilineString {
  /** The lines that begin inside it. */
  readonly lines: Range;
  /** Its value stays the same if all those lines shift alike, as a text block's does. */
  readonly shifts?: boolean;
}

/** What white space and hyphens mean in a file's language. */
export interface Conventions {
  /** One level, where the file itself shows none. */
  readonly indent: string;
  /** At the lines that were asked about, no other level will do. */
  readonly isIndentFixed?: boolean;
  /** Indentation decides what belongs to what. */
  readonly nestsByIndent?: boolean;
  /** A hyphen is part of a word. */
  readonly hyphenated?: boolean;
  /** `$name` uses `name`, so the `$` is no part of the word. */
  readonly interpolates?: boolean;
  /** At least those that touch the lines that were asked about. */
  readonly strings: readonly MultilineString[];
}
