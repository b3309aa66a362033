// The rest of the public surface: what editors share. Third parties import it as "pi-splice/editing".
import { Document } from "./text/document.ts";

export { assertWithin } from "./edit/bounds.ts";
export { keepStrings } from "./edit/keep-strings.ts";
export { closeLines, describeDifference, quoteLine } from "./matching/hints.ts";
export { type Found, findText, type Occurrence, type Search } from "./matching/matching.ts";
export { missHints } from "./matching/miss-hints.ts";
export { refuseCopiedNumbers, splitLines, unescapeOnce, usesEscapesOf } from "./matching/model-text.ts";
export { refusePlaceholder } from "./matching/placeholders.ts";
export type { Shift } from "./matching/reindent.ts";
export { type Reindented, refuseSharedEscapes, shiftsOf, substitute } from "./matching/substitute.ts";
export { type Hunk, invertHunks, keptRuns, mapRanges, mapSpan } from "./text/hunks.ts";
export {
  covers,
  formatRanges,
  intersectRanges,
  lengthOf,
  mergeRanges,
  subtractRanges,
  touching,
} from "./text/ranges.ts";

export const parseDocument = Document.parse;
