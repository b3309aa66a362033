import type { OutlineEntry, ReadBounds } from "../../../core/api.ts";

export interface OutlineBounds extends ReadBounds {
  /** A larger file is isolated, so that it delays no edit, and its memory is given back. */
  readonly threadBytes: number;
  /** The outline of a longer file leaves out its shortest declarations to stay within `percent` of its tokens. */
  readonly wholeLines: number;
  readonly percent: number;
  /** Declarations that nest deeper are ignored. */
  readonly depth: number;
  /** How many selectors a missing or ambiguous name is answered with. */
  readonly candidates: number;
  /** The lines on each side of a `LINE:COLUMN` that lies in no declaration, or in one of over `wholeLines`. */
  readonly around: number;
}

/** Why a declaration's lines won't do: they hold other code too, or not all of it, or a syntax error may have moved them. */
type Obstacle = "shared" | "split" | "doubt";

export interface Declaration extends Omit<OutlineEntry, "name" | "place" | "lines" | "parent"> {
  /** The names that lead to it, its own last. */
  readonly path: readonly string[];
  /** What the outline calls it. */
  readonly label: string;
  /** With its doc comment and decorators. */
  readonly first: number;
  readonly last: number;
  readonly obstacle?: Obstacle;
  /** Commas part it from its neighbours. */
  readonly listed?: boolean;
}

export interface Declared {
  /** In the order of the file, each after the one that holds it. */
  readonly declarations: readonly Declaration[];
  /** Lines, such as `12-40`, where some may be missing. */
  readonly unparsed?: string;
  /** Names are keys or selectors, in which `.`, `:` and `#` are characters like any other. */
  readonly literal?: boolean;
  /** What the file is as a whole, if that is a list. */
  readonly summary?: string;
}
