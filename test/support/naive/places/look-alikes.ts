// The only landings that are excused: on lines with the text that was named, where the bytes suggest another history.
import type { Request, Span, Wish } from "./wish.ts";

/** The request, in each way that its numbers could be taken for lines of the live files. */
export function onLookAlikes(request: Request): Request[] {
  const ways = (wish: Wish): Wish[] =>
    placesOf(wish.span, request).flatMap((span) =>
      placesOf(wish.source, request).map((source) => ({ ...wish, span, source })),
    );
  const stances = new Map(
    [...request.stances].map(([sheet, stance]) => [
      sheet,
      { ...stance, sighting: { ...stance.sighting, version: sheet.now } },
    ]),
  );
  return request.wishes
    .reduce<Wish[][]>((lists, wish) => ways(wish).flatMap((way) => lists.map((list) => [...list, way])), [[]])
    .map((wishes) => ({ ...request, stances, wishes }));
}

function placesOf(span: Span | undefined, { stances }: Request): (Span | undefined)[] {
  if (!span || span.texts) return [span];
  const { sheet, first, last } = span;
  const { version } = stances.get(sheet)!.sighting;
  const [from, to] = [first, last].map((index) => sheet.follow(index, version));
  const meant = from === undefined || to === undefined ? [] : [{ sheet, first: from, last: to }];
  if (!sheet.misleadsSince(version)) return meant;

  // The model's own edits may have reworded the look-alike since, so each version is searched.
  const named = sheet.versions[version]!.lines.slice(first, last + 1);
  const starts = sheet.versions.flatMap(({ lines }, later) =>
    [...lines.keys()]
      .filter((at) => later >= version && named.every(({ text }, offset) => lines[at + offset]?.text === text))
      .flatMap((at) => sheet.follow(at, later) ?? []),
  );
  return [...meant, ...[...new Set(starts)].map((at) => ({ sheet, first: at, last: at + last - first }))];
}
