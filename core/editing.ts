// The rest of the public surface: what editors share. Third parties import it as "pi-splice/editing".
export { closeLines, describeDifference, quoteLine } from "./text/hints.ts";
export { type Hunk, invertHunks, mapRanges, mapSpan } from "./text/hunks.ts";
export { refuseCopiedNumbers, splitLines, unescapeOnce, usesEscapesOf } from "./text/model-text.ts";
export { formatRanges, mergeRanges, subtractRanges } from "./text/ranges.ts";
