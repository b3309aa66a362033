import type { TextProjection } from "../contract/reading.ts";
import { readWhole } from "../files/input.ts";
import { assertUnchanged, type Source } from "../files/source.ts";
import { createTextFile, parse } from "../files/text-file.ts";
import { mergeRanges, type Range, subtractRanges } from "../text/ranges.ts";
import type { Reading } from "./result.ts";

/** The header of a local file whose pieces `edit` can change. Those wholly among the `shown` rows count as seen. */
export async function labelPieces(
  { pieces }: TextProjection,
  shown: readonly Range[],
  source: Source | undefined,
  { selector, registry }: Reading,
): Promise<string | undefined> {
  if (!pieces || !source?.localPath || !source.handle) return undefined;
  const { bounds } = registry.setup;
  const content = await parse(await readWhole(source.handle.fd, source.size), source.encoding, bounds);
  await assertUnchanged(source);
  const file = createTextFile({ path: selector.path, realPath: source.localPath }, content, bounds);
  const seen = pieces.filter(({ rows }) => subtractRanges(mergeRanges([rows]), shown).length === 0);
  return registry.label({ file, lines: [], pieces: seen.map(({ name, text }) => ({ name, text })) });
}
