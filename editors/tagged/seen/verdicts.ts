// What the rules on seen lines hold against a call. These are facts: explain/ puts them into words.
import type { Piece, Range } from "../../../core/api.ts";
import type { Version } from "./timeline.ts";

/** Some lines in the numbers of a version, which lie `shift` lines further on in the live file. */
export interface Excerpt {
  readonly lines: Range;
  readonly shift?: number;
  /** Only its two ends are wanted, to tell which place it is. */
  readonly endsOnly?: boolean;
}

/** The lines to show under the tag of one version. */
export interface Listing {
  readonly version: Version;
  readonly excerpts: readonly Excerpt[];
  /** Numbers that mean these lines from then on, whether or not there is room to show them. */
  readonly settles?: readonly Range[];
  /** All the call's places, in the live file. */
  readonly places?: readonly Range[];
  /** Places that the model may send as they are. */
  readonly offered?: readonly Range[];
  /** The model is to number its edits anew, by these lines. */
  readonly renumbers?: boolean;
}

/** `label` names the place as the model sent it. */
export type Verdict =
  | { readonly code: "unseen"; readonly listing: Listing }
  | { readonly code: "unseen-declaration"; readonly listing: Listing }
  | { readonly code: "two-places"; readonly label: string; readonly choices: readonly Listing[] }
  | { readonly code: "misnumbered"; readonly label: string; readonly line?: number; readonly listing: Listing }
  | { readonly code: "counted"; readonly sign: string; readonly listing: Listing }
  | { readonly code: "stale"; readonly label: string; readonly byUs: boolean; readonly listing: Listing }
  | { readonly code: "past-the-end"; readonly label: string; readonly lineCount: number; readonly isTagged: boolean }
  | { readonly code: "unseen-pieces"; readonly pieces: readonly Piece[] }
  | { readonly code: "moved-pieces"; readonly label: string; readonly pieces: readonly Piece[] };
