// The call with which Pi's own `edit` makes a change, kept as short as a search of the whole file can make it.
import { remembered, withEndings } from "./diff.ts";
import { cheapest, editsFor, quotesIn, quoting, wordHunksOf } from "./quoting.ts";
import type { Call } from "./rig.ts";

/** Whole lines, and the fewest that are unique. */
export const wholeLineCall = remembered((change): Call => {
  const { path, before } = change;
  const hunks = wordHunksOf(change).map((hunk) => ({ ...hunk, parts: [hunk] }));
  return { tool: "edit", args: { path, edits: editsFor(before, hunks, quoting(before, withEndings)) } };
});

/** Only the words that changed, and the fewest beside them that are unique. */
export const smallestCall = remembered((change): Call => {
  const edits = editsFor(change.before, wordHunksOf(change), quotesIn(change));
  return cheapest([{ tool: "edit", args: { path: change.path, edits } }, wholeLineCall(change)]);
});
