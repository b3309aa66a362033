// Which version of a file the model took a line number from.
import type { Range } from "../../../core/api.ts";
import { subtractRanges } from "../../../core/editing.ts";
import type { History, Sight, Version } from "../history/history.ts";

const gives = ({ lines }: Sight, [first, last]: Range): boolean =>
  lines.some(([from, to]) => from <= last && first <= to);

/** For numbers with no tag: each version that showed one of them, back to the last look at them all. Newest first. */
export function sourcesOf(lines: Range, history: History): Version[] {
  const digests = new Set<string>();
  // The model may also count one line on from a number that it was given.
  for (const wanted of [lines, [lines[0] - 1, lines[1] + 1] as const]) {
    let open: Range[] = [wanted];
    for (const sight of history.sights.toReversed()) {
      if (open.some((range) => gives(sight, range))) digests.add(sight.digest);
      if (sight.isLook) open = subtractRanges(open, sight.lines);
      if (open.length === 0) break;
    }
    if (digests.size > 0) break;
  }
  return [...digests].map((digest) => history.versions.get(digest)!);
}

/**
 * For numbers under a tag: another version that they may be from. That is a look at them since the tag was handed out,
 * or rows that gave them last, which came with no tag to send.
 */
export function rivalOf(
  lines: Range,
  tagged: Version,
  history: History,
): { version: Version; isNewer: boolean } | undefined {
  let isNewer = true;
  for (const sight of history.sights.toReversed()) {
    if (sight.digest === tagged.digest) {
      if (gives(sight, lines)) return undefined;
      if (sight.by === "read" || sight.by === "result") isNewer = false;
    } else if (lines.some((end) => gives(sight, [end, end]))) {
      if (isNewer ? sight.isLook : sight.by === "rows")
        return { version: history.versions.get(sight.digest)!, isNewer };
      if (!isNewer) return undefined;
    }
  }
  return undefined;
}
