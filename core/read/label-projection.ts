import type { TextProjection } from "../contract/reading.ts";
import { readWhole } from "../files/input.ts";
import { assertUnchanged, type Source } from "../files/source.ts";
import { createTextFile, parse } from "../files/text-file.ts";
import { covers, mergeRanges, type Range, subtractRanges } from "../text/ranges.ts";
import type { ReadContext } from "./result.ts";

/** The header of a view that gives a local file's pieces or line numbers. Only those among the `shown` rows count. */
export async function labelProjection(
  { pieces, numbers }: TextProjection,
  shown: readonly Range[],
  source: Source | undefined,
  { selector, registry }: ReadContext,
): Promise<string | undefined> {
  const { bounds, editors } = registry.setup;
  // A label needs the whole file in memory, which is wasted on one that is too large to edit.
  const limit = pieces ? Math.max(...editors.map((editor) => editor.bounds.fileBytes)) : bounds.taggedBytes;
  if (!source?.localPath || !source.handle || !(pieces || numbers) || source.size > limit) return undefined;
  const content = await parse(await readWhole(source.handle.fd, source.size), source.encoding, bounds);
  await assertUnchanged(source);
  const file = createTextFile({ path: selector.path, realPath: source.localPath }, content, bounds);
  if (!pieces && (file.untagged || !content.exact)) return undefined;
  const seen = pieces?.filter(({ rows }) => subtractRanges(mergeRanges([rows]), shown).length === 0);
  const cited = numbers?.flatMap((row, index) =>
    covers(shown, index + 1) ? row.map((line): Range => [line, line]) : [],
  );
  return registry.label({
    file,
    lines: [],
    pieces: seen?.map(({ name, text }) => ({ name, text })),
    cited: cited && mergeRanges(cited),
  });
}
