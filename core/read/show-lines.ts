import { firstLines, within } from "../address/selection.ts";
import { addressOf, callFor, selectionOf } from "../address/selector.ts";
import type { LinesProjection } from "../contract/reading.ts";
import { assertUnchanged, type Source } from "../files/source.ts";
import { clip } from "../messages/words.ts";
import type { Answer } from "../plugins/readers.ts";
import { formatRanges, mergeRanges } from "../text/ranges.ts";
import type { Descent } from "./descent.ts";
import { type ReadResult, withDetails } from "./result.ts";
import { showText, type TextReadContext } from "./show-text.ts";

/** The lines that a projector picked. A line selection narrows them, in the file's own numbers. A lone `limit` counts them. */
export async function showLines(
  source: Source,
  { lines, kind }: LinesProjection,
  context: TextReadContext,
): Promise<ReadResult> {
  const { selector } = context;
  const { offset, limit } = selector.request;
  // Models that fill in every key send offset 1.
  const ranges =
    limit && (offset ?? 1) === 1 ? firstLines(mergeRanges(lines), limit) : within(lines, selectionOf(selector));
  if (ranges.length === 0)
    throw new Error(`those lines lie outside the part. Send ${callFor(selector, selector.part)}`);
  const shown = await showText(source, { ranges, column: 1 }, "source", context);
  const result = withDetails(shown, { summary: `${addressOf(selector)}:${formatRanges(ranges)}` });
  await assertUnchanged(source);
  return kind ? { ...result, text: result.text.replace(/\]$/m, () => `] ${clip(kind, 200)}`) } : result;
}

/** `file:141`, as stack traces print it, is answered as `file:141:1` is. In `ranges`, a number is one line. */
export async function aroundLine(answer: Answer, descent: Descent): Promise<Answer> {
  const { selector, projection } = answer;
  const { lines = "", part, inView, request } = selector;
  if (projection || part || inView || request.ranges || !/^\d+$/.test(lines) || descent.source?.kind !== "text")
    return answer;
  const position = { ...selector, part: `${lines}:1`, lines: undefined };
  // The file may be too large for a projector, or not decode.
  const around = await descent
    .branch(position)
    .ask()
    .catch(() => undefined);
  descent.budget.signal.throwIfAborted();
  return around?.projection && "lines" in around.projection ? around : answer;
}
