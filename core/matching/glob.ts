/**
 * Matches all of `text`, ignoring case: `*` is any run without `/`, `**` any run, `?` one character but `/`.
 * It tracks every reachable position at once, where a regular expression could backtrack without end.
 */
export function matchesGlob(pattern: string, text: string): boolean {
  const characters = [...text.toLowerCase()];
  let reached = [true, ...characters.map(() => false)];
  for (const token of pattern.toLowerCase().match(/\*+|./gsu) ?? []) {
    const next = [token[0] === "*" && reached[0]!];
    characters.forEach((character, index) => {
      if (token[0] === "*") next.push(reached[index + 1]! || (next[index]! && (token !== "*" || character !== "/")));
      else next.push(reached[index]! && (token === "?" ? character !== "/" : token === character));
    });
    if (!next.includes(true)) return false;
    reached = next;
  }
  return reached.at(-1)!;
}
