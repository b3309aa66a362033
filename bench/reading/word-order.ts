/** Of the words that each reading has once: how many there are, and the most that both give in the same order. */
export function compareOrder(one: readonly string[], other: readonly string[]): { shared: number; inOrder: number } {
  const placeInOther = placesOfUnique(other);
  const places = [...placesOfUnique(one).keys()].flatMap((word) => placeInOther.get(word) ?? []);
  // The lowest place at which a rising sequence of each length can end.
  const ends: number[] = [];
  for (const place of places) ends[ends.findLastIndex((end) => end < place) + 1] = place;
  return { shared: places.length, inOrder: ends.length };
}

function placesOfUnique(words: readonly string[]): Map<string, number> {
  const groups = Map.groupBy(words.keys(), (index) => words[index]!);
  return new Map([...groups].flatMap(([word, places]) => (places.length === 1 ? [[word, places[0]!]] : [])));
}
