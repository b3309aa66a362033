// The rest of the public surface: what editors share. Third parties import it as "pi-splice/editing".
import { Document } from "./text/document.ts";

export { closeLines, describeDifference, quoteLine } from "./text/hints.ts";
export { type Hunk, invertHunks, mapRanges, mapSpan } from "./text/hunks.ts";
export { type Found, findText, type Occurrence, type Search } from "./text/matching.ts";
export { missHints } from "./text/miss-hints.ts";
export { refuseCopiedNumbers, splitLines, unescapeOnce, usesEscapesOf } from "./text/model-text.ts";
export { formatRanges, mergeRanges, subtractRanges } from "./text/ranges.ts";
export { laterLinesOf, refuseSharedEscapes, substitute } from "./text/substitute.ts";

export const parseDocument = Document.parse;
